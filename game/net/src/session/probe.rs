//! What the network simulator needs of a session, and a player does not.

use super::Session;
use crate::{Game, PeerId, Term, Tick};

/// An election that this peer won.
#[derive(Clone, Debug)]
pub struct Election {
    pub term: Term,
    pub votes: Vec<Vote>,
}

/// Who answered, and where their log then ended.
#[derive(Clone, Copy, Debug)]
pub struct Vote {
    pub voter: PeerId,
    pub last_term: Term,
    pub last_tick: Tick,
}

#[derive(Default)]
pub(super) struct Probe {
    pub won: Option<Election>,
    pub ignores_better_logs: bool,
}

impl<G: Game> Session<G> {
    pub fn poll_election(&mut self) -> Option<Election> {
        self.probe.won.take()
    }

    /// Who would stand first if the host fell silent.
    pub fn first_successor(&self) -> Option<PeerId> {
        let roster = self.log.roster();
        Some(roster.person(*roster.succession.first()?)?.peer)
    }

    /// Makes this peer win elections without waiting for its voters' longer logs.
    pub fn plant_election_bug(&mut self) {
        self.probe.ignores_better_logs = true;
    }
}
