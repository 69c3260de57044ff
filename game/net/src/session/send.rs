//! What goes out, to whom, and how often.

use super::{MAX_OUTBOX_PACKETS, Part, Session};
use crate::peer::Peer;
use crate::status::{Fitness, Stance, Status};
use crate::timing::{DOUBT_MS, TICK_MS};
use crate::wire::{Data, Hello, Packet};
use crate::{Game, LinkId, MAX_PACKET_BYTES, PeerId, Route};

const HELLO_MS: f64 = 100.0;
/// A peer of another version only needs to learn that.
const OTHER_VERSION_HELLO_MS: f64 = 1000.0;
const ALIVE_MS: f64 = 110.0;
const STATUS_MS: f64 = 500.0;
/// Between two followers of one host, who have the least to say and the most links to say it on.
const FELLOW_STATUS_MS: f64 = 1000.0;
/// For a peer in another term, with whom there is something to settle.
const APART_STATUS_MS: f64 = 100.0;
/// A changed status goes out on this many ticks in a row.
const STATUS_REPEATS: u8 = 4;
/// With the clock slowed or paused, what goes out each tick goes out this often.
const LONGEST_BEAT_MS: f64 = 1.5 * TICK_MS;
const HANDOVER_REPEAT_MS: f64 = 1000.0;

impl<G: Game> Session<G> {
    pub(super) fn transmit(&mut self, ticked: bool) {
        let now_ms = self.pulse.now_ms;
        let has_news = std::mem::take(&mut self.has_news);
        let beat = ticked || now_ms - self.beat_ms > LONGEST_BEAT_MS;
        if !beat && !has_news && !self.is_host() {
            return;
        }
        let mut hints = None;
        if beat {
            self.beat_ms = now_ms;
            (self.handover).take_if(|(_, at_ms)| now_ms - *at_ms > HANDOVER_REPEAT_MS);
            self.greet_new_links();
            hints = self.due_hints();
        }
        let fitness = (beat || has_news).then(|| self.fitness());

        for id in self.linked_peers() {
            let mut data = Data {
                downstream: self.due_downstream(id),
                ..Data::default()
            };
            if let Some(fitness) = fitness {
                data.status = self.due_status(id, fitness, beat);
                if beat || data.status.is_some() {
                    data.upstream = self.upstream_for(id);
                    data.offer = self.offer_for(id);
                }
            }
            if data != Data::default() {
                self.send_data(id, data);
            }
            if let Some(downstream) = self.due_piece(id).map(Some) {
                let data = Data::default();
                self.send_data(id, Data { downstream, ..data });
            }
            let peer = &self.peers[&id];
            if let Some(hints) = hints.as_ref().filter(|_| self.wants_hints(peer)) {
                self.send_to(id, hints);
            } else if beat && now_ms - peer.sent_ms > ALIVE_MS {
                self.send_to(id, &Packet::Alive);
            }
        }
    }

    pub(super) fn linked_peers(&self) -> Vec<PeerId> {
        let linked = |peer: &&Peer| peer.link.is_some() && !peer.is_gone();
        (self.peers.values().filter(linked).map(|peer| peer.id)).collect()
    }

    fn wants_hints(&self, peer: &Peer) -> bool {
        peer.is_of(self.log.lineage)
            && peer.fitness().visible
            && peer.is_live(&self.pulse)
            && peer.id != self.term.host
            && peer.hosted_term().is_none()
    }

    fn greet_new_links(&mut self) {
        let now_ms = self.pulse.now_ms;
        let due = self.links.iter().filter(|(_, link)| {
            let interval_ms = match link.runs_other_version {
                true => OTHER_VERSION_HELLO_MS,
                false => HELLO_MS,
            };
            !link.known && now_ms - link.hello_sent_ms > interval_ms
        });
        for link in due.map(|(&link, _)| link).collect::<Vec<_>>() {
            self.send_hello(link);
        }
    }

    pub(super) fn send_hello(&mut self, link: LinkId) {
        let Some(state) = self.links.get_mut(&link) else {
            return;
        };
        state.hello_sent_ms = self.pulse.now_ms;
        let hello = Packet::Hello(Hello {
            id: self.id,
            age_ms: self.pulse.now_ms as u32,
            knows_you: state.peer.is_some(),
        });
        self.queue(link, Self::CODEC.encode(&hello));
    }

    pub(super) fn send_data(&mut self, to: PeerId, mut data: Data) {
        if let Some(peer) = self.peers.get_mut(&to) {
            data.header = peer.channel.next_header(self.pulse.now_ms);
            self.send_to(to, &Packet::Data(Box::new(data)));
        }
    }

    fn send_to(&mut self, to: PeerId, packet: &Packet) {
        let Some(peer) = self.peers.get_mut(&to) else {
            return;
        };
        let bytes = Self::CODEC.encode(packet);
        peer.sent_ms = self.pulse.now_ms;
        peer.channel.meter.at(peer.sent_ms).up.count(bytes.len());
        if let Some(link) = peer.link {
            self.queue(link, bytes);
        }
    }

    fn queue(&mut self, link: LinkId, bytes: Vec<u8>) {
        debug_assert!(bytes.len() <= MAX_PACKET_BYTES);
        if self.outbox.len() == MAX_OUTBOX_PACKETS {
            self.outbox.pop_front();
        }
        self.outbox.push_back((link, bytes));
    }

    fn due_status(&mut self, to: PeerId, fitness: Fitness, beat: bool) -> Option<Status> {
        let status = self.status_for(self.peers.get(&to)?, fitness);
        let peer = self.peers.get_mut(&to)?;
        let is_electing = [Some(status.stance), peer.stance()].iter().any(|stance| {
            matches!(
                stance,
                Some(Stance::Standing { .. } | Stance::Promised { .. })
            )
        });
        let interval_ms = if is_electing || peer.status_repeats_left > 0 {
            0.0
        } else if peer.term() != Some(self.term) && peer.is_live(&self.pulse) {
            APART_STATUS_MS
        } else if [self.id, to].contains(&self.term.host) {
            STATUS_MS
        } else {
            FELLOW_STATUS_MS
        };
        if peer.status_sent.replace(status) != Some(status) {
            peer.status_repeats_left = STATUS_REPEATS;
        } else if !beat || self.pulse.now_ms - peer.status_sent_ms < interval_ms {
            return None;
        }
        peer.status_repeats_left = peer.status_repeats_left.saturating_sub(1);
        peer.status_sent_ms = self.pulse.now_ms;
        Some(status)
    }

    pub(super) fn status_for(&self, reader: &Peer, fitness: Fitness) -> Status {
        let stance = match &self.part {
            Part::Host(host) => Stance::Hosting {
                number: self.term.number,
                reign: (reader.term() != Some(self.term)).then(|| self.reign(host, reader)),
            },
            Part::Follower => Stance::Following {
                term: self.term,
                hears_host: self.host_silence_ms() < DOUBT_MS,
            },
            Part::Candidate { bid, .. } => Stance::Standing {
                number: bid.number,
                replacing: self.term,
                tip: self.log.tip(),
            },
            Part::Voter { bid } => Stance::Promised {
                term: *bid,
                tip: self.log.tip(),
            },
            Part::Stopped { for_good } => Stance::Gone {
                for_good: *for_good,
            },
        };
        let theirs = reader.term().filter(|term| term.host == reader.id);
        Status {
            lineage: self.log.lineage,
            stance,
            fitness,
            own_term_number: self.own_term_number,
            answering: theirs.map(|term| term.number),
            handover: self.handover.map(|(handover, _)| handover),
        }
    }

    pub(super) fn fitness(&self) -> Fitness {
        let mut fitness = Fitness {
            dedicated: self.profile.is_none(),
            visible: self.visible,
            steady: self.pulse.is_steady() && self.uplink.keyframe.is_none(),
            ..Fitness::default()
        };
        for peer in self.kin().filter(|peer| peer.is_mutual(&self.pulse)) {
            fitness.links += 1;
            fitness.direct_links += u8::from(self.route_to(peer) == Some(Route::Direct));
        }
        fitness
    }

    pub(super) fn route_to(&self, peer: &Peer) -> Option<Route> {
        Some(self.links.get(&peer.link?)?.route)
    }
}
