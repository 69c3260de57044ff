//! The raw events that the page forwards, and what it is told in return.

use bevy::prelude::*;
use moonspire_bridge::{Bridge, Outbox, Topic};
use moonspire_overlay::Overlay;
use moonspire_sim::glam::Vec2;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::bindings::Verb;
use crate::labels::Hardware;
use crate::preferences::Preferences;
use crate::shortcuts::{Hotspots, Shortcut};
use crate::state::{Controls, Device, Talking};
use crate::touch::{Lifted, TouchLayout};

const SHORTCUT: Topic<Shortcut> = Topic::new("controls.shortcut");
const DEVICE: Topic<DeviceInUse> = Topic::new("controls.device");
const TALK: Topic<bool> = Topic::new("controls.talk");

/// A stick pushed this far is in use, rather than drifting.
const STICK_IN_USE: f32 = 0.5;

pub(crate) fn plugin(app: &mut App) {
    let device = |In(new): In<Device>, mut controls: ResMut<Controls>| controls.device = new;
    let hardware = |In(new): In<Hardware>, mut controls: ResMut<Controls>| controls.hardware = new;
    let preferences = |In(new): In<Preferences>, mut old: ResMut<Preferences>| *old = new;
    app.on_call("controls.button", on_button)
        .on_call("controls.menu_button", on_menu_button)
        .on_call("controls.sticks", on_sticks)
        .on_call("controls.mouse", on_mouse)
        .on_call("controls.touch", on_touch)
        .on_call("controls.release", on_release)
        .on_call("controls.unplugged", on_unplugged)
        .on_call("controls.use", device)
        .on_call("controls.hardware", hardware)
        .on_call("controls.preferences", preferences)
        .add_topic(SHORTCUT)
        .add_topic(DEVICE)
        .add_topic(TALK)
        .add_observer(|talking: On<Talking>, mut outbox: ResMut<Outbox>| {
            outbox.emit(TALK, &talking.0);
        })
        .init_resource::<ToldDevice>()
        .add_observer(pass_on)
        .add_systems(Update, |mut it: DeviceNamer| name_device(&mut it));
}

/// The device goes first, since what the page does may depend on it.
fn pass_on(shortcut: On<Shortcut>, mut namer: DeviceNamer) {
    if !matches!(*shortcut, Shortcut::SkipLesson | Shortcut::Overview) {
        name_device(&mut namer);
        namer.1.emit(SHORTCUT, &*shortcut);
    }
}

fn on_release(_: In<()>, mut controls: ResMut<Controls>, mut commands: Commands) {
    controls.release_all();
    controls.stop_talking(&mut commands);
}

/// A player's gamepad was pulled out, or ran out of battery.
fn on_unplugged(In(player): In<u8>, mut controls: ResMut<Controls>) {
    controls.release(player);
}

/// What the player holds, and its names for some controls, so that the page's own prompts match.
#[derive(PartialEq, Serialize, TS)]
struct DeviceInUse {
    kind: Device,
    ready: Option<String>,
    menu: Option<String>,
    #[ts(optional = nullable)]
    sit_out: Option<String>,
}

#[derive(Resource, Default)]
struct ToldDevice(Option<DeviceInUse>);

type DeviceNamer<'w> = (
    Res<'w, Controls>,
    ResMut<'w, Outbox>,
    ResMut<'w, ToldDevice>,
);

fn name_device((controls, outbox, told): &mut DeviceNamer) {
    let [ready, menu, sit_out] =
        [Verb::Ready, Verb::Menu, Verb::SitOut].map(|verb| controls.label(verb));
    let kind = controls.device;
    let now = DeviceInUse {
        kind,
        ready,
        menu,
        sit_out,
    };
    if told.0.as_ref() != Some(&now) {
        outbox.emit(DEVICE, told.0.insert(now));
    }
}

#[derive(Deserialize, TS)]
struct ButtonInput {
    control: String,
    down: bool,
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    repeat: bool,
    /// The companion whose gamepad it is on.
    #[serde(default)]
    #[ts(as = "Option<u8>", optional)]
    player: u8,
}

/// Answers whether the control is bound, and so must be kept from the browser.
fn on_button(
    In(event): In<ButtonInput>,
    mut controls: ResMut<Controls>,
    mut commands: Commands,
) -> bool {
    controls.button(
        event.player,
        &event.control,
        event.down,
        event.repeat,
        &mut commands,
    )
}

/// A press that the open menu had no use for. Only push to talk works while one is open.
fn on_menu_button(In(event): In<ButtonInput>, controls: ResMut<Controls>, commands: Commands) {
    if matches!(controls.find(&event.control), Some((Verb::PushToTalk, _))) {
        on_button(In(event), controls, commands);
    }
}

/// As the Gamepad API gives them, with Y toward the player.
#[derive(Deserialize, TS)]
struct Sticks {
    #[ts(as = "Vec<f32>")]
    left: Vec2,
    #[ts(as = "Vec<f32>")]
    right: Vec2,
    #[serde(default)]
    #[ts(as = "Option<u8>", optional)]
    player: u8,
}

fn on_sticks(In(sticks): In<Sticks>, mut controls: ResMut<Controls>) {
    let [left, right] = [sticks.left, sticks.right]
        .map(|stick| stick.clamp(Vec2::NEG_ONE, Vec2::ONE) * Vec2::new(1.0, -1.0));
    if let Some(actions) = controls.actions_of(sticks.player) {
        (actions.left_stick, actions.right_stick) = (left, right);
    }
    if sticks.player == 0 && left.length().max(right.length()) > STICK_IN_USE {
        controls.device = Device::Gamepad;
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
enum PointerPhase {
    Down,
    Move,
    Up,
    Cancel,
}

#[derive(Deserialize, TS)]
struct MouseInput {
    phase: PointerPhase,
    button: i16,
    #[ts(as = "Vec<f32>")]
    at: Vec2,
}

/// Answers whether the mouse is over a button of the HUD.
fn on_mouse(
    In(event): In<MouseInput>,
    mut controls: ResMut<Controls>,
    mut hotspots: ResMut<Hotspots>,
    mut commands: Commands,
    mut pressed: Local<Option<Shortcut>>,
) -> bool {
    let over = hotspots
        .at(event.at)
        .filter(|_| event.phase != PointerPhase::Cancel);
    hotspots.lit = over;
    let down = event.phase == PointerPhase::Down;
    if down && over.is_some() {
        *pressed = over.filter(|_| event.button == 0);
    } else if down || event.phase == PointerPhase::Up {
        let control = format!("Mouse{}", event.button);
        controls.button(0, &control, down, false, &mut commands);
        if let Some(shortcut) = pressed.take().filter(|&shortcut| Some(shortcut) == over) {
            commands.trigger(shortcut);
        }
    }
    over.is_some()
}

#[derive(Deserialize, TS)]
struct TouchInput {
    id: i64,
    phase: PointerPhase,
    #[ts(as = "Vec<f32>")]
    at: Vec2,
    time_ms: f64,
}

/// Answers whether the finger is over a button of the HUD.
fn on_touch(
    In(event): In<TouchInput>,
    controls: ResMut<Controls>,
    mut hotspots: ResMut<Hotspots>,
    mut commands: Commands,
    overlay: Res<Overlay>,
    preferences: Res<Preferences>,
) -> bool {
    let (controls, id, at) = (controls.into_inner(), event.id, event.at);
    let (touches, actions) = (&mut controls.touches, &mut controls.actions);
    let over = hotspots.at(at);
    let layout = TouchLayout::new(overlay.safe_area(), &preferences);
    match event.phase {
        PointerPhase::Down => {
            (controls.device, hotspots.lit) = (Device::Touch, over);
            touches.put(id, at, event.time_ms, over, &layout, actions);
        }
        PointerPhase::Move => touches.slide(id, at, &layout, actions),
        PointerPhase::Cancel => {
            hotspots.lit = None;
            touches.cancel(id, actions);
        }
        PointerPhase::Up => {
            hotspots.lit = None;
            touches.slide(id, at, &layout, actions);
            match touches.lift(id, event.time_ms) {
                Some(Lifted::From(shortcut)) if Some(shortcut) == over => {
                    commands.trigger(shortcut)
                }
                Some(Lifted::Tap(at)) => actions.tapped = Some(at),
                _ => {}
            }
        }
    }
    over.is_some()
}
