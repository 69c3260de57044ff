//! What a peer does only while it hosts, besides what the protocol does for it.

use bevy::prelude::*;
use moonspire_sim::{Bot, MAX_FIGHTERS};

use crate::game::sim_seat;
use crate::{Net, Predicted};

/// The bots' brains are no part of the state, so a new host starts with fresh ones.
#[derive(Default)]
pub(crate) struct Brains {
    by_seat: [Option<Bot>; MAX_FIGHTERS],
    thought_at_tick: Option<u32>,
}

pub(crate) fn play_bots(mut net: ResMut<Net>, state: Res<Predicted>, mut brains: Local<Brains>) {
    if brains.thought_at_tick.replace(state.tick) == Some(state.tick) {
        return;
    }
    let mut earlier = std::mem::take(&mut brains.by_seat);
    for net_seat in net.local_bots() {
        let seat = sim_seat(net_seat);
        let Some(kind) = state.player(seat).and_then(|player| player.bot) else {
            continue;
        };
        let seed = state.seed ^ (u64::from(state.tick) << 8 | seat.index() as u64);
        let kept = earlier[seat].take().filter(|brain| brain.kind() == kind);
        let brain = brains.by_seat[seat].insert(kept.unwrap_or_else(|| Bot::new(kind, seed)));
        net.set_bot_input(net_seat, brain.input(&state, seat));
    }
}
