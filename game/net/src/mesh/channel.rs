//! Numbers the packets between two peers, acknowledges them, and times their trips.

use super::meter::Meter;
use crate::wire::{Ack, Header};
use std::collections::VecDeque;

const SENT_KEPT: usize = 256;
/// After this much silence any number is believed, since the other side may have started afresh.
const RESYNC_MS: f64 = 1000.0;
/// A packet counts as lost once one sent this much later has been acknowledged without it.
const REORDER_MS: f64 = 100.0;
/// One sample from a stall must not stretch the timeouts that are built on the smoothed ping.
const MAX_PING_SAMPLE_MS: f64 = 1000.0;

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Unknown,
    /// An acknowledgement has passed over it, but it may only be late.
    Missing,
    Arrived,
    Counted,
}

struct Sent {
    at_ms: f64,
    fate: Fate,
}

struct Received {
    newest: u16,
    earlier: u32,
    at_ms: f64,
}

/// What a packet's header told us.
#[derive(Clone, Copy)]
pub struct Arrival {
    /// Whether it was sent after every other packet that has come.
    pub is_newest: bool,
    pub trip: Option<Trip>,
}

/// The packet of ours that it acknowledges.
#[derive(Clone, Copy)]
pub struct Trip {
    pub sent_ms: f64,
    pub held_ms: f64,
}

#[derive(Default)]
pub struct Channel {
    next_sequence: u16,
    /// Ends with the packet before `next_sequence`.
    sent: VecDeque<Sent>,
    received: Option<Received>,
    last_ping_ms: Option<f64>,
    /// Smoothed.
    pub ping_ms: Option<f64>,
    /// When we sent the latest packet that we know arrived.
    pub proved_ms: Option<f64>,
    pub meter: Meter,
}

impl Channel {
    pub fn next_header(&mut self, now_ms: f64) -> Header {
        if self.sent.len() == SENT_KEPT {
            self.sent.pop_front();
        }
        self.sent.push_back(Sent {
            at_ms: now_ms,
            fate: Fate::Unknown,
        });
        let sequence = self.next_sequence;
        self.next_sequence = sequence.wrapping_add(1);
        let ack = self.received.as_ref().map(|received| Ack {
            sequence: received.newest,
            earlier: received.earlier,
            held_ms: now_ms - received.at_ms,
        });
        Header { sequence, ack }
    }

    /// `None` for a duplicate, or a packet too old to tell from one.
    pub fn accept(&mut self, header: Header, now_ms: f64) -> Option<Arrival> {
        let is_newest = self.record(header.sequence, now_ms)?;
        let trip = header.ack.and_then(|ack| self.on_ack(ack, now_ms));
        Some(Arrival { is_newest, trip })
    }

    fn record(&mut self, sequence: u16, now_ms: f64) -> Option<bool> {
        let flow = &mut self.meter.at(now_ms).down;
        let recent = (self.received.as_mut()).filter(|last| now_ms - last.at_ms < RESYNC_MS);
        let (ahead, earlier) = match recent {
            None => (1, 0),
            Some(last) => match sequence.wrapping_sub(last.newest) as i16 {
                ahead @ 1.. => {
                    let known = u64::from(last.earlier) << 1 | 1;
                    (ahead as u32, (known << (ahead - 1).min(32)) as u32)
                }
                behind @ -32..=-1 if last.earlier >> (-behind - 1) & 1 == 0 => {
                    last.earlier |= 1 << (-behind - 1);
                    flow.arrived += 1;
                    return Some(false);
                }
                _ => return None,
            },
        };
        flow.due += ahead.min(SENT_KEPT as u32);
        flow.arrived += 1;
        self.received = Some(Received {
            newest: sequence,
            earlier,
            at_ms: now_ms,
        });
        Some(true)
    }

    fn on_ack(&mut self, ack: Ack, now_ms: f64) -> Option<Trip> {
        let age = usize::from(self.next_sequence.wrapping_sub(ack.sequence));
        let index = self.sent.len().checked_sub(age)?;
        let sent_ms = self.sent.get(index)?.at_ms;
        let second = self.meter.at(now_ms);
        let arrived = u64::from(ack.earlier) << 1 | 1;
        for (back, sent) in self.sent.range_mut(..=index).rev().take(33).enumerate() {
            if matches!(sent.fate, Fate::Arrived | Fate::Counted) {
                continue;
            }
            if arrived >> back & 1 == 1 {
                sent.fate = Fate::Arrived;
                second.round_trip_ms.add(now_ms - sent.at_ms);
                second.up.due += 1;
                second.up.arrived += 1;
            } else if sent.fate == Fate::Missing && sent_ms - sent.at_ms > REORDER_MS {
                sent.fate = Fate::Counted;
                second.up.due += 1;
            } else {
                sent.fate = Fate::Missing;
            }
        }

        let held_ms = ack.held_ms.min(now_ms - sent_ms);
        let ping_ms = now_ms - sent_ms - held_ms;
        second.ping_ms.add(ping_ms);
        if let Some(last_ms) = self.last_ping_ms.replace(ping_ms) {
            second.jitter_ms.add((ping_ms - last_ms).abs());
        }
        let sample_ms = ping_ms.min(MAX_PING_SAMPLE_MS);
        self.ping_ms = Some((self.ping_ms).map_or(sample_ms, |ms| ms + (sample_ms - ms) / 8.0));
        self.proved_ms = Some(self.proved_ms.map_or(sent_ms, |ms| ms.max(sent_ms)));
        Some(Trip { sent_ms, held_ms })
    }
}
