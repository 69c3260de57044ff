//! Lifts and widens a shot as others come near the fighters that it is about.

use moonspire_sim::glam::{FloatExt, Vec3};
use moonspire_sim::{MAX_FIGHTERS, Seat};

use super::lens::Lens;
use super::rig::Goal;
use super::scene::Scene;
use super::shots::{self, level};
use crate::lag::catch_up;

/// At this pitch no fighter hides the one behind, whichever way they stand.
const PITCH_RADIANS: f32 = 42f32.to_radians();
const DISTANCE_M: f32 = 10.5;
/// Room for a tag over each head.
const TAG_M: f32 = 1.3;
/// Somebody is part of the crowd within the first distance, and no part of it beyond the second.
const CROWDING_M: (f32, f32) = (5.0, 11.0);
/// Likewise, somebody is kept in the frame.
const FRAMED_M: (f32, f32) = (4.5, 8.0);
/// And likewise whoever would be locked on to next, since a lock moves faster than a camera should.
const NEXT_FRAMED_M: (f32, f32) = (14.0, 38.0);
/// Any third fighter lifts the camera this far, however distant.
const LEAST_CROWD: f32 = 0.4;
/// By this much of a crowd the camera has stopped turning.
const STILL_AT: f32 = 0.85;
/// It makes room quickly and takes it back slowly, so that it does not pump.
const RISE_LAG_S: f32 = 0.45;
const SETTLE_LAG_S: f32 = 1.6;
const LEAVE_LAG_S: f32 = 0.9;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Crowd {
    /// From 0 in a duel to 1 in the thick of it.
    amount: f32,
    /// How far the frame reaches toward each seat, from 0 to 1, and where that was last seen.
    reaches: [(f32, Vec3); MAX_FIGHTERS],
}

impl Crowd {
    /// `framed` is the seats that the shot already holds. With infinite `seconds` it arrives at once.
    pub fn follow(&mut self, scene: &Scene, framed: &[Seat], seconds: f32) {
        let ease = |from: f32, to: f32, down_lag_s: f32| {
            let lag_s = if to > from { RISE_LAG_S } else { down_lag_s };
            from.lerp(to, catch_up(seconds, lag_s))
        };
        let (feet, next) = (scene.feet_of(framed), next_target(scene, framed));
        let (mut pressure, mut living) = (framed.len().saturating_sub(2) as f32, 0);
        for seat in Seat::ALL {
            let (reach, place) = &mut self.reaches[seat];
            let wanted = match scene.living(seat) {
                Some(_) if framed.contains(&seat) => 1.0,
                Some((_, other)) => {
                    let gap_m = nearest(&feet, other).map_or(f32::MAX, |it| it.distance(other));
                    pressure += within(CROWDING_M, gap_m);
                    let is_next = next == Some(seat);
                    within(if is_next { NEXT_FRAMED_M } else { FRAMED_M }, gap_m)
                }
                None => 0.0,
            };
            living += usize::from(scene.living(seat).is_some());
            *reach = ease(*reach, wanted, LEAVE_LAG_S);
            *place = scene.feet[seat].map_or(*place, level);
        }
        let wanted = pressure.clamp(LEAST_CROWD, 1.0) * f32::from(living > 2);
        self.amount = ease(self.amount, wanted, SETTLE_LAG_S);
    }

    /// How much of a duel's turning is left. The stick follows the screen, so a camera that swung
    /// to each new target would take "forward" from under the thumb.
    pub fn turning(&self) -> f32 {
        (1.0 - self.amount / STILL_AT).max(0.0)
    }

    /// `feet` is of those whom the goal already frames.
    pub fn widen(&self, goal: &mut Goal, feet: &[Vec3], lens: Lens) {
        let raise = |from: f32, to: f32| from.lerp(to.max(from), self.amount);
        goal.pitch_radians = raise(goal.pitch_radians, shots::pitch_for(lens, PITCH_RADIANS));
        goal.distance_m = raise(goal.distance_m, DISTANCE_M);
        let reached = (self.reaches.iter().filter(|(reach, _)| *reach > 0.01))
            .filter_map(|&(reach, place)| Some(level(nearest(feet, place)?).lerp(place, reach)));
        let with_tags = reached.flat_map(|feet| [feet, feet + Vec3::Y * TAG_M * self.amount]);
        goal.others = shots::bodies(&Vec::from_iter(with_tags));
    }
}

/// The opponent nearest to the first framed fighter, apart from the framed.
fn next_target(scene: &Scene, framed: &[Seat]) -> Option<Seat> {
    let own = *framed.first()?;
    let from = scene.feet[own]?;
    let others = (Seat::ALL.into_iter())
        .filter(|seat| !framed.contains(seat) && scene.state.is_target(own, *seat))
        .filter_map(|seat| Some((seat, scene.feet[seat]?.distance(from))));
    let next = others.min_by(|a, b| a.1.total_cmp(&b.1));
    next.filter(|_| framed.len() > 1).map(|(seat, _)| seat)
}

fn nearest(feet: &[Vec3], to: Vec3) -> Option<Vec3> {
    (feet.iter().copied()).min_by(|a, b| a.distance_squared(to).total_cmp(&b.distance_squared(to)))
}

/// 1 within the first distance, falling to 0 at the second.
fn within((near_m, far_m): (f32, f32), gap_m: f32) -> f32 {
    ((far_m - gap_m) / (far_m - near_m)).clamp(0.0, 1.0)
}
