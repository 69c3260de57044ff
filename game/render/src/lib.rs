//! Composes each frame as plain data, a [`Picture`], and decides how finely to draw it.
//!
//! It needs no GPU, so native tests reach all of it. `moonspire-webgl` does the drawing.

mod actors;
mod culling;
mod groups;
mod material;
mod ornaments;
mod picture;
mod quality;
mod rim;
mod scenery;
mod status;
mod uniforms;

use bevy::prelude::App;

pub use actors::{Actor, Actors, JOINT_ROWS};
pub use material::Material;
pub use ornaments::ornament_models;
pub use picture::Picture;
pub use quality::{Detail, FrameInterval, Governor, MOST_SIDE_PX, Quality};
pub use scenery::{
    CLOUD_SIZE, NOISE_LEVELS, NOISE_SIZE, Parts, Place, Scenery, SceneryVertex, clouds, noise, pot,
};
pub use status::{DrawCall, Readiness, RenderState, RenderStatus, SHADER_ERROR, ShaderError};
pub use uniforms::{SHADOW_MAP_SIZE, Uniforms};

pub fn plugin(app: &mut App) {
    app.add_plugins((quality::plugin, status::plugin, picture::plugin));
}
