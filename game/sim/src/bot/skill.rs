//! What sets the three strengths apart. `cargo xtask balance` shows the effect of a change.

use crate::BotKind;

/// Pairs are the least and most of an even spread. Lone numbers are chances, unless they name a unit.
pub(super) struct Skill {
    /// From the start of an opponent's move to a reply that was chosen beforehand.
    pub notice_ticks: (u32, u32),
    /// From the start of an attack to knowing which one it is.
    pub read_ticks: (u32, u32),
    /// How much the latest attack counts in its picture of an opponent's habits.
    pub learning: f32,
    /// It replies to an attack with a guess, even without a habit to go by.
    pub gambles: f32,
    /// It steps away from an attack that it will not counter.
    pub evades: f32,
    /// It attacks an opponent who has missed.
    pub punishes: f32,
    /// It lets an opponent who is charging strike first, in the hope of a counter.
    pub baits: f32,
    pub techs: f32,
    pub blocks: f32,
    pub throws: f32,
    /// It falls back on its favourite attack.
    pub repeats_itself: f32,
    /// How far it may misjudge a range.
    pub range_error_metres: f32,
    /// How long it circles before it goes in.
    pub patience_ticks: (u32, u32),
    /// How long an opponent may stand within its range before it strikes.
    pub hesitation_ticks: (u32, u32),
}

impl Skill {
    /// `None` for the dummies.
    pub fn of(kind: BotKind) -> Option<&'static Self> {
        match kind {
            BotKind::Easy => Some(&EASY),
            BotKind::Medium => Some(&MEDIUM),
            BotKind::Hard => Some(&HARD),
            BotKind::Dummy | BotKind::Drill(_) => None,
        }
    }
}

const EASY: Skill = Skill {
    notice_ticks: (16, 30),
    read_ticks: (30, 42),
    learning: 0.06,
    gambles: 0.12,
    evades: 0.2,
    punishes: 0.15,
    baits: 0.0,
    techs: 0.15,
    blocks: 0.3,
    throws: 0.1,
    repeats_itself: 0.65,
    range_error_metres: 1.6,
    patience_ticks: (170, 400),
    hesitation_ticks: (45, 90),
};

const MEDIUM: Skill = Skill {
    notice_ticks: (13, 19),
    read_ticks: (21, 29),
    learning: 0.35,
    gambles: 0.55,
    evades: 0.7,
    punishes: 0.65,
    baits: 0.2,
    techs: 0.6,
    blocks: 0.9,
    throws: 0.1,
    repeats_itself: 0.45,
    range_error_metres: 0.5,
    patience_ticks: (90, 280),
    hesitation_ticks: (20, 44),
};

const HARD: Skill = Skill {
    notice_ticks: (12, 15),
    read_ticks: (15, 19),
    learning: 0.35,
    gambles: 1.0,
    evades: 1.0,
    punishes: 0.95,
    baits: 0.85,
    techs: 0.9,
    blocks: 1.0,
    throws: 0.06,
    repeats_itself: 0.0,
    range_error_metres: 0.1,
    patience_ticks: (120, 360),
    hesitation_ticks: (24, 50),
};
