//! Notices each faller who reaches the sea. The rules just take the fighter away, with no event.

use bevy::prelude::{App, IntoScheduleConfigs, Res, ResMut, Resource, Update};
use moonspire_sim::glam::Vec3;
use moonspire_sim::{Action, Arena, MAX_FIGHTERS, Seat, TICK_SECONDS};

use crate::schedule::ViewSet;
use crate::stage::Stage;

#[derive(Resource, Default)]
pub(crate) struct Splashes {
    /// Where they are, on the frame that they happen.
    pub new: Vec<Vec3>,
    /// Where and on what tick each faller will meet the water.
    due: [Option<(Vec3, u32)>; MAX_FIGHTERS],
}

pub(crate) fn plugin(app: &mut App) {
    let follow = |mut splashes: ResMut<Splashes>, stage: Res<Stage>| splashes.follow(&stage);
    app.init_resource::<Splashes>()
        .add_systems(Update, follow.in_set(ViewSet::Pose));
}

impl Splashes {
    /// A faller who is brought back before the water still makes a splash, when they would have.
    fn follow(&mut self, stage: &Stage) {
        /// Later than this, as after a hidden tab, it is not worth showing.
        const LATEST_TICKS: u32 = 30;
        /// This far down, no rollback will save a faller.
        const CERTAIN_BELOW_M: f32 = -6.0;
        let state = &*stage.current;
        self.new.clear();
        for (seat, due) in Seat::ALL.into_iter().zip(&mut self.due) {
            due.take_if(|_| stage.jumped);
            let faller = state
                .fighter(seat)
                .filter(|it| it.action == Action::Falling);
            if let Some(faller) = faller.filter(|it| it.position.y < CERTAIN_BELOW_M) {
                let (gravity, speed) = (state.tuning.movement.gravity.max(0.1), -faller.velocity.y);
                let drop = (faller.position.y - Arena::SEA_LEVEL).max(0.0);
                let seconds = ((speed * speed + 2.0 * gravity * drop).sqrt() - speed) / gravity;
                let at = (faller.position + faller.velocity * seconds).with_y(Arena::SEA_LEVEL);
                let ticks = (seconds / TICK_SECONDS) as u32;
                *due = Some((at, state.tick.saturating_add(ticks)));
            } else if let Some((at, tick)) = due.take_if(|(_, tick)| *tick <= state.tick) {
                self.new
                    .extend((state.tick - tick < LATEST_TICKS).then_some(at));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::figure::scripts;

    #[test]
    fn a_fall_ends_in_one_splash_under_the_faller_at_any_frame_rate() {
        let (_, fall) = scripts().into_iter().find(|it| it.0 == "fall").unwrap();
        let falls = |state: &&moonspire_sim::State| state.fighters[0].unwrap().position.y < -1.0;
        let first = fall.states.iter().find(falls).unwrap().clone();
        let states = fall.wait(200).states;
        for ticks_a_frame in [1, 12] {
            let (mut splashes, mut seen) = (Splashes::default(), Vec::new());
            for state in states.iter().step_by(ticks_a_frame) {
                let mut stage = Stage::of(Arc::new(state.clone()));
                stage.jumped = false;
                splashes.follow(&stage);
                seen.extend(splashes.new.iter().map(|at| (*at, state.tick - first.tick)));
            }
            let [(at, ticks)] = seen[..] else {
                panic!("{seen:?}");
            };
            assert!(at.y == Arena::SEA_LEVEL && at.z > 20.0 && at.x.abs() < 0.1);
            assert!((120..145).contains(&ticks), "{ticks}");
        }
    }
}
