//! The game's own systems, which the protocol and ggrs's sync test both run.

use std::ops::Deref;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_ggrs::{AdvanceWorld, AdvanceWorldSystems, RollbackApp};
use moonspire_sim::{Frame, State, step};

/// The newest state, guesses and all. It is what bevy_ggrs saves and rolls back.
#[derive(Resource, Clone, Debug)]
pub struct Predicted(pub(crate) Arc<State>);

impl Predicted {
    pub(crate) fn new(state: State) -> Self {
        Self(Arc::new(state))
    }
}

impl Deref for Predicted {
    type Target = State;

    fn deref(&self) -> &State {
        &self.0
    }
}

/// What the next run of [`AdvanceWorld`] plays.
#[derive(Resource, Default)]
pub(crate) struct NextFrame(pub Frame);

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<NextFrame>()
        .rollback_resource_with_clone::<Predicted>()
        .add_systems(AdvanceWorld, play.in_set(AdvanceWorldSystems::Main));
}

fn play(mut predicted: ResMut<Predicted>, frame: Res<NextFrame>) {
    // A snapshot shares the state, so this is the one copy that a tick costs.
    step(Arc::make_mut(&mut predicted.0), &frame.0);
}
