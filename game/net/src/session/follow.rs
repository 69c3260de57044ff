//! Following a host.

use super::{Part, Session};
use crate::channel::Arrival;
use crate::clock::ClockSync;
use crate::keyframe::Assembly;
use crate::log::Graft;
use crate::orders::Petition;
use crate::status::{Handover, Stance};
use crate::timing::{DOUBT_MS, SILENCE_MS};
use crate::wire::{Downstream, Entries, Feed, Malformed, Upstream, to_postcard};
use crate::{Game, PeerId, Term, Tick, TickFate};

/// The log goes out every other tick, so a packet that brings more makes up for a lost one.
const ENTRIES_PER_PACKET: u32 = 3;
/// How long a successor waits for the entries that a handover names.
const LAST_ENTRIES_MS: f64 = 60.0;

/// Our dealings with the host of one term.
pub(super) struct Uplink {
    /// On the awake clock.
    pub heard_ms: f64,
    /// Whether we know our log to be a prefix of the host's.
    pub verified: bool,
    pub keyframe: Option<Assembly>,
    pub sync: ClockSync,
    /// We do not stand again before this, on the awake clock.
    pub backoff_until_ms: f64,
    /// Until then, a status that says otherwise may only be old.
    seen_hosting: bool,
    inputs_acked: Option<Tick>,
}

impl Uplink {
    pub fn new(heard_ms: f64) -> Self {
        Self {
            heard_ms,
            verified: false,
            keyframe: None,
            sync: ClockSync::default(),
            backoff_until_ms: 0.0,
            seen_hosting: false,
            inputs_acked: None,
        }
    }
}

impl<G: Game> Session<G> {
    pub(super) fn follow(&mut self, term: Term) {
        let host = self.peers.get(&term.host);
        // Its first packet for us may be a round trip away.
        let grace_ms = host.map_or(0.0, |host| host.ping_ms());
        let is_foreign = host.is_some_and(|host| !host.is_of(self.log.lineage));
        self.take_part(Part::Follower);
        self.term = term;
        self.highest_term_number = self.highest_term_number.max(term.number);
        self.uplink = Uplink::new(self.pulse.awake_ms + grace_ms);
        if is_foreign {
            self.ask_for_keyframe();
        }
    }

    /// The term whose entries we accept.
    pub(super) fn followed_term(&self) -> Option<Term> {
        matches!(self.part, Part::Follower | Part::Candidate { .. }).then_some(self.term)
    }

    pub(super) fn host_silence_ms(&self) -> f64 {
        self.pulse.awake_ms - self.uplink.heard_ms
    }

    /// Skips the wait for a host that we know will not be heard.
    pub(super) fn give_up_on_host(&mut self) {
        self.uplink.heard_ms = (self.uplink.heard_ms).min(self.pulse.awake_ms - SILENCE_MS);
    }

    pub(super) fn steer_follower(&mut self) {
        if !self.heed_host() && self.host_silence_ms() >= DOUBT_MS {
            self.seek_host();
        }
    }

    /// Does as our host's status says. True if that changed our term.
    pub(super) fn heed_host(&mut self) -> bool {
        let Some(status) = self.peers.get(&self.term.host).and_then(|host| host.status) else {
            return false;
        };
        if let Some(handover) = status.handover.filter(|each| each.from == self.term.number) {
            return self.on_handover(handover);
        }
        let is_live = |id| (self.peers.get(&id)).is_some_and(|peer| peer.is_live(&self.pulse));
        match (status.stance, status.stance.term(self.term.host)) {
            (Stance::Hosting { .. }, Some(term)) if term == self.term => {
                self.uplink.seen_hosting = true;
            }
            (Stance::Gone { .. }, _) => self.give_up_on_host(),
            (Stance::Standing { number, .. }, _) if number >= self.term.number => {
                self.give_up_on_host();
            }
            _ if !self.uplink.seen_hosting => {}
            (Stance::Hosting { .. } | Stance::Following { .. }, Some(term))
                if term != self.term && is_live(term.host) =>
            {
                self.follow(term);
                return true;
            }
            _ => self.give_up_on_host(),
        }
        false
    }

    fn on_handover(&mut self, handover: Handover) -> bool {
        if handover.to == self.term {
            return false;
        }
        let has_whole_log = self.uplink.verified && self.log.tip().tick == handover.last_tick;
        if handover.to.host != self.id {
            self.follow(handover.to);
        } else if has_whole_log && handover.to.number > self.own_term_number {
            self.become_host(handover.to);
        } else {
            // The entries that we lack may only have been overtaken. If they were lost, another peer
            // may have them, which takes an election to find out.
            let overdue_ms = self.pulse.awake_ms - SILENCE_MS + LAST_ENTRIES_MS;
            self.uplink.heard_ms = self.uplink.heard_ms.min(overdue_ms);
            return false;
        }
        true
    }

    pub(super) fn on_downstream(
        &mut self,
        sender: PeerId,
        downstream: &Downstream,
        arrival: Arrival,
    ) -> Result<(), Malformed> {
        let is_ours = |term: Term| term.host == sender && term.number as u8 == downstream.tag;
        if !self.followed_term().is_some_and(is_ours) {
            return Ok(());
        }
        if matches!(self.part, Part::Candidate { .. }) {
            self.take_part(Part::Follower);
        }
        self.uplink.heard_ms = self.pulse.awake_ms;
        // An overtaken packet may tell of a clock that has since been changed, but it beats none.
        let is_current = arrival.is_newest || self.uplink.sync.estimate().is_none();
        if let Some(trip) = arrival.trip.filter(|_| is_current) {
            (self.uplink.sync).add(downstream.clock, downstream.speed, trip, self.pulse.now_ms);
        }
        if is_current {
            self.uplink.inputs_acked = downstream.inputs_through;
            self.lead_ticks = downstream.lead_ticks;
            self.reckon_need(sender);
        }

        match &downstream.feed {
            Feed::Nothing => {}
            Feed::Entries(entries) => self.on_entries(entries)?,
            Feed::OutOfReach(tick) if *tick == self.log.tip().tick => self.lose_the_log(),
            Feed::OutOfReach(_) => {}
            Feed::Piece(piece) => self.on_piece(piece, downstream)?,
        }
        if self.uplink.verified {
            self.clock = self.uplink.sync.estimate().unwrap_or(self.clock);
            if let Some(checksum) = downstream.checksum {
                self.on_host_checksum(checksum);
            }
        }
        Ok(())
    }

    fn reckon_need(&mut self, host: PeerId) {
        let meter = &self.peers[&host].channel.meter;
        let loss = f64::from(meter.loss_percent(|second| second.up).mean) / 100.0;
        self.need_ticks = self.uplink.sync.need_ticks(loss).unwrap_or(self.need_ticks);
    }

    fn on_entries(&mut self, entries: &Entries) -> Result<(), Malformed> {
        let may_be_ours = entries.anchor.is_some() && self.uplink.keyframe.is_none();
        if !self.uplink.verified && !may_be_ours {
            return Ok(());
        }
        match self.graft(entries)? {
            Graft::Agrees if !self.uplink.verified => {
                self.uplink.verified = true;
                self.announce_host();
            }
            // An anchor from before our keyframe is only an old packet.
            Graft::Diverges if !self.uplink.verified || entries.anchor.is_none() => {
                self.lose_the_log();
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn graft(&mut self, entries: &Entries) -> Result<Graft, Malformed> {
        let before = self.log.tip().tick;
        let outcome = self.log.graft(entries);
        let after = self.log.tip().tick;
        for tick in (before.0 + 1..=after.0).map(Tick) {
            let logged = (self.seat().zip(self.log.get(tick)))
                .map(|(seat, entry)| entry.inputs[seat.index()]);
            let fate = match (logged, self.local.track.get(tick)) {
                (Some(logged), Some(made)) if logged != made => TickFate::Late,
                _ if after.since(tick) >= ENTRIES_PER_PACKET => TickFate::Filled,
                _ => TickFate::Received,
            };
            self.record_tick(tick, fate);
        }
        outcome
    }

    fn lose_the_log(&mut self) {
        self.uplink.verified = false;
        if self.uplink.keyframe.is_none() {
            self.ask_for_keyframe();
        }
    }

    /// A voter sends its inputs too, so that the new host can fill the gap with them.
    pub(super) fn upstream_for(&self, to: PeerId) -> Option<Upstream> {
        let (term, is_following) = match self.part {
            Part::Follower | Part::Candidate { .. } => (self.term, true),
            Part::Voter { bid } => (bid, false),
            Part::Host(_) | Part::Stopped { .. } => return None,
        };
        if term.host != to {
            return None;
        }
        let verified = is_following && self.uplink.verified;
        let (tip, through) = (self.log.tip().tick, self.local.through);
        let acked = self.uplink.inputs_acked.filter(|_| is_following);
        let after = acked.map_or(tip, |acked| acked.max(tip)).min(through - 1);
        let is_playing = self.seat().is_some() && (verified || self.uplink.keyframe.is_none());
        let run = (self.local.track.run(after, through)).filter(|_| is_playing);
        let petition = match self.seat() {
            _ if !verified => None,
            Some(_) => self.orders.petition(),
            None => self.application().map(Petition::Seat),
        };
        Some(Upstream {
            tag: term.number as u8,
            verified,
            tip,
            need_ticks: self.need_ticks,
            inputs: run.map(|run| (through, run)),
            keyframe: (self.uplink.keyframe.as_ref().filter(|_| is_following)).map(Assembly::wish),
            petition: petition.as_ref().map(to_postcard),
        })
    }
}
