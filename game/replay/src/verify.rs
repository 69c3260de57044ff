//! Proves a replay by playing its inputs.

use moonspire_sim::{State, step};

use crate::replay::{Clock, Ending, Outcome, Replay};
use crate::{Difference, differences};

/// The first thing that a replay claims and its inputs do not bear out.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Mismatch {
    #[error("the checksum at tick {tick} ({}) is not what the inputs give", Clock(*tick))]
    Checksum { tick: u32 },
    #[error("the key-step at tick {tick} ({}) is not what the inputs give: {first}", Clock(*tick))]
    KeyStep { tick: u32, first: Box<Difference> },
    #[error("its recorder missed some inputs after tick {tick} ({}), so the rest cannot be proven", Clock(*tick))]
    Gap { tick: u32 },
    #[error("it states {stated}, but the inputs give {found}")]
    Outcome { stated: Outcome, found: Outcome },
    #[error("the final checksum is {stated:016x}, but the inputs give {found:016x}")]
    FinalChecksum { stated: u64, found: u64 },
    #[error("it has no ending to check")]
    NoEnding,
}

impl Replay {
    /// Plays every frame from the start, taking no state from the file, and returns the last state.
    pub fn verify(&self) -> Result<State, Mismatch> {
        let mut state = self.start.clone();
        for tick in 1..=self.ticks() {
            step(&mut state, &self.frame(tick));
            self.check(tick, &state)?;
            if self.gaps.contains_key(&tick) {
                return Err(Mismatch::Gap { tick });
            }
        }
        self.check_ending(&state)?;
        Ok(state)
    }

    /// Compares `state` with whatever was recorded of that tick.
    pub(crate) fn check(&self, tick: u32, state: &State) -> Result<(), Mismatch> {
        if self
            .checksums
            .get(&tick)
            .is_some_and(|&stated| stated != state.checksum() as u32)
        {
            return Err(Mismatch::Checksum { tick });
        }
        match self.key_steps.get(&tick) {
            Some(stored) if stored.bytes() != state.to_bytes() => {
                let first = differences(&stored.state(), state).into_iter().next();
                Err(
                    first.map_or(Mismatch::Checksum { tick }, |first| Mismatch::KeyStep {
                        tick,
                        first: first.into(),
                    }),
                )
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn check_ending(&self, state: &State) -> Result<(), Mismatch> {
        let (stated, found) = (self.ending.ok_or(Mismatch::NoEnding)?, Ending::of(state));
        if stated.outcome != found.outcome {
            Err(Mismatch::Outcome {
                stated: stated.outcome,
                found: found.outcome,
            })
        } else if stated.checksum != found.checksum {
            Err(Mismatch::FinalChecksum {
                stated: stated.checksum,
                found: found.checksum,
            })
        } else {
            Ok(())
        }
    }
}
