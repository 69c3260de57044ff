//! What trails behind the body: the cape, the scarf and the crest. Nothing is simulated. Each link
//! hangs the way that gravity and the passing air would leave it, and a wave runs down the chain.

use std::ops::Range;

use moonspire_sim::TICK_SECONDS;
use moonspire_sim::glam::{Mat3, Quat, Vec3, vec3};

use super::moment::Moment;
use super::pose::{Pose, rotation};
use super::rig::Rig;
use super::skeleton::{CAPE, CHEST, CREST, CREST_ROOT, HEAD, SCARF};

/// Cloth answers to how the body has moved over this long.
pub(super) const LAG_TICKS: f32 = 5.0;

/// How cloth would lie from the chest with neither weight nor air.
const STIFFNESS: Vec3 = vec3(0.0, -0.2, -0.3);

/// A crest's size in a tuck, and how near it may come to the floor.
const TUCKED_CREST: f32 = 0.72;
const CREST_CLEARANCE_M: f32 = 0.03;

struct Cloth {
    joints: Range<usize>,
    /// How far each metre a second of air bends it, against a weight of 1.
    drag: f32,
    flutter: f32,
    hertz: f32,
    /// How much of each link at least points behind the chest, to keep it out of the body.
    clearance: f32,
    /// Its length in a tuck, as a share.
    tucked: f32,
}

const CLOTHS: [Cloth; 2] = [
    Cloth {
        joints: CAPE,
        drag: 0.55,
        flutter: 0.3,
        hertz: 2.3,
        clearance: 0.3,
        tucked: 0.85,
    },
    Cloth {
        joints: SCARF,
        drag: 0.75,
        flutter: 0.5,
        hertz: 2.9,
        clearance: 0.55,
        tucked: 0.5,
    },
];

/// `earlier` is the pose of [`LAG_TICKS`] ago, and `wind` is in the world's axes.
pub(super) fn hang(rig: &mut Rig, moment: &Moment, pose: &Pose, earlier: &Pose, wind: Vec3) {
    let chest = |pose: &Pose| rotation(pose.tumble) * rotation(pose.chest);
    let swung = (pose.shift - earlier.shift + Vec3::Y * moment.leapt(LAG_TICKS)) * 0.5;
    let whip = -swung / (LAG_TICKS * TICK_SECONDS);
    let travel = moment.drift() + Vec3::Y * moment.fighter.velocity.y * 0.7;
    let air = (moment.turn().inverse() * wind - travel + whip).clamp_length_max(9.0);
    for cloth in &CLOTHS {
        cloth.hang(rig, moment, [pose, earlier].map(chest), air, pose.tuck);
    }

    let nod = (earlier.head - pose.head).clamp_length_max(30.0) * 0.5;
    let blown = (rotation(pose.tumble) * rotation(pose.head)).inverse() * air;
    let sway = nod + vec3(blown.z, 0.0, -blown.x) * (1.6 + moment.wave(2.3, 0.0) * 0.5);
    wear_crest(rig, moment, pose.tuck, rotation(sway * (1.0 - pose.tuck)));
}

/// Sways the crest, and presses it flat as far as it would otherwise go through the floor.
fn wear_crest(rig: &mut Rig, moment: &Moment, tuck: f32, sway: Quat) {
    let size = 1.0 + (TUCKED_CREST - 1.0) * tuck;
    let (helmet, mut shape) = (rig.helmet(), Mat3::from_mat4(rig.joints[HEAD]) * size);
    let sway = Mat3::from_quat(sway);
    if let Some(floor) = moment.floor {
        let pivot = rig.skeleton.bind[CREST] - rig.skeleton.bind[CREST_ROOT];
        let tips = rig.skeleton.crest_tips[moment.look.helmet].iter();
        let swayed = tips.flat_map(|&tip| [tip, pivot + sway * (tip - pivot)]);
        let room = (helmet.y - floor - CREST_CLEARANCE_M).max(0.1);
        let depth = swayed.map(|tip| -(shape * tip).y).fold(room, f32::max);
        shape = Mat3::from_diagonal(vec3(1.0, room / depth, 1.0)) * shape;
    }
    rig.place(CREST_ROOT, helmet, shape);
    rig.attach(CREST, CREST_ROOT, sway);
}

impl Cloth {
    /// `chests` is the chest's rotation now, and [`LAG_TICKS`] ago.
    fn hang(&self, rig: &mut Rig, moment: &Moment, chests: [Quat; 2], air: Vec3, tuck: f32) {
        let [chest, earlier] = chests;
        let mut at = rig.carried(CHEST, self.joints.start);
        let size = 1.0 + (self.tucked - 1.0) * tuck;
        let gusting = (0.25 + air.length() / 6.0).min(1.0) * self.flutter;
        // On a level back it lies flat.
        let clearance = self.clearance * (chest * Vec3::Y).y.max(0.2);
        for (link, joint) in self.joints.clone().enumerate() {
            // The last link carries on as the one before it does.
            let from = joint.min(self.joints.end - 2);
            let bind = rig.skeleton.bind[from + 1] - rig.skeleton.bind[from];
            let link = link as f32;

            // A pull counts for less as it nears nothing, so a link never flips as the air turns.
            let pull = air * self.drag * (1.0 + link * 0.2) - Vec3::Y;
            let stiffness = (chest * STIFFNESS).lerp(earlier * STIFFNESS, 0.15 + link * 0.2);
            let mut along = chest.inverse() * (pull / pull.length().hypot(1.0) + stiffness);
            let ripple = moment.wave(self.hertz, link * 0.24) * gusting * (0.4 + link * 0.35);
            let sway = moment.wave(0.9, link * 0.17) * gusting * (0.3 + link * 0.2);
            along += Vec3::X.cross(along) * ripple + Vec3::X * sway;
            along.z = along.z.min(-clearance) - (0.5 - along.length()).max(0.0);

            // In a tuck it lies down the back and round the hips.
            let wrapped = Quat::from_rotation_x(0.35 - link * 0.75) * Vec3::NEG_Y;
            let along = along.normalize_or(Vec3::NEG_Z).lerp(wrapped, tuck);

            let mut along = chest * along.normalize_or(Vec3::NEG_Z);
            if let Some(floor) = moment.floor {
                along.y = along.y.max((floor + 0.06 - at.y) / bind.length());
            }
            let along = along.normalize_or(Vec3::Y);
            let turn = Quat::from_rotation_arc(chest * bind.normalize(), along) * chest;
            rig.place(joint, at, Mat3::from_quat(turn) * size);
            at += along * bind.length() * size;
        }
    }
}
