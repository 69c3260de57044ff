//! The host's clock, our estimate of it, and the timeline that players run ahead of it.

use crate::channel::Trip;
use crate::timing::TICK_MS;
use std::collections::VecDeque;

const SAMPLE_WINDOW_MS: f64 = 4000.0;
const DELAY_WINDOW_MS: f64 = 1500.0;
/// Bounds that cross by more than drift and rounding explain mean that the host's clock jumped.
const JUMP_TICKS: f64 = 0.25;
const MAX_WARP: f64 = 0.05;
/// Warping across more than this would take too long, so the timeline jumps.
const SNAP_TICKS: f64 = 24.0;
const MAX_SPECTATOR_DELAY_TICKS: f64 = 40.0;

/// Host time, in ticks, as a function of our own.
#[derive(Clone, Copy)]
pub struct HostClock {
    offset_ticks: f64,
    pub speed: f64,
}

impl HostClock {
    pub fn reading(ticks: f64, now_ms: f64, speed: f64) -> Self {
        Self {
            offset_ticks: ticks - speed * now_ms / TICK_MS,
            speed,
        }
    }

    pub fn at(self, now_ms: f64) -> f64 {
        // The nudge keeps a driver that steps by exactly one tick from falling short by rounding.
        (self.offset_ticks + self.speed * now_ms / TICK_MS + 1e-4).max(0.0)
    }
}

struct Sample {
    at_ms: f64,
    least_offset: f64,
    most_offset: f64,
}

/// Estimates the host's clock. A packet arrives after it was sent, so each trip bounds the offset
/// from both sides, and the fastest trip each way gives the tightest bounds.
#[derive(Default)]
pub struct ClockSync {
    samples: VecDeque<Sample>,
    estimate: Option<HostClock>,
}

impl ClockSync {
    pub fn add(&mut self, stamp_ticks: f64, speed: f64, trip: Trip, now_ms: f64) {
        let offset_if_sent_at = |ms| HostClock::reading(stamp_ticks, ms, speed).offset_ticks;
        let sample = Sample {
            at_ms: now_ms,
            least_offset: offset_if_sent_at(now_ms),
            most_offset: offset_if_sent_at(trip.sent_ms + trip.held_ms),
        };
        if self.estimate.is_some_and(|clock| clock.speed != speed) {
            self.samples.clear();
        }
        self.samples.retain(|old| {
            now_ms - old.at_ms < SAMPLE_WINDOW_MS
                && old.least_offset < sample.most_offset + JUMP_TICKS
                && sample.least_offset < old.most_offset + JUMP_TICKS
        });
        self.samples.push_back(sample);
        let (least, most) = (self.samples.iter()).fold((f64::MIN, f64::MAX), |bounds, each| {
            (
                bounds.0.max(each.least_offset),
                bounds.1.min(each.most_offset),
            )
        });
        // Packets that waited out a stall of ours bound the clock too loosely to be worth using.
        if most - least < 2000.0 / TICK_MS * speed.max(1.0) {
            self.estimate = Some(HostClock {
                offset_ticks: (least + most) / 2.0,
                speed,
            });
        }
    }

    pub fn estimate(&self) -> Option<HostClock> {
        self.estimate
    }

    /// The lead that gets all but about one input in 500 to the host in time: a slow trip there,
    /// and a tick for each further copy that `loss` (0 to 1) makes necessary.
    pub fn need_ticks(&self, loss: f64) -> Option<f64> {
        let (clock, newest_ms) = (self.estimate?, self.samples.back()?.at_ms);
        let mut delays: Vec<f64> = (self.samples.iter())
            .filter(|sample| newest_ms - sample.at_ms < DELAY_WINDOW_MS)
            .map(|sample| sample.most_offset - clock.offset_ticks)
            .collect();
        let slow = delays.len() * 9 / 10;
        let (_, delay_ticks, _) = delays.select_nth_unstable_by(slow, f64::total_cmp);
        let copies = 0.002_f64.ln() / loss.clamp(0.03, 0.3).ln();
        Some(delay_ticks.max(0.0) + copies - 0.4)
    }
}

/// A clock in ticks that follows a target without jumping.
#[derive(Default)]
pub struct Timeline {
    pub ticks: f64,
}

impl Timeline {
    pub fn advance(&mut self, elapsed_ms: f64, speed: f64, target_ticks: f64) {
        let step = speed * elapsed_ms / TICK_MS;
        let error = target_ticks - (self.ticks + step);
        self.ticks = if error.abs() > SNAP_TICKS || speed == 0.0 {
            target_ticks
        } else {
            self.ticks + step + error.clamp(-step * MAX_WARP, step * MAX_WARP)
        };
    }
}

/// Runs far enough behind the host's clock that the ticks it reaches have been confirmed.
#[derive(Default)]
pub struct SpectatorClock {
    pub timeline: Timeline,
    /// How far the confirmed tick has lately been behind the host's clock, at worst.
    lag_ticks: f64,
    /// What is left of the step back from the predicted tick, which is taken at half speed.
    pub easing_ticks: f64,
}

impl SpectatorClock {
    pub fn advance(&mut self, elapsed_ms: f64, speed: f64, host_ticks: f64, confirmed: f64) {
        let lag_ticks = (host_ticks - confirmed).min(MAX_SPECTATOR_DELAY_TICKS);
        let relief = (self.lag_ticks - lag_ticks) * (elapsed_ms / 4000.0).min(1.0);
        self.lag_ticks = lag_ticks.max(self.lag_ticks - relief);
        (self.timeline).advance(elapsed_ms, speed, host_ticks - self.lag_ticks - 1.0);
        self.easing_ticks = (self.easing_ticks - 0.5 * speed * elapsed_ms / TICK_MS).max(0.0);
    }
}
