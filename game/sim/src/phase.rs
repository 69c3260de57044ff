//! The phases of a room, and what kind of match it plays.

use serde::{Deserialize, Serialize};

use crate::{Seat, Site};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// No match: everyone runs about, and the dead come straight back.
    Sparring,
    /// Fighters wait on their marks before a round or a brawl.
    Countdown,
    /// A round, or the whole of a brawl.
    Round,
    /// The pause after a round. A winner stands for its whole team. No winner is a draw, or a
    /// deciding round that must be replayed.
    RoundOver { winner: Option<Seat> },
    /// The match waits a while for players to come back. Whoever is left spars.
    Waiting,
    /// The match is over and its score is on show. Everyone spars meanwhile.
    Results { winner: Option<Seat> },
}

impl Phase {
    /// True from the tick of `MatchStarted` up to, but not including, that of `MatchEnded`.
    pub fn in_match(self) -> bool {
        !matches!(self, Self::Sparring | Self::Results { .. })
    }

    /// Whether nothing that happens on the floor counts.
    pub(crate) fn is_sparring(self) -> bool {
        !self.in_match() || self == Self::Waiting
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// The last one standing takes the round.
    #[default]
    Rounds,
    /// Quick respawns, and most kills wins.
    Brawl,
    /// Duels in turn: the winner stays on, and the loser goes to the back of the queue.
    WinnerStays,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub mode: Mode,
    /// From 1 to [`Self::MAX_ROUNDS_TO_WIN`].
    pub rounds_to_win: u8,
    /// Opens a pit in the middle of the floor.
    pub pit: bool,
    pub site: Site,
    /// Each round is in another arena.
    pub shuffle: bool,
    /// Team-mates can hurt each other.
    pub friendly_fire: bool,
    /// Hearts follow the matches won and the sizes of the teams, where they are not set by hand.
    pub handicap: bool,
    /// Between matches, `rounds_to_win` follows the number of players. Choosing another turns it off.
    pub auto_rounds: bool,
}

impl Settings {
    pub const MAX_ROUNDS_TO_WIN: u8 = 9;
    /// The default, for use in a constant.
    pub const PLAIN: Self = Self {
        mode: Mode::Rounds,
        rounds_to_win: 3,
        pit: false,
        site: Site::Tower,
        shuffle: false,
        friendly_fire: false,
        handicap: false,
        auto_rounds: false,
    };
}

impl Default for Settings {
    fn default() -> Self {
        Self::PLAIN
    }
}
