//! The one action map: which key, mouse button or gamepad button does what.

mod defaults;

use std::collections::BTreeMap;

use moonspire_sim::AttackKind;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

pub(crate) use defaults::DEFAULTS;
use defaults::HALVES;

/// Something a player can ask for, on any device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Verb {
    Forward,
    Left,
    Back,
    Right,
    Walk,
    Sweep,
    Leap,
    Roll,
    Throw,
    Lock,
    NextTarget,
    Ready,
    Mute,
    SkipLesson,
    Menu,
    SitOut,
    Overview,
    Chat,
    Emotes,
    Microphone,
    PushToTalk,
}

impl Verb {
    /// Whether it came after the first release, so that a stored map may have another use for its
    /// default control.
    fn is_added_later(self) -> bool {
        self > Self::Menu
    }
}

impl From<AttackKind> for Verb {
    fn from(attack: AttackKind) -> Self {
        match attack {
            AttackKind::Side => Self::Sweep,
            AttackKind::Vertical => Self::Leap,
            AttackKind::Roll => Self::Roll,
        }
    }
}

/// A column of the map. Each verb has at most one control in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Slot {
    Key,
    OtherKey,
    Mouse,
    Pad,
    OtherPad,
    /// While two share the keyboard, these take the place of the other keys.
    LeftHalf,
    RightHalf,
}

impl Slot {
    pub const ALL: [Self; 7] = [
        Self::Key,
        Self::OtherKey,
        Self::Mouse,
        Self::Pad,
        Self::OtherPad,
        Self::LeftHalf,
        Self::RightHalf,
    ];

    /// The first slot of the device that a control is on, or `None` if it names no control.
    ///
    /// Keys are named by position, as in `KeyboardEvent.code`. The others are `Mouse0` to `Mouse4`,
    /// `WheelUp`, `WheelDown`, and `Pad0` onward in the standard gamepad layout.
    pub fn of(control: &str) -> Option<Self> {
        let numbered = |prefix, count| {
            let number = control
                .strip_prefix(prefix)
                .and_then(|digits| digits.parse::<u8>().ok());
            number.is_some_and(|number| number < count)
        };
        if control.starts_with("Pad") {
            numbered("Pad", 32).then_some(Self::Pad)
        } else if control.starts_with("Mouse") || control.starts_with("Wheel") {
            (numbered("Mouse", 5) || matches!(control, "WheelUp" | "WheelDown"))
                .then_some(Self::Mouse)
        } else {
            let plain = control.bytes().all(|byte| byte.is_ascii_alphanumeric());
            (plain && (1..=24).contains(&control.len())).then_some(Self::Key)
        }
    }

    /// The first slot of the same device.
    pub fn first(self) -> Self {
        match self {
            Self::OtherKey | Self::LeftHalf | Self::RightHalf => Self::Key,
            Self::OtherPad => Self::Pad,
            first => first,
        }
    }

    pub fn is_half(self) -> bool {
        matches!(self, Self::LeftHalf | Self::RightHalf)
    }
}

const CELLS: usize = DEFAULTS.len() * Slot::ALL.len();

/// The menu must stay within reach, and the browser's own keys stay the browser's.
const RESERVED: [&str; 12] = [
    "Escape",
    "Pad9",
    "Tab",
    "F5",
    "F11",
    "F12",
    "MetaLeft",
    "MetaRight",
    "ControlLeft",
    "ControlRight",
    "AltLeft",
    "AltRight",
];

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BindError {
    #[error("That one is kept for the menu or the browser. Choose another.")]
    Reserved,
    #[error("That is not a control of this device. Choose another.")]
    WrongDevice,
    #[error("The wheel cannot be held down. Choose a button.")]
    CannotHold,
}

/// One difference from the default map, as it is stored. `None` leaves the slot empty.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub(crate) struct Rebinding {
    pub verb: Verb,
    pub slot: Slot,
    pub control: Option<String>,
}

/// No control is ever bound twice, but for a key's other use on a shared keyboard.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bindings(BTreeMap<(Verb, Slot), String>);

impl Default for Bindings {
    fn default() -> Self {
        let cells = DEFAULTS.iter().flat_map(|(verb, _, controls)| {
            Slot::ALL
                .iter()
                .zip(controls)
                .map(|(slot, control)| ((*verb, *slot), control.to_string()))
        });
        let halves = HALVES.iter().flat_map(|&(verb, [left, right])| {
            [
                ((verb, Slot::LeftHalf), left.into()),
                ((verb, Slot::RightHalf), right.into()),
            ]
        });
        Self(
            cells
                .chain(halves)
                .filter(|(_, control)| !control.is_empty())
                .collect(),
        )
    }
}

impl Bindings {
    /// The default map with stored changes, and those of them that could not be read or applied.
    pub fn restore(stored: &[Value]) -> (Self, Vec<Value>) {
        let mut bindings = Self::default();
        let is_unusable = |value: &&Value| {
            !Rebinding::deserialize(*value).is_ok_and(|change| bindings.reapply(change).is_ok())
        };
        let unusable = stored.iter().take(2 * CELLS).filter(is_unusable);
        let mut unusable: Vec<_> = unusable.cloned().collect();
        unusable.truncate(CELLS);
        (bindings, unusable)
    }

    /// Applies a stored change. A verb that was added later loses its control to it without a swap,
    /// since the player never chose one.
    fn reapply(&mut self, change: Rebinding) -> Result<(), BindError> {
        let holder = (change.control.as_ref()).and_then(|it| self.find(it, change.slot.is_half()));
        let changed = (change.verb, change.slot);
        self.apply(change)?;
        if let Some(cell) = holder.filter(|&cell| cell.0.is_added_later() && cell != changed) {
            self.0.remove(&cell);
        }
        Ok(())
    }

    /// What [`Bindings::restore`] needs to make this map again.
    pub fn changes(&self) -> Vec<Rebinding> {
        let defaults = Self::default();
        let cells = DEFAULTS
            .iter()
            .flat_map(|(verb, ..)| Slot::ALL.map(|slot| (*verb, slot)));
        let is_change = |&(verb, slot): &(Verb, Slot)| {
            match (self.control(verb, slot), defaults.control(verb, slot)) {
                // If another verb took its control, restoring that change empties this slot too.
                (None, Some(default)) if verb.is_added_later() => {
                    self.find(default, slot.is_half()).is_none()
                }
                (control, default) => control != default,
            }
        };
        cells
            .filter(is_change)
            .map(|(verb, slot)| Rebinding {
                verb,
                slot,
                control: self.control(verb, slot).map(String::from),
            })
            .collect()
    }

    pub fn control(&self, verb: Verb, slot: Slot) -> Option<&str> {
        self.0.get(&(verb, slot)).map(String::as_str)
    }

    pub fn find(&self, control: &str, shares_keyboard: bool) -> Option<(Verb, Slot)> {
        let is_live = |slot: Slot| slot.first() != Slot::Key || slot.is_half() == shares_keyboard;
        self.0
            .iter()
            .find(|(cell, bound)| *bound == control && is_live(cell.1))
            .map(|(cell, _)| *cell)
    }

    /// Rebinds one slot. If the control was in use, the two swap, so that no verb loses its key
    /// unnoticed; the other verb is returned.
    pub fn apply(&mut self, change: Rebinding) -> Result<Option<Verb>, BindError> {
        let (verb, slot) = (change.verb, change.slot);
        if verb == Verb::Menu {
            return Err(BindError::Reserved);
        }
        let Some(control) = change.control else {
            self.0.remove(&(verb, slot));
            return Ok(None);
        };
        check(verb, slot, &control)?;
        let holder = self
            .find(&control, slot.is_half())
            .filter(|cell| *cell != (verb, slot));
        let displaced = self.0.insert((verb, slot), control);
        let Some((other_verb, other_slot)) = holder else {
            return Ok(None);
        };
        match displaced.filter(|control| check(other_verb, other_slot, control).is_ok()) {
            Some(control) => self.0.insert((other_verb, other_slot), control),
            None => self.0.remove(&(other_verb, other_slot)),
        };
        Ok((other_verb != verb).then_some(other_verb))
    }
}

fn check(verb: Verb, slot: Slot, control: &str) -> Result<(), BindError> {
    use Verb::*;
    if RESERVED.contains(&control) {
        Err(BindError::Reserved)
    } else if Slot::of(control) != Some(slot.first()) {
        Err(BindError::WrongDevice)
    } else if control.starts_with("Wheel")
        && matches!(
            verb,
            Forward | Left | Back | Right | Walk | Throw | PushToTalk
        )
    {
        Err(BindError::CannotHold)
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn bind(verb: Verb, slot: Slot, control: &str) -> Rebinding {
        Rebinding {
            verb,
            slot,
            control: Some(control.into()),
        }
    }

    #[test]
    fn binding_a_key_in_use_swaps_the_two() {
        let mut bindings = Bindings::default();
        assert_eq!(
            bindings.apply(bind(Verb::Sweep, Slot::Key, "KeyW")),
            Ok(Some(Verb::Forward))
        );
        assert_eq!(bindings.find("KeyW", false), Some((Verb::Sweep, Slot::Key)));
        assert_eq!(
            bindings.find("ArrowRight", false),
            Some((Verb::Forward, Slot::Key))
        );
    }

    #[test]
    fn a_binding_that_could_not_work_is_refused_with_its_reason() {
        let mut bindings = Bindings::default();
        for (change, error) in [
            (bind(Verb::Sweep, Slot::Key, "Escape"), BindError::Reserved),
            (bind(Verb::Menu, Slot::Key, "KeyP"), BindError::Reserved),
            (bind(Verb::Sweep, Slot::Key, "Pad3"), BindError::WrongDevice),
            (bind(Verb::Sweep, Slot::Key, ""), BindError::WrongDevice),
            (
                bind(Verb::Throw, Slot::Mouse, "WheelUp"),
                BindError::CannotHold,
            ),
            (
                bind(Verb::PushToTalk, Slot::Mouse, "WheelUp"),
                BindError::CannotHold,
            ),
        ] {
            assert_eq!(bindings.apply(change), Err(error));
        }
        assert_eq!(bindings, Bindings::default());
    }

    #[test]
    fn any_run_of_rebindings_survives_being_stored_and_binds_nothing_twice() {
        let controls = [
            "KeyW", "KeyA", "KeyZ", "KeyL", "Enter", "Mouse0", "Mouse2", "WheelUp", "Pad0", "Pad1",
            "Pad7", "KeyT", "Pad10",
        ];
        let mut seed = 1usize;
        let mut pick = |count: usize| {
            seed = (seed * 75 + 74) % 65537;
            seed % count
        };
        let mut bindings = Bindings::default();
        for _ in 0..1500 {
            let control = controls
                .get(pick(controls.len() + 1))
                .map(|control| control.to_string());
            let _ = bindings.apply(Rebinding {
                verb: DEFAULTS[pick(DEFAULTS.len() - 1)].0,
                slot: Slot::ALL[pick(Slot::ALL.len())],
                control,
            });
            let stored: Vec<_> = bindings
                .changes()
                .iter()
                .map(|change| json!(change))
                .collect();
            assert_eq!(Bindings::restore(&stored), (bindings.clone(), vec![]));
            for (cell, control) in &bindings.0 {
                assert_eq!(bindings.find(control, cell.1.is_half()), Some(*cell));
            }
        }
    }

    #[test]
    fn a_key_that_was_stored_before_a_verb_had_it_is_kept_and_the_old_one_stays_free() {
        let (bindings, _) = Bindings::restore(&[json!(bind(Verb::Forward, Slot::Key, "KeyT"))]);
        let found = ["KeyT", "KeyW"].map(|key| bindings.find(key, false));
        assert_eq!(found, [Some((Verb::Forward, Slot::Key)), None]);
    }

    #[test]
    fn a_damaged_stored_change_costs_only_itself() {
        let (bindings, _) = Bindings::restore(&[
            json!("nonsense"),
            json!({"verb": "fly", "slot": "key", "control": "KeyF"}),
            json!({"verb": "leap", "slot": "key", "control": "Space"}),
        ]);
        assert_eq!(bindings.changes(), [bind(Verb::Leap, Slot::Key, "Space")]);
    }
}
