//! The state of the controls, and what the camera and the HUD may ask of it.

use std::collections::BTreeMap;

use bevy::prelude::*;
use moonspire_sim::glam::{Vec2, Vec3};
use moonspire_sim::{Input, Seat, Stick};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::actions::{ActionState, Push, TURN_DEAD_ZONE};
use crate::bindings::{Bindings, Slot, Verb};
use crate::companion::{Companion, Grip};
use crate::labels::Hardware;
use crate::sampler::{SampleContext, Sampler};
use crate::shortcuts::Shortcut;
use crate::touch::TouchState;

/// What the player last used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Device {
    #[default]
    Keyboard,
    Gamepad,
    Touch,
}

/// How the player moves the camera. Each part is from -1 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct CameraInput {
    /// To the right, up, and ahead.
    pub push: Vec3,
    /// To the right, and up.
    pub turn: Vec2,
}

/// Push to talk went down, or up.
#[derive(Event)]
pub(crate) struct Talking(pub bool);

/// The first player's, and those of any companions.
#[derive(Resource, Default)]
pub struct Controls {
    pub device: Device,
    pub touches: TouchState,
    /// What is pressed while a replay is on the stage, and so must never count in the live match.
    pub replay_input: Input,
    /// The last attack was made with the mouse, so prompts name its buttons.
    uses_mouse: bool,
    pub(crate) bindings: Bindings,
    pub(crate) hardware: Hardware,
    pub(crate) actions: ActionState,
    sampler: Sampler,
    was_in_replay: bool,
    /// By their number on the device, in which the first player is 0.
    companions: BTreeMap<u8, Companion>,
    /// The control that holds push to talk down, and whose it is.
    talking: Option<(u8, String)>,
}

impl Controls {
    /// What a verb's control is called on the device in use. A touch screen has no names.
    pub fn label(&self, verb: Verb) -> Option<String> {
        let slots: &[Slot] = match self.device {
            Device::Keyboard if self.keyboard_companion().is_some() => &[Slot::LeftHalf],
            Device::Keyboard if self.uses_mouse => &[Slot::Mouse, Slot::Key, Slot::OtherKey],
            Device::Keyboard => &[Slot::Key, Slot::OtherKey, Slot::Mouse],
            Device::Gamepad => &[Slot::Pad, Slot::OtherPad],
            Device::Touch => &[],
        };
        self.label_in(slots, verb, &self.hardware)
    }

    /// The same for whoever on this device has `seat`.
    pub fn label_for(&self, seat: Seat, verb: Verb) -> Option<String> {
        let companion = self.companions.values().find(|it| it.seat == Some(seat));
        match companion.map(|it| &it.grip) {
            None => self.label(verb),
            Some(Grip::Keys) => self.label_in(&[Slot::RightHalf], verb, &self.hardware),
            Some(Grip::Gamepad(id)) => {
                self.label_in(&[Slot::Pad, Slot::OtherPad], verb, &Hardware::of_pad(id))
            }
        }
    }

    fn label_in(&self, slots: &[Slot], verb: Verb, hardware: &Hardware) -> Option<String> {
        let control = (slots.iter()).find_map(|&slot| self.bindings.control(verb, slot));
        control.map(|control| hardware.label(control))
    }

    /// Gives companion `number` a grip, or with `None` takes them away.
    pub fn set_companion(&mut self, number: u8, grip: Option<Grip>) {
        if self.companions.get(&number).map(|it| &it.grip) != grip.as_ref() {
            match grip {
                Some(grip) => self.companions.insert(number, Companion::new(grip)),
                None => self.companions.remove(&number),
            };
            // A control that is down may have just changed hands.
            self.release(0);
        }
    }

    fn keyboard_companion(&self) -> Option<u8> {
        let mut companions = self.companions.iter();
        Some(*companions.find(|(_, it)| it.grip == Grip::Keys)?.0)
    }

    pub(crate) fn find(&self, control: &str) -> Option<(Verb, Slot)> {
        (self.bindings).find(control, self.keyboard_companion().is_some())
    }

    pub(crate) fn actions_of(&mut self, player: u8) -> Option<&mut ActionState> {
        match player {
            0 => Some(&mut self.actions),
            _ => Some(&mut self.companions.get_mut(&player)?.actions),
        }
    }

    pub fn is_locked_on(&self) -> bool {
        self.sampler.lock.target.is_some()
    }

    pub fn is_down(&self, verb: Verb) -> bool {
        self.actions.holds(verb) || self.touches.holds(verb)
    }

    /// Whom the camera follows while the player is out of the fight.
    pub fn watched(&self) -> Option<Seat> {
        self.sampler.lock.watched
    }

    /// The right stick turns the camera. A flying one also moves with the movement controls, turns
    /// with the four moves, and sinks and rises with the lock's two keys.
    pub fn camera_input(&self, is_flying: bool) -> CameraInput {
        let (actions, mut turn, mut push) = (&self.actions, self.actions.turn(), Vec3::ZERO);
        if is_flying {
            let (Push::Keys(level) | Push::Stick(level)) = actions.push(self.touches.push());
            let level = level * f32::from(level.length() >= TURN_DEAD_ZONE);
            let axis = |less, more| f32::from(self.is_down(more)) - f32::from(self.is_down(less));
            let keys = Vec2::new(axis(Verb::Roll, Verb::Sweep), axis(Verb::Throw, Verb::Leap));
            let pace = if actions.holds(Verb::Walk) { 0.25 } else { 1.0 };
            push = Vec3::new(level.x, axis(Verb::Lock, Verb::NextTarget), level.y) * pace;
            turn = (turn + keys) * pace;
        }
        CameraInput { push, turn }
    }

    /// Brings the live input up to date, or in a replay `replay_input`.
    pub fn sample(&mut self, live: &mut Input, context: &SampleContext) {
        let input = if context.in_replay {
            live.stick = Stick::STILL;
            &mut self.replay_input
        } else {
            live
        };
        if std::mem::replace(&mut self.was_in_replay, context.in_replay) != context.in_replay {
            self.actions.keeps_guard = input.throw_held;
        }
        (self.sampler).sample(input, &mut self.actions, &mut self.touches, context);
    }

    /// Brings a companion's input up to date, or resets it while nobody has that number.
    pub fn sample_companion(&mut self, number: u8, input: &mut Input, context: &SampleContext) {
        match self.companions.get_mut(&number) {
            Some(companion) => companion.sample(input, context),
            None => *input = Input::default(),
        }
    }

    /// Whether the control is bound, and so must be kept from the browser. The page knows which
    /// `player` holds a gamepad, and the map knows whose a key is.
    pub(crate) fn button(
        &mut self,
        player: u8,
        control: &str,
        down: bool,
        repeat: bool,
        commands: &mut Commands,
    ) -> bool {
        let found = self.find(control);
        let player = match found {
            Some((_, Slot::RightHalf)) => self.keyboard_companion().unwrap_or(player),
            _ => player,
        };
        if !down {
            if let Some(actions) = self.actions_of(player) {
                actions.lift(control);
            }
            if (self.talking.take_if(|it| it.0 == player && it.1 == control)).is_some() {
                commands.trigger(Talking(false));
            }
            return false;
        }
        let Some((verb, slot)) = found else {
            return false;
        };
        if player == 0 {
            self.note_use(verb, slot);
        }
        match (Shortcut::of(verb), self.companions.get_mut(&player)) {
            _ if verb == Verb::PushToTalk => {
                let before = self.talking.replace((player, control.into()));
                if before.is_none() {
                    commands.trigger(Talking(true));
                }
            }
            (None | Some(Shortcut::Ready | Shortcut::SitOut), Some(companion)) => {
                companion.press(control, verb, repeat, commands)
            }
            (Some(shortcut), _) if !repeat => commands.trigger(shortcut),
            (None, None) if player == 0 => self.actions.hold(control, verb, repeat),
            _ => {}
        }
        true
    }

    fn note_use(&mut self, verb: Verb, slot: Slot) {
        self.device = if slot.first() == Slot::Pad {
            Device::Gamepad
        } else {
            Device::Keyboard
        };
        if matches!(verb, Verb::Sweep | Verb::Leap | Verb::Roll) {
            self.uses_mouse = slot == Slot::Mouse;
        }
    }

    /// Lets go of all that `player` holds, without throwing a raised sword.
    pub(crate) fn release(&mut self, player: u8) {
        if player == 0 {
            self.actions.keeps_guard |= std::mem::take(&mut self.touches).holds(Verb::Throw);
        }
        if let Some(actions) = self.actions_of(player) {
            actions.release_all();
        }
    }

    pub(crate) fn stop_talking(&mut self, commands: &mut Commands) {
        if self.talking.take().is_some() {
            commands.trigger(Talking(false));
        }
    }

    /// For when the page stops listening, and would miss whatever is lifted.
    pub(crate) fn release_all(&mut self) {
        self.release(0);
        (self.companions.values_mut()).for_each(|it| it.actions.release_all());
    }
}
