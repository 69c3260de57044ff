//! What stands between the eye and the fight. Fading it away is calmer than dodging, which would
//! swing the camera, and the controls with it.

use bevy::prelude::Resource;
use moonspire_sim::glam::Vec3;
use moonspire_sim::{Action, BODY_HEIGHT, BODY_RADIUS, MAX_FIGHTERS, Shape, Solid};

use super::director::{Director, Shot};
use super::scene::Scene;
use super::solids::{self, Piece};

const OUT_S: f32 = 0.1;
const BACK_S: f32 = 0.25;
/// A thing starts to fade this far from a line of sight, so as to be gone when it gets there.
const AHEAD_M: f32 = 0.75;
/// What has faded must clear the line by this much more, or it would flicker.
const HELD_M: f32 = 0.3;
/// Something tall would fill the picture from this near to the eye, if it is in front of the fight.
const LOOMING_M: f32 = 8.0;
/// Likewise something low, which may carry a brazier.
const LOW_LOOMING_M: f32 = 3.5;
/// Anything would from this near.
const TOUCHING_M: f32 = 2.5;
/// What is drawn on top of a tall obstacle, such as a spire, reaches about this much higher.
const ORNAMENT_M: f32 = 2.5;
/// A fighter or a prop can still strike, and so does not vanish.
const MOST_FOR_A_DANGER: f32 = 0.6;

/// From 0 to 1, how far to fade each thing.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Fades {
    /// The arena's obstacles and props, by their places in its plan.
    pub pillars: [f32; 16],
    pub props: [f32; 32],
    pub fighters: [f32; MAX_FIGHTERS],
}

impl Fades {
    /// A thing fades out or back over time, and not by distance, so none is left part of the way.
    pub(super) fn follow(&mut self, scene: &Scene, director: &Director, seconds: f32) {
        let (arena, eye) = (&scene.state.arena, director.rig.eye());
        let subjects = director.subjects(scene);
        let seconds = if director.cut || scene.jumped {
            BACK_S
        } else {
            seconds
        };
        // A camera that is placed by hand may be meant to show anyone.
        let feet = scene
            .feet
            .map(|feet| feet.filter(|_| !scene.choice.is_placed()));
        let shift = |fade: &mut f32, wanted: f32| {
            *fade = wanted.clamp(*fade - seconds / BACK_S, *fade + seconds / OUT_S);
        };
        let waists: Vec<Vec3> = subjects.iter().map(|&feet| waist(scene, feet)).collect();
        let distances = subjects.iter().map(|feet| feet.distance(eye));
        let fight_m = distances.fold(f32::MAX, f32::min);
        for (piece, mut solid) in solids::pieces(arena) {
            let (fade, most) = match piece {
                Piece::Obstacle(index) => (self.pillars.get_mut(index), 1.0),
                Piece::Prop(index) => (self.props.get_mut(index), MOST_FOR_A_DANGER),
            };
            let Some(fade) = fade else { continue };
            let (held_m, is_tall) = (HELD_M * fade.ceil(), solid.top > BODY_HEIGHT);
            if is_tall && matches!(piece, Piece::Obstacle(_)) {
                solid.top += ORNAMENT_M;
            }
            let ahead_m = if is_tall { AHEAD_M } else { 0.0 } + held_m;
            let gap_m = solids::gap(&solid, eye) - held_m;
            let looming_m = if is_tall { LOOMING_M } else { LOW_LOOMING_M };
            let looms = gap_m < looming_m.min(fight_m - TOUCHING_M);
            let wanted = match waists.iter().any(|&it| hides(&solid, eye, it, ahead_m)) {
                _ if gap_m < TOUCHING_M && is_tall => 1.0,
                is_hiding => most * f32::from(is_hiding || looms),
            };
            shift(fade, wanted);
        }
        // In a duel even one's own fighter gives way, when a leap or a roll takes it across the other.
        let is_duel = matches!(director.shot, Shot::Locked { .. });
        for (fade, feet) in self.fighters.iter_mut().zip(feet) {
            let feet = feet.filter(|feet| is_duel || !subjects.contains(feet));
            let is_hiding = feet.is_some_and(|feet| {
                let (body, held_m) = (body(feet), HELD_M / 2.0 * fade.ceil());
                let mut others = subjects.iter().zip(&waists).filter(|it| *it.0 != feet);
                solids::gap(&body, eye) < TOUCHING_M
                    || others.any(|(_, &waist)| hides(&body, eye, waist, held_m))
            });
            shift(fade, MOST_FOR_A_DANGER * f32::from(is_hiding));
        }
    }

    #[cfg(test)]
    pub(super) fn of(&self, piece: Piece) -> f32 {
        match piece {
            Piece::Obstacle(index) => self.pillars[index],
            Piece::Prop(index) => self.props[index],
        }
    }
}

fn body(feet: Vec3) -> Solid {
    Solid {
        shape: Shape::disc(feet.x, feet.z, BODY_RADIUS),
        bottom: feet.y,
        top: feet.y + BODY_HEIGHT - BODY_RADIUS / 2.0,
    }
}

/// Of whoever is at `feet`, who may be lying down.
fn waist(scene: &Scene, feet: Vec3) -> Vec3 {
    let lies = scene.state.living_fighters().any(|(seat, fighter)| {
        scene.feet[seat] == Some(feet) && matches!(fighter.action, Action::Down { .. })
    });
    let height_m = if lies {
        BODY_RADIUS
    } else {
        BODY_HEIGHT * 0.45
    };
    feet + Vec3::Y * height_m
}

/// Whether a solid is within `margin_m` of the way to a fighter's waist. What the fighter merely
/// stands beside is not.
fn hides(solid: &Solid, eye: Vec3, waist: Vec3, margin_m: f32) -> bool {
    solids::crosses(solid, eye, waist.move_towards(eye, margin_m), margin_m)
}
