//! Poses every fighter, frame after frame. It alone has a memory: of corrections that are still
//! gliding, and of which feet were down.

use moonspire_sim::glam::Vec3;
use moonspire_sim::{MAX_FIGHTERS, Seat, State};

use super::glide::Glide;
use super::moment::Instant;
use super::posed::Figure;
use super::skeleton::Skeleton;

/// The share of the wind that gets between the pillars to a cape.
const SHELTER: f32 = 0.22;
/// A foot that is up for less than this was only shaken by a rollback, and makes no footstep.
const SHORTEST_STEP_SECONDS: f32 = 0.04;

pub(super) struct Animator {
    pub skeleton: Skeleton,
    memories: [Memory; MAX_FIGHTERS],
}

#[derive(Clone, Copy, Default)]
struct Memory {
    glide: Glide,
    seconds_lifted: [f32; 2],
}

impl Animator {
    pub fn new(skeleton: Skeleton) -> Self {
        Self {
            skeleton,
            memories: Default::default(),
        }
    }

    /// Forgets the last frame, because the next does not follow from it.
    pub fn cut(&mut self) {
        self.memories = Default::default();
    }

    /// Prepares to go on from `shown` to `next`. `truth` is the tick of `shown` as it now stands.
    pub fn carry_on(&mut self, shown: &State, truth: &State, next: &State) {
        for seat in Seat::ALL {
            let [shown, truth, next] =
                [shown, truth, next].map(|state| Instant::at(state).moment(seat));
            let (Some(shown), Some(mut truth), Some(next)) = (shown, truth, next) else {
                self.memories[seat] = Memory::default();
                continue;
            };
            // These change how the sword is carried without beginning an action to fade into.
            truth.fighter.target = next.fighter.target;
            if next.fighter.action == truth.fighter.action {
                truth.fighter.armed = next.fighter.armed;
            }
            if shown.fighter != truth.fighter {
                self.memories[seat].glide.absorb(&shown, &truth);
            }
        }
    }

    /// The fighters at `instant`, `seconds` after the last frame.
    pub fn frame(&mut self, instant: &Instant, seconds: f32, wind: Vec3) -> Vec<Figure> {
        let figure = |seat| {
            let mut moment = instant.moment(seat)?;
            let memory = &mut self.memories[seat];
            memory.glide.fade(seconds);
            let pose = memory.glide.apply(&mut moment);
            let mut figure = Figure::new(&self.skeleton, &moment, &pose, wind * SHELTER);
            for (side, foot) in figure.feet.iter_mut().enumerate() {
                let lifted = &mut memory.seconds_lifted[side];
                foot.landed = foot.planted && *lifted >= SHORTEST_STEP_SECONDS;
                *lifted = if foot.planted { 0.0 } else { *lifted + seconds };
            }
            Some(figure)
        };
        Seat::ALL.into_iter().filter_map(figure).collect()
    }
}
