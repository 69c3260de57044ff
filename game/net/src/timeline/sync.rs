//! The host's clock, and a client's estimate of it.

use crate::mesh::channel::Trip;
use crate::timing::TICK_MS;
use std::collections::VecDeque;

const SAMPLE_WINDOW_MS: f64 = 4000.0;
const DELAY_WINDOW_MS: f64 = 1500.0;
/// Bounds that cross by more than drift and rounding explain mean that the host's clock jumped.
const JUMP_TICKS: f64 = 0.25;
/// Packets that waited out a stall of ours give bounds further apart than this, too loose to use.
const LOOSEST_BOUNDS_MS: f64 = 2000.0;
/// The share of our inputs that may reach the host late.
const LATE_SHARE: f64 = 0.002;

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
        if most - least < LOOSEST_BOUNDS_MS / TICK_MS * speed.max(1.0) {
            self.estimate = Some(HostClock {
                offset_ticks: (least + most) / 2.0,
                speed,
            });
        }
    }

    pub fn estimate(&self) -> Option<HostClock> {
        self.estimate
    }

    /// The lead that gets all but [`LATE_SHARE`] of our inputs to the host in time: a slow trip there,
    /// and a tick for each further copy that `loss` (0 to 1) makes necessary.
    pub fn need_ticks(&self, loss: f64) -> Option<f64> {
        let (clock, newest_ms) = (self.estimate?, self.samples.back()?.at_ms);
        let mut delays: Vec<f64> = (self.samples.iter())
            .filter(|sample| newest_ms - sample.at_ms < DELAY_WINDOW_MS)
            .map(|sample| sample.most_offset - clock.offset_ticks)
            .collect();
        let slow = delays.len() * 9 / 10;
        let (_, delay_ticks, _) = delays.select_nth_unstable_by(slow, f64::total_cmp);
        let copies = LATE_SHARE.ln() / loss.clamp(0.03, 0.3).ln();
        Some(delay_ticks.max(0.0) + copies - 0.4)
    }
}
