//! On its feet: standing, walking, running, strafing, skidding and celebrating.

use std::f32::consts::TAU;

use moonspire_sim::glam::{Vec3, Vec3Swizzles, vec2, vec3};

use crate::figure::moment::Moment;
use crate::figure::pose::{Pose, arch, ease, through};

const FISTS_UP: Pose = Pose {
    chest: vec3(12.0, -18.0, 0.0),
    left_hand: vec3(0.02, -0.1, 0.38),
    right_hand: vec3(-0.02, -0.16, 0.32),
    eyes: vec2(1.12, -12.0),
    ..Pose::READY
};

/// The point is low, so that from over the shoulder it does not hide the opponent's wind-up.
const SQUARED_UP: Pose = Pose {
    right_hand: vec3(-0.2, -0.36, 0.3),
    sword: vec3(70.0, -24.0, -20.0),
    ..Pose::READY
};

/// With nobody to face, a runner lets the sword trail behind.
const TRAILING: Pose = Pose {
    chest: vec3(8.0, -6.0, 0.0),
    left_hand: vec3(0.14, -0.26, 0.1),
    right_hand: vec3(-0.3, -0.3, -0.22),
    sword: vec3(108.0, -166.0, 20.0),
    ..Pose::READY
};

const SPRINTING: Pose = Pose {
    right_hand: vec3(-0.14, -0.26, 0.1),
    eyes: FISTS_UP.eyes,
    ..TRAILING
};

const CROUCHED_OVER_A_SKID: Pose = Pose {
    shift: vec3(0.0, -0.22, 0.04),
    chest: vec3(-8.0, -42.0, 14.0),
    head: vec3(4.0, -8.0, 4.0),
    left_hand: vec3(0.25, 0.02, 0.42),
    right_hand: vec3(-0.4, -0.2, -0.2),
    sword: vec3(70.0, -125.0, 20.0),
    eyes: vec2(0.7, 14.0),
    ..Pose::READY
};

const GATHERED: Pose = Pose {
    shift: vec3(0.0, -0.2, 0.0),
    chest: vec3(24.0, -25.0, 0.0),
    head: vec3(18.0, 0.0, 0.0),
    right_hand: vec3(-0.12, -0.22, 0.28),
    sword: vec3(20.0, -30.0, 60.0),
    stretch: -0.06,
    ..Pose::READY
};

const TRIUMPHANT: Pose = Pose {
    shift: vec3(0.0, 0.0, 0.02),
    chest: vec3(-10.0, 12.0, -12.0),
    head: vec3(-16.0, -14.0, -12.0),
    left_hand: vec3(0.06, -0.3, 0.04),
    right_hand: vec3(-0.3, 0.5, 0.12),
    sword: vec3(12.0, -70.0, 0.0),
    stretch: 0.04,
    eyes: vec2(0.45, -18.0),
    ..Pose::READY
};

/// Standing, walking or running in any direction. The feet are the state's, and the rest keeps
/// time with them.
pub(super) fn stand(moment: &Moment) -> Pose {
    let fighter = &moment.fighter;
    let (drift, running) = (moment.drift(), moment.running());
    let moving = ease(0.0, 1.3, drift.length());
    let mut pose = match (fighter.armed, fighter.target) {
        (true, Some(_)) => SQUARED_UP,
        (true, None) => Pose::READY.mix(TRAILING, ease(1.6, 5.2, drift.length())),
        (false, _) => FISTS_UP.mix(SPRINTING, running),
    };

    // The wounded hunch, and pant.
    let hurt = f32::from(fighter.hits_taken.min(1));
    let breath = |behind| moment.wave(0.55 + hurt * 0.5, behind) * (1.0 - moving);
    pose.shift.y += breath(0.0) * 0.016 - hurt * 0.02;
    pose.stretch += breath(0.1) * 0.012;
    pose.chest.x += hurt * 7.0 - breath(0.12) * 2.0;
    pose.head.x += breath(0.3) * 2.0;
    pose.left_hand.y += breath(0.25) * 0.015;
    pose.sword.x += breath(0.35) * 2.5;
    pose.eyes += vec2(-0.2, 8.0) * hurt;

    // A walker vaults over the planted foot, and a runner sinks on to it.
    let step = (fighter.footwork.stride * 2.0).fract();
    let bounce = |behind: f32| -((step - behind) * TAU).sin() * running;
    pose.shift.y += arch(step) * 0.03 * moving * (1.0 - running) + bounce(0.0) * 0.045;
    pose.shift.y += moving * (0.06 - running * 0.03);
    pose.stretch += bounce(0.0) * 0.025;
    pose.head.x -= bounce(0.15) * 3.0;
    pose.sword.x -= bounce(0.2) * 4.0;

    let [left, right] = fighter.footwork.feet.map(|foot| moment.own(foot.offset));
    let scissor = ((left - right).dot(drift.normalize_or_zero()) / 0.55).clamp(-1.2, 1.2) * moving;
    let pump = vec3(-0.04, 0.08, 0.16) * (1.0 + running * 0.9) * scissor;
    pose.left_hand -= pump;
    pose.right_hand += pump * vec3(-1.0, 1.0, 1.0) * if fighter.armed { 0.3 } else { 1.0 };
    pose.chest.y += scissor * (6.0 + running * 7.0);
    pose.chest.z += scissor * 2.0;

    // It leans the way it goes, and farther the way it is speeding up or turning.
    let push = (moment.own(fighter.velocity.xz()) - drift).clamp_length_max(3.0);
    lean(&mut pose, drift * 2.6 + push * 4.0);
    pose
}

/// Tips the body by as many degrees as `toward` is long. The head stays nearly level.
fn lean(pose: &mut Pose, toward: Vec3) {
    let turn = vec3(toward.z, 0.0, -toward.x);
    pose.tumble += turn * 0.6;
    pose.chest += turn * 0.4;
    pose.head -= turn * 0.3;
    pose.shift += toward * 0.005;
}

/// Standing, with the sword thrust at the moon if it has just won and is keeping still.
pub(super) fn celebrate(moment: &Moment, ticks: f32) -> Pose {
    let standing = stand(moment);
    let mut raised = TRIUMPHANT;
    raised.shift.y += moment.wave(1.5, 0.0) * 0.018 - 0.02;
    raised.right_hand.y += moment.wave(1.5, 0.15) * 0.04;
    raised.head.z += moment.wave(0.75, 0.0) * 4.0;
    let keys = [(0.0, standing), (0.6, GATHERED), (1.0, raised)];
    let share = moment.stillness() * ease(0.0, 14.0, ticks);
    standing.mix(through(moment.victory, &keys), share)
}

pub(super) fn skid(moment: &Moment, progress: f32) -> Pose {
    let mut pose = CROUCHED_OVER_A_SKID;
    lean(&mut pose, moment.drift().clamp_length_max(4.0) * -7.5);
    pose.chest.x += ease(0.6, 1.0, progress) * 22.0;
    pose
}

/// Low and wide, leaning away from the slide as the body comes round.
pub(super) fn reverse(moment: &Moment, progress: f32) -> Pose {
    let mut pose = Pose {
        shift: vec3(0.0, -0.16 - arch(progress) * 0.1, 0.0),
        chest: vec3(16.0, 0.0, 0.0),
        head: vec3(0.0, moment.drift().x.clamp(-5.0, 5.0) * -8.0, 0.0),
        left_hand: vec3(0.46, -0.2, 0.1),
        right_hand: vec3(-0.46, -0.12, -0.1),
        ..CROUCHED_OVER_A_SKID
    };
    lean(&mut pose, moment.drift().clamp_length_max(4.0) * -7.0);
    pose
}
