//! What a session's user can read from it.

use super::{Part, Session};
use crate::peer::Peer;
use crate::roster::Occupant;
use crate::timing::{DOUBT_MS, MAX_PREDICTION_TICKS};
use crate::{
    Counters, Game, LinkStats, Participant, PeerId, Role, Route, Seat, Secret, Term, Tick,
    TickRecord, Warnings,
};
use std::collections::VecDeque;

const LOSS_WARNING_PERCENT: f32 = 3.0;

impl<G: Game> Session<G> {
    pub fn id(&self) -> PeerId {
        self.id
    }

    pub fn role(&self) -> Role {
        match self.part {
            Part::Host(_) => Role::Host,
            Part::Follower | Part::Voter { .. } => Role::Client,
            Part::Candidate { .. } => Role::Candidate,
            Part::Stopped { .. } => Role::Stopped,
        }
    }

    /// The term that we host or follow. During an election, the one that is ending.
    pub fn term(&self) -> Term {
        self.term
    }

    /// As of the confirmed tick.
    pub fn seat(&self) -> Option<Seat> {
        self.log.roster().seat_of(self.id)
    }

    pub fn confirmed_tick(&self) -> Tick {
        self.predictor.confirmed()
    }

    pub fn predicted_tick(&self) -> Tick {
        self.predictor.predicted()
    }

    /// The host's clock at the last update, in ticks, as we reckon it.
    pub fn host_time(&self) -> f64 {
        self.clock.at(self.pulse.now_ms)
    }

    /// How far every player runs ahead of the host's clock.
    pub fn lead_ticks(&self) -> f32 {
        self.lead_ticks as f32
    }

    pub fn input_delay_ticks(&self) -> u32 {
        self.local.delay_ticks
    }

    /// The host's clock as a multiple of real time: 0 while paused.
    pub fn clock_speed(&self) -> f32 {
        self.clock.speed as f32
    }

    /// Store this whenever it changes, and pass it to the session that follows a reload.
    pub fn secret_to_keep(&self) -> Secret {
        self.secrets.current
    }

    /// The seats in order, and then those who are with us but have none.
    pub fn participants(&self) -> Vec<Participant> {
        let roster = self.log.roster();
        let seated = Seat::all().filter_map(|seat| match roster.seats[seat.index()] {
            Occupant::Nobody => None,
            Occupant::Bot => Some(self.participant(None, Some(seat), true)),
            Occupant::Person(person) => {
                Some(self.participant(Some(person.peer), Some(seat), person.connected))
            }
        });
        let with_us = self.kin().filter(|peer| peer.term() == Some(self.term));
        let unseated = (with_us.map(|peer| peer.id).chain([self.id]))
            .filter(|&id| roster.people().all(|(_, person)| person.peer != id))
            .map(|id| self.participant(Some(id), None, true));
        seated.chain(unseated).collect()
    }

    fn participant(&self, id: Option<PeerId>, seat: Option<Seat>, connected: bool) -> Participant {
        let you = id == Some(self.id);
        let peer = id.and_then(|id| self.peers.get(&id)).filter(|_| connected);
        let says_dedicated =
            peer.map_or(you && self.profile.is_none(), |it| it.fitness().dedicated);
        Participant {
            peer: id,
            seat,
            you,
            host: id == Some(self.term.host),
            dedicated: says_dedicated && seat.is_none(),
            in_charge: id == Some(self.in_charge()),
            connected,
            relayed: peer.and_then(|peer| self.route_to(peer)) == Some(Route::Relayed),
            ping_ms: peer.and_then(|peer| Some(peer.channel.ping_ms? as f32)),
        }
    }

    pub fn link_stats(&self) -> Vec<LinkStats> {
        let stats = |peer: &Peer| {
            let meter = &peer.channel.meter;
            let kbps = |bytes: u32| f64::from(bytes) * 8.0 / 1000.0;
            Some(LinkStats {
                link: peer.link?,
                peer: peer.id,
                seat: self.log.roster().seat_of(peer.id),
                route: self.route_to(peer)?,
                round_trip_ms: meter.samples(|second| second.round_trip_ms),
                ping_ms: meter.samples(|second| second.ping_ms),
                jitter_ms: meter.samples(|second| second.jitter_ms),
                loss_up_percent: meter.loss_percent(|second| second.up),
                loss_down_percent: meter.loss_percent(|second| second.down),
                packets_up_per_second: meter.rate(|second| second.up.packets.into()),
                packets_down_per_second: meter.rate(|second| second.down.packets.into()),
                up_kbps: meter.rate(|second| kbps(second.up.bytes)),
                down_kbps: meter.rate(|second| kbps(second.down.bytes)),
            })
        };
        let present = self.peers.values().filter(|peer| !peer.is_gone());
        present.filter_map(stats).collect()
    }

    pub fn warnings(&self) -> Warnings {
        let is_lossy = |peer: &Peer| {
            let meter = &peer.channel.meter;
            let up = meter.loss_percent(|second| second.up).mean;
            up.max(meter.loss_percent(|second| second.down).mean) >= LOSS_WARNING_PERCENT
        };
        let is_stalled = self.local_tick() > self.log.confirmed() + MAX_PREDICTION_TICKS;
        match self.part {
            // A host whose every link is lossy is the one with the bad connection.
            Part::Host(_) => Warnings {
                loss: self.kin().next().is_some() && self.kin().all(is_lossy),
                missing_ticks: is_stalled,
                too_slow: false,
            },
            Part::Stopped { .. } => Warnings::default(),
            _ => Warnings {
                loss: self.peers.get(&self.term.host).is_some_and(is_lossy),
                missing_ticks: is_stalled || self.host_silence_ms() >= DOUBT_MS,
                too_slow: self.local.delay_ticks > 0,
            },
        }
    }

    #[cfg(test)]
    pub(crate) fn remembered_peers(&self) -> usize {
        self.peers.len()
    }

    pub fn counters(&self) -> Counters {
        self.counters
    }

    /// The last 240 ticks, oldest first.
    pub fn history(&self) -> &VecDeque<TickRecord> {
        &self.history
    }
}
