//! Emotes, which a fighter acts out while it stands still.

use std::f32::consts::TAU;

use moonspire_sim::glam::{vec2, vec3};

use crate::figure::moment::Moment;
use crate::figure::pose::{Pose, ease};
use crate::talk::{Emote, Emoting};

const BLEND_SECONDS: f32 = 0.3;

/// Upright, with the sword lowered: nothing like the start of an attack.
const AT_EASE: Pose = Pose {
    shift: vec3(0.0, -0.03, 0.0),
    chest: vec3(0.0, 0.0, 0.0),
    head: vec3(0.0, 0.0, 0.0),
    left_hand: vec3(0.14, -0.46, 0.04),
    right_hand: vec3(-0.24, -0.42, 0.06),
    sword: vec3(122.0, -62.0, 0.0),
    eyes: vec2(1.0, -4.0),
    ..Pose::READY
};

const BOWING: Pose = Pose {
    shift: vec3(0.0, -0.1, -0.08),
    chest: vec3(52.0, 0.0, 0.0),
    head: vec3(54.0, 0.0, 0.0),
    left_hand: vec3(-0.24, -0.24, 0.2),
    right_hand: vec3(-0.44, -0.12, -0.2),
    sword: vec3(100.0, -140.0, 0.0),
    eyes: vec2(0.2, 0.0),
    ..AT_EASE
};

/// `standing` is the pose that it blends in from, and back to.
pub(in crate::figure) fn act(moment: &Moment, standing: Pose) -> Pose {
    let Some(Emoting { emote, seconds }) = moment.emote else {
        return standing;
    };
    let edge_seconds = seconds.min(Emote::SECONDS - seconds);
    let share = moment.stillness() * ease(0.0, BLEND_SECONDS, edge_seconds);
    standing.mix(pose(emote, seconds), share)
}

fn pose(emote: Emote, seconds: f32) -> Pose {
    let swing = |hertz: f32| (seconds * hertz * TAU).sin();
    match emote {
        Emote::Bow => AT_EASE.mix(BOWING, ease(0.3, 0.8, seconds) - ease(1.6, 2.2, seconds)),
        // The sword on a shoulder, and a hand that beckons.
        Emote::Taunt => Pose {
            chest: vec3(-10.0, -24.0, -4.0),
            head: vec3(-12.0 + swing(2.0) * 4.0, 0.0, 10.0),
            left_hand: vec3(0.12, -0.04, 0.42) + vec3(0.0, 0.1, -0.12) * swing(2.0),
            right_hand: vec3(-0.2, -0.06, 0.24),
            sword: vec3(-58.0, 24.0, 0.0),
            eyes: vec2(0.55, 16.0),
            ..AT_EASE
        },
        Emote::Cheer => {
            let bounce = swing(1.2).abs();
            Pose {
                shift: vec3(0.0, bounce * 0.28 - 0.12, 0.0),
                hop: (bounce * 0.24 - 0.08).max(0.0),
                stretch: bounce * 0.08 - 0.03,
                chest: vec3(-8.0, 0.0, 0.0),
                head: vec3(-18.0, 0.0, 0.0),
                left_hand: vec3(0.36, 0.24 + bounce * 0.2, 0.08),
                right_hand: vec3(-0.36, 0.24 + bounce * 0.2, 0.08),
                sword: vec3(22.0, -80.0, 0.0),
                eyes: vec2(0.45, -18.0),
                ..AT_EASE
            }
        }
        Emote::Wave => Pose {
            chest: vec3(-3.0, 0.0, 7.0 - swing(2.2) * 2.0),
            head: vec3(-5.0, 0.0, 10.0),
            left_hand: vec3(0.36, 0.36, 0.1) + vec3(0.14, -0.08, 0.0) * swing(2.2),
            eyes: vec2(0.6, -14.0),
            ..AT_EASE
        },
        // A shrug, with the head on one side.
        Emote::Again => Pose {
            stretch: 0.02 + swing(1.0) * 0.02,
            chest: vec3(-5.0, 0.0, -4.0),
            head: vec3(-4.0, 0.0, -20.0),
            left_hand: vec3(0.42, -0.12 + swing(1.0) * 0.05, 0.22),
            right_hand: vec3(-0.42, -0.12 + swing(1.0) * 0.05, 0.22),
            sword: vec3(70.0, -80.0, 0.0),
            eyes: vec2(1.2, -14.0),
            ..AT_EASE
        },
        // Out of breath, with a palm held out.
        Emote::Wait => Pose {
            shift: vec3(0.0, -0.12 + swing(1.1) * 0.015, -0.04),
            chest: vec3(16.0 + swing(1.1) * 3.0, -28.0, 0.0),
            head: vec3(24.0, -38.0, 0.0),
            left_hand: vec3(0.14, 0.24, 0.5),
            eyes: vec2(0.4, -8.0),
            ..AT_EASE
        },
    }
}
