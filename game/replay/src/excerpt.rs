//! A stretch of a replay as a replay of its own, small enough for a link.

use std::ops::Range;

use moonspire_sim::{Fighter, Frame, Input, Name, Seat, State, step};

use crate::{Recording, Replay};

/// Cutting a longer stretch down would take seconds, and leave it too large all the same.
const MOST_THINNED_TICKS: u32 = 1800;
/// Names are cut to each of these lengths in turn.
const NAME_CHARS: [usize; 4] = [Name::MAX_CHARS, 12, 6, 3];
/// A stretch this long always fits a link, if need be by starting later.
const MOMENT_TICKS: u32 = 600;
/// Its start moves later in steps of this.
const TRIM_TICKS: usize = 30;

impl Replay {
    /// The stripped replay that starts from the state at `ticks.start`, and ends at `ticks.end`.
    pub fn excerpt(&self, ticks: Range<u32>) -> Self {
        let end = ticks.end.min(self.ticks());
        self.recorded_again(ticks.start.min(end)..end).stripped()
    }

    /// The same fight in a file of at most `bytes`, giving up only as much as it must: first what
    /// nobody would see, then the ends of names, and last, if it is 10 s or less, its first moments.
    /// `None` if that is not enough.
    pub fn shrunk_to(&self, bytes: usize) -> Option<Self> {
        let fits = |replay: &Self| replay.to_bytes().len() <= bytes;
        let whole = self.stripped();
        if fits(&whole) || self.ticks() > MOST_THINNED_TICKS || !self.gaps.is_empty() {
            return Some(whole).filter(fits);
        }
        let start = without_poses(self.start());
        let frames = Vec::from_iter((1..=self.ticks()).map(|tick| self.frame(tick)));
        let frames = thinned(&start, &frames).unwrap_or(frames);
        let renamed = NAME_CHARS.map(|chars| record(&with_names_cut(&start, chars), &frames));
        if let Some(fitting) = renamed.iter().find(|replay| fits(replay)) {
            return Some(fitting.clone());
        }
        let shortest = renamed.last().filter(|_| self.ticks() <= MOMENT_TICKS)?;
        let later = |tick| {
            record(
                &without_poses(&shortest.state_at(tick)),
                &frames[tick as usize..],
            )
        };
        (0..self.ticks()).step_by(TRIM_TICKS).map(later).find(fits)
    }
}

fn record(start: &State, frames: &[Frame]) -> Replay {
    let mut recording = Recording::new(start);
    frames.iter().for_each(|frame| recording.play(frame));
    recording.replay().stripped()
}

/// Without past events, and what only poses read. Both are back to normal within a stride or two.
fn without_poses(state: &State) -> State {
    let mut state = state.clone();
    state.events.clear();
    for fighter in state.fighters.iter_mut().flatten() {
        let plain = Fighter::new(fighter.position, 0.0);
        (fighter.footwork, fighter.turn_rate) = (plain.footwork, plain.turn_rate);
        fighter.previous_action = plain.previous_action;
        fighter.previous_ticks = plain.previous_ticks;
    }
    state
}

fn with_names_cut(state: &State, chars: usize) -> State {
    let mut state = state.clone();
    for player in state.players.iter_mut().flatten() {
        let cut: String = player.name.chars().take(chars).collect();
        player.name = Name::from(cut.as_str());
    }
    state
}

/// Holds each stick and lock where it was for as long as that changes nothing, as in an attack or
/// on the floor. `None` if holding one turns out to matter later.
fn thinned(start: &State, frames: &[Frame]) -> Option<Vec<Frame>> {
    let (mut truth, mut state) = (start.clone(), start.clone());
    let mut thin: Vec<Frame> = Vec::new();
    for frame in frames {
        step(&mut truth, frame);
        let outcome = |frame: &Frame| {
            let mut next = state.clone();
            step(&mut next, frame);
            is_same_fight(&next, &truth).then_some(next)
        };
        let (mut frame, mut next) = (frame.clone(), None);
        for seat in Seat::ALL {
            let held = thin.last().map(|last| last.inputs[seat]);
            let Input { stick, target, .. } = held.unwrap_or_default();
            let holds: [&dyn Fn(&mut Input); 2] =
                [&|it| it.stick = stick, &|it| it.target = target];
            for hold in holds {
                let mut trial = frame.clone();
                hold(&mut trial.inputs[seat]);
                if trial.inputs != frame.inputs
                    && let Some(same) = outcome(&trial)
                {
                    (frame, next) = (trial, Some(same));
                }
            }
        }
        state = next.or_else(|| outcome(&frame))?;
        thin.push(frame);
    }
    Some(thin)
}

/// Whether they differ in nothing but the players' inputs.
fn is_same_fight(one: &State, other: &State) -> bool {
    let ghost = |state: &State, seat| state.player(seat).map(|player| player.ghost);
    one.fighters == other.fighters
        && (one.swords, one.pots, one.phase) == (other.swords, other.pots, other.phase)
        && (&one.arena, &one.events) == (&other.arena, &other.events)
        && (Seat::ALL.into_iter()).all(|seat| ghost(one, seat) == ghost(other, seat))
}
