//! Draws the picture.
//!
//! Each frame is first composed as plain data, a `Picture`, which native tests can reach. Only `gpu`
//! needs a browser: it copies the picture into Bevy's render app and draws it there.

mod chance;
mod environment;
#[cfg(target_arch = "wasm32")]
mod gpu;
mod material;
mod picture;
mod quality;
mod rim;
mod scenery;
mod sight;
mod status;
mod studio;
mod uniforms;

use bevy::prelude::App;

pub(crate) use chance::Chance;
pub(crate) use environment::rgb;
pub use environment::{Environment, NIGHT};
pub use scenery::torch;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        environment::plugin,
        quality::plugin,
        status::plugin,
        studio::plugin,
        crate::effects::plugin,
        picture::plugin,
    ));
    #[cfg(target_arch = "wasm32")]
    app.add_plugins(gpu::plugin);
}
