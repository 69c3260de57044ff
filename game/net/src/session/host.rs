//! Deciding the log's next entry, and telling the followers.

use super::receive::MAX_INPUT_AHEAD_TICKS;
use super::{Part, Session};
use crate::channel::Arrival;
use crate::clock::HostClock;
use crate::keyframe::Delivery;
use crate::log::Log;
use crate::orders::Petition;
use crate::peer::Allowance;
use crate::roster::{Change, Occupant, Roster};
use crate::status::Stance;
use crate::timing::{
    DOUBT_MS, MAX_LEAD_TICKS, MAX_PREDICTION_TICKS, REPEAT_TICKS, SILENCE_MS, TICK_MS,
};
use crate::wire::{Downstream, Feed, KeyframeWish, Malformed, Upstream, from_postcard};
use crate::{Game, MAX_SEATS, PeerId, Seat, Term, Tick, TickFate};
use std::collections::BTreeMap;

const TICKS_PER_PACKET: u32 = 2;
const HIDDEN_TICKS_PER_PACKET: u32 = 6;
/// Hidden peers get the full rate for this long, so that they too see a change of host through.
const NEW_TERM_MS: f64 = 1000.0;
/// While the clock is slowed or paused, for each tick of those.
const IDLE_MS_PER_TICK: f64 = 20.0;
const USUAL_MARGIN_TICKS: f64 = 2.5;
const LEAD_RELIEF_TICKS_PER_SECOND: f64 = 0.5;
/// A peer that is heard but never acknowledges holds up confirmation for no longer than this.
const WITNESS_PATIENCE_MS: f64 = 1000.0;

pub(super) struct Host<G: Game> {
    pub since_ms: f64,
    pub replaced: Option<Term>,
    pub first_tick: Tick,
    /// As of the last entry, and `changes`.
    pub roster: Roster,
    /// For the next entry.
    pub changes: Vec<Change<G>>,
    pub followers: BTreeMap<PeerId, Follower<G>>,
    /// For each seat: inputs before this tick are another player's, or were the last host's to log.
    pub inputs_from: [Tick; MAX_SEATS],
    pub checksum: Option<(Tick, u32)>,
    /// When we last had no cause to wait for a witness, on the awake clock.
    pub acked_ms: f64,
    pub well_linked_ms: f64,
    pub considered_at: Tick,
    has_let_packets_in: bool,
}

impl<G: Game> Host<G> {
    pub fn new(log: &Log<G>, replaced: Option<Term>, now_ms: f64) -> Self {
        let first_tick = log.tip().tick + 1;
        Self {
            since_ms: now_ms,
            replaced,
            first_tick,
            roster: log.roster().clone(),
            changes: Vec::new(),
            followers: BTreeMap::new(),
            inputs_from: [first_tick; MAX_SEATS],
            checksum: None,
            acked_ms: 0.0,
            well_linked_ms: now_ms,
            considered_at: Tick(0),
            has_let_packets_in: false,
        }
    }
}

pub(super) struct Follower<G: Game> {
    /// On the awake clock.
    pub heard_ms: f64,
    pub petition: Option<Petition<G>>,
    pub orders: Allowance,
    pub wish: Option<KeyframeWish>,
    pub delivery: Option<Delivery>,
    pub checksum_repeats_left: u8,
    tip: Tick,
    verified: bool,
    need_ticks: f64,
    inputs_through: Option<Tick>,
    /// When we last sent it the log, and where that ended.
    sent: Option<(f64, Tick)>,
}

impl<G: Game> Follower<G> {
    pub fn new(tip: Tick, heard_ms: f64) -> Self {
        Self {
            heard_ms,
            petition: None,
            orders: Allowance::new(5.0, 20.0),
            wish: None,
            delivery: None,
            checksum_repeats_left: 0,
            tip,
            verified: false,
            need_ticks: 0.0,
            inputs_through: None,
            sent: None,
        }
    }

    pub fn is_in_step(&self) -> bool {
        self.verified && self.wish.is_none()
    }
}

impl<G: Game> Session<G> {
    pub(super) fn on_upstream(
        &mut self,
        sender: PeerId,
        upstream: &Upstream,
        arrival: Arrival,
    ) -> Result<(), Malformed> {
        let (term, roster) = match &self.part {
            Part::Host(host) => (self.term, &host.roster),
            Part::Candidate { bid, .. } => (*bid, self.log.roster()),
            _ => return Ok(()),
        };
        if upstream.tag != term.number as u8 {
            return Ok(());
        }
        let petition = (upstream.petition.as_deref().map(from_postcard)).transpose()?;
        if matches!(&petition, Some(Petition::Seat(application)) if !application.is_valid()) {
            return Err(Malformed);
        }
        let mut inputs_through = None;
        if let Some((seat, (through, run))) = roster.seat_of(sender).zip(upstream.inputs.as_ref())
            && *through <= self.local_tick() + MAX_INPUT_AHEAD_TICKS
        {
            self.tracks[seat.index()].store(*through, run)?;
            self.must_predict = true;
            self.note_late_inputs(*through - run.0.len() as u32, *through);
            inputs_through = Some(*through);
        }

        if let Part::Host(host) = &mut self.part
            && arrival.is_newest
        {
            if host.followers.is_empty() && self.clock.speed > 0.0 {
                // Nobody follows our clock yet, so we take up the lead by setting it back, which
                // nobody sees, and not by running fast for the first seconds of the duel.
                let one_way_ticks = self.peers[&sender].ping_ms() / 2.0 / TICK_MS;
                let ticks = self.clock.at(self.pulse.now_ms);
                let lead_ticks = (one_way_ticks + USUAL_MARGIN_TICKS).min(MAX_LEAD_TICKS);
                let step = (lead_ticks - self.lead_ticks).clamp(0.0, ticks);
                self.clock = HostClock::reading(ticks - step, self.pulse.now_ms, self.clock.speed);
                self.lead_ticks += step;
            }
            let new = || Follower::new(upstream.tip, 0.0);
            let follower = host.followers.entry(sender).or_insert_with(new);
            follower.heard_ms = self.pulse.awake_ms;
            follower.tip = upstream.tip;
            follower.verified = upstream.verified && upstream.tip <= self.log.tip().tick;
            follower.need_ticks = upstream.need_ticks;
            follower.inputs_through = inputs_through;
            follower.petition = petition;
            follower.wish = upstream.keyframe;
        }
        Ok(())
    }

    /// Sets the lead for everyone, and lets the clock skip a stall too long to catch up on.
    pub(super) fn keep_host_time(&mut self, elapsed_ms: f64) {
        let Part::Host(host) = &self.part else {
            return;
        };
        let (now_ms, tip) = (self.pulse.now_ms, self.log.tip().tick);
        if self.clock.at(now_ms) > f64::from((tip + MAX_PREDICTION_TICKS).0) + MAX_LEAD_TICKS {
            self.clock = HostClock::reading((tip + 1).0.into(), now_ms, self.clock.speed);
        }
        let players = host.followers.iter().filter(|(id, follower)| {
            let is_heard = self.pulse.awake_ms - follower.heard_ms < SILENCE_MS;
            let is_visible = (self.peers.get(id)).is_some_and(|peer| peer.fitness().visible);
            is_heard && is_visible && host.roster.seat_of(**id).is_some()
        });
        let need_ticks = players.fold(0.0, |most, (_, follower)| follower.need_ticks.max(most));
        let relief_ticks = LEAD_RELIEF_TICKS_PER_SECOND * self.clock.speed * elapsed_ms / 1000.0;
        self.lead_ticks = (need_ticks.max(self.lead_ticks - relief_ticks)).min(MAX_LEAD_TICKS);
    }

    pub(super) fn extend_log(&mut self) {
        let Part::Host(host) = &mut self.part else {
            return;
        };
        // After a stall our timer can fire before the packets that waited for us are delivered.
        let has_just_woken = self.pulse.woke_within(1.0) && !host.followers.is_empty();
        host.has_let_packets_in = has_just_woken && !host.has_let_packets_in;
        if host.has_let_packets_in {
            return;
        }
        let due = Tick(self.clock.at(self.pulse.now_ms) as u32).min(Tick::LAST);
        while self.log.tip().tick < due {
            self.append_entry();
        }
        self.confirm_witnessed();
    }

    fn append_entry(&mut self) {
        let tick = self.log.tip().tick + 1;
        let changes = self.gather_changes(tick);
        let mut fate = TickFate::Received;
        let inputs = std::array::from_fn(|index| self.decide(Seat(index as u8), tick, &mut fate));
        self.log.append(inputs, changes);
        self.record_tick(tick, fate);
    }

    /// The host never waits for an input.
    fn decide(&mut self, seat: Seat, tick: Tick, fate: &mut TickFate) -> G::Input {
        let last = self.log.last().inputs[seat.index()];
        let Part::Host(host) = &self.part else {
            return last;
        };
        let from = host.inputs_from[seat.index()];
        let last = if from == tick && tick != host.first_tick {
            G::Input::default()
        } else {
            last
        };
        let person = match host.roster.seats[seat.index()] {
            Occupant::Nobody => return G::Input::default(),
            Occupant::Bot => return self.tracks[seat.index()].get(tick).unwrap_or(last),
            Occupant::Person(person) if !person.connected => return G::silent(last),
            Occupant::Person(person) if person.peer == self.id => {
                return self.local.track.get(tick).unwrap_or(last);
            }
            Occupant::Person(person) => person,
        };
        let Some((made_for, input)) =
            self.tracks[seat.index()].newest(from.max(tick - REPEAT_TICKS), tick)
        else {
            let is_silent = tick.since(from) >= REPEAT_TICKS;
            return if is_silent { G::silent(last) } else { last };
        };
        let is_heard = (host.followers.get(&person.peer))
            .is_some_and(|follower| self.pulse.awake_ms - follower.heard_ms < DOUBT_MS);
        if is_heard && (self.peers.get(&person.peer)).is_some_and(|peer| peer.fitness().visible) {
            self.counters.inputs_due += 1;
            if made_for != tick {
                self.counters.inputs_guessed += 1;
                *fate = TickFate::Filled;
            }
        }
        input
    }

    /// An entry that only we hold would be lost with us, or overruled if we were given up for dead.
    /// So while anyone could hold it too, it is not final until somebody does.
    fn confirm_witnessed(&mut self) {
        let Part::Host(host) = &mut self.part else {
            return;
        };
        let could_witness = |(id, follower): (&PeerId, &Follower<G>)| {
            let peer = self.peers.get(id).filter(|peer| peer.is_live(&self.pulse));
            let is_with_us = match peer.and_then(|peer| peer.stance()) {
                Some(Stance::Following { term, hears_host }) => {
                    term == self.term || Some(term) == host.replaced || !hears_host
                }
                Some(Stance::Standing { .. } | Stance::Promised { .. }) => true,
                Some(Stance::Hosting { number, .. }) => {
                    host.replaced == Some(Term { number, host: *id })
                }
                Some(Stance::Gone { .. }) | None => false,
            };
            is_with_us && (follower.verified || follower.wish.is_none())
        };
        let has_witness = host.followers.iter().any(could_witness);
        let verified = host.followers.values().filter(|follower| follower.verified);
        let acked = verified.map(|follower| follower.tip).max();
        let (tip, confirmed) = (self.log.tip().tick, self.log.confirmed());
        if !has_witness || acked > Some(confirmed) || acked == Some(tip) {
            host.acked_ms = self.pulse.awake_ms;
        }
        let is_alone = !has_witness || self.pulse.awake_ms - host.acked_ms > WITNESS_PATIENCE_MS;
        let through = if is_alone { Some(tip) } else { acked };
        if let Some(through) = through.filter(|&through| through > confirmed) {
            self.log.confirm(through);
            self.must_predict = true;
        }
    }

    pub(super) fn due_downstream(&mut self, to: PeerId) -> Option<Downstream> {
        let Part::Host(host) = &self.part else {
            return None;
        };
        let is_new_term = self.pulse.now_ms - host.since_ms < NEW_TERM_MS;
        let ticks = match self.peers.get(&to)?.fitness().visible || is_new_term {
            true => TICKS_PER_PACKET,
            false => HIDDEN_TICKS_PER_PACKET,
        };
        let is_due = host.followers.get(&to)?.sent.is_none_or(|(sent_ms, end)| {
            let is_idle = self.pulse.now_ms - sent_ms > f64::from(ticks) * IDLE_MS_PER_TICK;
            is_idle || self.log.tip().tick.since(end) >= ticks
        });
        is_due.then(|| self.downstream_for(to))?
    }

    pub(super) fn downstream_for(&mut self, to: PeerId) -> Option<Downstream> {
        let mut downstream = self.bare_downstream(to)?;
        let Part::Host(host) = &mut self.part else {
            return None;
        };
        let follower = host.followers.get_mut(&to)?;
        follower.sent = Some((self.pulse.now_ms, self.log.tip().tick));
        if follower.verified || follower.wish.is_none() {
            let entries = self.log.entries_after(follower.tip, !follower.verified);
            downstream.feed = entries.map_or(Feed::OutOfReach(follower.tip), Feed::Entries);
        }
        if let Some(left) = follower.checksum_repeats_left.checked_sub(1) {
            follower.checksum_repeats_left = left;
            downstream.checksum = host.checksum;
        }
        Some(downstream)
    }

    pub(super) fn bare_downstream(&self, to: PeerId) -> Option<Downstream> {
        let Part::Host(host) = &self.part else {
            return None;
        };
        Some(Downstream {
            tag: self.term.number as u8,
            clock: self.clock.at(self.pulse.now_ms),
            speed: self.clock.speed,
            lead_ticks: self.lead_ticks,
            inputs_through: host.followers.get(&to)?.inputs_through,
            checksum: None,
            feed: Feed::Nothing,
        })
    }
}
