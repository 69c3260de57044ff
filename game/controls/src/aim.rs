//! From a push on the screen to a direction in the world.

use std::f32::consts::{FRAC_PI_2, PI};

use moonspire_sim::glam::{Vec2, Vec3};
use moonspire_sim::{Fighter, State, forward, turn_between};

use crate::actions::Push;

/// Holding sideways runs this far off the free camera's line, which makes an arc that moves on.
const SIDEWAYS_RADIANS: f32 = 70f32.to_radians();
/// Up to this far off the duel's line, keys steer along that line and not the camera's. By twice
/// as far the fight is seen from the side, and they follow the screen again.
const KEYS_FOLLOW_LINE_RADIANS: f32 = 50f32.to_radians();
/// Any other push within this of the assisted facing is drawn toward it.
const MAGNET_RADIANS: f32 = 45f32.to_radians();
/// A sword below this has gone over the edge.
const LOWEST_SWORD_M: f32 = -1.0;

/// What the fighter most likely wants to reach, and the facing toward it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum AimAssist {
    Target(f32),
    Sword(f32),
}

/// The push as a direction in the world, of the same length. Keys steer along the duel's line only
/// while the camera `follows` the fighter.
pub(crate) fn in_the_world(
    push: Push,
    camera_yaw: f32,
    follows: bool,
    assist: Option<AimAssist>,
) -> Vec3 {
    let (Push::Keys(on_screen) | Push::Stick(on_screen)) = push;
    let left = leftward(on_screen);
    let facing = match (push, assist) {
        (_, None) if follows => camera_yaw + bend_sideways(left),
        (_, None) => camera_yaw + left,
        (Push::Keys(_), Some(AimAssist::Target(line))) if follows => {
            let offset = turn_between(camera_yaw, line);
            let followed = offset
                .abs()
                .min(2.0 * KEYS_FOLLOW_LINE_RADIANS - offset.abs());
            camera_yaw + followed.max(0.0) * offset.signum() + left
        }
        (_, Some(AimAssist::Target(line) | AimAssist::Sword(line))) => {
            let miss = turn_between(line, camera_yaw + left);
            line + miss * (miss / MAGNET_RADIANS).powi(2).min(1.0)
        }
    };
    forward(facing) * on_screen.length()
}

fn leftward(on_screen: Vec2) -> f32 {
    (-on_screen.x).atan2(on_screen.y)
}

/// Leaves ahead and back as they are.
fn bend_sideways(radians: f32) -> f32 {
    let bent = match radians.abs() / FRAC_PI_2 {
        quarters if quarters <= 1.0 => quarters * SIDEWAYS_RADIANS,
        quarters => SIDEWAYS_RADIANS + (quarters - 1.0) * (PI - SIDEWAYS_RADIANS),
    };
    bent.copysign(radians)
}

/// The nearest loose sword, for a fighter who has none.
pub fn sword_to_fetch(state: &State, fighter: &Fighter) -> Option<Vec3> {
    let swords = state.swords.iter().flatten().map(|it| it.body.position);
    let gap = |at: &Vec3| at.distance(fighter.position);
    let in_reach = swords.filter(|at| !fighter.armed && at.y > LOWEST_SWORD_M);
    in_reach.min_by(|a, b| gap(a).total_cmp(&gap(b)))
}

#[cfg(test)]
mod tests {
    use moonspire_sim::facing_of;

    use super::*;

    fn degrees(push: Push, camera_degrees: f32, line_degrees: Option<f32>) -> f32 {
        let way = in_the_world(
            push,
            camera_degrees.to_radians(),
            true,
            line_degrees.map(|line| AimAssist::Target(line.to_radians())),
        );
        facing_of(way).to_degrees().round()
    }

    #[test]
    fn holding_sideways_runs_70_degrees_off_the_free_cameras_line() {
        let ways = [Vec2::Y, Vec2::NEG_X, Vec2::X, Vec2::NEG_Y]
            .map(|keys| degrees(Push::Keys(keys), 10.0, None));
        assert_eq!(ways, [10.0, 80.0, -60.0, -170.0]);
    }

    #[test]
    fn locked_on_the_keys_close_in_and_circle_until_the_fight_is_seen_from_the_side() {
        let ways = [Vec2::Y, Vec2::NEG_X].map(|keys| degrees(Push::Keys(keys), -40.0, Some(0.0)));
        assert_eq!(ways, [0.0, 90.0]);
        assert_eq!(degrees(Push::Keys(Vec2::NEG_X), -100.0, Some(0.0)), -10.0);
    }

    #[test]
    fn a_stick_follows_the_screen_but_is_drawn_to_the_target() {
        assert_eq!(degrees(Push::Stick(Vec2::Y), -20.0, Some(0.0)), -4.0);
        assert_eq!(degrees(Push::Stick(Vec2::X), -20.0, Some(0.0)), -110.0);
    }
}
