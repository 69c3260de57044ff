//! From keys, sticks and touches to the rules' input.
//!
//! The page forwards raw events as they happen (`calls`). One action map (`bindings`) and the touch
//! controls (`touch`) turn them into verbs, which wait in `hands` until the peer's next tick makes
//! an input of them (`sampler`). No step waits for a frame.

mod aim;
mod bindings;
mod calls;
mod hands;
mod labels;
mod lock;
mod rebinding;
mod sampler;
#[cfg(test)]
mod tests;
mod touch;

use bevy::prelude::*;
use moonspire_peer::game::sim_seat;
use moonspire_peer::{LocalInput, Net, PeerSet, PeerTick, Predicted};
use moonspire_sim::glam::Vec2;
use moonspire_sim::{Input, facing_of};
use serde::{Deserialize, Serialize};

use crate::ViewSet;
use crate::camera::{CameraChoice, Steering, View};
use crate::overlay::Area;
use crate::scene::{Source, Stage};
use crate::shell::{OnCall, Outbox};
pub(crate) use bindings::Verb;
use bindings::{Bindings, Slot};
use hands::Hands;
use labels::Hardware;
use sampler::{Sampler, Situation};
pub(crate) use touch::{Fingers, STICK_RADIUS_PX, TouchLayout};

/// The page's settings that the controls, the camera and the HUD follow.
#[derive(Resource, Clone, Copy, Debug, Deserialize)]
pub(crate) struct Preferences {
    pub auto_lock: bool,
    pub prompts: bool,
    pub left_handed: bool,
    pub swipes: bool,
    pub reduced_motion: bool,
    pub muted: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            auto_lock: true,
            prompts: true,
            left_handed: false,
            swipes: false,
            reduced_motion: false,
            muted: false,
        }
    }
}

/// What the player last used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Device {
    #[default]
    Keyboard,
    Gamepad,
    Touch,
}

/// A control that does something outside the fight.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Shortcut {
    Menu,
    Sound,
    Mute,
    Ready,
    SkipLesson,
}

/// The buttons that the HUD drew on the last frame.
#[derive(Resource, Default)]
pub(crate) struct Hotspots {
    pub areas: Vec<(Area, Shortcut)>,
    /// The one under the mouse or a finger.
    pub lit: Option<Shortcut>,
}

impl Hotspots {
    fn at(&self, point: Vec2) -> Option<Shortcut> {
        let found = self.areas.iter().find(|(area, _)| area.contains(point));
        found.map(|&(_, shortcut)| shortcut)
    }
}

#[derive(Resource, Default)]
pub(crate) struct Controls {
    pub device: Device,
    pub fingers: Fingers,
    /// The last attack was made with the mouse, so prompts name its buttons.
    uses_mouse: bool,
    bindings: Bindings,
    hardware: Hardware,
    hands: Hands,
    sampler: Sampler,
}

impl Controls {
    /// What a verb's control is called on the device in use. A touch screen has no names.
    pub fn label(&self, verb: Verb) -> Option<String> {
        let slots: &[Slot] = match self.device {
            Device::Keyboard if self.uses_mouse => &[Slot::Mouse, Slot::Key, Slot::OtherKey],
            Device::Keyboard => &[Slot::Key, Slot::OtherKey, Slot::Mouse],
            Device::Gamepad => &[Slot::Pad, Slot::OtherPad],
            Device::Touch => &[],
        };
        let control = slots
            .iter()
            .find_map(|&slot| self.bindings.control(verb, slot));
        control.map(|control| self.hardware.label(control))
    }

    pub fn is_locked_on(&self) -> bool {
        self.sampler.lock.target.is_some()
    }

    pub fn is_down(&self, verb: Verb) -> bool {
        self.hands.holds(verb) || self.fingers.hold(verb)
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Controls>()
        .init_resource::<Preferences>()
        .init_resource::<Hotspots>()
        .add_plugins((calls::plugin, rebinding::plugin))
        .add_observer(|shortcut: On<Shortcut>, mut outbox: ResMut<Outbox>| {
            if *shortcut != Shortcut::SkipLesson {
                outbox.emit("controls.shortcut", &*shortcut);
            }
        })
        .on_call("controls.input", |_: In<()>, input: Res<LocalInput>| {
            input.0
        })
        .add_systems(PeerTick, sample.in_set(PeerSet::Input))
        .add_systems(Update, (steer_camera, name_device).in_set(ViewSet::Scene));
}

fn sample(
    controls: ResMut<Controls>,
    mut local: ResMut<LocalInput>,
    // Its own copy keeps the press counters, whoever else writes the local input.
    mut input: Local<Input>,
    net: Res<Net>,
    predicted: Res<Predicted>,
    stage: Res<Stage>,
    view: Res<View>,
    choice: Res<CameraChoice>,
    preferences: Res<Preferences>,
) {
    let Controls {
        hands,
        fingers,
        sampler,
        ..
    } = controls.into_inner();
    let (state, seat) = match stage.source {
        Source::Replay => (&*stage.current, stage.seat),
        Source::Live | Source::KillCam => (&**predicted, net.seat().map(sim_seat)),
    };
    let situation = Situation {
        tick: net.predicted_tick().0,
        state,
        seat,
        camera_yaw: facing_of(view.forward()),
        auto_lock: preferences.auto_lock,
        // Nobody should run off the edge while the picture shows something else.
        in_control: stage.source != Source::KillCam && *choice != CameraChoice::Fly,
    };
    sampler.sample(&mut input, hands, fingers, &situation);
    local.0 = *input;
}

fn steer_camera(
    controls: Res<Controls>,
    choice: Res<CameraChoice>,
    mut steering: ResMut<Steering>,
) {
    steering.watched = controls.sampler.lock.watched;
    steering.flight = match *choice {
        CameraChoice::Fly => controls.hands.flight(&controls.fingers),
        _ => controls.hands.glance(),
    };
}

/// Tells the page what the player holds, so that its own prompts match.
fn name_device(
    controls: Res<Controls>,
    mut outbox: ResMut<Outbox>,
    mut told: Local<Option<(Device, [Option<String>; 2])>>,
) {
    let now = (
        controls.device,
        [Verb::Ready, Verb::Menu].map(|verb| controls.label(verb)),
    );
    if told.as_ref() != Some(&now) {
        let (kind, [ready, menu]) = &now;
        outbox.emit(
            "controls.device",
            &serde_json::json!({ "kind": kind, "ready": ready, "menu": menu }),
        );
        *told = Some(now);
    }
}
