//! What the runs of a sweep came to, and what they reached: a sweep that never elects a host
//! proves nothing about elections.

use super::Report;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const MAX_FAILURES: usize = 100;

type Count = (&'static str, fn(&Report) -> u64);

/// A sweep of chaos must reach each of these.
const GOALS: [Count; 6] = [
    ("elections", |it| it.elections),
    ("votes_checked", |it| it.votes_checked),
    ("handovers", |it| it.handovers),
    ("splits_healed", |it| it.splits_healed),
    ("repairs", |it| it.repairs_ms.len() as u64),
    ("forwarded_packets", |it| it.forwarded_packets),
];
const OTHER_COUNTS: [Count; 5] = [
    ("votes", |it| it.votes),
    ("removals", |it| it.removals),
    ("outcasts", |it| it.outcasts),
    ("rogues", |it| it.rogues),
    ("runs_ending_alone", |it| (it.final_peers < 2).into()),
];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub runs: u64,
    pub failed: u64,
    /// The commands of the first hundred that failed.
    pub failures: Vec<String>,
    /// Over all runs, and over the time of each.
    pub mean_peers: f64,
    pub reached: BTreeMap<String, u64>,
}

impl Tally {
    pub fn add(&mut self, report: &Report) {
        self.runs += 1;
        self.mean_peers += (report.mean_peers - self.mean_peers) / self.runs as f64;
        if !report.broken.is_empty() {
            self.failed += 1;
            self.failures.push(report.command.clone());
            self.failures.truncate(MAX_FAILURES);
        }
        for (name, count) in GOALS.into_iter().chain(OTHER_COUNTS) {
            let total = self.reached.entry(name.to_owned()).or_default();
            *total = total.saturating_add(count(report));
        }
    }

    /// What chaos should have brought about, and never did.
    pub fn unreached(&self) -> Vec<&'static str> {
        let is_unreached = |name: &&str| self.reached.get(*name).is_none_or(|&count| count == 0);
        GOALS.iter().map(|it| it.0).filter(is_unreached).collect()
    }
}
