//! What a session asks of its driver.

use crate::{Frame, Game, Tick};

/// A driver keeps this many snapshots, counted back from the newest. No request or [`DrawTime`]
/// names an older one, nor one from before the last [`Request::Install`].
pub const SNAPSHOT_DEPTH: usize = 128;

/// Carry these out in order, and all of them before the next update. The driver has a current
/// state, which starts as the game's first state at tick 0, and snapshots by tick.
#[derive(Debug)]
pub enum Request<G: Game> {
    /// Keep the current state as the snapshot of `tick`. It comes first of all, and after every
    /// `Advance` and `Install`.
    Save { tick: Tick },
    /// Make this snapshot the current state, and forget the later ones. It is never older than the
    /// last `Confirm` or `Install`.
    Load { tick: Tick },
    /// Step the current state, which is at `tick - 1`.
    Advance { tick: Tick, frame: Frame<G> },
    /// The snapshot of `tick` is final, and `frame` made it. One for each tick, in order.
    Confirm { tick: Tick, frame: Frame<G> },
    /// Pass the snapshot of `tick`, the last one confirmed, to [`crate::Session::inspect`].
    Inspect { tick: Tick },
    /// A keyframe replaces the log: forget every snapshot, and take this as the current and the
    /// confirmed state. `tick` can be lower than before.
    Install { tick: Tick, state: G::State },
}

/// What to draw: a blend of two snapshots. `to` is `from` or the tick after it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DrawTime {
    pub from: Tick,
    pub to: Tick,
    /// From 0 to 1.
    pub fraction: f32,
}
