//! The shipping protocol over a seeded virtual network, under checkers.

mod chaos;
mod checker;
mod driver;
mod duel;
mod fault;
mod measure;
pub(crate) mod network;
mod node;
pub(crate) mod report;
mod strike;
mod subject;
mod tally;
mod world;

pub use fault::{Fault, FaultError, FaultKind};
pub use measure::Histogram;
pub use network::Conditions;
pub use report::Report;

use duel::first_match;
use moonspire_peer::game::Moonspire;
use moonspire_sim::Input;
use std::fmt::Write;
use tally::Tally;
use world::World;

/// Everything that decides a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub seed: u64,
    pub players: usize,
    pub seconds: u32,
    pub conditions: Conditions,
    pub faults: Vec<Fault>,
    /// Adds faults, duplicates, reordering and clock drift, all drawn from the seed.
    pub chaos: bool,
    /// Plays a game that only hashes its inputs, which is many times faster.
    pub toy: bool,
    /// Breaks the election on purpose, to show that the checkers notice.
    pub plant_bug: bool,
}

impl Scenario {
    /// The duel, with no faults.
    pub fn new(seed: u64, players: usize, seconds: u32, conditions: Conditions) -> Self {
        Self {
            seed,
            players,
            seconds,
            conditions,
            faults: Vec::new(),
            chaos: false,
            toy: false,
            plant_bug: false,
        }
    }

    pub fn run(&self) -> Report {
        if self.toy {
            World::<Tally>::new(self, false).run()
        } else {
            World::<Moonspire>::new(self, false).run()
        }
    }

    /// Plays the duel, and also returns its first match as a replay file, if one began.
    pub fn record(&self) -> (Report, Option<Vec<u8>>) {
        let mut world = World::<Moonspire>::new(self, true);
        (world.run(), first_match(&mut world.nodes))
    }

    /// Plays the duel, and also returns each player's input for each tick from second 0.
    pub(crate) fn script(&self) -> (Report, Vec<Vec<Input>>) {
        let mut world = World::<Moonspire>::new(self, true);
        let report = world.run();
        let scripts = world.nodes.into_iter().map(|node| node.script);
        (report, scripts.collect())
    }

    /// The command that runs this again.
    pub fn command(&self) -> String {
        let Conditions {
            rtt_ms,
            jitter_ms,
            loss_percent,
        } = self.conditions;
        let mut command = format!(
            "moonspire netsim --seed {} --players {} --seconds {} --rtt {rtt_ms} \
             --jitter {jitter_ms} --loss {loss_percent}",
            self.seed, self.players, self.seconds
        );
        for fault in &self.faults {
            let _ = write!(command, " --fault {fault}");
        }
        let switches = [
            (self.chaos, " --chaos"),
            (self.toy, " --toy"),
            (self.plant_bug, " --plant-bug"),
        ];
        command.extend(switches.iter().filter(|it| it.0).map(|it| it.1));
        command
    }
}
