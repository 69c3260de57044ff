//! All that a peer needs to take up a log, and its passage in pieces.

use crate::roster::Roster;
use crate::status::{Lineage, Tip};
use crate::wire::{KeyframeWish, MAX_PIECES, Piece};
use crate::{MAX_SEATS, Tick};
use serde::{Deserialize, Serialize};

const PIECE_BYTES: usize = 850;
const RESEND_MS: f64 = 60.0;
/// Keeps a keyframe under a megabit a second.
const PACE_MS: f64 = 8.0;

#[derive(Serialize, Deserialize)]
pub struct Keyframe {
    pub lineage: Lineage,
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
    pub wish: u8,
    pub made_ms: f64,
    bytes: Vec<u8>,
    /// For each piece.
    sent_ms: Vec<f64>,
    last_sent_ms: f64,
}

impl Delivery {
    pub fn new(wish: u8, bytes: Vec<u8>, now_ms: f64) -> Self {
        let count = bytes.len().div_ceil(PIECE_BYTES);
        assert!(count <= MAX_PIECES, "a game's state must be under 50 KB");
        Self {
            wish,
            made_ms: now_ms,
            bytes,
            sent_ms: vec![f64::MIN; count],
            last_sent_ms: f64::MIN,
        }
    }

    /// The missing piece that has waited longest, if it is time for one.
    pub fn next_piece(&mut self, wish: KeyframeWish, now_ms: f64) -> Option<Piece> {
        if wish.number != self.wish || now_ms - self.last_sent_ms < PACE_MS {
            return None;
        }
        let count = self.sent_ms.len();
        let index = (0..count)
            .filter(|&index| wish.pieces >> index & 1 == 0)
            .filter(|&index| now_ms - self.sent_ms[index] >= RESEND_MS)
            .min_by(|&a, &b| self.sent_ms[a].total_cmp(&self.sent_ms[b]))?;
        (self.sent_ms[index], self.last_sent_ms) = (now_ms, now_ms);
        Some(Piece {
            wish: self.wish,
            index,
            count,
            bytes: self.bytes.chunks(PIECE_BYTES).nth(index)?.to_vec(),
        })
    }
}

/// The follower's end.
pub struct Assembly {
    number: u8,
    pieces: Vec<Option<Vec<u8>>>,
}

impl Assembly {
    pub fn new(number: u8) -> Self {
        Self {
            number,
            pieces: Vec::new(),
        }
    }

    pub fn wish(&self) -> KeyframeWish {
        let bit = |(index, piece): (usize, &Option<_>)| u64::from(piece.is_some()) << index;
        KeyframeWish {
            number: self.number,
            pieces: self.pieces.iter().enumerate().map(bit).sum(),
        }
    }

    /// The whole keyframe, if this was the last piece missing.
    pub fn add(&mut self, piece: &Piece) -> Option<Vec<u8>> {
        if piece.wish != self.number {
            return None;
        }
        self.pieces.resize(piece.count, None);
        self.pieces[piece.index] = Some(piece.bytes.clone());
        let pieces: Option<Vec<&[u8]>> = self.pieces.iter().map(Option::as_deref).collect();
        Some(pieces?.concat())
    }
}
