//! Links, and the door that packets come in by.

use super::{Part, Session};
use crate::peer::{Link, Peer};
use crate::wire::{Data, Hello, Hint, Malformed, Packet, Versions};
use crate::{Game, LinkId, Notice, PeerId, Route};
use std::time::Duration;

/// A full room, and as many again three times over who wait, watch or have just reloaded.
const MAX_LINKS: usize = 32;
const MAX_PEERS: usize = 2 * MAX_LINKS;
/// A name stays with its link, and a link with its name, until it has been silent for this long.
const REBIND_MS: f64 = 1000.0;
/// Further ahead than any lead and input delay could put an input.
pub(super) const MAX_INPUT_AHEAD_TICKS: u32 = 120;

impl<G: Game> Session<G> {
    /// Call again for a link that is up to change its route. Links past the 32nd are ignored.
    pub fn link_up(&mut self, link: LinkId, route: Route) {
        if let Some(known) = self.links.get_mut(&link) {
            known.route = route;
        } else if self.links.len() < MAX_LINKS {
            self.links.insert(link, Link::new(route));
        }
    }

    /// Its peer is not taken for dead until it has also been silent.
    pub fn link_down(&mut self, link: LinkId) {
        self.links.remove(&link);
        for peer in self.peers.values_mut() {
            peer.link.take_if(|used| *used == link);
        }
    }

    /// Anything may be passed: what is malformed is dropped and counted.
    pub fn receive(&mut self, link: LinkId, packet: &[u8], now: Duration) {
        self.pulse.advance(now);
        let Some(state) = self.links.get_mut(&link) else {
            return;
        };
        if matches!(self.part, Part::Stopped { .. }) {
            return;
        }
        if !state.packets.take(self.pulse.now_ms) {
            self.counters.flooded_packets += 1;
        } else if self.on_packet(link, packet).is_err() {
            self.counters.malformed_packets += 1;
        }
    }

    fn on_packet(&mut self, link: LinkId, bytes: &[u8]) -> Result<(), Malformed> {
        match Self::CODEC.decode(bytes)? {
            Packet::Hello(hello) => return self.on_hello(link, hello),
            Packet::OtherVersion(versions) => self.on_other_version(link, versions),
            Packet::Alive => drop(self.hear(link, bytes.len())),
            Packet::Hints(hints) => {
                if let Some(sender) = self.hear(link, bytes.len()) {
                    return (hints.iter()).try_for_each(|hint| self.on_hint(sender, hint));
                }
            }
            Packet::Data(data) => {
                if let Some(sender) = self.hear(link, bytes.len()) {
                    return self.on_data(sender, &data);
                }
            }
        }
        Ok(())
    }

    /// Notes that whoever is behind `link` is alive. `None` if they have not said who they are.
    fn hear(&mut self, link: LinkId, bytes: usize) -> Option<PeerId> {
        let state = self.links.get_mut(&link)?;
        let peer = self.peers.get_mut(&state.peer?)?;
        state.known = true;
        peer.link = Some(link);
        peer.heard_ms = self.pulse.awake_ms;
        peer.channel.meter.at(self.pulse.now_ms).down.count(bytes);
        Some(peer.id)
    }

    fn on_other_version(&mut self, link: LinkId, theirs: Versions) {
        let Some(state) = self.links.get_mut(&link) else {
            return;
        };
        if state.peer.is_none() && !std::mem::replace(&mut state.runs_other_version, true) {
            self.notify(Notice::OtherVersion {
                link,
                ours_is_older: Self::CODEC.versions() < theirs,
            });
        }
    }

    fn on_hello(&mut self, link: LinkId, hello: Hello) -> Result<(), Malformed> {
        if hello.id == self.id {
            return Err(Malformed);
        }
        let bound = self.links.get(&link).and_then(|state| state.peer);
        let is_in_use = |id: PeerId| {
            self.peers.get(&id).is_some_and(|peer| {
                let is_recent = self.pulse.awake_ms - peer.heard_ms < REBIND_MS;
                is_recent && peer.link.is_some() && !peer.is_gone()
            })
        };
        if bound != Some(hello.id) {
            if is_in_use(hello.id) || bound.is_some_and(is_in_use) {
                return Ok(());
            }
            if let Some(former) = bound.and_then(|id| self.peers.get_mut(&id)) {
                former.link.take_if(|used| *used == link);
            }
            self.make_room_for_a_peer();
            let entered_ms = self.pulse.now_ms - f64::from(hello.age_ms);
            let new = || Peer::new(hello.id, entered_ms);
            let peer = self.peers.entry(hello.id).or_insert_with(new);
            (peer.link, peer.heard_ms) = (Some(link), self.pulse.awake_ms);
            peer.status_sent = None;
            self.has_news = true;
        }
        if let Some(state) = self.links.get_mut(&link) {
            state.known = hello.knows_you || (state.known && bound == Some(hello.id));
            state.peer = Some(hello.id);
            if !hello.knows_you || bound != Some(hello.id) {
                self.send_hello(link);
            }
        }
        Ok(())
    }

    fn make_room_for_a_peer(&mut self) {
        if self.peers.len() < MAX_PEERS {
            return;
        }
        let unlinked = self.peers.values().filter(|peer| peer.link.is_none());
        let oldest = unlinked.min_by(|a, b| a.heard_ms.total_cmp(&b.heard_ms));
        if let Some(id) = oldest.map(|peer| peer.id) {
            self.peers.remove(&id);
            for link in self.links.values_mut().filter(|link| link.peer == Some(id)) {
                (link.peer, link.known) = (None, false);
            }
        }
    }

    /// A hint that is out of place is not counted: rosters and clocks differ for a moment when
    /// they change.
    fn on_hint(&mut self, sender: PeerId, hint: &Hint) -> Result<(), Malformed> {
        let roster = self.log.roster();
        let is_theirs = roster.seat_of(sender) == Some(hint.seat)
            || (roster.is_bot(hint.seat) && sender == self.term.host);
        let is_ours = (self.peers.get(&sender)).is_some_and(|peer| {
            let hosts_another = peer.hosted_term().is_some() && sender != self.term.host;
            peer.is_of(self.log.lineage) && !hosts_another
        });
        let through = hint.through_near(self.local_tick());
        if is_theirs && is_ours && through <= self.local_tick() + MAX_INPUT_AHEAD_TICKS {
            self.tracks[hint.seat.index()].store(through, &hint.run)?;
            self.must_predict = true;
        }
        Ok(())
    }

    fn on_data(&mut self, sender: PeerId, data: &Data) -> Result<(), Malformed> {
        let Some(peer) = self.peers.get_mut(&sender) else {
            return Ok(());
        };
        let Some(arrival) = peer.channel.accept(data.header, self.pulse.now_ms) else {
            return Ok(());
        };
        let mut is_news = false;
        if let Some(status) = data.status.filter(|_| arrival.is_newest && !peer.is_gone()) {
            is_news = peer.status.replace(status) != Some(status);
            if peer.term() == Some(self.term) {
                peer.together_ms = Some(self.pulse.now_ms);
            }
        }
        self.has_news |= is_news;

        // A handover comes with the old term's last entries, and a new host's status with its
        // first, so the log is read on whichever side of the change it belongs.
        let followed = self.followed_term();
        if let Some(downstream) = &data.downstream {
            self.on_downstream(sender, downstream, arrival)?;
        }
        if let Some(entries) = &data.offer {
            self.on_offer(sender, entries)?;
        }
        // A candidate decides in `update`, once it has all the answers that came together.
        if is_news && !matches!(self.part, Part::Candidate { .. }) {
            self.steer();
        }
        if let Some(downstream) = &data.downstream
            && self.followed_term() != followed
        {
            self.on_downstream(sender, downstream, arrival)?;
        }
        match &data.upstream {
            Some(upstream) => self.on_upstream(sender, upstream, arrival),
            None => Ok(()),
        }
    }
}
