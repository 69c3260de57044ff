//! Cuts a room's confirmed log into one replay a match.

use std::collections::VecDeque;

use moonspire_sim::{Frame, State, TICKS_PER_SECOND};

use crate::{Recording, Replay};

/// Ended matches that nobody takes are dropped past this many, oldest first.
const MAX_ENDED: usize = 8;
/// Sparring is recorded only for bug reports, so it starts afresh this often.
const MAX_SPARRING_TICKS: u32 = 30 * 60 * TICKS_PER_SECOND;

/// Give it every confirmed frame and every keyframe, in order.
#[derive(Clone, Debug, Default)]
pub struct Recorder {
    current: Option<Recording>,
    ended: VecDeque<Recording>,
}

impl Recorder {
    /// `state` is what `frame` made.
    pub fn record(&mut self, frame: &Frame, state: &State) {
        let follows = |current: &&mut Recording| current.state().tick.wrapping_add(1) == state.tick;
        let Some(current) = self.current.as_mut().filter(follows) else {
            return self.install(state);
        };
        if state.opening().is_some() {
            return self.restart(state);
        }
        current.push(frame, state);
        let is_over = if is_match(current) {
            !state.phase.in_match()
        } else {
            current.ticks() >= MAX_SPARRING_TICKS
        };
        if is_over || current.is_full() {
            self.restart(state);
        }
    }

    /// The confirmed state was replaced: by the first state, a join, a repair, or the merging of
    /// two partitions.
    pub fn install(&mut self, state: &State) {
        let goes_on = |current: &&mut Recording| {
            is_match(current) && current.start().match_id() == state.match_id()
        };
        let Some(current) = self.current.as_mut().filter(goes_on) else {
            return self.restart(state);
        };
        current.install(state);
        if !state.phase.in_match() || current.is_full() {
            self.restart(state);
        }
    }

    /// Puts an earlier part of the match under way, such as one saved before a reload, in front of
    /// what has been recorded since. Whatever lies between them is a gap. Returns false, and changes
    /// nothing, for any other replay.
    pub fn resume(&mut self, earlier: Replay) -> bool {
        let first = earlier.start();
        let follows = |current: &&Recording| {
            first.phase.in_match()
                && first.match_id() == current.start().match_id()
                && first.tick < current.start().tick
        };
        let later = self.match_under_way().filter(follows);
        let Some(whole) = later.and_then(|later| later.after(earlier)) else {
            return false;
        };
        self.current = Some(whole);
        true
    }

    /// What is being recorded now, be it a match or sparring.
    pub fn current(&self) -> Option<&Recording> {
        self.current.as_ref()
    }

    pub fn match_under_way(&self) -> Option<&Recording> {
        self.current().filter(|current| is_match(current))
    }

    /// The oldest match that has ended, or that this peer was taken out of.
    pub fn take_ended(&mut self) -> Option<Recording> {
        self.ended.pop_front()
    }

    fn restart(&mut self, state: &State) {
        let last = self.current.replace(Recording::new(state));
        self.ended
            .extend(last.filter(|last| is_match(last) && last.ticks() > 0));
        if self.ended.len() > MAX_ENDED {
            self.ended.pop_front();
        }
    }
}

fn is_match(recording: &Recording) -> bool {
    recording.start().phase.in_match()
}
