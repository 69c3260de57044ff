//! Whoever holds a seat, across rounds and matches.

use serde::{Deserialize, Serialize};

use crate::{BotKind, Input, Name};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub name: Name,
    pub bot: Option<BotKind>,
    pub connected: bool,
    /// Wants a match. Bots are never asked.
    pub ready: bool,
    /// This match's score: rounds won, or kills in a brawl.
    pub wins: u16,
    /// The evening's score: matches won.
    pub matches_won: u16,
    /// The input of the last tick.
    pub input: Input,
    /// The wait for a new fighter, in sparring and in a brawl.
    pub respawn_in_ticks: Option<u16>,
}

impl Player {
    /// Connected, with no score. Presses are told from the counters of `input`.
    pub fn new(name: Name, bot: Option<BotKind>, input: Input) -> Self {
        Self {
            name,
            bot,
            connected: true,
            ready: false,
            wins: 0,
            matches_won: 0,
            input,
            respawn_in_ticks: None,
        }
    }

    /// Connected, and being heard.
    pub(crate) fn is_present(&self) -> bool {
        self.connected && !self.input.absent
    }
}
