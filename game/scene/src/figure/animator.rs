//! What a figure remembers between frames: corrections that are still being smoothed, and which
//! feet were down.

use std::sync::Arc;

use bevy::prelude::Component;
use moonspire_sim::glam::Vec3;
use moonspire_sim::{Seat, State};

use super::moment::{Moment, moment};
use super::posed::Figure;
use super::skeleton::Skeleton;
use super::smoothing::Smoothing;
use crate::stage::Stage;

/// The share of the wind that gets between the pillars to a cape.
pub(super) const WIND_SHARE: f32 = 0.22;
/// A foot that is up for less than this was only shaken by a rollback, and makes no footstep.
const SHORTEST_STEP_SECONDS: f32 = 0.04;

#[derive(Component, Default)]
pub(super) struct Animator {
    smoothing: Smoothing,
    seconds_lifted: [f32; 2],
}

impl Animator {
    /// Smooths over a rollback. `states` is what was last shown, the same tick as it has since been
    /// simulated, and the next to show.
    pub fn correct(&mut self, seat: Seat, states: [&Arc<State>; 3]) {
        let stages = states.map(|state| Stage::of(state.clone()));
        let [shown, truth, next] = stages.each_ref().map(|stage| moment(stage, seat));
        let (Some(shown), Some(mut truth), Some(next)) = (shown, truth, next) else {
            return *self = Self::default();
        };
        // These change how the sword is carried without beginning an action to fade into.
        truth.fighter.target = next.fighter.target;
        if next.fighter.action == truth.fighter.action {
            truth.fighter.armed = next.fighter.armed;
        }
        if shown.fighter != truth.fighter {
            self.smoothing.absorb(&shown, &truth);
        }
    }

    /// The figure at a moment, `seconds` after the last frame.
    pub fn pose(&mut self, bind: &Skeleton, mut at: Moment, seconds: f32, wind: Vec3) -> Figure {
        self.smoothing.fade(seconds);
        let pose = self.smoothing.apply(&mut at);
        let mut figure = Figure::new(bind, &at, &pose, wind * WIND_SHARE);
        for (foot, lifted) in figure.feet.iter_mut().zip(&mut self.seconds_lifted) {
            foot.landed = foot.planted && *lifted >= SHORTEST_STEP_SECONDS;
            *lifted = if foot.planted { 0.0 } else { *lifted + seconds };
        }
        figure
    }
}
