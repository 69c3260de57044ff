//! Counters, and their text for Prometheus.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::lock;
use crate::refusal::Refusal;
use crate::rooms::Census;

#[derive(Default)]
pub struct Counter(AtomicU64);

impl Counter {
    pub fn add(&self, amount: usize) {
        self.0.fetch_add(amount as u64, Relaxed);
    }
}

#[derive(Default)]
pub struct Metrics {
    pub joins: Counter,
    pub signals: Counter,
    pub dropped_signals: Counter,
    pub relayed_packets: Counter,
    pub relayed_bytes: Counter,
    pub dropped_packets: Counter,
    pub stun_answers: Counter,
    refusals: Mutex<BTreeMap<Refusal, u64>>,
}

impl Metrics {
    pub fn count_refusal(&self, why: Refusal) {
        *lock(&self.refusals).entry(why).or_default() += 1;
        tracing::debug!(reason = ?why, "refused");
    }

    pub fn to_text(&self, census: Census) -> String {
        let gauges = [
            ("sockets", "WebSockets in rooms", census.sockets),
            ("rooms", "Rooms with a member", census.rooms),
            ("public_rooms", "Rooms for quick play", census.public_rooms),
        ];
        #[rustfmt::skip]
        let counters = [
            ("joins_total", "WebSockets let into a room", &self.joins),
            ("signals_total", "Signals passed on", &self.signals),
            ("dropped_signals_total", "Signals with no receiver in the room, or a slow one", &self.dropped_signals),
            ("relayed_packets_total", "Game packets relayed", &self.relayed_packets),
            ("relayed_bytes_total", "Bytes of game packets relayed", &self.relayed_bytes),
            ("dropped_packets_total", "Game packets not relayed", &self.dropped_packets),
            ("stun_answers_total", "STUN requests answered", &self.stun_answers),
        ];
        let heading = |name: &str, help: &str, kind: &str| {
            format!("# HELP moonspire_{name} {help}.\n# TYPE moonspire_{name} {kind}\n")
        };
        let mut text = String::new();
        for (name, help, value) in gauges {
            text += &heading(name, help, "gauge");
            text += &format!("moonspire_{name} {value}\n");
        }
        for (name, help, counter) in counters {
            text += &heading(name, help, "counter");
            text += &format!("moonspire_{name} {}\n", counter.0.load(Relaxed));
        }
        text += &heading("refusals_total", "Clients refused or dropped", "counter");
        for (why, count) in lock(&self.refusals).iter() {
            text += &format!("moonspire_refusals_total{{reason=\"{why:?}\"}} {count}\n");
        }
        text
    }
}
