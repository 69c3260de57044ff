//! Beginning a term, choosing who comes next, and handing over.

use super::host::{Follower, Host};
use super::{Part, Session};
use crate::clock::HostClock;
use crate::peer::Peer;
use crate::roster::Change;
use crate::status::{Handover, Stance};
use crate::timing::MAX_PREDICTION_TICKS;
use crate::wire::Data;
use crate::{Departure, Game, PeerId, Seat, Term};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

/// A handover or a goodbye may be the last thing that a page ever sends.
const FAREWELL_COPIES: usize = 3;
/// Keeps two poor hosts from tossing the match back and forth.
const SHORTEST_TERM_MS: f64 = 500.0;
/// A host that cannot reach a peer whom its successor can reach waits this long for that to mend.
const WORSE_LINKED_MS: f64 = 1500.0;

impl<G: Game> Session<G> {
    pub(super) fn become_host(&mut self, term: Term) {
        let (now_ms, awake_ms) = (self.pulse.now_ms, self.pulse.awake_ms);
        let tip = self.log.tip().tick;
        let mut host = Host::new(&self.log, Some(self.term), now_ms);
        host.changes.push(Change::Term(term));
        host.acked_ms = awake_ms;

        // Streaming starts on a guess at where each log ends, which saves a round trip.
        let people = self.log.roster().people().map(|(_, person)| person);
        for person in people.filter(|person| person.connected && person.peer != self.id) {
            let peer = self.peers.get(&person.peer);
            let guess = match peer.and_then(Peer::stance) {
                Some(Stance::Promised { tip: theirs, .. }) => theirs.tick.min(tip),
                _ => tip,
            };
            let heard_ms = peer.map_or(awake_ms, |peer| peer.heard_ms);
            (host.followers).insert(person.peer, Follower::new(guess, heard_ms));
        }
        for seat in Seat::all() {
            let hinted = self.tracks[seat.index()].newest(tip + 1, self.local.through);
            let logged = self.log.last().inputs[seat.index()];
            self.local.adopt_bot(seat, hinted.map_or(logged, |it| it.1));
        }

        // The old host's clock runs on, so that the gap is filled and nobody's timeline moves.
        let furthest = f64::from((tip + MAX_PREDICTION_TICKS).0);
        let ticks = self.clock.at(now_ms).clamp(tip.0.into(), furthest);
        // Only a host can change its speed, and a dedicated one has nobody to put it back.
        let speed = match self.profile {
            Some(_) => self.clock.speed,
            None => 1.0,
        };
        self.clock = HostClock::reading(ticks, now_ms, speed);
        self.uplink.keyframe = None;
        self.take_part(Part::Host(Box::new(host)));
        self.term = term;
        self.own_term_number = term.number;
        self.highest_term_number = self.highest_term_number.max(term.number);
        self.announce_host();
    }

    /// Those who could take over now, the best first. Equals keep their places.
    pub(super) fn successors(&self, host: &Host<G>) -> Vec<&Peer> {
        let is_ready = |peer: &&Peer| {
            let follows = host
                .followers
                .get(&peer.id)
                .is_some_and(Follower::is_in_step);
            follows && peer.term() == Some(self.term)
        };
        let mut peers: Vec<_> = self.kin().filter(is_ready).collect();
        peers.sort_by_key(|peer| {
            let seat = host.roster.seat_of(peer.id);
            let place = (host.roster.succession.iter()).position(|&each| Some(each) == seat);
            (Reverse(peer.fitness()), place.is_none(), place)
        });
        peers
    }

    pub(super) fn consider_handover(&mut self) {
        let Part::Host(host) = &self.part else {
            return;
        };
        let now_ms = self.pulse.now_ms;
        let is_due = self.log.tip().tick != host.considered_at || !self.visible;
        if !is_due || self.profile.is_none() || now_ms - host.since_ms < SHORTEST_TERM_MS {
            return;
        }
        let best = (self.successors(host).first()).map(|peer| (peer.id, peer.fitness()));
        let is_worse_linked = best.is_some_and(|(_, best)| best.links > self.fitness().links);
        let Part::Host(host) = &mut self.part else {
            return;
        };
        host.considered_at = self.log.tip().tick;
        if !is_worse_linked {
            host.well_linked_ms = now_ms;
        }
        // Whoever has taken a seat is a player, whatever it says.
        let is_seated = |id| host.roster.seat_of(id).is_some();
        let best = best.map(|(id, best)| (id, best, best.dedicated && !is_seated(id)));
        let is_poor = self.pulse.is_slow() || now_ms - host.well_linked_ms > WORSE_LINKED_MS;
        if let Some((successor, best, is_dedicated)) = best
            && (is_dedicated || best.visible && (!self.visible || best.steady && is_poor))
        {
            self.step_down(Some(successor), None);
        }
    }

    /// Hands over if hosting, and says goodbye. Send what `poll_transmit` then gives.
    pub fn leave(&mut self, departure: Departure, now: Duration) {
        self.pulse.advance(now);
        self.stop(departure);
    }

    pub(super) fn stop(&mut self, departure: Departure) {
        let successor = match &self.part {
            Part::Host(host) => self.successors(host).first().map(|peer| peer.id),
            Part::Stopped { .. } => return,
            _ => None,
        };
        self.step_down(successor, Some(departure));
    }

    fn step_down(&mut self, successor: Option<PeerId>, departure: Option<Departure>) {
        self.note_terms();
        let peers = self.linked_peers();
        let mut last_words: BTreeMap<_, _> = (peers.iter())
            .filter_map(|&id| Some((id, self.downstream_for(id)?)))
            .collect();
        if let Some(host) = successor {
            let number = self.highest_term_number.saturating_add(1);
            let handover = Handover {
                from: self.term.number,
                to: Term { number, host },
                last_tick: self.log.tip().tick,
            };
            self.handover = Some((handover, self.pulse.now_ms));
            self.follow(handover.to);
        }
        if let Some(departure) = departure {
            let for_good = departure == Departure::ForGood;
            self.take_part(Part::Stopped { for_good });
        }
        let fitness = self.fitness();
        for id in peers {
            let data = Data {
                status: Some(self.status_for(&self.peers[&id], fitness)),
                downstream: last_words.remove(&id),
                upstream: self.upstream_for(id),
                ..Data::default()
            };
            for _ in 0..FAREWELL_COPIES {
                self.send_data(id, data.clone());
            }
        }
    }
}
