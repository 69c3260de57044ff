//! Whoever holds a seat, across rounds and matches.

use serde::{Deserialize, Serialize};

use crate::{AttackKind, Ghost, Input, Look, Name, Team};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub name: Name,
    pub bot: Option<BotKind>,
    pub connected: bool,
    /// Wants a match. Bots are never asked.
    pub ready: bool,
    /// This match's score: rounds won, or kills in a brawl.
    pub wins: u16,
    /// Matches won in this room.
    pub matches_won: u16,
    /// The input of the last tick.
    pub input: Input,
    /// The wait for a new fighter, in sparring and in a brawl.
    pub respawn_in_ticks: Option<u16>,
    /// `Some` for a player who has dropped out of this match: how much longer their fighter stays.
    #[serde(default)]
    pub grace_ticks: Option<u16>,
    /// The wounds that they start their next round with, having been missing from a deciding one.
    #[serde(default)]
    pub(crate) carried_hits: u8,
    /// The team that they are down for. [`State::team`](crate::State::team) says whether it applies.
    #[serde(default)]
    pub team: Option<Team>,
    /// Set by hand. [`State::hearts`](crate::State::hearts) says how many they have.
    #[serde(default)]
    pub hearts: Option<u8>,
    /// What they asked to wear. [`State::look`](crate::State::look) says what they got.
    #[serde(default)]
    pub look: Option<Look>,
    #[serde(default)]
    pub(crate) worn: Option<Look>,
    /// Keeps their seat and their score, and gets no fighter.
    #[serde(default)]
    pub sitting_out: bool,
    /// Their tab is hidden, or still loading.
    #[serde(default)]
    pub away: bool,
    #[serde(default)]
    pub(crate) idle_ticks: u16,
    /// In winner stays on, the duels that they have won in a row.
    #[serde(default)]
    pub streak: u16,
    /// In winner stays on, the number of the last duel that they fought.
    #[serde(default)]
    pub(crate) turn: u16,
    /// `Some` while they are out of a round that goes on.
    #[serde(default)]
    pub ghost: Option<Ghost>,
    /// The pots of this match that they have landed on an opponent.
    #[serde(default)]
    pub bonks: u16,
    /// Shares another player's device, so comes and goes with them.
    #[serde(default)]
    pub companion: bool,
}

impl Player {
    /// Connected, with no score. Later presses are compared with the counters of `input`.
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
            grace_ticks: None,
            carried_hits: 0,
            team: None,
            hearts: None,
            look: None,
            worn: None,
            sitting_out: false,
            away: false,
            idle_ticks: 0,
            streak: 0,
            turn: 0,
            ghost: None,
            bonks: 0,
            companion: false,
        }
    }

    /// Connected, and not marked absent.
    pub(crate) fn is_present(&self) -> bool {
        self.connected && !self.input.absent
    }

    /// Connected, or only dropped out of the match under way.
    pub(crate) fn is_in_the_room(&self) -> bool {
        self.connected || self.grace_ticks.is_some()
    }

    /// Could be given a fighter for a round.
    pub(crate) fn is_available(&self) -> bool {
        self.connected && !self.sitting_out && !self.away
    }

    /// Has a part in this match, and has dropped out or gone silent.
    pub(crate) fn is_missing(&self) -> bool {
        self.grace_ticks.is_some() || (self.connected && self.input.absent)
    }
}
