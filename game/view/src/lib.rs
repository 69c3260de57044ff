//! What a Moonspire player sees, hears and presses.
//!
//! The view only reads the match: all it gives back is the local player's input and commands.
//! Drawing and the page's entry points compile for wasm alone. The rest is plain Rust that native
//! tests reach.

// Natively nothing starts the game or consumes its picture. The wasm build finds what is really dead.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, unused_imports))]

mod camera;
mod connect;
mod controls;
mod debug;
mod effects;
mod figure;
mod hud;
mod lesson;
mod lobby;
mod overlay;
mod render;
mod scene;
mod shell;
mod sound;
#[cfg(test)]
mod testing;
mod viewer;

use bevy::prelude::*;

/// The order of one frame's work, in `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum ViewSet {
    /// Chooses the states to show, from the live match or a replay.
    Source,
    /// Derives what the later sets share from those states.
    Scene,
    Camera,
    Pose,
    Effects,
    Hud,
    Draw,
}

/// Adds the whole view to an app that already has a peer and [`shell::Options`].
fn plugin(app: &mut App) {
    use ViewSet::*;
    app.configure_sets(
        Update,
        (Source, Scene, Camera, Pose, Effects, Hud, Draw).chain(),
    );
    app.add_plugins((
        shell::plugin,
        scene::plugin,
        viewer::plugin,
        camera::plugin,
        controls::plugin,
        figure::plugin,
        sound::plugin,
        overlay::plugin,
        hud::plugin,
        lesson::plugin,
        connect::plugin,
        lobby::plugin,
        debug::plugin,
    ));
    if app.world().resource::<shell::Options>().draws() {
        app.add_plugins(render::plugin);
    }
}
