//! Plays uploads on threads of their own, a few at a time, each for a bounded time.

use std::sync::Arc;
use std::time::{Duration, Instant};

use moonspire_replay::{Replay, link};
use moonspire_sim::TICKS_PER_SECOND;
use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use crate::Refusal;
use crate::summary::{Fighters, Summary};

pub const MAX_MINUTES: u32 = 30;
const MAX_TICKS: u32 = MAX_MINUTES * 60 * TICKS_PER_SECOND;
/// Reading the clock and the names on every tick would add a sixth to its cost.
const WATCH_PERIOD_TICKS: u32 = 30;
const MAX_WAIT_FOR_PERMIT: Duration = Duration::from_secs(10);

/// A replay that has been played, and does what it states.
#[derive(Clone)]
pub struct Checked {
    /// Stripped, and written afresh, so that every recording of one match gives the same bytes.
    pub file: Vec<u8>,
    pub summary: Summary,
}

pub struct Checker {
    permits: Arc<Semaphore>,
    time_limit: Duration,
}

impl Checker {
    pub fn new(time_limit: Duration) -> Self {
        // Half of the cores are left to signalling and the relay.
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let permits = Arc::new(Semaphore::new((cores / 2).max(1)));
        Self {
            permits,
            time_limit,
        }
    }

    /// Also says how long it kept a core busy.
    pub async fn check(&self, upload: Vec<u8>) -> (Result<Checked, Refusal>, Duration) {
        let Ok(Ok(permit)) =
            timeout(MAX_WAIT_FOR_PERMIT, self.permits.clone().acquire_owned()).await
        else {
            return (Err(Refusal::Busy), Duration::ZERO);
        };
        let began = Instant::now();
        let deadline = began + self.time_limit;
        let outcome = spawn_blocking(move || {
            let _held = permit;
            check(&upload, deadline)
        });
        let outcome = outcome.await.unwrap_or(Err(Refusal::Unplayable));
        (outcome, began.elapsed())
    }
}

pub fn check(upload: &[u8], deadline: Instant) -> Result<Checked, Refusal> {
    let replay = Replay::from_bytes(&link::file_in(upload))?;
    if replay.ticks() > MAX_TICKS {
        return Err(Refusal::TooLong);
    }
    let (mut fighters, mut ticks) = (Fighters::default(), 0_u32);
    let end = replay.verify_with(|state| {
        ticks += 1;
        if ticks % WATCH_PERIOD_TICKS != 1 {
            return Ok(());
        }
        fighters.note(state);
        match Instant::now() < deadline {
            true => Ok(()),
            false => Err(Refusal::TooSlowToCheck),
        }
    })?;
    Ok(Checked {
        file: replay.stripped().to_bytes(),
        summary: fighters.sum_up(&replay, &end),
    })
}
