//! Bots make inputs from the state, as a player would.

use serde::{Deserialize, Serialize};

use crate::{AttackKind, Input, Seat, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BotKind {
    Easy,
    Medium,
    Hard,
    /// A training dummy that stands still.
    Dummy,
    /// A training dummy that repeats one attack at whoever comes near.
    Drill(AttackKind),
}

/// A bot's brain. It is no part of the state: a new host makes a fresh one, at any tick.
#[derive(Clone, Debug)]
pub struct Bot {
    kind: BotKind,
}

impl Bot {
    pub fn new(kind: BotKind, _seed: u64) -> Self {
        Self { kind }
    }

    pub fn kind(&self) -> BotKind {
        self.kind
    }

    /// The input for the frame after `state`. Call it once a tick.
    pub fn input(&mut self, state: &State, seat: Seat) -> Input {
        Input {
            target: state.nearest_opponent(seat),
            ..Input::default()
        }
    }
}
