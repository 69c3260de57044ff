//! What we know of each link, and of the peer behind it.

use crate::channel::Channel;
use crate::pulse::Pulse;
use crate::status::{Fitness, Lineage, Stance, Status};
use crate::timing::SILENCE_MS;
use crate::{LinkId, PeerId, Route, Term};

/// Statuses cross at least once a second, so an acknowledgement is seldom this late on a live link.
const MUTUAL_MS: f64 = 4000.0;

/// A token bucket.
pub struct Allowance {
    left: f64,
    at_ms: f64,
    per_second: f64,
    burst: f64,
}

impl Allowance {
    pub fn new(per_second: f64, burst: f64) -> Self {
        Self {
            left: burst,
            at_ms: 0.0,
            per_second,
            burst,
        }
    }

    pub fn take(&mut self, now_ms: f64) -> bool {
        let earned = (now_ms - self.at_ms) / 1000.0 * self.per_second;
        (self.left, self.at_ms) = ((self.left + earned).min(self.burst), now_ms);
        let allowed = self.left >= 1.0;
        self.left -= f64::from(u8::from(allowed));
        allowed
    }
}

pub struct Link {
    pub route: Route,
    pub peer: Option<PeerId>,
    /// Whether the other side has had our hello.
    pub known: bool,
    pub hello_sent_ms: f64,
    pub runs_other_version: bool,
    pub packets: Allowance,
}

impl Link {
    pub fn new(route: Route) -> Self {
        Self {
            route,
            peer: None,
            known: false,
            hello_sent_ms: f64::MIN,
            runs_other_version: false,
            // Several times what a peer sends, with room for the backlog after a stall of ours.
            packets: Allowance::new(600.0, 1200.0),
        }
    }
}

pub struct Peer {
    pub id: PeerId,
    /// The link that it last used, while that is up.
    pub link: Option<LinkId>,
    pub channel: Channel,
    pub status: Option<Status>,
    /// On the awake clock.
    pub heard_ms: f64,
    /// When its session began, on our clock.
    pub entered_ms: f64,
    /// When we last knew it to be in our own term.
    pub together_ms: Option<f64>,
    pub sent_ms: f64,
    pub status_sent: Option<Status>,
    pub status_sent_ms: f64,
    pub status_repeats_left: u8,
}

impl Peer {
    pub fn new(id: PeerId, entered_ms: f64) -> Self {
        Self {
            id,
            link: None,
            channel: Channel::default(),
            status: None,
            heard_ms: f64::MIN,
            entered_ms,
            together_ms: None,
            sent_ms: f64::MIN,
            status_sent: None,
            status_sent_ms: f64::MIN,
            status_repeats_left: 0,
        }
    }

    pub fn stance(&self) -> Option<Stance> {
        Some(self.status?.stance)
    }

    pub fn term(&self) -> Option<Term> {
        self.stance()?.term(self.id)
    }

    pub fn hosted_term(&self) -> Option<Term> {
        (self.term()).filter(|_| matches!(self.stance(), Some(Stance::Hosting { .. })))
    }

    pub fn fitness(&self) -> Fitness {
        self.status.map(|status| status.fitness).unwrap_or_default()
    }

    pub fn is_of(&self, lineage: Lineage) -> bool {
        self.status.is_some_and(|status| status.lineage == lineage)
    }

    pub fn is_gone(&self) -> bool {
        matches!(self.stance(), Some(Stance::Gone { .. }))
    }

    pub fn is_live(&self, pulse: &Pulse) -> bool {
        pulse.awake_ms - self.heard_ms < SILENCE_MS && !self.is_gone()
    }

    /// Whether we hear it, and it hears us.
    pub fn is_mutual(&self, pulse: &Pulse) -> bool {
        let is_recent = |proved_ms| pulse.now_ms - proved_ms < MUTUAL_MS;
        self.is_live(pulse) && self.channel.proved_ms.is_some_and(is_recent)
    }

    pub fn ping_ms(&self) -> f64 {
        self.channel.ping_ms.unwrap_or(0.0)
    }
}
