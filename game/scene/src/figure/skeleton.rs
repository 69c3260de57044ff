//! The joints, numbered as `assets/scripts/skeleton.py` lists them.

use std::ops::Range;

use bevy::prelude::Resource;
use moonspire_sim::glam::{Mat4, Vec3};

pub(super) const JOINT_NAMES: [&str; 28] = [
    "hips",
    "chest",
    "head",
    "crest",
    "body_wound",
    "head_wound",
    "left_eye",
    "left_upper_arm",
    "left_forearm",
    "left_hand",
    "left_thigh",
    "left_shin",
    "left_foot",
    "right_eye",
    "right_upper_arm",
    "right_forearm",
    "right_hand",
    "right_thigh",
    "right_shin",
    "right_foot",
    "cape_0",
    "cape_1",
    "cape_2",
    "scarf_0",
    "scarf_1",
    "scarf_2",
    "scarf_3",
    "crest_root",
];

/// The model faces +Z, with its left hand towards +X.
#[derive(Resource, Clone, Debug)]
pub struct Skeleton {
    /// Where each joint is in the bind pose, in which none is rotated.
    pub(super) bind: [Vec3; JOINT_NAMES.len()],
    /// The outermost points of each crest, from the middle of the helmet.
    pub(super) crest_tips: [Vec<Vec3>; 8],
}

impl Skeleton {
    /// Each bone of a posed skeleton, from its parent's joint to its own.
    pub fn bones(&self, joints: &[Mat4]) -> Vec<(Vec3, Vec3)> {
        let at = |joint: usize| joints[joint].transform_point3(self.bind[joint]);
        let limbs = SIDES.iter().flat_map(|side| {
            [
                (CHEST, side.arm..side.arm + 3),
                (HIPS, side.leg..side.leg + 3),
            ]
        });
        let chains = limbs.chain([(HIPS, CHEST..CREST + 1), (CHEST, CAPE), (CHEST, SCARF)]);
        let links =
            chains.flat_map(|(root, chain)| [root].into_iter().chain(chain.clone()).zip(chain));
        links
            .map(|(parent, child)| (at(parent), at(child)))
            .collect()
    }

    /// The length of the two bones that follow from a shoulder or a hip.
    pub(super) fn limb_length(&self, root: usize) -> f32 {
        let bone = |from: usize| self.bind[from].distance(self.bind[from + 1]);
        bone(root) + bone(root + 1)
    }
}

pub(super) const HIPS: usize = 0;
pub(super) const CHEST: usize = 1;
pub(super) const HEAD: usize = 2;
pub(super) const CREST: usize = 3;
pub(super) const BODY_WOUND: usize = 4;
pub(super) const HEAD_WOUND: usize = 5;
pub(super) const CAPE: Range<usize> = 20..23;
pub(super) const SCARF: Range<usize> = 23..27;
pub(super) const CREST_ROOT: usize = 27;

/// The joints of one side. An arm and a leg are each three in a row, from the body outward.
#[derive(Clone, Copy)]
pub(super) struct Side {
    /// The sign of X on this side.
    pub outward: f32,
    pub eye: usize,
    pub arm: usize,
    pub leg: usize,
}

/// Left, then right.
pub(super) const SIDES: [Side; 2] = [side(1.0, 6), side(-1.0, 13)];

const fn side(outward: f32, eye: usize) -> Side {
    Side {
        outward,
        eye,
        arm: eye + 1,
        leg: eye + 4,
    }
}

/// The length of `Figure::joints`.
pub const MAX_JOINTS: usize = 32;
