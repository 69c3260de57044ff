//! The figures of one run.

use super::measure::{Histogram, NodeMeasures, Traffic};
use super::network::{MILLISECOND, Micros, SECOND};
use super::{Fault, PeerReport};
use serde::Serialize;

/// A role held for less than this says little about its traffic.
const SHORTEST_ROLE: Micros = SECOND / 2;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Report {
    /// Runs it again.
    pub command: String,
    /// How many invariants broke.
    pub violations: usize,
    /// What each was.
    pub broken: Vec<String>,
    /// The changes of host that took an election, and those that did not.
    pub elections: u64,
    pub handovers: u64,
    /// The sides that gave up ticks of their own for another host's log.
    pub splits_healed: u64,
    /// Those that peers carried for each other.
    pub forwarded_packets: u64,
    /// How many peers were alive: over the run's time, and at its end.
    pub mean_peers: f64,
    pub final_peers: usize,
    /// Those cast in elections that were won, and how many of them the checker could follow up.
    pub votes: u64,
    pub votes_checked: u64,
    /// Changed clients that entered, and people who were removed.
    pub rogues: u64,
    pub removals: u64,
    /// Those who played on apart, because a smaller side had removed every one of them.
    pub outcasts: u64,
    pub desyncs: u64,
    pub confirmed_ticks: u32,
    pub lost_ticks: u64,
    pub migration_gaps_ms: Vec<u64>,
    /// The longest that any peer went without a new confirmed tick, whatever the cause.
    pub longest_gap_ms: u64,
    /// From each injected drift to the keyframe that mended it.
    pub repairs_ms: Vec<u64>,
    /// Those installed by peers who were already in the room.
    pub keyframes: u64,
    /// The peer that hosts at the end, and everyone's seats: `None` for a peer with none, or dead.
    pub final_host: Option<usize>,
    pub final_seats: Vec<Option<u8>>,
    /// How many companions have seats at the end.
    pub final_companions: usize,
    pub final_lead_ticks: f32,
    pub late_inputs_percent: f64,
    pub last_late_input_second: Option<f64>,
    pub stalled_ticks_percent: f64,
    /// Ticks that did not yet show the player's latest input.
    pub delayed_ticks_percent: f64,
    pub rollback_p99_ticks: u32,
    pub host_rollback_median_ticks: u32,
    pub client_rollback_median_ticks: u32,
    /// How long a tick stays a guess.
    pub unconfirmed_median_ticks: u32,
    pub hits_seen: u64,
    pub hits_upheld: u64,
    pub hits_upheld_percent: f64,
    /// The furthest that a client's idea of the host's clock was from it.
    pub clock_error_ms: f64,
    pub input_changes_per_second: f64,
    pub client_up_kbps: f64,
    pub client_down_kbps: f64,
    pub host_up_kbps: f64,
    pub peers: Vec<PeerReport>,
    #[serde(skip)]
    pub rollbacks: Histogram,
    /// All that were tried, chaos's too, in their order.
    #[serde(skip)]
    pub faults: Vec<Fault>,
}

impl Report {
    /// The first invariant that broke, without when, on whom or by how much.
    pub fn symptom(&self) -> Option<String> {
        let first = self.broken.first()?;
        let sentence = first.split(['[', '{']).next()?;
        Some(sentence.replace(|it: char| it.is_ascii_digit(), ""))
    }

    pub(super) fn add_measures(&mut self, measures: &[NodeMeasures], start: Micros) {
        let total = |pick: fn(&NodeMeasures) -> u64| measures.iter().map(pick).sum::<u64>();
        let ticks = total(|it| it.ticks);
        self.late_inputs_percent =
            percent(total(|it| it.inputs_guessed), total(|it| it.inputs_due));
        let gaps = measures.iter().map(|it| it.longest_gap / MILLISECOND);
        self.longest_gap_ms = gaps.max().unwrap_or(0);
        let last_guess = measures.iter().filter_map(|it| it.last_guess).max();
        self.last_late_input_second = last_guess.map(|at| (at - start) as f64 / SECOND as f64);
        self.stalled_ticks_percent = percent(total(|it| it.stalled_ticks), ticks);
        self.delayed_ticks_percent = percent(total(|it| it.delayed_ticks), ticks);
        self.input_changes_per_second = percent(total(|it| it.input_changes), ticks) * 0.6;
        (self.hits_seen, self.hits_upheld) = (total(|it| it.hits().0), total(|it| it.hits().1));
        self.hits_upheld_percent =
            100.0 - percent(self.hits_seen - self.hits_upheld, self.hits_seen);
        self.clock_error_ms = (measures.iter().map(|it| it.clock_error_ms)).fold(0.0, f64::max);

        let [clients, hosts] = [0, 1].map(|role| {
            let mut all = Histogram::default();
            (measures.iter()).for_each(|it| all.merge(&it.rollbacks[role]));
            self.rollbacks.merge(&all);
            all.percentile(50)
        });
        self.client_rollback_median_ticks = clients;
        self.host_rollback_median_ticks = hosts;
        self.rollback_p99_ticks = self.rollbacks.percentile(99);

        let mut unconfirmed = Histogram::default();
        (measures.iter()).for_each(|it| unconfirmed.merge(&it.unconfirmed));
        self.unconfirmed_median_ticks = unconfirmed.percentile(50);

        let busiest = |role: usize, bytes: fn(&Traffic) -> u64| {
            let traffic = measures.iter().map(|it| it.traffic[role]);
            let lasting = traffic.filter(|traffic| traffic.time >= SHORTEST_ROLE);
            (lasting.map(|traffic| kbps(bytes(&traffic), traffic.time))).fold(0.0, f64::max)
        };
        self.client_up_kbps = busiest(0, |traffic| traffic.bytes_up);
        self.client_down_kbps = busiest(0, |traffic| traffic.bytes_down);
        self.host_up_kbps = busiest(1, |traffic| traffic.bytes_up);
    }
}

pub(crate) fn percent(part: u64, whole: u64) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}

pub(crate) fn kbps(bytes: u64, time: Micros) -> f64 {
    (bytes * 8 * MILLISECOND) as f64 / time as f64
}
