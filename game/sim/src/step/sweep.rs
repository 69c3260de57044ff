//! Tests a moving blade against a moving body, all the way from the last tick to this one.

use glam::Vec3;
use rapier3d::parry::query::details::closest_points_segment_segment_with_locations_nD;
use rapier3d::parry::shape::Segment;

use crate::{BLADE_RADIUS, BODY_RADIUS, Blade, Fighter};

/// The blade is tested at least this often along its way: far less than a body is thick.
const SAMPLE_SPACING: f32 = 0.12;
/// Enough for a whole turn of the blade in one tick.
const MAX_SAMPLES: f32 = 128.0;

/// Where the blade first touches the fighter. `blade_at` takes a share of the tick, and `travel`
/// is the farthest that any part of the blade goes in it.
pub(super) fn first_touch(
    blade_at: impl Fn(f32) -> Blade,
    travel: f32,
    was_at: Vec3,
    fighter: &Fighter,
) -> Option<Vec3> {
    let moved = fighter.position - was_at;
    let samples = libm::ceilf((travel + moved.length()) / SAMPLE_SPACING).clamp(1.0, MAX_SAMPLES);
    (0..=samples as u32).find_map(|sample| {
        let share = sample as f32 / samples;
        let spine = fighter.spine().map(|end| end - moved * (1.0 - share));
        let (at, gap) = nearest(&blade_at(share), spine);
        (gap <= BODY_RADIUS + BLADE_RADIUS).then_some(at)
    })
}

/// The blade's nearest point to a line between two points, and how far from the line that is.
pub(super) fn nearest(blade: &Blade, [from, to]: [Vec3; 2]) -> (Vec3, f32) {
    let (on_blade, on_line) =
        closest_points_segment_segment_with_locations_nD((&blade.hilt, &blade.tip), (&from, &to));
    let at = Segment::new(blade.hilt, blade.tip).point_at(&on_blade);
    (at, at.distance(Segment::new(from, to).point_at(&on_line)))
}
