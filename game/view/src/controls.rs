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
use moonspire_peer::{LocalInput, Net, Now, PeerSet, PeerTick, Predicted};
use moonspire_sim::glam::Vec2;
use moonspire_sim::{Input, Stick, TICKS_PER_SECOND, facing_of};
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
    /// What is pressed while a replay is on the stage, and so must never count in the live match.
    pub replay_input: Input,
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

    /// For when the page stops listening, and would miss whatever is lifted.
    fn let_go(&mut self) {
        let keeps_guard = self.hands.keeps_guard || self.is_down(Verb::Throw);
        (self.hands, self.fingers) = default();
        self.hands.keeps_guard = keeps_guard;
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
    mut was_in_replay: Local<bool>,
    net: Res<Net>,
    now: Res<Now>,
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
        replay_input,
        ..
    } = controls.into_inner();
    let in_replay = stage.source == Source::Replay;
    let (input, state, seat) = if in_replay {
        local.0.stick = Stick::STILL;
        (replay_input, &*stage.current, stage.seat)
    } else {
        (&mut local.0, &**predicted, net.seat().map(sim_seat))
    };
    if std::mem::replace(&mut *was_in_replay, in_replay) != in_replay {
        hands.keeps_guard = input.throw_held;
    }
    let is_flying = *choice == CameraChoice::Fly;
    let situation = Situation {
        // These two go on while the match is paused, and a tap must still end.
        tick: if in_replay || is_flying {
            (now.as_secs_f64() * f64::from(TICKS_PER_SECOND)) as u32
        } else {
            net.predicted_tick().0
        },
        state,
        seat,
        camera_yaw: facing_of(view.forward()),
        auto_lock: preferences.auto_lock,
        // Nobody should run off the edge while the picture shows something else.
        in_control: stage.source != Source::KillCam && !is_flying,
    };
    sampler.sample(input, hands, fingers, &situation);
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
