//! One replay, as it is being made.

use std::ops::Range;

use moonspire_sim::{Frame, State, TICKS_PER_SECOND, step};

use crate::KEY_STEP_TICKS;
use crate::limits::{MAX_COMMAND_BYTES, MAX_STATES, MAX_TICKS};
use crate::replay::{Ending, Replay, StoredState};

const CHECKSUM_TICKS: u32 = TICKS_PER_SECOND;
/// Less than this between two gaps is left out. It is what a page played by itself after a reload,
/// before it met the others, or a scrap between two losses of touch.
const SCRAP_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// More than the commands of any one frame take.
const COMMAND_HEADROOM_BYTES: usize = 64 << 10;

/// Follows a log from any state. For a replay of each match in a room, use a
/// [`Recorder`](crate::Recorder).
#[derive(Clone, Debug)]
pub struct Recording {
    replay: Replay,
    state: State,
}

impl Recording {
    pub fn new(start: &State) -> Self {
        Self {
            replay: Replay::starting_at(start.clone()),
            state: start.clone(),
        }
    }

    /// Plays a frame and records it.
    pub fn play(&mut self, frame: &Frame) {
        step(&mut self.state, frame);
        self.append(frame);
    }

    /// The replay so far, complete in itself.
    pub fn replay(&self) -> Replay {
        Replay {
            ending: Some(Ending::of(&self.state)),
            ..self.replay.clone()
        }
    }

    pub fn start(&self) -> &State {
        &self.replay.start
    }

    /// The state after the last frame.
    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn ticks(&self) -> u32 {
        self.replay.ticks()
    }

    /// Records a frame that was played elsewhere, and gave `state`.
    pub(crate) fn push(&mut self, frame: &Frame, state: &State) {
        self.state.clone_from(state);
        self.append(frame);
    }

    /// Goes on from a keyframe. One that the log already leads to leaves no gap.
    pub(crate) fn install(&mut self, state: &State) {
        let ticks_back = self.state.tick.wrapping_sub(state.tick);
        if (1..=self.ticks() - self.last_gap().unwrap_or(0)).contains(&ticks_back) {
            self.rewind(self.ticks() - ticks_back);
        }
        if state.to_bytes() != self.state.to_bytes() {
            self.skip_to(state);
        }
    }

    /// `earlier`, and then this. `None` if together they would pass a limit.
    pub(crate) fn after(&self, earlier: Replay) -> Option<Self> {
        let mut whole = Self {
            state: earlier.state_at(earlier.ticks()),
            replay: earlier,
        };
        whole.install(self.start());
        for tick in 1..=self.ticks() {
            whole.play(&self.replay.frame(tick));
            if let Some(gap) = self.replay.gaps.get(&tick) {
                whole.skip_to(&gap.state());
            }
        }
        (!whole.is_full()).then_some(whole)
    }

    fn jump_to(&mut self, state: &State) {
        if self.ticks() == 0 {
            self.replay.start = state.clone();
        } else {
            self.replay
                .gaps
                .insert(self.ticks(), StoredState::of(state));
        }
        self.state.clone_from(state);
    }

    /// Whether one more frame or keyframe might make a file that readers refuse.
    pub(crate) fn is_full(&self) -> bool {
        self.ticks() >= MAX_TICKS
            || self.replay.stored_states() >= MAX_STATES
            || self.replay.log.command_bytes() + COMMAND_HEADROOM_BYTES > MAX_COMMAND_BYTES
    }

    fn last_gap(&self) -> Option<u32> {
        self.replay.gaps.keys().next_back().copied()
    }

    /// Leaves a gap, or widens one that is only a scrap away.
    fn skip_to(&mut self, state: &State) {
        let near = |gap: &u32| self.ticks() - gap < SCRAP_TICKS;
        if let Some(gap) = self.last_gap().filter(near) {
            self.rewind(gap);
        }
        self.jump_to(state);
    }

    fn append(&mut self, frame: &Frame) {
        self.replay.log.push(frame);
        let tick = self.ticks();
        if tick.is_multiple_of(KEY_STEP_TICKS) {
            self.replay
                .key_steps
                .insert(tick, StoredState::of(&self.state));
        } else if tick.is_multiple_of(CHECKSUM_TICKS) {
            self.replay
                .checksums
                .insert(tick, self.state.checksum() as u32);
        }
    }

    fn rewind(&mut self, tick: u32) {
        self.state = self.replay.state_at(tick);
        self.replay.log.truncate(tick);
        self.replay.checksums.split_off(&(tick + 1));
        self.replay.key_steps.split_off(&(tick + 1));
    }
}

impl Replay {
    /// Plays from the state at `ticks.start` to that at `ticks.end`, and keeps the gaps between.
    /// The checksums, key-steps and ending are worked out afresh.
    pub(crate) fn recorded_again(&self, ticks: Range<u32>) -> Self {
        let mut recording = Recording::new(&self.state_at(ticks.start));
        for tick in ticks.start + 1..=ticks.end {
            recording.play(&self.frame(tick));
            if let Some(gap) = self.gaps.get(&tick) {
                recording.jump_to(&gap.state());
            }
        }
        recording.replay()
    }
}
