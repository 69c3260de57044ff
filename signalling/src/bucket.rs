//! A token bucket.

use std::time::Duration;

use tokio::time::Instant;

#[derive(Clone, Copy)]
pub struct Rate {
    pub per_second: f64,
    /// How many seconds' worth may be spent at once.
    pub burst_seconds: f64,
}

/// Holds only the time at which it will be full again, since there is one for every socket.
#[derive(Clone, Copy)]
pub struct Bucket {
    full_at: Instant,
}

impl Bucket {
    pub fn full(now: Instant) -> Self {
        Self { full_at: now }
    }

    /// Spends `cost`, if there is that much.
    pub fn take(&mut self, cost: usize, rate: Rate, now: Instant) -> bool {
        let refill = Duration::from_secs_f64(cost as f64 / rate.per_second);
        let full_at = self.full_at.max(now) + refill;
        let allowed = (full_at - now).as_secs_f64() <= rate.burst_seconds;
        if allowed {
            self.full_at = full_at;
        }
        allowed
    }

    pub fn is_full(&self, now: Instant) -> bool {
        self.full_at <= now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_passes_and_then_only_the_rate() {
        let rate = Rate {
            per_second: 4.0,
            burst_seconds: 5.0,
        };
        let start = Instant::now();
        let mut bucket = Bucket::full(start);
        let mut passed_at = |second| {
            let now = start + Duration::from_secs(second);
            (0..100).filter(|_| bucket.take(1, rate, now)).count()
        };
        assert_eq!([0, 1, 3, 1000].map(&mut passed_at), [20, 4, 8, 20]);
    }
}
