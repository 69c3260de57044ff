//! The tuning that a room plays by, stored as its differences from a frozen table.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::frozen;
use crate::{RULES_VERSION, RulesVersion, Tuning, TuningError};

type Numbers = BTreeMap<String, f32>;
type ForEachVersion<T> = [T; RULES_VERSION as usize];

/// A shared [`Tuning`], so that cloning a state does not copy it. It serialises as a map of the
/// numbers that differ from the frozen ones.
#[derive(Clone, Debug, PartialEq)]
pub struct RoomTuning(Arc<Shared>);

#[derive(Clone, Debug, PartialEq)]
struct Shared {
    tuning: Tuning,
    /// Kept, because every checksum writes them.
    differences: ForEachVersion<Numbers>,
}

impl RoomTuning {
    /// The numbers that differ from those frozen for the newest rules.
    pub fn differences(&self) -> &BTreeMap<String, f32> {
        self.differences_under(RulesVersion::default())
    }

    /// The numbers that differ from those frozen for `rules`.
    pub fn differences_under(&self, rules: RulesVersion) -> &BTreeMap<String, f32> {
        &self.0.differences[rules.index()]
    }

    /// The numbers frozen for `rules`, but for `differences`.
    ///
    /// # Errors
    /// If `rules` have no number of some name, or a value is out of its bounds.
    pub fn from_differences(
        rules: RulesVersion,
        differences: &BTreeMap<String, f32>,
    ) -> Result<Self, TuningError> {
        let mut tuning = Self::frozen(rules);
        for (name, value) in differences {
            // A later number would turn on state that these rules have no place to store.
            if !frozen::has(rules, name) {
                return Err(TuningError::UnknownName(name.clone()));
            }
            tuning.set(name, *value)?;
        }
        Ok(tuning)
    }

    /// What a new room under `rules` plays by: today's table, or an older version's frozen one.
    pub fn usual(rules: RulesVersion) -> Self {
        if rules == RulesVersion::default() {
            Self::default()
        } else {
            Self::frozen(rules)
        }
    }

    /// The numbers of `frozen.rs`. A tick may not use [`Self::default`], which a release can change.
    pub(crate) fn frozen(rules: RulesVersion) -> Self {
        static FROZEN: LazyLock<ForEachVersion<RoomTuning>> = LazyLock::new(|| {
            RulesVersion::all().map(|rules| {
                let mut tuning = Tuning::default();
                for (name, value) in frozen::numbers(rules) {
                    (tuning.set(name, *value)).expect("frozen numbers are in bounds");
                }
                tuning.into()
            })
        });
        FROZEN[rules.index()].clone()
    }

    /// Obeys a `Tune`, which under older rules knows none of the numbers that came later.
    pub(crate) fn tune(&mut self, rules: RulesVersion, name: &str, value: f32) {
        if frozen::has(rules, name) {
            _ = self.set(name, value);
        }
    }

    /// Updates the differences in place, since one tick of a replay can hold thousands of `Tune`s.
    fn set(&mut self, name: &str, value: f32) -> Result<(), TuningError> {
        let shared = Arc::make_mut(&mut self.0);
        let value = shared.tuning.set(name, value)?;
        for (rules, differences) in RulesVersion::all().into_iter().zip(&mut shared.differences) {
            if frozen::numbers(rules).get(name) == Some(&value) {
                differences.remove(name);
            } else {
                differences.insert(name.to_owned(), value);
            }
        }
        Ok(())
    }
}

impl From<Tuning> for RoomTuning {
    fn from(tuning: Tuning) -> Self {
        let knobs = tuning.knobs();
        let differences = RulesVersion::all().map(|rules| {
            (knobs.iter())
                .filter(|knob| frozen::numbers(rules).get(knob.name.as_str()) != Some(&knob.value))
                .map(|knob| (knob.name.clone(), knob.value))
                .collect()
        });
        Self(Arc::new(Shared {
            tuning,
            differences,
        }))
    }
}

impl Default for RoomTuning {
    fn default() -> Self {
        Tuning::default().into()
    }
}

impl Deref for RoomTuning {
    type Target = Tuning;

    fn deref(&self) -> &Tuning {
        &self.0.tuning
    }
}

impl Serialize for RoomTuning {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.differences().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for RoomTuning {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_differences(
            RulesVersion::default(),
            &BTreeMap::deserialize(deserializer)?,
        )
        .map_err(serde::de::Error::custom)
    }
}
