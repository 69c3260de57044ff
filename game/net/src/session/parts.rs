//! The parts of one peer, and the changes of role that concern several of them at once.

use super::outgoing;
use crate::client::Client;
use crate::clock::LocalClock;
use crate::context::context;
use crate::election::{Next, Phase, Transition};
use crate::host::{Host, succession};
use crate::identity::derive;
use crate::journal::Journal;
use crate::local::LocalPeer;
use crate::mail::Mailboxes;
use crate::mesh::Mesh;
use crate::messages::MessageQueue;
use crate::replica::Replica;
use crate::replica::log::Log;
use crate::role::RoleState;
use crate::terms::Terms;
use crate::timeline::Timeline;
use crate::wire::{Codec, LogId};
use crate::{Config, Departure, Game, Notice, PeerId, Role, door};
use std::collections::BTreeMap;
use std::time::Duration;

/// Each owns its data, and is borrowed apart from the others.
pub struct Parts<G: Game> {
    pub me: LocalPeer<G>,
    pub clock: LocalClock,
    pub mesh: Mesh,
    pub replica: Replica<G>,
    pub terms: Terms,
    pub role: RoleState<G>,
    pub messages: MessageQueue<G>,
    pub timeline: Timeline<G>,
    pub journal: Journal,
    pub mailboxes: Mailboxes,
}

impl<G: Game> Parts<G> {
    pub fn new(config: Config<G>, now: Duration) -> Self {
        let log_id = LogId(u32::from_le_bytes(derive("log", &config.entropy)));
        let (me, keys) = LocalPeer::new(config);
        let terms = Terms::first(me.id);
        let log = Log::new(log_id, terms.current);
        Self {
            clock: LocalClock::new(now),
            mesh: Mesh::new(keys, Codec::of::<G>()),
            role: RoleState::Host(Box::new(Host::new(&log, 0.0))),
            replica: Replica::new(log),
            me,
            terms,
            messages: MessageQueue::new(),
            timeline: Timeline::new(),
            journal: Journal::default(),
            mailboxes: Mailboxes::default(),
        }
    }

    pub fn is_host(&self) -> bool {
        self.role.role() == Role::Host
    }

    pub fn is_running(&self) -> bool {
        self.role.role() != Role::Stopped
    }

    pub fn review_access(&mut self) {
        for (id, access) in door::review(context!(self), &self.messages) {
            self.mesh.set_access(id, access);
        }
    }

    fn observe_terms(&mut self) {
        (self.terms).observe(self.mesh.replicas(self.replica.log.id, &self.clock));
    }

    pub fn decide(&mut self) {
        if self.mesh.has_news() {
            self.observe_terms();
        }
        if let Some(transition) = self.role.decide(context!(self)) {
            self.change_role(transition);
        }
    }

    pub fn change_role(&mut self, Transition(next, cause): Transition) {
        let now_ms = self.clock.now_ms;
        self.replica.log.discard_unconfirmed();
        self.mesh.set_news(true);
        self.timeline.invalidate();
        match next {
            Next::Follow(term) => {
                let client = Client::new(self.mesh.peer(term.host), &mut self.replica, &self.clock);
                if self.is_host() && self.me.visible && !client.awaits_keyframe() {
                    self.terms.note_relieved(now_ms);
                }
                self.role = RoleState::Client(Box::new(client));
                self.terms.enter(term);
            }
            Next::Phase(phase) => {
                if let Phase::Candidate { term, .. } = phase {
                    self.terms.claim(term);
                }
                if let Some(client) = self.role.client() {
                    client.elector.set_phase(phase);
                }
            }
            Next::Win(term) | Next::TakeOver(term) => {
                #[cfg(feature = "simulation")]
                if next == Next::Win(term) {
                    self.journal.won = Some(crate::election::result(context!(self), term));
                }
                let was_elected = next == Next::Win(term);
                if was_elected {
                    (self.timeline).append_foreseen(&mut self.replica.log, self.me.id);
                }
                let (log, lead_ticks) = (&self.replica.log, self.timeline.clocks.lead_ticks);
                let host = Host::replacing(context!(self), term, was_elected, lead_ticks);
                self.role = RoleState::Host(Box::new(host));
                self.timeline.inputs.take_over_bots(log);
                (self.timeline.clocks).take_over(log.tip().tick, now_ms);
                self.terms.enter(term);
                self.terms.claim(term);
                self.announce_host();
            }
            Next::Stop { for_good } => self.role = RoleState::Stopped { for_good },
        }
        let (role, term) = next.describe(self.terms.current);
        (self.journal).note_transition(role, term.number, cause, now_ms);
    }

    pub fn announce_host(&mut self) {
        if self.terms.announce() {
            let term = self.terms.current;
            let (seat, you) = (self.replica.log.roster().seat_of(term.host), self.is_host());
            self.journal.notify(Notice::NewHost { term, seat, you });
        }
    }

    pub fn stop(&mut self, departure: Departure, cause: &'static str) {
        if self.is_running() {
            let first =
                |host: &mut Host<G>| Some(succession::successors(host, context!(self)).first()?.id);
            let successor = self.role.host().and_then(first);
            self.step_down(successor, Some(departure), cause);
        }
    }

    pub fn step_down(
        &mut self,
        successor: Option<PeerId>,
        departure: Option<Departure>,
        cause: &'static str,
    ) {
        self.observe_terms();
        let (now_ms, mut last_entries) = (self.clock.now_ms, BTreeMap::new());
        if let Some(host) = self.role.host() {
            host.publish(context!(self), &self.timeline.clocks, true);
            last_entries = host.take_published();
        }
        if let Some(successor) = successor {
            let term = (self.terms).hand_over(successor, self.replica.log.tip().tick, now_ms);
            self.change_role(Transition(Next::Follow(term), cause));
        }
        if let Some(for_good) = departure.map(|it| it == Departure::ForGood) {
            self.change_role(Transition(Next::Stop { for_good }, cause));
        }
        outgoing::send_last_words(self, last_entries);
    }
}
