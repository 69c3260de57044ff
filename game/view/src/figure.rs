//! The fighters as they are drawn: their meshes, their looks, and a pose for each on every frame.
//!
//! A pose is a function of the state: `moment` picks the instant, `moves` gives a `pose`, and `rig`
//! and `cloth` bend the skeleton to it. Only `animator` remembers anything between frames.

mod animator;
mod cloth;
mod glide;
mod legs;
mod load;
mod look;
mod mesh;
mod moment;
mod moves;
mod pose;
mod posed;
mod rig;
mod scripts;
mod skeleton;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use bevy::prelude::{App, IntoScheduleConfigs, Local, Res, ResMut, Resource, Update};
use moonspire_net::Tick;
use moonspire_peer::Snapshots;
use moonspire_sim::State;
use moonspire_sim::glam::{Mat4, Vec3, vec3};

use crate::ViewSet;
use crate::render::{Environment, NIGHT};
use crate::scene::{Source, Stage};
use animator::Animator;
pub use look::{LOOKS, Look};
pub use mesh::{Mesh, Meshes, Vertex};
use moment::Instant;
pub use posed::{Figure, TrailEdge};

/// The length of `Figure::joints`.
pub const MAX_JOINTS: usize = 32;

/// Everything that the renderer needs to draw the fighters and their swords.
#[derive(Resource)]
pub struct Figures {
    /// The fighters to draw on this frame.
    pub fighters: Vec<Figure>,
    /// Model to world, for each sword that flies or lies on the floor.
    pub loose_swords: Vec<Mat4>,
    animator: Animator,
}

impl Default for Figures {
    fn default() -> Self {
        Self {
            fighters: Vec::new(),
            loose_swords: Vec::new(),
            animator: Animator::new(load::skeleton()),
        }
    }
}

impl Figures {
    /// A figure's bones in the world, each from its parent's joint to its own.
    pub fn bones(&self, figure: &Figure) -> Vec<(Vec3, Vec3)> {
        self.animator.skeleton.bones(&figure.joints)
    }
}

/// Every tick of a short match for each animation, by name. Seat 0 performs it.
pub(crate) fn reels() -> Vec<(&'static str, Vec<State>)> {
    let scripts = scripts::all().into_iter();
    scripts
        .map(|(name, script)| (name, script.states))
        .collect()
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Figures>()
        .add_systems(Update, pose_figures.in_set(ViewSet::Pose));
}

fn pose_figures(
    figures: ResMut<Figures>,
    stage: Res<Stage>,
    snapshots: Snapshots,
    environment: Option<Res<Environment>>,
    mut last_shown: Local<Option<Arc<State>>>,
) {
    let figures = figures.into_inner();
    let animator = &mut figures.animator;
    match last_shown.replace(stage.current.clone()) {
        Some(shown) if !stage.jumped => {
            let live = stage.source == Source::Live;
            let truth = snapshots.at(Tick(shown.tick)).filter(|_| live);
            animator.carry_on(&shown, truth.unwrap_or(&shown), &stage.current);
        }
        _ => animator.cut(),
    }
    let instant = Instant {
        previous: &stage.previous,
        current: &stage.current,
        blend: stage.blend,
        confirmed: &stage.confirmed,
    };
    let wind = environment.map_or(NIGHT.wind, |night| night.wind);
    let wind = vec3(wind.x, 0.0, wind.y);
    figures.fighters = animator.frame(&instant, stage.delta_seconds, wind);
    figures.loose_swords = posed::loose_swords(&instant);
}
