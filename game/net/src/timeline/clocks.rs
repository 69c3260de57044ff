//! The host's clock, the clocks that a player and a spectator run beside it, and the lead: how long
//! after a tick is played the host waits for its inputs.

use super::sync::HostClock;
use crate::timing::{MAX_LEAD_TICKS, MAX_PREDICTION_TICKS, TICK_MS};
use crate::wire::SPEED_STEP;
use crate::{ClockControl, Tick};

const SLOWEST_SPEED: f32 = 0.05;
const FASTEST_SPEED: f32 = 4.0;
/// A need that has just fallen may rise again, so this much of the lead is given up slowly.
const SPARE_LEAD_TICKS: f64 = 1.0;
const LEAD_RELIEF_TICKS_PER_SECOND: f64 = 0.5;
const MAX_WARP: f64 = 0.05;
/// Warping across more than this would take too long, so a clock jumps.
const SNAP_TICKS: f64 = 24.0;
const MAX_SPECTATOR_DELAY_TICKS: f64 = 55.0;
/// The time constant with which a spectator forgets the log's worst lag.
const LAG_MEMORY_MS: f64 = 4000.0;
const MAX_EASING_TICKS: f64 = 30.0;

pub struct Clocks {
    pub host: HostClock,
    /// How far the log may fall behind the host's clock while it waits for an input.
    pub lead_ticks: f64,
    /// As much of the lead that our own inputs need as we may ask of the others.
    pub need_ticks: f64,
    /// The rest of it, which is ours alone to bear.
    pub excess_ticks: f64,
    /// The player's clock.
    pub local_ticks: f64,
    /// The speed that a paused clock goes back to.
    resume_speed: f64,
    updated_ms: f64,
    /// Between the last two updates.
    elapsed_ms: f64,
    /// Far enough behind the host's clock that the ticks it reaches have been confirmed.
    spectator_ticks: f64,
    /// How far the confirmed tick has lately been behind the host's clock, at worst.
    lag_ticks: f64,
    /// What is left of a spectator's step back from the predicted tick, taken at half speed.
    easing_ticks: f64,
}

impl Clocks {
    pub fn new() -> Self {
        Self {
            host: HostClock::reading(0.0, 0.0, 1.0),
            lead_ticks: 0.0,
            need_ticks: 0.0,
            excess_ticks: 0.0,
            local_ticks: 0.0,
            resume_speed: 1.0,
            updated_ms: 0.0,
            elapsed_ms: 0.0,
            spectator_ticks: 0.0,
            lag_ticks: 0.0,
            easing_ticks: 0.0,
        }
    }

    pub fn local_tick(&self) -> Tick {
        Tick(self.local_ticks as u32)
    }

    /// The last tick that the log must have by now, whichever inputs are missing.
    pub fn deadline(&self, now_ms: f64) -> Tick {
        Tick((self.host.at(now_ms) - self.lead_ticks) as u32)
    }

    pub fn begin_update(&mut self, now_ms: f64) {
        self.elapsed_ms = now_ms - std::mem::replace(&mut self.updated_ms, now_ms);
    }

    /// As host: sets the lead, which moves nobody's clock, and skips a stall too long to catch up on.
    pub fn pace(&mut self, need_ticks: f64, tip: Tick, now_ms: f64) {
        let relief_ticks =
            LEAD_RELIEF_TICKS_PER_SECOND * self.host.speed * self.elapsed_ms / 1000.0;
        let lead_ticks = (self.lead_ticks - relief_ticks).min(need_ticks + SPARE_LEAD_TICKS);
        self.lead_ticks = lead_ticks.max(need_ticks).min(MAX_LEAD_TICKS);
        if self.deadline(now_ms) > tip + MAX_PREDICTION_TICKS + MAX_LEAD_TICKS as u32 {
            let ticks = f64::from(tip.0 + 1) + self.lead_ticks;
            self.host = HostClock::reading(ticks, now_ms, self.host.speed);
        }
    }

    /// The old host's clock runs on, so that the gap is filled and nobody's timeline moves.
    /// A pause or a change of speed ends with the host who made it.
    pub fn take_over(&mut self, tip: Tick, now_ms: f64) {
        let furthest = f64::from((tip + MAX_PREDICTION_TICKS).0) + self.lead_ticks;
        let ticks = self.host.at(now_ms).clamp(tip.0.into(), furthest);
        (self.host, self.resume_speed) = (HostClock::reading(ticks, now_ms, 1.0), 1.0);
    }

    pub fn control(&mut self, control: ClockControl, now_ms: f64) {
        let ticks = self.host.at(now_ms);
        let (ticks, speed) = match control {
            ClockControl::Pause => (ticks, 0.0),
            ClockControl::Step => (ticks + 1.0, 0.0),
            ClockControl::Resume => (ticks, self.resume_speed),
            ClockControl::Speed(speed) if speed.is_nan() => return,
            ClockControl::Speed(speed) => {
                let speed = f64::from(speed.clamp(SLOWEST_SPEED, FASTEST_SPEED));
                self.resume_speed = (speed / SPEED_STEP).round() * SPEED_STEP;
                (ticks, self.resume_speed)
            }
        };
        self.host = HostClock::reading(ticks, now_ms, speed);
    }

    pub fn follow_lead(&mut self, lead_ticks: f64) {
        self.lead_ticks = lead_ticks;
    }

    pub fn set_need(&mut self, need_ticks: f64, most_lead_ticks: f64) {
        self.need_ticks = need_ticks.min(most_lead_ticks);
        self.excess_ticks = need_ticks - self.need_ticks;
    }

    pub fn follow_clock(&mut self, estimate: Option<HostClock>) {
        self.host = estimate.unwrap_or(self.host);
    }

    /// After a keyframe from a host whose clock may have nothing to do with ours. True if we jumped.
    pub fn restart(&mut self, host: HostClock, is_new_log: bool, now_ms: f64) -> bool {
        (self.host, self.updated_ms) = (host, now_ms);
        let target = host.at(now_ms);
        let jumps = is_new_log || (target - self.local_ticks).abs() > MAX_LEAD_TICKS;
        if jumps {
            self.local_ticks = target;
        }
        jumps
    }

    pub fn advance(&mut self, is_host: bool, confirmed: Tick, now_ms: f64) {
        let host_ticks = self.host.at(now_ms);
        self.local_ticks = self.warp(self.local_ticks, host_ticks);
        if is_host {
            self.local_ticks = self.local_ticks.max(host_ticks - self.lead_ticks);
        }
        let lag_ticks = (host_ticks - f64::from(confirmed.0)).min(MAX_SPECTATOR_DELAY_TICKS);
        let relief = (self.lag_ticks - lag_ticks) * (self.elapsed_ms / LAG_MEMORY_MS).min(1.0);
        self.lag_ticks = lag_ticks.max(self.lag_ticks - relief);
        self.spectator_ticks = self.warp(self.spectator_ticks, host_ticks - self.lag_ticks - 1.0);
        self.easing_ticks = (self.easing_ticks - 0.5 * self.ticks_in(self.elapsed_ms)).max(0.0);
    }

    fn ticks_in(&self, span_ms: f64) -> f64 {
        self.host.speed * span_ms / TICK_MS
    }

    /// Moves a clock on by this update's time, a little faster or slower to near `target_ticks`.
    fn warp(&self, ticks: f64, target_ticks: f64) -> f64 {
        let step = self.ticks_in(self.elapsed_ms);
        let error = target_ticks - (ticks + step);
        if error.abs() > SNAP_TICKS || self.host.speed == 0.0 {
            target_ticks
        } else {
            ticks + step + error.clamp(-step * MAX_WARP, step * MAX_WARP)
        }
    }

    pub fn start_spectating(&mut self) {
        self.easing_ticks =
            (self.local_ticks - 1.0 - self.spectator_ticks).clamp(0.0, MAX_EASING_TICKS);
    }

    /// What to draw. A spectator is given the furthest tick that it may see.
    pub fn drawn_ticks(&self, spectator_limit: Option<Tick>, now_ms: f64) -> f64 {
        let since_update = self.ticks_in((now_ms - self.updated_ms).max(0.0));
        spectator_limit.map_or(self.local_ticks + since_update - 1.0, |limit| {
            let easing = (self.easing_ticks - since_update / 2.0).max(0.0);
            (self.spectator_ticks + since_update).min(limit.0.into()) + easing
        })
    }
}
