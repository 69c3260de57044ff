//! Plays a short fight that nobody sees, behind the loading screen.
//!
//! Browsers compile each wasm function when it is first called. For the physics that takes several
//! frames, which would otherwise be lost as the first sword lands.

use std::hint::black_box;

use bevy::prelude::*;
use moonspire_bridge::Bridge;
use moonspire_peer::drill::{Bodies, Drill};

pub(crate) fn plugin(app: &mut App) {
    app.on_call("view.rehearse", |_: In<()>| {
        black_box(Drill::new(Bodies::Flying));
    });
}
