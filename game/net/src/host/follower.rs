//! What a host knows of one client, and what that client is due.

use super::admission::Admission;
use crate::context::Context;
use crate::mesh::peer::Peer;
use crate::messages::{Proposal, Sender};
use crate::replica::keyframe::Delivery;
use crate::replica::log::Log;
use crate::token_bucket::TokenBucket;
use crate::wire::{Downstream, KeyframeRequest, Payload, Upstream};
use crate::{Game, Tick};

/// While the clock is slowed or paused, a packet is due after this long for each tick between two.
const IDLE_MS_PER_TICK: f64 = 20.0;
const MESSAGES_PER_SECOND: f64 = 5.0;
const MESSAGE_BURST: f64 = 20.0;
const CHECKSUM_COPIES: u8 = 2;
/// However often it asks.
const KEYFRAME_INTERVAL_MS: f64 = 250.0;

pub struct Follower<G: Game> {
    /// On the awake clock.
    pub heard_ms: f64,
    pub tip: Tick,
    pub verified: bool,
    /// It holds every input through this tick.
    pub foreseen: Tick,
    pub need_ticks: f64,
    pub keyframe: Option<KeyframeRequest>,
    inputs_through: Option<Tick>,
    proposal: Option<Proposal<G>>,
    messages: TokenBucket,
    delivery: Option<Delivery>,
    /// With how many more packets it goes in.
    checksum: Option<((Tick, u32), u8)>,
    /// When we last sent it the log, and where that ended.
    sent: Option<(f64, Tick)>,
}

impl<G: Game> Follower<G> {
    pub fn new(tip: Tick, need_ticks: f64, heard_ms: f64) -> Self {
        Self {
            heard_ms,
            tip,
            verified: false,
            foreseen: tip,
            need_ticks,
            keyframe: None,
            inputs_through: None,
            proposal: None,
            messages: TokenBucket::new(MESSAGES_PER_SECOND, MESSAGE_BURST),
            delivery: None,
            checksum: None,
            sent: None,
        }
    }

    pub fn on_upstream(
        &mut self,
        upstream: &Upstream,
        proposal: Option<Proposal<G>>,
        inputs_through: Option<Tick>,
        our_tip: Tick,
        awake_ms: f64,
    ) {
        self.heard_ms = awake_ms;
        self.tip = upstream.tip;
        self.verified = upstream.verified && upstream.tip <= our_tip;
        self.foreseen = upstream.tip + upstream.foreseen_ticks;
        self.need_ticks = upstream.need_ticks;
        self.keyframe = upstream.keyframe;
        self.inputs_through = inputs_through;
        self.proposal = proposal;
    }

    /// Whether it has our log, or may turn out to.
    pub fn takes_entries(&self) -> bool {
        self.verified || self.keyframe.is_none()
    }

    pub fn propose(&mut self, cx: &Context<G>, peer: &Peer, admission: &mut Admission<G>) {
        match &self.proposal.take() {
            Some(Proposal::Seat(request)) => {
                let is_live = |id| id == cx.me.id || cx.live_peer(id).is_some();
                admission.admit(peer.id, peer.person, request, is_live);
            }
            Some(Proposal::Messages { first, messages }) => {
                let sender = Sender {
                    peer: peer.id,
                    person: peer.person,
                    ..cx.as_sender()
                };
                let numbered = (*first..=u32::MAX).zip(messages);
                admission.log_messages(sender, numbered, || self.messages.take(cx.clock.now_ms));
            }
            None => {}
        }
    }

    pub fn send_checksum(&mut self, checksum: (Tick, u32)) {
        self.checksum = Some((checksum, CHECKSUM_COPIES));
    }

    /// The number of a request that it is time to make a keyframe for.
    pub fn due_keyframe(&self, now_ms: f64) -> Option<u8> {
        let number = self.keyframe?.number;
        let is_due = |last: &Delivery| {
            last.request != number && now_ms - last.made_ms >= KEYFRAME_INTERVAL_MS
        };
        self.delivery.as_ref().is_none_or(is_due).then_some(number)
    }

    pub fn send_keyframe(&mut self, tick: Tick, bytes: &[u8], now_ms: f64) {
        if let Some(number) = self.due_keyframe(now_ms) {
            self.delivery = Some(Delivery::new(number, tick, bytes.to_vec(), now_ms));
        }
    }

    pub fn is_due_entries(&self, every_ticks: u32, tip: Tick, now_ms: f64) -> bool {
        self.sent.is_none_or(|(sent_ms, end)| {
            now_ms - sent_ms > f64::from(every_ticks) * IDLE_MS_PER_TICK
                || tip.since(end) >= every_ticks
        })
    }

    /// Fills in `stamp` with the entries that it has not acknowledged.
    pub fn entries(&mut self, mut stamp: Downstream, log: &Log<G>, now_ms: f64) -> Downstream {
        self.sent = Some((now_ms, log.tip().tick));
        stamp.inputs_through = self.inputs_through;
        if self.takes_entries() {
            let entries = log.entries_after(self.tip, !self.verified);
            stamp.payload = entries.map_or(Payload::OutOfReach(self.tip), Payload::Entries);
        }
        if let Some((checksum, copies @ 1..)) = &mut self.checksum {
            *copies -= 1;
            stamp.checksum = Some(*checksum);
        }
        stamp
    }

    /// Fills in `stamp` with a piece of its keyframe, if one is due.
    pub fn piece(&mut self, stamp: Downstream, now_ms: f64) -> Option<Downstream> {
        let piece = (self.delivery.as_mut()?).next_piece(self.keyframe?, now_ms)?;
        Some(Downstream {
            inputs_through: self.inputs_through,
            payload: Payload::Piece(piece),
            ..stamp
        })
    }
}
