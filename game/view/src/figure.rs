//! The fighters as they are drawn: their meshes, their looks, and a pose for each on every frame.

mod load;
mod look;
mod mesh;
mod skeleton;

use bevy::prelude::{App, Resource};
use moonspire_sim::glam::{Mat4, Vec3};

pub use look::{LOOKS, Look};
pub use mesh::{Mesh, Meshes, Vertex};

/// The length of `Figure::joints`.
pub const MAX_JOINTS: usize = 32;

/// Everything that the renderer needs to draw the fighters and their swords.
#[derive(Resource, Default)]
pub struct Figures {
    /// Loaded when the plugin is added, and never changed.
    pub meshes: Meshes,
    /// The fighters to draw on this frame.
    pub fighters: Vec<Figure>,
    /// Model to world, for each sword that flies or lies on the floor.
    pub loose_swords: Vec<Mat4>,
}

/// One posed fighter, in world space.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// The seat's index, which also picks from `LOOKS` and `Meshes::crests`.
    pub seat: usize,
    /// Skinning matrices, from the bind pose to the world. Normalise normals after them.
    pub joints: [Mat4; MAX_JOINTS],
    /// Model to world for the sword in hand, if there is one.
    pub sword: Option<Mat4>,
    /// Where the blade has just been, newest first, as a ribbon. Empty unless it is swinging.
    pub trail: Vec<TrailEdge>,
    /// The point between the feet, with any correction smoothed.
    pub position: Vec3,
    /// The middle of the body, wherever the pose has put it: for shadows, light and effects.
    pub centre: Vec3,
    /// The middle of the helmet. The tallest crest reaches 0.75 m above it.
    pub head: Vec3,
    /// Left, then right.
    pub feet: [Foot; 2],
    /// Whether one more hit kills. The mesh then shows a glowing gash.
    pub wounded: bool,
    /// From 0 to 1: how far to wash the figure with white, just after a hit.
    pub flash: f32,
    /// From 0 to 1: how much of a dead figure has faded away.
    pub dissolve: f32,
}

/// One cross-section of a blade's trail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TrailEdge {
    pub hilt: Vec3,
    pub tip: Vec3,
    /// From 1 at a fast blade to 0 at the trail's end.
    pub strength: f32,
}

/// Where a foot is, and whether it bears weight.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Foot {
    /// The middle of the sole.
    pub position: Vec3,
    pub planted: bool,
    /// Whether it came down since the last frame: the moment for dust and a footstep.
    pub landed: bool,
}

pub(crate) fn plugin(app: &mut App) {
    let (meshes, _skeleton) = load::built_in();
    app.insert_resource(Figures {
        meshes,
        ..Figures::default()
    });
}
