//! What a peer does for its own player.

use bevy::prelude::*;
use moonspire_sim::{Input, Mode, Phase};

use crate::game::sim_seat;
use crate::{Confirmed, Net};

/// The local player's controls. Write it in [`PeerSet::Input`](crate::PeerSet::Input).
#[derive(Resource, Clone, Copy, Debug, Default, Deref, DerefMut)]
pub struct LocalInput(pub Input);

pub(crate) fn play(mut net: ResMut<Net>, input: Res<LocalInput>) {
    net.set_input(input.0);
}

/// Someone who is out until the next round has nothing to gain from guesses, and is shown the log.
pub(crate) fn choose_timeline(mut net: ResMut<Net>, state: Res<Confirmed>) {
    let spectating = net.seat().map(sim_seat).is_none_or(|seat| {
        let is_out = state.fighter(seat).is_none_or(|fighter| !fighter.alive);
        is_out && state.phase == Phase::Round && state.settings.mode == Mode::Rounds
    });
    net.set_spectating(spectating);
}
