//! One attempt at a direct path to a peer: its handshake, and then whether it works both ways.

use std::time::Duration;

use matchbox_socket::PeerSignal;

use super::network::{Channel, ChannelEvent};

/// The paths' own packets are one byte. The protocol's only packet that short is a zero.
const STILL_HERE: [u8; 1] = [0xfe];
/// Without this, a path that works one way only would look sound to its receiver.
const CANNOT_HEAR_YOU: [u8; 1] = [0xff];
const HEARTBEAT_PERIOD: Duration = Duration::from_millis(80);
/// Less than the silence at which the protocol suspects its host, so the relay steps in first.
const SUSPECT_AFTER: Duration = Duration::from_millis(250);
const MAX_CANDIDATES: usize = 64;

pub struct Path {
    pub attempt: u32,
    channel: Box<dyn Channel>,
    pub started_at: Duration,
    pub is_open: bool,
    /// The other side's offer or answer has been taken.
    described: bool,
    candidates: usize,
    heard_at: Duration,
    complained_at: Option<Duration>,
    sent_at: Duration,
    heartbeat_at: Duration,
    sound_at: Duration,
}

impl Path {
    pub fn new(attempt: u32, channel: Box<dyn Channel>, now: Duration) -> Self {
        Self {
            attempt,
            channel,
            started_at: now,
            is_open: false,
            described: false,
            candidates: 0,
            heard_at: now,
            complained_at: None,
            sent_at: now,
            heartbeat_at: now,
            sound_at: now,
        }
    }

    /// Passes on one description, and then a bounded number of candidates.
    pub fn on_signal(&mut self, step: PeerSignal) {
        let is_in_order = match step {
            PeerSignal::IceCandidate(_) => {
                self.candidates += 1;
                self.described && self.candidates <= MAX_CANDIDATES
            }
            _ => !std::mem::replace(&mut self.described, true),
        };
        if is_in_order {
            self.channel.signal(step);
        }
    }

    /// The channel's next event, less the paths' own packets.
    pub fn poll(&mut self, now: Duration) -> Option<ChannelEvent> {
        while let Some(event) = self.channel.poll() {
            match &event {
                ChannelEvent::Opened => (self.is_open, self.heard_at) = (true, now),
                ChannelEvent::Packet(bytes) => {
                    self.heard_at = now;
                    if **bytes == CANNOT_HEAR_YOU {
                        self.complained_at = Some(now);
                        continue;
                    } else if **bytes == STILL_HERE {
                        continue;
                    }
                }
                ChannelEvent::Signal(_) | ChannelEvent::Closed => {}
            }
            return Some(event);
        }
        if self.is_open {
            self.beat(now);
        }
        None
    }

    fn beat(&mut self, now: Duration) {
        let hears = now - self.heard_at < SUSPECT_AFTER;
        if hears
            && self
                .complained_at
                .is_none_or(|at| now - at >= SUSPECT_AFTER)
        {
            self.sound_at = now;
        }
        let (last_at, heartbeat) = match hears {
            true => (self.sent_at, STILL_HERE),
            false => (self.heartbeat_at, CANNOT_HEAR_YOU),
        };
        if now - last_at >= HEARTBEAT_PERIOD {
            self.heartbeat_at = now;
            self.send(&heartbeat, now);
        }
    }

    pub fn send(&mut self, packet: &[u8], now: Duration) {
        self.sent_at = now;
        self.channel.send(packet);
    }

    /// When packets were last getting through in both directions.
    pub fn sound_at(&self) -> Duration {
        self.sound_at
    }

    pub fn goes_through_turn(&self) -> bool {
        self.channel.goes_through_turn()
    }
}
