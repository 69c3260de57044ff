//! Chooses the shot for each frame, and when to cut rather than move.

use bevy::prelude::Resource;
use moonspire_sim::glam::Vec3;
use moonspire_sim::{Phase, Seat, facing_of};

use super::choice::CameraChoice;
use super::crowd::Crowd;
use super::fall::Fall;
use super::rig::{Goal, MAX_PITCH_RADIANS, MAX_TURN_RADIANS_PER_SECOND, Rig, Subject};
use super::scene::Scene;
use super::shots::{self, Shoulder};
use super::view::MOON_HEADING;
use crate::lag::catch_up;

/// A slow frame is taken in steps, so that the camera moves alike at any frame rate.
const LONGEST_STEP_S: f32 = 1.0 / 50.0;
const LONGEST_FRAME_S: f32 = 0.5;
const ORBIT_LAG_S: f32 = 0.3;
const DEATH_SHOT_S: f32 = 1.8;
/// The camera cuts to a fall only between these depths: once it is certain, and while it is recent.
const FALL_FROM_M: std::ops::Range<f32> = 0.5..12.0;
const SPLASH_SHOT_S: f32 = 0.9;
/// The view holds still for this long after a ghost last moved its mark.
const STEERING_S: f32 = 5.0;
/// The podium is first seen from this much further off.
const PODIUM_PUSH: f32 = 1.25;
/// A target this far away is turned to even in a crowd, or both would be specks.
const FAR_TARGET_M: (f32, f32) = (8.0, 16.0);
/// How long a change of shot or of target takes to blend.
const BLEND_S: f32 = 0.7;
const BLEND_LAG_S: f32 = 0.25;
/// A fighter who moves further than this, plus what the fastest could cover, was put there.
const TELEPORT_M: f32 = 3.0;
const FASTEST_METRES_PER_SECOND: f32 = 15.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Shot {
    Trailing(Seat),
    Locked {
        own: Seat,
        target: Seat,
    },
    /// Everyone who plays at this screen, and their targets.
    Shared,
    Death(Seat),
    Fall(Seat),
    #[default]
    Overview,
    /// An overview to steer by: a fighter, or a ghost's mark.
    Steady,
    Podium,
}

impl Shot {
    fn followed(self) -> Option<Seat> {
        match self {
            Self::Trailing(own) | Self::Locked { own, .. } => Some(own),
            _ => None,
        }
    }

    /// Whether it is taken from somewhere that the camera cannot glide to.
    fn stands_apart(self) -> bool {
        matches!(self, Self::Fall(_) | Self::Podium)
    }

    /// The fighters that it is about, with the one that it follows first.
    fn seats(self, scene: &Scene) -> Vec<Seat> {
        match self {
            Self::Trailing(seat) | Self::Death(seat) | Self::Fall(seat) => vec![seat],
            Self::Locked { own, target } => vec![own, target],
            Self::Shared => {
                let is_framed = |&seat: &Seat| {
                    let is_about = |&own| own == seat || scene.target_of(own) == Some(seat);
                    scene.locals.iter().any(is_about)
                };
                scene.living_seats().into_iter().filter(is_framed).collect()
            }
            Self::Overview | Self::Steady | Self::Podium => scene.living_seats(),
        }
    }
}

#[derive(Resource, Clone, Debug, Default)]
pub(super) struct Director {
    pub rig: Rig,
    pub shot: Shot,
    /// Whether the last frame was a cut.
    pub cut: bool,
    /// No cut is made for this long, so that a restored rig stays where it was put.
    pub uncut_for_s: f32,
    shot_s: f32,
    since_cut_s: f32,
    shoulder: Shoulder,
    leash_m: f32,
    crowd: Crowd,
    fall: Fall,
    /// How long the faller has been under the sea.
    sunk_s: f32,
    /// The yaw to go back to after a shot that stands apart.
    fight_yaw_radians: f32,
    /// What is left of [`STEERING_S`].
    steering_s: f32,
    followed_feet: Vec3,
    /// The match and the round of the last frame.
    round: (u32, u16),
    /// The last frame was a fixed camera's, such as the kill cam's, which is no place to glide from.
    was_fixed: bool,
}

impl Director {
    pub fn advance(&mut self, scene: &Scene, seconds: f32) {
        let seconds = seconds.min(LONGEST_FRAME_S);
        self.cut = false;
        match scene.choice {
            CameraChoice::Fixed { eye, target } => {
                self.rig = Rig::between(eye.into(), target.into());
                self.was_fixed = true;
            }
            CameraChoice::Fly => shots::fly(&mut self.rig, scene.input, seconds),
            CameraChoice::Orbit {
                yaw_radians,
                pitch_radians,
                distance_m,
            } => {
                let middle = shots::middle(&scene.feet_of(&scene.living_seats()));
                self.rig = Rig {
                    look: self.rig.look.lerp(middle, catch_up(seconds, ORBIT_LAG_S)),
                    yaw_radians: facing_of(MOON_HEADING) + yaw_radians,
                    turn_rate: 0.0,
                    pitch_radians: pitch_radians.clamp(-MAX_PITCH_RADIANS, MAX_PITCH_RADIANS),
                    distance_m: distance_m.clamp(1.0, 200.0),
                };
                self.rig.keep_out_of(&scene.state.arena);
            }
            _ => self.follow_shot(scene, seconds),
        }
    }

    /// The feet of whoever must not be hidden.
    pub fn subjects(&self, scene: &Scene) -> Vec<Vec3> {
        match scene.podium {
            Some((centre, half)) => (-3..=3i8)
                .map(|step| centre.with_y(0.0) + Vec3::X * half.x * f32::from(step) / 3.0)
                .collect(),
            None if scene.choice.is_placed() => {
                let is_central = |feet: &Vec3| feet.distance(self.rig.look) < self.rig.distance_m;
                scene
                    .feet
                    .into_iter()
                    .flatten()
                    .filter(is_central)
                    .collect()
            }
            None => scene.feet_of(&self.shot.seats(scene)),
        }
    }

    /// The seats whose fight this is: those played here, or the one that is being looked over.
    pub fn seats(&self, scene: &Scene) -> Vec<Seat> {
        match self.shot.followed().filter(|_| !scene.choice.is_placed()) {
            Some(seat) => vec![seat],
            None => scene.locals.to_vec(),
        }
    }

    /// Whether the camera turns to stay behind a fighter.
    pub fn follows(&self) -> bool {
        self.shot.followed().is_some() && self.crowd.turning() > 0.25
    }

    fn follow_shot(&mut self, scene: &Scene, seconds: f32) {
        self.steering_s = match scene.ghosts().map(|(_, steers)| steers).max() {
            Some(true) => STEERING_S,
            Some(false) => self.steering_s - seconds,
            None => 0.0,
        };
        let starts_afresh = std::mem::take(&mut self.was_fixed)
            || scene.jumped
            || self.round != (scene.state.match_number, scene.state.round);
        let shot = self.choose(scene, starts_afresh);
        self.cut = starts_afresh || self.needs_cut(shot, scene, seconds);
        self.cut &= self.uncut_for_s <= 0.0 || shot.stands_apart();
        self.uncut_for_s -= seconds;
        self.shot_s = if shot == self.shot { self.shot_s } else { 0.0 } + seconds;
        self.since_cut_s += seconds;
        if !self.shot.stands_apart() {
            self.fight_yaw_radians = self.rig.yaw_radians;
        }
        self.shot = shot;
        self.round = (scene.state.match_number, scene.state.round);
        let followed = match shot {
            Shot::Death(seat) | Shot::Fall(seat) => Some(seat),
            _ => shot.followed(),
        };
        let feet = followed.and_then(|seat| scene.feet[seat]);
        self.followed_feet = feet.unwrap_or(self.followed_feet);
        self.sunk_s = (self.sunk_s + seconds) * f32::from(feet.is_none());

        if let Shot::Fall(seat) = shot {
            if let Some((fighter, feet)) = scene.falling(seat).filter(|_| self.cut) {
                self.fall = Fall::after(scene.state, feet, fighter.velocity, !scene.reduced_motion);
            }
            self.rig = self.fall.rig(self.followed_feet);
        } else if self.cut {
            self.cut_to(scene, starts_afresh);
        } else {
            let steps = (seconds / LONGEST_STEP_S).ceil();
            for _ in 0..steps as u32 {
                let mut goal = self.goal(scene, seconds / steps);
                goal.look_lag_s += BLEND_LAG_S * (1.0 - self.shot_s / BLEND_S).max(0.0);
                self.rig.chase(&goal, scene.lens, seconds / steps);
            }
        }
        self.rig.keep_out_of(&scene.state.arena);
    }

    fn choose(&self, scene: &Scene, starts_afresh: bool) -> Shot {
        if scene.podium.is_some() {
            return Shot::Podium;
        }
        let last = if starts_afresh {
            Shot::Overview
        } else {
            self.shot
        };
        let steers = scene.choice == CameraChoice::Auto && self.steering_s > 0.0;
        let as_played = |own: Seat| {
            scene.living(own)?;
            let locked = |target| Shot::Locked { own, target };
            Some(scene.target_of(own).map_or(Shot::Trailing(own), locked))
        };
        let living = match (scene.choice, scene.locals) {
            (CameraChoice::Follow(index), _) => Seat::new(index.into())
                .filter(|&seat| scene.living(seat).is_some())
                .map(Shot::Trailing),
            (CameraChoice::Shoulder(index), _) => Seat::new(index.into()).and_then(as_played),
            (CameraChoice::Auto, _) if !scene.is_played() => {
                scene.watched.filter(|_| !steers).and_then(as_played)
            }
            (CameraChoice::Auto, _) if scene.wants_overview => Some(Shot::Steady),
            (CameraChoice::Auto, &[own]) => as_played(own),
            (CameraChoice::Auto, _) => Some(Shot::Shared),
            _ => None,
        };
        let death = match last {
            Shot::Death(_) => (self.shot_s < DEATH_SHOT_S).then_some(last),
            _ => (last.followed())
                .filter(|&seat| scene.living(seat).is_none())
                .map(Shot::Death),
        };

        let is_shared = scene.locals.len() > 1;
        (self.fall_to_follow(scene, last, living.is_some()))
            .or(living)
            .or(death)
            .unwrap_or(if steers || is_shared {
                Shot::Steady
            } else {
                Shot::Overview
            })
    }

    /// The fall that ends a round is shown to everyone. Any other is shown to the faller's own
    /// screen, unless that `is_busy` with a living fighter.
    fn fall_to_follow(&self, scene: &Scene, last: Shot, is_busy: bool) -> Option<Shot> {
        let is_over = matches!(scene.state.phase, Phase::RoundOver { .. });
        if is_busy && !is_over {
            return None;
        }
        if let Shot::Fall(seat) = last {
            let splashes = scene.feet[seat].is_none() && self.sunk_s < SPLASH_SHOT_S;
            return (scene.falling(seat).is_some() || splashes).then_some(last);
        }
        let is_worth_a_cut = |&seat: &Seat| {
            let matters = is_over || last == Shot::Death(seat) || scene.locals.contains(&seat);
            matters && (scene.falling(seat)).is_some_and(|it| FALL_FROM_M.contains(&-it.1.y))
        };
        Seat::ALL.into_iter().find(is_worth_a_cut).map(Shot::Fall)
    }

    fn needs_cut(&self, shot: Shot, scene: &Scene, seconds: f32) -> bool {
        if shot.stands_apart() || self.shot.stands_apart() {
            return shot != self.shot;
        }
        let Some((followed, feet)) = shot
            .followed()
            .and_then(|seat| Some((seat, scene.feet[seat]?)))
        else {
            return false;
        };
        if self.shot.followed() != Some(followed) {
            // A player who leaves the overview is in mid-fight, and must keep their bearings.
            let fights_on = scene
                .living(followed)
                .is_some_and(|it| it.0.protected_ticks == 0);
            return !(self.shot == Shot::Steady && scene.is_played() && fights_on);
        }
        feet.distance(self.followed_feet) > TELEPORT_M + FASTEST_METRES_PER_SECOND * seconds
            // A new fighter locks on a tick or two after it appears, which is still the same cut.
            || (self.since_cut_s < 0.1 && matches!((self.shot, shot), (Shot::Trailing(_), Shot::Locked { .. })))
    }

    fn cut_to(&mut self, scene: &Scene, starts_afresh: bool) {
        (self.shoulder, self.leash_m) = (Shoulder::default(), shots::RESTING_LEASH_M);
        (self.shot_s, self.since_cut_s) = (BLEND_S, 0.0);
        let yaw = match self.shot {
            Shot::Locked { own, target } => scene
                .duel(own, target)
                .map(|duel| duel.best_yaw(self.shoulder, scene.lens)),
            Shot::Trailing(own) => scene.living(own).map(|(fighter, _)| fighter.facing),
            Shot::Shared | Shot::Steady if starts_afresh => {
                let everyone = scene.feet_of(&scene.living_seats());
                Some(shots::yaw_to_spread(&everyone, scene.lens))
            }
            Shot::Podium => Some(facing_of(MOON_HEADING)),
            _ => None,
        };
        self.rig.yaw_radians = yaw.unwrap_or(self.fight_yaw_radians);
        (self.crowd).follow(scene, &self.shot.seats(scene), f32::INFINITY);
        let goal = self.goal(scene, 0.0);
        self.rig.jump(&goal, scene.lens);
        if self.shot == Shot::Podium && !scene.reduced_motion {
            self.rig.distance_m *= PODIUM_PUSH;
        }
    }

    fn goal(&mut self, scene: &Scene, seconds: f32) -> Goal {
        if let Some((centre, half_size)) = scene.podium {
            return shots::podium(centre, half_size);
        }
        let seats = self.shot.seats(scene);
        let feet = scene.feet_of(&seats);
        self.crowd.follow(scene, &seats, seconds);
        let goal = match self.shot {
            Shot::Locked { own, target } => self.locked(scene, own, target),
            Shot::Trailing(own) => self.trailing(scene, own, seconds),
            Shot::Death(_) => Some(shots::death(self.followed_feet, scene.lens)),
            Shot::Shared | Shot::Steady => Some(shots::steady(&feet, scene.lens)),
            Shot::Overview | Shot::Fall(_) | Shot::Podium => None,
        };
        let may_drift = !scene.reduced_motion;
        let mut goal =
            goal.unwrap_or_else(|| shots::overview(&self.rig, &feet, scene.lens, may_drift));
        self.crowd.widen(&mut goal, &feet, scene.lens);
        if matches!(self.shot, Shot::Overview | Shot::Steady | Shot::Shared) {
            goal.subjects.extend(scene.ghosts().map(|(aim, _)| Subject {
                centre: aim,
                radius: scene.state.tuning.ghosts.radius,
            }));
        }
        goal
    }

    fn locked(&mut self, scene: &Scene, own: Seat, target: Seat) -> Option<Goal> {
        let duel = scene.duel(own, target)?;
        self.shoulder = self.shoulder.follow(&self.rig, duel);
        let mut goal = shots::over_the_shoulder(&self.rig, duel, self.shoulder, scene.lens);
        let farness = (duel.gap_m() - FAR_TARGET_M.0) / (FAR_TARGET_M.1 - FAR_TARGET_M.0);
        let most = MAX_TURN_RADIANS_PER_SECOND * self.crowd.turning().max(farness.min(1.0) / 2.0);
        goal.turn_rate = goal.turn_rate.clamp(-most, most);
        // In a crowd the camera waits to be asked.
        let asked = scene.input.turn.x * (1.0 - self.crowd.turning());
        goal.turn_rate -= asked * MAX_TURN_RADIANS_PER_SECOND;
        Some(goal)
    }

    fn trailing(&mut self, scene: &Scene, own: Seat, seconds: f32) -> Option<Goal> {
        let (fighter, feet) = scene.living(own)?;
        // Only its own running turns the camera: a roll or a knockdown would whip it.
        let runs = fighter.is_upright() && fighter.attack().is_none();
        let velocity = if runs { fighter.velocity } else { Vec3::ZERO };
        self.leash_m = shots::pull_leash(self.leash_m, &self.rig, velocity, seconds);
        let mut goal = shots::trailing(&self.rig, feet, velocity, self.leash_m, scene.lens);
        goal.turn_rate *= self.crowd.turning();
        goal.turn_rate -= scene.input.turn.x * MAX_TURN_RADIANS_PER_SECOND;
        Some(goal)
    }
}
