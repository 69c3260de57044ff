//! The kinds of shot, each a plain function from where fighters stand to a [`Goal`].

use std::f32::consts::{FRAC_PI_2, PI};

use moonspire_controls::CameraInput;
use moonspire_sim::glam::{Vec2, Vec3};
use moonspire_sim::{BODY_HEIGHT, BODY_RADIUS, facing_of, forward, turn_between};

use super::lens::Lens;
use super::rig::{Goal, MAX_PITCH_RADIANS, Rig, Subject};
use super::view::MOON_HEADING;

/// The least and the most that a free camera trails its fighter by.
pub(super) const LEASH_M: (f32, f32) = (5.0, 8.0);
pub(super) const RESTING_LEASH_M: f32 = 6.5;
const LEASH_RELAX_S: f32 = 2.5;
const FREE_PITCH_RADIANS: f32 = 11f32.to_radians();
/// An upright screen looks down this much more, or it would be half sky.
const TALL_PITCH_RADIANS: f32 = 10f32.to_radians();
const LOOK_HEIGHT_M: f32 = 1.35;
/// A falling fighter is followed no lower, or the camera would sink through the floor.
const LOWEST_M: f32 = -1.0;

const SHOULDER_DISTANCE_M: f32 = 6.0;
const SHOULDER_PITCH_RADIANS: f32 = 14f32.to_radians();
/// Near an edge the camera climbs to this, to show how much floor is left behind the fighter.
const EDGE_PITCH_RADIANS: f32 = 25f32.to_radians();
const EDGE_M: f32 = 5.0;
/// A narrow screen loses a flung fighter sooner, so it starts from further back.
const TALL_DISTANCE_M: f32 = 1.5;
/// This much of the way to a lost sword is framed. More would shrink the fighters.
const FRAMED_WAY_M: f32 = 6.0;
/// How far off the duel's line the camera likes to be. Close up it must see past its own fighter.
const NEAR_OFFSET_RADIANS: f32 = 42f32.to_radians();
const FAR_OFFSET_RADIANS: f32 = 20f32.to_radians();
/// Past this it hurries, so as to stay within a right angle of the line.
const HURRY_OFFSET_RADIANS: f32 = 70f32.to_radians();
/// The line must pass the camera by this much before it takes the other shoulder.
const SWAP_RADIANS: f32 = 4f32.to_radians();

const OVERVIEW_PITCH_RADIANS: f32 = 21f32.to_radians();
const OVERVIEW_DISTANCE_M: f32 = 8.5;
const OVERVIEW_DRIFT_RADIANS_PER_SECOND: f32 = 0.05;

/// A camera that cannot turn to see past a fighter has to see over one.
const STEADY_PITCH_RADIANS: f32 = 30f32.to_radians();
const PODIUM_PITCH_RADIANS: f32 = 3f32.to_radians();

pub(super) fn level(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}

/// A pitch that suits a wide screen, made to suit this one.
pub(super) fn pitch_for(lens: Lens, radians: f32) -> f32 {
    radians + TALL_PITCH_RADIANS * f32::from(lens.is_tall())
}

/// Where to look at a fighter: steady through a leap, and dipping after a fall.
fn chest(feet: Vec3) -> Vec3 {
    feet.with_y(feet.y.clamp(LOWEST_M, 0.0) + LOOK_HEIGHT_M)
}

pub(super) fn bodies(feet: &[Vec3]) -> Vec<Subject> {
    let ends = |feet: &Vec3| {
        [0.2, BODY_HEIGHT].map(|height| Subject {
            centre: feet.with_y(feet.y.max(LOWEST_M) + height),
            radius: BODY_RADIUS,
        })
    };
    feet.iter().flat_map(ends).collect()
}

/// Pulls the leash as a fighter runs from the camera, and gathers it in when the fighter comes back.
pub(super) fn pull_leash(leash_m: f32, rig: &Rig, velocity: Vec3, seconds: f32) -> f32 {
    let away = velocity.dot(forward(rig.yaw_radians));
    let relax = (RESTING_LEASH_M - leash_m) / LEASH_RELAX_S;
    (leash_m + (away * 0.5 + relax) * seconds).clamp(LEASH_M.0, LEASH_M.1)
}

/// Trails a fighter. The eye is dragged rather than carried, so running sideways turns it.
pub(super) fn trailing(rig: &Rig, feet: Vec3, velocity: Vec3, leash_m: f32, lens: Lens) -> Goal {
    Goal {
        look: chest(feet),
        look_lag_s: 0.12,
        turn_rate: -velocity.dot(rig.right()) / leash_m,
        pitch_radians: pitch_for(lens, FREE_PITCH_RADIANS),
        distance_m: leash_m,
        // As if on the floor, or every leap would push the camera back.
        subjects: bodies(&[level(feet)]),
        others: Vec::new(),
    }
}

/// Stays with a fighter who has been killed.
pub(super) fn death(feet: Vec3, lens: Lens) -> Goal {
    Goal {
        look: chest(feet) - Vec3::Y * 0.5,
        look_lag_s: 0.3,
        turn_rate: 0.0,
        pitch_radians: pitch_for(lens, OVERVIEW_PITCH_RADIANS),
        distance_m: LEASH_M.1,
        subjects: Vec::new(),
        others: Vec::new(),
    }
}

/// Which shoulder the camera looks over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Shoulder {
    /// Either fighter's roll swings the line past a camera that starts here, so it need not turn.
    #[default]
    Left,
    Right,
}

impl Shoulder {
    fn sign(self) -> f32 {
        match self {
            Self::Left => -1.0,
            Self::Right => 1.0,
        }
    }

    /// The shoulder that the camera is now behind.
    pub fn follow(self, rig: &Rig, duel: Duel) -> Self {
        match turn_between(duel.line(), rig.yaw_radians) {
            offset if offset > SWAP_RADIANS => Self::Right,
            offset if offset < -SWAP_RADIANS => Self::Left,
            _ => self,
        }
    }
}

/// The feet of a fighter and of its target.
#[derive(Clone, Copy, Debug)]
pub(super) struct Duel {
    pub own: Vec3,
    pub target: Vec3,
    /// Either of them is rolling, so the line swings and will soon stop.
    pub rolling: bool,
    /// The sword that the fighter must fetch.
    pub sword: Option<Vec3>,
    /// How far the fighter is from an edge.
    pub footing_m: f32,
}

impl Duel {
    pub fn line(self) -> f32 {
        facing_of(self.target - self.own)
    }

    pub fn gap_m(self) -> f32 {
        level(self.target - self.own).length()
    }

    /// The yaw that the camera would like.
    pub fn best_yaw(self, shoulder: Shoulder, lens: Lens) -> f32 {
        // A narrow screen has no room for fighters far apart side by side.
        let far_m = if lens.is_tall() { 5.0 } else { 10.0 };
        let farness = ((self.gap_m() - 1.5) / (far_m - 1.5)).clamp(0.0, 1.0);
        let offset = NEAR_OFFSET_RADIANS + (FAR_OFFSET_RADIANS - NEAR_OFFSET_RADIANS) * farness;
        self.line() + shoulder.sign() * offset
    }
}

pub(super) fn over_the_shoulder(rig: &Rig, duel: Duel, shoulder: Shoulder, lens: Lens) -> Goal {
    let gap_m = duel.gap_m();
    // Nearer to the near fighter, so that the two are at equal angles from the middle of the screen.
    let along = SHOULDER_DISTANCE_M / (2.0 * SHOULDER_DISTANCE_M + gap_m);
    let offset = turn_between(duel.line(), rig.yaw_radians);
    let error = turn_between(duel.line(), duel.best_yaw(shoulder, lens)) - offset;
    let overshoot = (offset.abs() - HURRY_OFFSET_RADIANS).max(0.0) * offset.signum();
    let near_edge = (1.0 - duel.footing_m / EDGE_M).clamp(0.0, 1.0);
    let mut subjects = bodies(&[duel.own, duel.target]);
    subjects.extend(duel.sword.map(|sword| Subject {
        centre: level(duel.own + (sword - duel.own).clamp_length_max(FRAMED_WAY_M)),
        radius: 0.0,
    }));
    let gain = if duel.rolling { 0.6 } else { 1.7 };
    Goal {
        look: chest(duel.own).lerp(chest(duel.target), along),
        look_lag_s: 0.12,
        // Fighters who touch, or pass over each other, have no line worth following.
        turn_rate: (error * gain - overshoot * 3.0) * gap_m.min(1.0),
        pitch_radians: pitch_for(lens, SHOULDER_PITCH_RADIANS)
            + (EDGE_PITCH_RADIANS - SHOULDER_PITCH_RADIANS) * near_edge,
        distance_m: SHOULDER_DISTANCE_M
            + TALL_DISTANCE_M * f32::from(lens.is_tall())
            + along * gap_m * offset.cos().abs(),
        subjects,
        others: Vec::new(),
    }
}

/// Frames everyone. Two are seen from the side; any other number from a slow circle.
pub(super) fn overview(rig: &Rig, feet: &[Vec3], lens: Lens, may_drift: bool) -> Goal {
    let turn_rate = match *feet {
        [first, second] => {
            // Measured from whichever end of their line the camera is nearer to.
            let offset =
                turn_between(0.0, 2.0 * (rig.yaw_radians - facing_of(second - first))) / 2.0;
            let best = if lens.is_tall() { 0.6 } else { 1.15 };
            (best * offset.signum() - offset) * 0.7
        }
        _ if may_drift => OVERVIEW_DRIFT_RADIANS_PER_SECOND,
        _ => 0.0,
    };
    Goal {
        look: middle(feet),
        look_lag_s: 0.35,
        turn_rate,
        pitch_radians: pitch_for(lens, OVERVIEW_PITCH_RADIANS),
        distance_m: OVERVIEW_DISTANCE_M,
        subjects: bodies(feet),
        others: Vec::new(),
    }
}

/// Frames a group without ever turning, for those who steer by the screen.
pub(super) fn steady(feet: &[Vec3], lens: Lens) -> Goal {
    Goal {
        look: middle(feet),
        look_lag_s: 0.2,
        turn_rate: 0.0,
        pitch_radians: pitch_for(lens, STEADY_PITCH_RADIANS),
        distance_m: OVERVIEW_DISTANCE_M,
        subjects: bodies(feet),
        others: Vec::new(),
    }
}

/// The yaw that lays a group along the screen's longer side, and is the nearer to the moon.
pub(super) fn yaw_to_spread(feet: &[Vec3], lens: Lens) -> f32 {
    let moon = facing_of(MOON_HEADING);
    let spans = (feet.iter()).flat_map(|from| feet.iter().map(move |to| level(to - from)));
    let longest = spans.max_by(|a, b| a.length().total_cmp(&b.length()));
    let Some(line) = longest.and_then(Vec3::try_normalize) else {
        return moon;
    };
    let yaw = facing_of(line) + if lens.is_tall() { 0.5 } else { FRAC_PI_2 };
    yaw + PI * f32::from(turn_between(moon, yaw).abs() > FRAC_PI_2)
}

/// From low down, so that the moon hangs behind the winners. `half_size` is across and up.
pub(super) fn podium(centre: Vec3, half_size: Vec2) -> Goal {
    let corner = |x: f32, y: f32| Subject {
        centre: centre + (half_size * Vec2::new(x, y)).extend(0.0),
        radius: 0.0,
    };
    Goal {
        look: centre,
        look_lag_s: 0.2,
        turn_rate: 0.0,
        pitch_radians: PODIUM_PITCH_RADIANS,
        distance_m: 1.0,
        subjects: vec![corner(-1.0, -1.0), corner(1.0, 1.0)],
        others: Vec::new(),
    }
}

/// The middle of a group, at chest height.
pub(super) fn middle(feet: &[Vec3]) -> Vec3 {
    let corner = |pick| feet.iter().copied().reduce(pick).unwrap_or_default();
    let corners = [Vec3::min as fn(Vec3, Vec3) -> Vec3, Vec3::max].map(corner);
    level(corners[0].midpoint(corners[1])) + Vec3::Y * LOOK_HEIGHT_M
}

pub(super) fn fly(rig: &mut Rig, input: CameraInput, seconds: f32) {
    const METRES_PER_SECOND: f32 = 12.0;
    const RADIANS_PER_SECOND: f32 = 1.5;
    let CameraInput { push, turn } = input;
    let heading = rig.right() * push.x + Vec3::Y * push.y + rig.sight() * push.z;
    let eye = rig.eye() + heading * METRES_PER_SECOND * seconds;
    let turn = turn * RADIANS_PER_SECOND * seconds;
    rig.yaw_radians = turn_between(0.0, rig.yaw_radians - turn.x);
    rig.pitch_radians = (rig.pitch_radians - turn.y).clamp(-MAX_PITCH_RADIANS, MAX_PITCH_RADIANS);
    rig.turn_rate = 0.0;
    rig.look = eye + rig.sight() * rig.distance_m;
}
