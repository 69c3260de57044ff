//! Keyframes and checksums: taking up a log, and mending a state that has drifted.

use super::host::Follower;
use super::{Part, Session};
use crate::clock::HostClock;
use crate::keyframe::{Assembly, Delivery, Keyframe};
use crate::log::Log;
use crate::timing::CHECKSUM_INTERVAL_TICKS;
use crate::wire::{Downstream, Feed, Malformed, Piece, from_postcard, to_postcard};
use crate::{Departure, Game, MAX_SEATS, Notice, PeerId, Tick};
use std::collections::VecDeque;

const CHECKSUMS_KEPT: usize = 32;
const CHECKSUM_COPIES: u8 = 2;
const MAX_REPAIRS: usize = 3;
const REPAIR_WINDOW_MS: f64 = 60_000.0;
/// However often a follower asks.
const KEYFRAME_INTERVAL_MS: f64 = 250.0;

#[derive(Default)]
pub(super) struct Repairs {
    ours: VecDeque<(Tick, u32)>,
    /// The host's, for a tick that we have yet to play.
    hosts: Option<(Tick, u32)>,
    times_ms: Vec<f64>,
    wishes: u8,
}

impl<G: Game> Follower<G> {
    /// The number of a wish that it is time to make a keyframe for.
    fn unmet_wish(&self, now_ms: f64) -> Option<u8> {
        let number = self.wish?.number;
        let is_due =
            |last: &Delivery| last.wish != number && now_ms - last.made_ms >= KEYFRAME_INTERVAL_MS;
        self.delivery.as_ref().is_none_or(is_due).then_some(number)
    }
}

impl<G: Game> Session<G> {
    /// The answer to [`crate::Request::Inspect`].
    pub fn inspect(&mut self, tick: Tick, state: &G::State) {
        self.match_under_way = G::is_match_under_way(state);
        let is_new = self.repairs.ours.back().is_none_or(|last| last.0 < tick);
        if is_new && tick.0.is_multiple_of(CHECKSUM_INTERVAL_TICKS) && !self.peers.is_empty() {
            self.on_own_checksum((tick, G::checksum(state) as u32));
        }
        if tick == self.log.confirmed() && self.is_keyframe_wanted() {
            self.make_keyframes(tick, state);
        }
    }

    fn on_own_checksum(&mut self, checksum: (Tick, u32)) {
        if self.repairs.ours.len() == CHECKSUMS_KEPT {
            self.repairs.ours.pop_front();
        }
        self.repairs.ours.push_back(checksum);
        if let Part::Host(host) = &mut self.part {
            host.checksum = Some(checksum);
            for follower in host.followers.values_mut() {
                follower.checksum_repeats_left = CHECKSUM_COPIES;
            }
        } else if let Some(hosts) = self.repairs.hosts.take() {
            self.on_host_checksum(hosts);
        }
    }

    pub(super) fn on_host_checksum(&mut self, (tick, hosts): (Tick, u32)) {
        if self.uplink.keyframe.is_some() || !self.uplink.verified {
            return;
        }
        match self.repairs.ours.iter().find(|ours| ours.0 == tick) {
            Some(ours) if ours.1 != hosts => self.on_desync(tick),
            Some(_) => {}
            // One for a tick that we do not hold could outlive its host, and be held against the next.
            None if tick <= self.log.tip().tick => self.repairs.hosts = Some((tick, hosts)),
            None => {}
        }
    }

    fn on_desync(&mut self, tick: Tick) {
        let now_ms = self.pulse.now_ms;
        self.counters.desyncs += 1;
        (self.repairs.times_ms).retain(|ms| now_ms - ms < REPAIR_WINDOW_MS);
        if self.repairs.times_ms.len() == MAX_REPAIRS {
            self.notify(Notice::TooManyRepairs);
            self.stop(Departure::Closing);
        } else {
            self.repairs.times_ms.push(now_ms);
            self.notify(Notice::Desync { tick });
            self.ask_for_keyframe();
        }
    }

    pub(super) fn ask_for_keyframe(&mut self) {
        self.repairs.wishes = self.repairs.wishes.wrapping_add(1);
        self.uplink.keyframe = Some(Assembly::new(self.repairs.wishes));
    }

    pub(super) fn is_keyframe_wanted(&self) -> bool {
        let is_waiting = |follower: &Follower<G>| follower.unmet_wish(self.pulse.now_ms).is_some();
        matches!(&self.part, Part::Host(host) if host.followers.values().any(is_waiting))
    }

    fn make_keyframes(&mut self, tick: Tick, state: &G::State) {
        let (Part::Host(host), Some(entry)) = (&mut self.part, self.log.get(tick)) else {
            return;
        };
        let bytes = to_postcard(&Keyframe {
            lineage: self.log.lineage,
            tip: entry.tip,
            inputs: entry.inputs.map(G::pack_input),
            roster: self.log.roster().clone(),
            state: G::encode_state(state),
        });
        for follower in host.followers.values_mut() {
            if let Some(wish) = follower.unmet_wish(self.pulse.now_ms) {
                follower.delivery = Some(Delivery::new(wish, bytes.clone(), self.pulse.now_ms));
            }
        }
    }

    pub(super) fn due_piece(&mut self, to: PeerId) -> Option<Downstream> {
        let Part::Host(host) = &mut self.part else {
            return None;
        };
        let follower = host.followers.get_mut(&to)?;
        let piece = (follower.delivery.as_mut()?).next_piece(follower.wish?, self.pulse.now_ms)?;
        Some(Downstream {
            feed: Feed::Piece(piece),
            ..self.bare_downstream(to)?
        })
    }

    pub(super) fn on_piece(&mut self, piece: &Piece, from: &Downstream) -> Result<(), Malformed> {
        let Some(bytes) = self.uplink.keyframe.as_mut().and_then(|it| it.add(piece)) else {
            return Ok(());
        };
        let installed = self.install(&bytes, from);
        if installed.is_err() {
            self.ask_for_keyframe();
        }
        installed
    }

    fn install(&mut self, bytes: &[u8], from: &Downstream) -> Result<(), Malformed> {
        let keyframe: Keyframe = from_postcard(bytes)?;
        let state = G::decode_state(&keyframe.state).filter(|_| keyframe.is_valid());
        let state = state.ok_or(Malformed)?;
        let mut inputs = [G::Input::default(); MAX_SEATS];
        for (input, bits) in inputs.iter_mut().zip(keyframe.inputs) {
            *input = G::unpack_input(bits).ok_or(Malformed)?;
        }
        let (lineage, tip) = (keyframe.lineage, keyframe.tip);
        let is_foreign = lineage != self.log.lineage;

        // A repair mends the state alone. The entries since the keyframe are sound, and may be
        // the only copies if the host dies now.
        if !(self.uplink.verified && self.log.contains(tip)) {
            self.log = Log::resume(lineage, tip, inputs, keyframe.roster);
            self.history.clear();
        }
        if !self.uplink.verified {
            let stamped = HostClock::reading(from.clock, self.pulse.now_ms, from.speed);
            self.clock = self.uplink.sync.estimate().unwrap_or(stamped);
            self.restart_timeline(is_foreign);
        }
        if is_foreign {
            self.orders.acknowledge(u32::MAX);
            self.announced_term = self.term;
            self.notify(Notice::Joined { term: self.term });
        }
        self.announce_host();
        self.match_under_way = G::is_match_under_way(&state);
        self.predictor.install(tip.tick, state);
        self.must_predict = true;
        (self.uplink.verified, self.uplink.keyframe) = (true, None);
        self.repairs.ours.clear();
        self.repairs.hosts = None;
        self.counters.keyframes_installed += 1;
        Ok(())
    }
}
