//! Everything between us and one other peer: which way packets go, and when to try for a better way.

use std::collections::VecDeque;
use std::time::Duration;

use matchbox_socket::{PeerId, PeerSignal};

use super::NoPath;
use super::network::{ChannelEvent, Network};
use super::path::{MAX_CANDIDATES, Path};
use super::privacy::Policy;
use super::service::{Service, Signal};
use crate::transport::{LinkId, TransportEvent};

/// A direct path that has been failing this long is no longer called direct, and is replaced.
const REPLACE_AFTER: Duration = Duration::from_millis(1500);
const RELAY_QUIET_AFTER: Duration = Duration::from_millis(250);
/// For a peer whom the service says has gone.
const FORGET_AFTER: Duration = Duration::from_secs(4);
/// With no service to ask, a path may be the only way back for a peer that is merely asleep.
const CLOSE_AFTER: Duration = Duration::from_secs(60);
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(8);
const MAX_HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(60);
/// A browser allows a page only so many connections, so a peer may not make us churn them.
const MIN_HANDSHAKE_INTERVAL: Duration = Duration::from_secs(1);
/// An offer and its candidates.
const MAX_WAITING_SIGNALS: usize = 1 + MAX_CANDIDATES;
const NO_PATH_AFTER: Duration = Duration::from_secs(7);

pub struct Context<'a> {
    pub service: &'a mut Service,
    pub network: &'a dyn Network,
    pub events: &'a mut VecDeque<TransportEvent>,
    pub now: Duration,
}

pub struct Link {
    pub id: LinkId,
    own: PeerId,
    peer: PeerId,
    /// The service vouched for the peer when it last arrived.
    vouched: bool,
    /// Of each pair, one makes every offer, so that two never cross.
    offers: bool,
    /// The open path. It stays until a better one has opened, since it may only be stalled.
    direct: Option<Path>,
    handshake: Option<Path>,
    handshakes_made: u32,
    /// Handshakes since a path last opened, or one of us reconnected. Each waits longer than the last.
    tries: u32,
    next_handshake_at: Duration,
    /// The newest offer and what followed it, until its handshake may start.
    waiting: Vec<Signal>,
    /// When the service said that the peer had gone.
    left_at: Option<Duration>,
    /// When a direct path last worked, or else when we met.
    healthy_at: Duration,
    relay_received_at: Duration,
    /// What we last told the protocol: whether the link is relayed, and whether it is vouched for.
    reported: Option<(bool, bool)>,
    signalled: bool,
    has_webrtc: bool,
    knows_public_address: bool,
}

impl Link {
    pub fn new(id: LinkId, own: PeerId, peer: PeerId, now: Duration) -> Self {
        Self {
            id,
            own,
            peer,
            vouched: false,
            offers: own < peer,
            direct: None,
            handshake: None,
            handshakes_made: 0,
            tries: 0,
            next_handshake_at: now,
            waiting: Vec::new(),
            left_at: None,
            healthy_at: now,
            relay_received_at: now,
            reported: None,
            signalled: false,
            has_webrtc: true,
            knows_public_address: false,
        }
    }

    /// One of us has a new socket, so perhaps a new network, and any signal in flight was lost.
    pub fn on_arrived(&mut self, vouched: bool, now: Duration) {
        self.vouched = vouched;
        self.left_at = None;
        self.tries = 0;
        if self.offers {
            self.handshake = None;
            self.next_handshake_at = self.next_handshake_at.min(now + MIN_HANDSHAKE_INTERVAL);
        }
    }

    pub fn on_left(&mut self, now: Duration) {
        self.left_at.get_or_insert(now);
    }

    pub fn on_signal(&mut self, signal: Signal) {
        self.signalled = true;
        let is_expected = match &signal.step {
            PeerSignal::Offer(sdp) => !self.offers && is_data_channel(sdp),
            PeerSignal::Answer(sdp) => self.offers && is_data_channel(sdp),
            PeerSignal::IceCandidate(_) => true,
        };
        let is_its = |attempt| attempt == signal.attempt;
        let mut paths = self.handshake.iter_mut().chain(&mut self.direct);
        if !is_expected {
            tracing::debug!("dropped a signal that makes no sense");
        } else if matches!(signal.step, PeerSignal::Offer(_)) {
            self.waiting = vec![signal];
        } else if (self.waiting.first()).is_some_and(|offer| is_its(offer.attempt)) {
            self.waiting.push(signal);
            self.waiting.truncate(MAX_WAITING_SIGNALS);
        } else if let Some(path) = paths.find(|path| is_its(path.attempt)) {
            path.on_signal(signal.step);
        }
    }

    pub fn on_relayed(
        &mut self,
        bytes: Box<[u8]>,
        now: Duration,
        events: &mut VecDeque<TransportEvent>,
    ) {
        self.relay_received_at = now;
        self.report(self.reported.is_none_or(|(relayed, _)| relayed), events);
        let link = self.id;
        events.push_back(TransportEvent::Packet { link, bytes });
    }

    /// While the direct path is failing, a packet goes both ways. The protocol drops the second copy.
    pub fn send(&mut self, packet: &[u8], service: &mut Service, now: Duration) {
        if let Some(direct) = &mut self.direct {
            direct.send(packet, now);
        }
        if (self.direct.is_none() || self.healthy_at < now) && self.left_at.is_none() {
            service.relay(self.peer, packet);
        }
    }

    /// False once the peer has gone for good.
    pub fn update(&mut self, context: &mut Context) -> bool {
        let now = context.now;
        self.start_handshake(context);
        let (direct, handshake) = (self.direct.take(), self.handshake.take());
        self.direct = direct.and_then(|path| self.drive(path, context));
        match handshake.and_then(|path| self.drive(path, context)) {
            Some(path) if path.is_open => (self.direct, self.tries) = (Some(path), 0),
            Some(path) if now - path.started_at < self.handshake_timeout() => {
                self.handshake = Some(path)
            }
            _ => {}
        }

        if let Some(direct) = &self.direct {
            self.healthy_at = direct.healthy_at();
        }
        let unhealthy_for = now - self.healthy_at;
        let is_quiet = match self.direct {
            Some(_) => !unhealthy_for.is_zero(),
            None => context.service.relays() && now - self.relay_received_at > RELAY_QUIET_AFTER,
        };
        if is_quiet {
            context.service.probe(now);
        }
        self.direct.take_if(|_| unhealthy_for > CLOSE_AFTER);
        self.report_route(context);

        let is_gone = context.service.is_online()
            && self.left_at.is_some_and(|at| now - at > FORGET_AFTER)
            && unhealthy_for > FORGET_AFTER;
        if is_gone {
            self.report_down(context.events);
        }
        !is_gone
    }

    /// The offerer decides when to retry. The other side times out only if the offerer has vanished.
    fn handshake_timeout(&self) -> Duration {
        match self.offers {
            true => (HANDSHAKE_TIMEOUT * self.tries).min(MAX_HANDSHAKE_TIMEOUT),
            false => MAX_HANDSHAKE_TIMEOUT,
        }
    }

    fn start_handshake(&mut self, context: &mut Context) {
        let now = context.now;
        let needs_one = self.direct.is_none() || now - self.healthy_at > REPLACE_AFTER;
        let can_signal = context.service.is_online() && self.left_at.is_none();
        let attempt = match self.waiting.first() {
            _ if now < self.next_handshake_at => return,
            Some(offer) => offer.attempt,
            None if self.offers && needs_one && can_signal && self.handshake.is_none() => {
                self.handshakes_made + 1
            }
            None => return,
        };
        self.handshakes_made += 1;
        // An offerer whose handshakes break at once backs off too.
        let pause = MIN_HANDSHAKE_INTERVAL * if self.offers { self.tries + 1 } else { 1 };
        self.next_handshake_at = now + pause.min(MAX_HANDSHAKE_TIMEOUT);
        self.tries += 1;

        let channel = match context.service.policy() {
            Policy::RelayOnly => None,
            policy => (context.network).channel(
                self.offers,
                context.service.ice(),
                policy == Policy::TurnOnly,
            ),
        };
        self.has_webrtc = channel.is_some();
        self.handshake = channel.map(|channel| Path::new(attempt, channel, now));
        for signal in self.waiting.drain(..) {
            if let Some(path) = &mut self.handshake {
                path.on_signal(signal.step);
            }
        }
    }

    /// Deals with all that has happened on a path, and gives it back unless it has closed.
    fn drive(&mut self, mut path: Path, context: &mut Context) -> Option<Path> {
        while let Some(event) = path.poll(context.now) {
            match event {
                ChannelEvent::Signal(step) => {
                    self.knows_public_address |= is_public_candidate(&step);
                    let attempt = path.attempt;
                    if let Some(step) = context.service.policy().filter(step) {
                        context.service.signal(self.peer, Signal { attempt, step });
                    }
                }
                ChannelEvent::Opened => self.report(path.goes_through_turn(), context.events),
                ChannelEvent::Packet(bytes) => {
                    let link = self.id;
                    (context.events).push_back(TransportEvent::Packet { link, bytes });
                }
                ChannelEvent::Closed => return None,
            }
        }
        Some(path)
    }

    fn report_route(&mut self, context: &mut Context) {
        // A peer that has stalled is silent on both paths, and that is no change of route.
        let only_relay_works = self.relay_received_at > self.healthy_at + REPLACE_AFTER;
        let relayed = match &self.direct {
            Some(direct) => only_relay_works || direct.goes_through_turn(),
            None if context.service.relays() && self.left_at.is_none() => true,
            None => return,
        };
        self.report(relayed, context.events);
    }

    fn report(&mut self, relayed: bool, events: &mut VecDeque<TransportEvent>) {
        let vouched = self.vouched;
        if self.reported.replace((relayed, vouched)) != Some((relayed, vouched)) {
            events.push_back(TransportEvent::LinkUp {
                link: self.id,
                relayed,
                addresses: [self.own, self.peer].map(|id| id.0.as_u128()),
                vouched,
            });
        }
    }

    pub fn report_down(&self, events: &mut VecDeque<TransportEvent>) {
        let link = self.id;
        events.extend(self.reported.map(|_| TransportEvent::LinkDown { link }));
    }

    pub fn seems_gone(&self) -> bool {
        self.left_at.is_some() && self.direct.is_none()
    }

    pub fn no_path(&self, service: &Service, now: Duration) -> Option<NoPath> {
        let is_cut_off = service.is_online()
            && !service.relays()
            && self.left_at.is_none()
            && self.direct.is_none()
            && now - self.healthy_at > NO_PATH_AFTER;
        if !is_cut_off {
            None
        } else if service.policy() == Policy::RelayOnly {
            Some(NoPath::AddressHidden)
        } else if !self.has_webrtc {
            Some(NoPath::NoWebRtc)
        } else if !self.signalled {
            // They are asleep, or are not playing this game.
            None
        } else if self.knows_public_address || service.ice().is_empty() {
            Some(NoPath::StrictNetwork)
        } else {
            Some(NoPath::UdpBlocked)
        }
    }
}

/// matchbox panics on a description that WebRTC refuses. This stops the plain cases, and each
/// [`Network`] contains the rest.
fn is_data_channel(sdp: &str) -> bool {
    let needed = [
        "m=application ",
        "a=ice-ufrag:",
        "a=ice-pwd:",
        "a=fingerprint:",
    ];
    sdp.starts_with("v=0") && needed.iter().all(|line| sdp.contains(line))
}

fn is_public_candidate(step: &PeerSignal) -> bool {
    let is_public = |text: &str| text.contains(" typ srflx") || text.contains(" typ relay");
    matches!(step, PeerSignal::IceCandidate(text) if is_public(text))
}
