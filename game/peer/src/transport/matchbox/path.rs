//! One attempt at a direct path to a peer: its handshake, and then whether it works both ways.

use std::time::Duration;

use matchbox_socket::PeerSignal;

use super::network::{Channel, ChannelEvent};

/// The paths' own packets are one byte. The protocol's only packet that short is a zero.
const HEARTBEAT: [u8; 1] = [0xfe];
/// Without this, a path that works one way only would look healthy to its receiver.
const NOT_RECEIVING: [u8; 1] = [0xff];
const HEARTBEAT_PERIOD: Duration = Duration::from_millis(80);
/// Less than the silence at which the protocol suspects its host, so the relay steps in first.
const SUSPECT_AFTER: Duration = Duration::from_millis(250);
pub const MAX_CANDIDATES: usize = 64;

pub struct Path {
    pub attempt: u32,
    channel: Box<dyn Channel>,
    pub started_at: Duration,
    pub is_open: bool,
    /// The other side's offer or answer has been taken.
    described: bool,
    candidates: usize,
    received_at: Duration,
    remote_silence_at: Option<Duration>,
    sent_at: Duration,
    heartbeat_at: Duration,
    healthy_at: Duration,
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
            received_at: now,
            remote_silence_at: None,
            sent_at: now,
            heartbeat_at: now,
            healthy_at: now,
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
                ChannelEvent::Opened => (self.is_open, self.received_at) = (true, now),
                ChannelEvent::Packet(bytes) => {
                    self.received_at = now;
                    if **bytes == NOT_RECEIVING {
                        self.remote_silence_at = Some(now);
                        continue;
                    } else if **bytes == HEARTBEAT {
                        continue;
                    }
                }
                ChannelEvent::Signal(_) | ChannelEvent::Closed => {}
            }
            return Some(event);
        }
        if self.is_open {
            self.send_heartbeat(now);
        }
        None
    }

    fn send_heartbeat(&mut self, now: Duration) {
        let is_receiving = now - self.received_at < SUSPECT_AFTER;
        if is_receiving
            && self
                .remote_silence_at
                .is_none_or(|at| now - at >= SUSPECT_AFTER)
        {
            self.healthy_at = now;
        }
        let (last_at, heartbeat) = match is_receiving {
            true => (self.sent_at, HEARTBEAT),
            false => (self.heartbeat_at, NOT_RECEIVING),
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
    pub fn healthy_at(&self) -> Duration {
        self.healthy_at
    }

    pub fn goes_through_turn(&self) -> bool {
        self.channel.goes_through_turn()
    }
}
