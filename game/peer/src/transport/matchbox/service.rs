//! The WebSocket to the signalling service, which is dialled again whenever it ends or goes quiet.

use std::time::Duration;

use matchbox_socket::PeerId;
use uuid::Uuid;

use super::network::{Closed, Frame, Network, Socket};
use super::wire::{Event, IceServer, Request, Signal};
use super::{Destination, ServiceState, Status};

const KEEP_ALIVE_PERIOD: Duration = Duration::from_secs(3);
const KEEP_ALIVE_PERIOD_IN_DOUBT: Duration = Duration::from_millis(500);
const ANSWER_WAIT: Duration = Duration::from_secs(3);
const DIAL_WAIT: Duration = Duration::from_secs(8);
const FIRST_RETRY: Duration = Duration::from_millis(100);
const SLOWEST_RETRY: Duration = Duration::from_secs(4);
/// A socket that lasted this long was a success, so the next retry is a prompt one.
const STEADY_AFTER: Duration = Duration::from_secs(5);
/// Close codes from here up carry the service's sentence.
const FIRST_REFUSAL_CODE: u16 = 4000;
/// For a socket that was idle or slow, which is no news to a player who was away.
const TIMED_OUT_CODE: u16 = 4408;

pub enum News {
    /// Everyone else in the room. Comes after each reconnection.
    Welcome(Vec<PeerId>),
    /// They joined, or reconnected.
    Arrived(PeerId),
    Left(PeerId),
    Signal(PeerId, Signal),
    Packet(PeerId, Box<[u8]>),
}

struct Line {
    socket: Box<dyn Socket>,
    dialled_at: Duration,
    welcomed: bool,
    heard_at: Duration,
    /// When the keep-alive that is still unanswered was sent.
    asked_at: Option<Duration>,
    last_asked_at: Duration,
}

pub struct Service {
    url: String,
    line: Option<Line>,
    dial_at: Duration,
    retry: Duration,
    /// From 1 to 2, so that a restart does not bring every peer back in the same instant.
    retry_spread: f32,
    last_end: Option<Closed>,
    id: Option<PeerId>,
    relay: bool,
    public: bool,
    pub ice: Vec<IceServer>,
}

impl Service {
    pub fn new(destination: &Destination) -> Self {
        // The service derives our id from the key, so others know us again after any reconnection.
        let key = Uuid::new_v4();
        let base = destination.service.replacen("http", "ws", 1);
        let mut url = format!("{base}ws/{}?key={}", destination.room, key.simple());
        if destination.dedicated {
            url += "&dedicated";
        }
        if destination.public {
            url += "&public";
        }
        Self {
            url,
            line: None,
            dial_at: Duration::ZERO,
            retry: FIRST_RETRY,
            retry_spread: 1.0 + f32::from(key.as_bytes()[0]) / 256.0,
            last_end: None,
            id: None,
            relay: false,
            public: destination.public,
            ice: Vec::new(),
        }
    }

    pub fn id(&self) -> Option<PeerId> {
        self.id
    }

    pub fn is_online(&self) -> bool {
        self.line.as_ref().is_some_and(|line| line.welcomed)
    }

    pub fn relays(&self) -> bool {
        self.relay && self.is_online()
    }

    pub fn status(&self) -> Status {
        let end = self.last_end.as_ref();
        let is_refusal =
            |end: &&Closed| end.code >= FIRST_REFUSAL_CODE && end.code != TIMED_OUT_CODE;
        Status {
            service: match end {
                _ if self.is_online() => ServiceState::Online,
                Some(_) => ServiceState::Offline,
                None => ServiceState::Connecting,
            },
            refusal: end.filter(is_refusal).map(|end| end.reason.clone()),
            failure: end.map(|end| end.reason.clone()),
            public: self.public,
            no_path: None,
        }
    }

    pub fn poll(&mut self, network: &dyn Network, now: Duration) -> Option<News> {
        if self.line.is_none() && now >= self.dial_at {
            self.line = Some(Line {
                socket: network.dial(&self.url),
                dialled_at: now,
                welcomed: false,
                heard_at: now,
                asked_at: None,
                last_asked_at: now,
            });
        }
        while let Some(line) = &mut self.line
            && let Some(received) = line.socket.poll()
        {
            (line.heard_at, line.asked_at) = (now, None);
            match received {
                Ok(frame) => match self.on_frame(frame) {
                    None => {}
                    news => return news,
                },
                Err(closed) => self.hang_up(closed, now),
            }
        }
        self.keep_alive(KEEP_ALIVE_PERIOD, now);
        None
    }

    /// A direct path has gone quiet. If our address changed, this socket is dead too, so ask now.
    pub fn doubt(&mut self, now: Duration) {
        self.keep_alive(KEEP_ALIVE_PERIOD_IN_DOUBT, now);
    }

    fn keep_alive(&mut self, period: Duration, now: Duration) {
        let Some(line) = &mut self.line else { return };
        let is_overdue = match line.asked_at {
            Some(asked_at) => now - asked_at > ANSWER_WAIT,
            None => !line.welcomed && now - line.heard_at > DIAL_WAIT,
        };
        if is_overdue {
            let reason = "it did not answer".into();
            self.hang_up(Closed { code: 0, reason }, now);
        } else if line.welcomed && line.asked_at.is_none() && now - line.last_asked_at >= period {
            (line.asked_at, line.last_asked_at) = (Some(now), now);
            self.request(&Request::KeepAlive);
        }
    }

    fn hang_up(&mut self, closed: Closed, now: Duration) {
        let was_steady = |line: Line| line.welcomed && now - line.dialled_at >= STEADY_AFTER;
        if self.line.take().is_some_and(was_steady) {
            self.retry = FIRST_RETRY;
        }
        self.dial_at = now + self.retry.mul_f32(self.retry_spread);
        self.retry = (self.retry * 2).min(SLOWEST_RETRY);
        self.last_end = Some(closed);
    }

    /// Whatever does not parse is skipped: a newer service may say more, and any peer may signal junk.
    fn on_frame(&mut self, frame: Frame) -> Option<News> {
        let text = match frame {
            Frame::Text(text) => text,
            Frame::Binary(bytes) => {
                let (sender, packet) = bytes.split_first_chunk()?;
                let sender = PeerId(Uuid::from_bytes(*sender));
                return Some(News::Packet(sender, packet.into()));
            }
        };
        match serde_json::from_str(&text).ok()? {
            Event::IdAssigned(id) => self.id = Some(id),
            Event::Ice(ice) => self.ice = ice,
            Event::Welcome {
                peers,
                relay,
                public,
                ice,
            } => {
                self.line.as_mut()?.welcomed = true;
                (self.relay, self.public, self.ice) = (relay, public, ice);
                self.last_end = None;
                return Some(News::Welcome(peers));
            }
            Event::NewPeer(peer) => return Some(News::Arrived(peer)),
            Event::PeerLeft(peer) => return Some(News::Left(peer)),
            Event::Signal { sender, data } => return Some(News::Signal(sender, data)),
        }
        None
    }

    pub fn signal(&mut self, receiver: PeerId, data: Signal) {
        self.request(&Request::Signal { receiver, data });
    }

    pub fn relay(&mut self, receiver: PeerId, packet: &[u8]) {
        if self.relay {
            self.send(Frame::Binary([receiver.0.as_bytes(), packet].concat()));
        }
    }

    fn request(&mut self, request: &Request) {
        if let Ok(text) = serde_json::to_string(request) {
            self.send(Frame::Text(text));
        }
    }

    fn send(&mut self, frame: Frame) {
        if let Some(line) = self.line.as_mut().filter(|line| line.welcomed) {
            line.socket.send(frame);
        }
    }
}
