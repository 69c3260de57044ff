//! All that a peer needs to start following a log, and its delivery in pieces.

use super::roster::Roster;
use crate::wire::{KeyframeRequest, LogId, MAX_PIECES, Piece, Tip};
use crate::{MAX_SEATS, Tick};
use serde::{Deserialize, Serialize};

const PIECE_BYTES: usize = 850;
const RESEND_MS: f64 = 60.0;
/// Keeps a keyframe under a megabit a second.
const PACE_MS: f64 = 8.0;

#[derive(Serialize, Deserialize)]
pub struct Keyframe {
    pub log_id: LogId,
    pub tip: Tip,
    pub inputs: [u64; MAX_SEATS],
    pub roster: Roster,
    pub state: Vec<u8>,
}

impl Keyframe {
    pub fn is_valid(&self) -> bool {
        self.tip.tick <= Tick::LAST && self.roster.is_valid()
    }
}

/// The host's end.
pub struct Delivery {
    pub request: u8,
    pub made_ms: f64,
    tick: Tick,
    bytes: Vec<u8>,
    /// For each piece.
    sent_ms: Vec<f64>,
    last_sent_ms: f64,
}

impl Delivery {
    pub fn new(request: u8, tick: Tick, bytes: Vec<u8>, now_ms: f64) -> Self {
        let count = bytes.len().div_ceil(PIECE_BYTES);
        assert!(count <= MAX_PIECES, "a game's state must be under 50 KB");
        Self {
            request,
            made_ms: now_ms,
            tick,
            bytes,
            sent_ms: vec![f64::MIN; count],
            last_sent_ms: f64::MIN,
        }
    }

    /// The missing piece that has waited longest, if it is time for one.
    pub fn next_piece(&mut self, request: KeyframeRequest, now_ms: f64) -> Option<Piece> {
        if request.number != self.request || now_ms - self.last_sent_ms < PACE_MS {
            return None;
        }
        let count = self.sent_ms.len();
        // One who still asks, and lacks no piece, holds those of an earlier keyframe.
        let holds_another = request.pieces.trailing_ones() as usize >= count;
        let index = (0..count)
            .filter(|&index| holds_another || request.pieces >> index & 1 == 0)
            .filter(|&index| now_ms - self.sent_ms[index] >= RESEND_MS)
            .min_by(|&a, &b| self.sent_ms[a].total_cmp(&self.sent_ms[b]))?;
        (self.sent_ms[index], self.last_sent_ms) = (now_ms, now_ms);
        Some(Piece {
            request: self.request,
            tick: self.tick,
            index,
            count,
            bytes: self.bytes.chunks(PIECE_BYTES).nth(index)?.to_vec(),
        })
    }
}

/// The follower's end.
pub struct Assembly {
    number: u8,
    /// That of the keyframe whose pieces these are.
    tick: Tick,
    pieces: Vec<Option<Vec<u8>>>,
}

impl Assembly {
    pub fn new(number: u8) -> Self {
        Self {
            number,
            tick: Tick(0),
            pieces: Vec::new(),
        }
    }

    pub fn request(&self) -> KeyframeRequest {
        let bit = |(index, piece): (usize, &Option<_>)| u64::from(piece.is_some()) << index;
        KeyframeRequest {
            number: self.number,
            pieces: self.pieces.iter().enumerate().map(bit).sum(),
        }
    }

    /// The whole keyframe, if this was the last piece missing.
    pub fn add(&mut self, piece: &Piece) -> Option<Vec<u8>> {
        if piece.request != self.number {
            return None;
        }
        if std::mem::replace(&mut self.tick, piece.tick) != piece.tick {
            self.pieces.clear();
        }
        self.pieces.resize(piece.count, None);
        self.pieces[piece.index] = Some(piece.bytes.clone());
        let pieces: Option<Vec<&[u8]>> = self.pieces.iter().map(Option::as_deref).collect();
        Some(pieces?.concat())
    }
}
