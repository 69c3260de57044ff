//! The camera's boom. Whatever it is asked for, it moves smoothly and turns no faster than a limit.

use moonspire_sim::glam::{Vec2, Vec3};
use moonspire_sim::{Arena, facing_of, forward, turn_between};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::lens::Lens;
use super::solids;
use super::view::{MOON_HEADING, View};
use crate::lag::catch_up;

pub(super) const MAX_TURN_RADIANS_PER_SECOND: f32 = 110f32.to_radians();
/// For a camera that is placed by hand: just short of straight up or down.
pub(super) const MAX_PITCH_RADIANS: f32 = 1.5;
const TURN_LAG_S: f32 = 0.16;
const PITCH_LAG_S: f32 = 0.5;
const BACK_AWAY_LAG_S: f32 = 0.16;
const CLOSE_IN_LAG_S: f32 = 0.7;
/// How fast it may back away when a fighter is about to leave the frame.
const RESCUE_METRES_PER_SECOND: f32 = 30.0;
/// The shares of the frame that the subjects are given, and that they must never pass.
const EASY_FILL: f32 = 0.84;
const TIGHT_FILL: f32 = 0.98;

/// A ball that must stay in the frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Subject {
    pub centre: Vec3,
    pub radius: f32,
}

/// What one kind of shot wants at this moment.
#[derive(Clone, Debug)]
pub(super) struct Goal {
    /// The rig leaves this only as far as the subjects need.
    pub look: Vec3,
    pub look_lag_s: f32,
    /// Radians a second, left positive.
    pub turn_rate: f32,
    pub pitch_radians: f32,
    /// The least distance. The rig adds what the subjects need.
    pub distance_m: f32,
    pub subjects: Vec<Subject>,
    /// Framed too, but the rig does not back away faster to keep them.
    pub others: Vec<Subject>,
}

/// A boom that points at `look`. Its yaw is a facing, as in the rules; a positive pitch looks down.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub(super) struct Rig {
    #[ts(as = "[f32; 3]")]
    pub look: Vec3,
    pub yaw_radians: f32,
    pub turn_rate: f32,
    pub pitch_radians: f32,
    pub distance_m: f32,
}

impl Default for Rig {
    fn default() -> Self {
        Self {
            look: Vec3::Y * 2.0,
            yaw_radians: facing_of(MOON_HEADING),
            turn_rate: 0.0,
            pitch_radians: 0.17,
            distance_m: 13.0,
        }
    }
}

impl Rig {
    pub fn between(eye: Vec3, look: Vec3) -> Self {
        let sight = (look - eye).normalize_or(MOON_HEADING);
        Self {
            look,
            yaw_radians: facing_of(sight),
            turn_rate: 0.0,
            pitch_radians: (-sight.y).clamp(-0.9999, 0.9999).asin(),
            distance_m: eye.distance(look).max(0.1),
        }
    }

    pub fn sight(&self) -> Vec3 {
        let (down, along) = self.pitch_radians.sin_cos();
        forward(self.yaw_radians) * along - Vec3::Y * down
    }

    pub fn right(&self) -> Vec3 {
        forward(self.yaw_radians).cross(Vec3::Y)
    }

    fn down(&self) -> Vec3 {
        self.sight().cross(self.right())
    }

    pub fn eye(&self) -> Vec3 {
        self.look - self.sight() * self.distance_m
    }

    pub fn view(&self, lens: Lens) -> View {
        // Turned away from `look` by as much as that should be off the screen's middle.
        let aim = lens.aim();
        let sight = self.sight() - self.right() * aim.x - self.down() * aim.y;
        View {
            eye: self.eye(),
            target: self.eye() + sight.normalize() * self.distance_m,
            fov_y_radians: lens.fov_y_radians(),
            size: lens.size,
        }
    }

    /// Moves toward a goal for a short time.
    pub fn chase(&mut self, goal: &Goal, lens: Lens, seconds: f32) {
        let share = |lag_s: f32| catch_up(seconds, lag_s);
        let most = MAX_TURN_RADIANS_PER_SECOND;
        self.turn_rate += (goal.turn_rate.clamp(-most, most) - self.turn_rate) * share(TURN_LAG_S);
        self.yaw_radians = turn_between(0.0, self.yaw_radians + self.turn_rate * seconds);
        self.pitch_radians += (goal.pitch_radians - self.pitch_radians) * share(PITCH_LAG_S);
        let (look, wanted) = self.framing(goal, lens);
        self.look = self.look.lerp(look, share(goal.look_lag_s));
        let lag_s = if wanted > self.distance_m {
            BACK_AWAY_LAG_S
        } else {
            CLOSE_IN_LAG_S
        };
        let eased = self.distance_m + (wanted - self.distance_m) * share(lag_s);
        self.distance_m = eased
            .max(self.distance_to_fit(goal, lens, TIGHT_FILL))
            .min(self.distance_m + RESCUE_METRES_PER_SECOND * seconds);
    }

    /// Arrives at a goal at once, keeping its yaw.
    pub fn jump(&mut self, goal: &Goal, lens: Lens) {
        (self.pitch_radians, self.turn_rate) = (goal.pitch_radians, 0.0);
        (self.look, self.distance_m) = self.framing(goal, lens);
    }

    /// Slides the whole boom round whatever the eye has run into. Turning would swing the controls.
    pub fn keep_out_of(&mut self, arena: &Arena) {
        self.look += solids::way_out(arena, self.eye());
    }

    /// Where to look, and from how far, to have every subject in the frame. It pans before it
    /// backs away, which keeps the fighters as large as they can be.
    fn framing(&self, goal: &Goal, lens: Lens) -> (Vec3, f32) {
        let (sight, right, down) = (self.sight(), self.right(), self.down());
        let frame = lens.frame(EASY_FILL);
        // Each side of the frame, slid inward until it touches a subject.
        let (mut near, mut far) = (Vec2::MAX, Vec2::MIN);
        for subject in goal.subjects.iter().chain(&goal.others) {
            let offset = subject.centre - goal.look;
            let aside = Vec2::new(offset.dot(right), offset.dot(down));
            near = near.min(aside - subject.radius - frame.min * offset.dot(sight));
            far = far.max(aside + subject.radius - frame.max * offset.dot(sight));
        }
        let distance_m = (((far - near) / frame.size()).max_element()).max(goal.distance_m);
        let pan = (far - frame.max * distance_m).max(Vec2::ZERO);
        let pan = pan.min(near - frame.min * distance_m);
        (goal.look + right * pan.x + down * pan.y, distance_m)
    }

    /// The least distance at which every subject is within `fill` of the frame.
    fn distance_to_fit(&self, goal: &Goal, lens: Lens, fill: f32) -> f32 {
        let (sight, right, down) = (self.sight(), self.right(), self.down());
        let frame = lens.frame(fill);
        let needs = goal.subjects.iter().map(|subject| {
            let offset = subject.centre - self.look;
            let aside = Vec2::new(offset.dot(right), offset.dot(down));
            let (near, far) = (aside - subject.radius, aside + subject.radius);
            (near / frame.min).max(far / frame.max).max_element() - offset.dot(sight)
        });
        needs.fold(0.0, f32::max)
    }
}
