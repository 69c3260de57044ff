//! Plays a short fight that nobody sees, behind the loading screen.
//!
//! Browsers compile each wasm function when it is first called. For the physics that takes several
//! frames, which would otherwise be lost as the first sword lands.

use bevy::prelude::*;
use moonspire_bridge::Bridge;
use moonspire_peer::drill::{Bodies, Drill, RollbackDrill};

pub(crate) fn plugin(app: &mut App) {
    app.on_call("view.rehearse", |_: In<()>, commands: Commands| {
        rehearse(In(Bodies::Flying), commands);
    });
}

/// Plays the fight, and keeps it for a benchmark to roll back.
pub(crate) fn rehearse(In(bodies): In<Bodies>, mut commands: Commands) {
    commands.insert_resource(RollbackDrill::new(Drill::new(bodies)));
}
