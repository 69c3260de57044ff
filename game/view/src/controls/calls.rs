//! The raw events that the page forwards.

use bevy::prelude::*;
use moonspire_sim::glam::{Vec2, Vec3};
use moonspire_sim::{BODY_HEIGHT, Seat};
use serde::Deserialize;

use super::bindings::Slot;
use super::labels::Hardware;
use super::touch::Lifted;
use super::{Controls, Device, Hotspots, Preferences, Shortcut, TouchLayout, Verb};
use crate::camera::View;
use crate::overlay::Overlay;
use crate::scene::Stage;
use crate::shell::OnCall;

/// A stick pushed this far is in use, rather than drifting.
const STICK_IN_USE: f32 = 0.5;
/// A distant fighter is still as easy to tap as a button.
const SMALLEST_TAP_RADIUS_PX: f32 = 36.0;

pub(super) fn plugin(app: &mut App) {
    app.on_call("controls.button", on_button)
        .on_call("controls.sticks", on_sticks)
        .on_call("controls.mouse", on_mouse)
        .on_call("controls.touch", on_touch)
        .on_call(
            "controls.release",
            |_: In<()>, mut controls: ResMut<Controls>| controls.let_go(),
        )
        .on_call(
            "controls.use",
            |In(device): In<Device>, mut controls: ResMut<Controls>| {
                controls.device = device;
            },
        )
        .on_call(
            "controls.hardware",
            |In(hardware): In<Hardware>, mut controls: ResMut<Controls>| {
                controls.hardware = hardware;
            },
        )
        .on_call(
            "controls.preferences",
            |In(new): In<Preferences>, mut preferences: ResMut<Preferences>| {
                *preferences = new;
            },
        );
}

#[derive(Deserialize)]
struct ButtonEvent {
    control: String,
    down: bool,
    #[serde(default)]
    repeat: bool,
}

/// Answers whether the control is bound, and so must be kept from the browser.
fn on_button(
    In(event): In<ButtonEvent>,
    mut controls: ResMut<Controls>,
    mut commands: Commands,
) -> bool {
    controls.button(&event, &mut commands)
}

impl Controls {
    fn button(&mut self, event: &ButtonEvent, commands: &mut Commands) -> bool {
        if !event.down {
            self.hands.lift(&event.control);
            return false;
        }
        let Some((verb, slot)) = self.bindings.find(&event.control) else {
            return false;
        };
        self.device = if slot.first() == Slot::Pad {
            Device::Gamepad
        } else {
            Device::Keyboard
        };
        if matches!(verb, Verb::Sweep | Verb::Leap | Verb::Roll) {
            self.uses_mouse = slot == Slot::Mouse;
        }
        let shortcut = match verb {
            Verb::Menu => Some(Shortcut::Menu),
            Verb::Mute => Some(Shortcut::Mute),
            Verb::Ready => Some(Shortcut::Ready),
            Verb::SkipLesson => Some(Shortcut::SkipLesson),
            _ => None,
        };
        match shortcut {
            Some(shortcut) if !event.repeat => commands.trigger(shortcut),
            Some(_) => {}
            None => self.hands.hold(&event.control, verb, event.repeat),
        }
        true
    }
}

/// As the Gamepad API gives them, with Y toward the player.
#[derive(Deserialize)]
struct Sticks {
    left: Vec2,
    right: Vec2,
}

fn on_sticks(In(sticks): In<Sticks>, mut controls: ResMut<Controls>) {
    let [left, right] = [sticks.left, sticks.right]
        .map(|stick| stick.clamp(Vec2::NEG_ONE, Vec2::ONE) * Vec2::new(1.0, -1.0));
    (controls.hands.left_stick, controls.hands.right_stick) = (left, right);
    if left.length().max(right.length()) > STICK_IN_USE {
        controls.device = Device::Gamepad;
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Phase {
    Down,
    Move,
    Up,
    Cancel,
}

#[derive(Deserialize)]
struct MouseEvent {
    phase: Phase,
    button: i16,
    at: Vec2,
}

/// Answers whether the mouse is over a button of the HUD.
fn on_mouse(
    In(event): In<MouseEvent>,
    mut controls: ResMut<Controls>,
    mut hotspots: ResMut<Hotspots>,
    mut commands: Commands,
    mut pressed: Local<Option<Shortcut>>,
) -> bool {
    let over = hotspots
        .at(event.at)
        .filter(|_| event.phase != Phase::Cancel);
    hotspots.lit = over;
    let down = event.phase == Phase::Down;
    if down && over.is_some() {
        *pressed = over.filter(|_| event.button == 0);
    } else if down || event.phase == Phase::Up {
        let control = format!("Mouse{}", event.button);
        controls.button(
            &ButtonEvent {
                control,
                down,
                repeat: false,
            },
            &mut commands,
        );
        if let Some(shortcut) = pressed.take().filter(|&shortcut| Some(shortcut) == over) {
            commands.trigger(shortcut);
        }
    }
    over.is_some()
}

#[derive(Deserialize)]
struct TouchEvent {
    id: i64,
    phase: Phase,
    at: Vec2,
    time_ms: f64,
}

fn on_touch(
    In(TouchEvent {
        id,
        phase,
        at,
        time_ms,
    }): In<TouchEvent>,
    controls: ResMut<Controls>,
    mut hotspots: ResMut<Hotspots>,
    mut commands: Commands,
    (overlay, view, stage, preferences): (Res<Overlay>, Res<View>, Res<Stage>, Res<Preferences>),
) {
    let Controls {
        fingers,
        hands,
        device,
        ..
    } = controls.into_inner();
    let over = hotspots.at(at);
    let layout = TouchLayout::new(overlay.safe_area(), &preferences);
    match phase {
        Phase::Down => {
            (*device, hotspots.lit) = (Device::Touch, over);
            fingers.put(id, at, time_ms, over, &layout, hands);
        }
        Phase::Move => fingers.slide(id, at, &layout, hands),
        Phase::Cancel => {
            hotspots.lit = None;
            fingers.cancel(id, hands);
        }
        Phase::Up => {
            hotspots.lit = None;
            fingers.slide(id, at, &layout, hands);
            match fingers.lift(id, time_ms) {
                Some(Lifted::From(shortcut)) if Some(shortcut) == over => {
                    commands.trigger(shortcut)
                }
                Some(Lifted::Tap(at)) => hands.picked = fighter_at(at, &stage, &view),
                _ => {}
            }
        }
    }
}

/// Never the player's own, which a thumb on its way to the stick would tap by mistake.
fn fighter_at(point: Vec2, stage: &Stage, view: &View) -> Option<Seat> {
    let others = stage
        .current
        .living_fighters()
        .filter(|&(seat, _)| Some(seat) != stage.seat);
    let hits = others.filter_map(|(seat, fighter)| {
        let middle = fighter.position + Vec3::Y * BODY_HEIGHT * 0.6;
        let radius_px = view.pixels_per_metre(middle) * BODY_HEIGHT * 0.6;
        let miss_px = view.project(middle)?.distance(point);
        (miss_px < radius_px.max(SMALLEST_TAP_RADIUS_PX)).then_some((seat, miss_px))
    });
    hits.min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(seat, _)| seat)
}
