//! Which pillars stand between the eye and the fight.

use bevy::prelude::Resource;
use moonspire_sim::glam::Vec3;
use moonspire_sim::{Arena, BODY_RADIUS};

use super::shots::level;

/// A pillar nearer than this to a line of sight hides part of a fighter.
const HIDING_M: f32 = Arena::PILLAR_RADIUS + BODY_RADIUS;
const FADE_OVER_M: f32 = 0.7;

/// From 0 to 1, how far to fade each pillar away so that it never hides the fight. Fading is
/// calmer than dodging, which would swing the camera, and the controls with it, beside the edge.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct PillarFades(pub [f32; Arena::PILLAR_COUNT]);

impl PillarFades {
    pub(super) fn seen_from(eye: Vec3, cast: &[Vec3]) -> Self {
        Self(std::array::from_fn(|index| {
            let pillar = Arena::pillar(index) - level(eye);
            let fades = cast.iter().map(|&feet| fade(pillar, level(feet - eye)));
            fades.fold(0.0, f32::max)
        }))
    }
}

/// Both are measured from the eye.
fn fade(pillar: Vec3, fighter: Vec3) -> f32 {
    let (sight, length) = (fighter.normalize_or_zero(), fighter.length());
    let along = pillar.dot(sight);
    let aside = pillar.distance(sight * along.max(0.0));
    let in_front = ((length - along) / BODY_RADIUS + 1.0).clamp(0.0, 1.0);
    (1.0 - (aside - HIDING_M) / FADE_OVER_M).clamp(0.0, 1.0) * in_front
}
