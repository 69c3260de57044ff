//! One fighter, posed and in the world, as plain data for the renderer.

use bevy::prelude::Component;
use moonspire_sim::glam::{Mat4, Quat, Vec3};
use moonspire_sim::{Action, Blade, Sword, TICK_SECONDS, blade};

use super::look::Look;
use super::moment::{Moment, TELEPORT_M};
use super::pose::{Pose, ramp, rotation};
use super::rig::{BALL_RADIUS_M, Rig, axes};
use super::skeleton::{MAX_JOINTS, Skeleton};
use super::{cloth, moves};
use crate::stage::Stage;

/// How long a trail lingers, and how finely it is cut.
const TRAIL_TICKS: f32 = 7.0;
const TRAIL_EDGES: usize = 22;
const SWIRL_DEGREES: f32 = 330.0;
const FLASH_TICKS: f32 = 9.0;
const PROTECTED_FLASH: f32 = 0.4;

/// One posed fighter, in world space.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Figure {
    /// The seat's index.
    pub seat: usize,
    pub look: Look,
    /// Skinning matrices, from the bind pose to the world. Normalise normals after them.
    pub joints: [Mat4; MAX_JOINTS],
    /// Model to world for the sword in hand, if there is one.
    pub sword: Option<Mat4>,
    /// Where the blade has just been, newest first, as a ribbon. Empty unless it is swinging.
    pub trail: Vec<TrailEdge>,
    /// The streak round a rolling ball, as a ribbon.
    pub swirl: Vec<TrailEdge>,
    /// The point between the feet, with any correction smoothed.
    pub(crate) position: Vec3,
    /// The middle of the body, wherever the pose has put it: for shadows, light and effects.
    pub centre: Vec3,
    /// The middle of the helmet. The tallest crest reaches 0.75 m above it.
    pub head: Vec3,
    /// Left, then right.
    pub(crate) feet: [Foot; 2],
    /// From 0 to 1: how far to wash the figure with white, after a hit, and while it is protected.
    pub flash: f32,
    pub(crate) protection: f32,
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
pub(crate) struct Foot {
    /// The ball of the foot.
    pub position: Vec3,
    pub planted: bool,
    /// Whether it came down since the last frame: the moment for dust and a footstep.
    pub landed: bool,
}

impl Figure {
    pub(super) fn new(skeleton: &Skeleton, moment: &Moment, pose: &Pose, wind: Vec3) -> Self {
        let earlier = moves::pose(moment, cloth::LAG_TICKS);
        Self::moving(skeleton, moment, [pose, &earlier], wind)
    }

    /// Takes the pose, and the one that the cloth still answers to.
    pub(super) fn moving(
        skeleton: &Skeleton,
        moment: &Moment,
        [pose, earlier]: [&Pose; 2],
        wind: Vec3,
    ) -> Self {
        let fighter = &moment.fighter;
        let mut rig = Rig::new(skeleton, moment, pose);
        cloth::hang(&mut rig, moment, pose, earlier, wind);
        let to_world = Mat4::from_rotation_translation(moment.turn(), fighter.position);
        let was_hit = matches!(fighter.action, Action::Flung { .. });
        let hit_flash = f32::from(was_hit) * (1.0 - ramp(0.0, FLASH_TICKS, moment.ticks));
        Self {
            seat: moment.seat.index(),
            look: moment.look,
            joints: rig.joints.map(|joint| to_world * joint),
            sword: fighter.armed.then(|| to_world * sword_model(rig.blade)),
            trail: trail(moment),
            swirl: swirl(to_world, rig.ball(), pose, pose.tumble.x - earlier.tumble.x),
            position: fighter.position,
            centre: to_world.transform_point3(rig.breast()),
            head: to_world.transform_point3(rig.helmet()),
            feet: rig.boots.map(|boot| Foot {
                position: to_world.transform_point3(boot.ball()),
                planted: boot.planted,
                landed: false,
            }),
            flash: hit_flash.max(PROTECTED_FLASH * moment.protection),
            protection: moment.protection,
            dissolve: moment.dissolve,
        }
    }
}

/// Model to world for each sword that nobody holds.
pub fn loose_swords(stage: &Stage) -> Vec<Mat4> {
    let swords = stage.current.swords.iter().zip(&stage.previous.swords);
    let model = |(now, before): (&Option<Sword>, &Option<Sword>)| {
        let mut sword = (*now)?;
        let (body, before) = (&mut sword.body, before.map(|sword| sword.body));
        if let Some(was) = before.filter(|was| was.position.distance(body.position) < TELEPORT_M) {
            body.position = was.position.lerp(body.position, stage.blend);
            body.rotation = was.rotation.slerp(body.rotation, stage.blend);
        }
        Some(sword_model(sword.blade()))
    };
    swords.filter_map(model).collect()
}

/// Lays the sword's mesh along a blade.
fn sword_model(blade: Blade) -> Mat4 {
    let axes = axes(blade.tip - blade.hilt, blade.edge);
    let [x, y, z] = [axes.z_axis, axes.x_axis, axes.y_axis].map(|axis| axis.extend(0.0));
    Mat4::from_cols(x, y, z, blade.hilt.extend(1.0))
}

/// The path that the hitting blade has swept, worked back from how the fighter is moving.
fn trail(moment: &Moment) -> Vec<TrailEdge> {
    let fighter = &moment.fighter;
    let Some(kind) = fighter.attack().filter(|_| fighter.armed) else {
        return Vec::new();
    };
    let active = moment.tuning.attack(kind).active;
    let newest = moment.ticks.min(active.last.into());
    let oldest = (moment.ticks - TRAIL_TICKS).max(f32::from(active.first) - 1.0);
    if newest <= oldest {
        return Vec::new();
    }
    let edge = |index: usize| {
        let share = index as f32 / (TRAIL_EDGES - 1) as f32;
        let tick = newest + (oldest - newest) * share;
        let ago = moment.ticks - tick;
        let from = fighter.position
            - fighter.velocity.with_y(0.0) * ago * TICK_SECONDS
            - Vec3::Y * moment.leapt(ago);
        let turn = Quat::from_rotation_y(fighter.facing - fighter.turn_rate * ago);
        let blade = blade(moment.tuning, kind, tick);
        TrailEdge {
            hilt: from + turn * blade.hilt,
            tip: from + turn * blade.tip,
            strength: (1.0 - share) * (1.0 - (moment.ticks - newest) / TRAIL_TICKS),
        }
    };
    (0..TRAIL_EDGES).map(edge).collect()
}

/// A streak round the ball's rim, behind the way that it has just `turned`.
fn swirl(to_world: Mat4, middle: Vec3, pose: &Pose, turned: f32) -> Vec<TrailEdge> {
    let strength = ramp(0.5, 1.0, pose.tuck);
    let edge = |index: usize| {
        let share = index as f32 / (TRAIL_EDGES - 1) as f32;
        let turn = pose.tumble - Vec3::X * (SWIRL_DEGREES * share).copysign(turned);
        let at = |radius| to_world.transform_point3(middle + rotation(turn) * Vec3::Z * radius);
        TrailEdge {
            hilt: at(BALL_RADIUS_M * 0.7),
            tip: at(BALL_RADIUS_M * 1.3),
            strength: strength * (1.0 - share * share) * 0.8,
        }
    };
    let edges = if strength > 0.0 { TRAIL_EDGES } else { 0 };
    (0..edges).map(edge).collect()
}
