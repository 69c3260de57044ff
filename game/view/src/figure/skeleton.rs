//! The joints, numbered as `assets/scripts/skeleton.py` lists them.

use moonspire_sim::glam::Vec3;

pub(super) const JOINT_NAMES: [&str; 27] = [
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
];

/// Where each joint is in the bind pose, in which none is rotated. The model faces +Z, with its
/// left hand towards +X.
#[derive(Clone, Debug)]
pub(super) struct Skeleton(pub [Vec3; JOINT_NAMES.len()]);
