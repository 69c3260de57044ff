//! A fight of eight, to rehearse the rules with, or to roll back again and again in a benchmark.

use bevy::prelude::*;
use moonspire_net::Tick;
use moonspire_sim::glam::{Quat, Vec3};
use moonspire_sim::{
    Body, Bot, BotKind, Command, Flight, Frame, Name, Seat, State, Sword, forward, step,
};
use serde::Deserialize;

use crate::{Predicted, rollback};

/// What the swords and pots are doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Bodies {
    AtRest,
    /// All eight swords fly, and land at once, which is the most that a tick can cost.
    Flying,
}

/// A stretch of a fight between eight bots.
pub struct Drill {
    pub start: State,
    pub frames: Vec<Frame>,
}

impl Drill {
    /// As far as prediction ever runs ahead.
    pub const TICKS: usize = 75;

    pub fn new(bodies: Bodies) -> Self {
        let mut fights = (0..).map(|seed| Self::fight(seed, bodies));
        let fits = |drill: &Self| bodies == Bodies::Flying || drill.moves_no_body();
        fights.find(fits).expect("the seeds do not run out")
    }

    /// How a flying sword that starts at `position` tumbles.
    pub fn spin_of(position: Vec3) -> Vec3 {
        position.with_y(0.0) * 0.75
    }

    fn fight(seed: u64, bodies: Bodies) -> Self {
        /// Long enough for the fighters to reach each other.
        const APPROACH_TICKS: usize = 90;
        let mut state = State::new(seed);
        let mut bots = Seat::ALL.map(|seat| Bot::new(BotKind::Medium, seed + seat.index() as u64));
        let mut play = |state: &mut State, commands| {
            let inputs = Seat::ALL.map(|seat| bots[seat].input(state, seat));
            let frame = Frame { inputs, commands };
            step(state, &frame);
            frame
        };
        let (name, bot) = (Name::default(), Some(BotKind::Medium));
        let join = Command::Join { name, bot };
        play(
            &mut state,
            Seat::ALL.map(|seat| (seat, join.clone())).into(),
        );
        for _ in 0..APPROACH_TICKS {
            play(&mut state, Vec::new());
        }
        if bodies == Bodies::Flying {
            toss_swords(&mut state);
        }
        let start = state.clone();
        let frames = (0..Self::TICKS).map(|_| play(&mut state, Vec::new()));
        Self {
            start,
            frames: frames.collect(),
        }
    }

    fn moves_no_body(&self) -> bool {
        let mut state = self.start.clone();
        self.frames.iter().all(|frame| {
            step(&mut state, frame);
            let swords = state.swords.iter().flatten().map(|sword| &sword.body);
            swords
                .chain(state.pots.iter().flatten())
                .all(Body::is_at_rest)
        })
    }
}

fn toss_swords(state: &mut State) {
    for seat in Seat::ALL {
        let outward = forward(seat.index() as f32 * std::f32::consts::TAU / 8.0);
        let mut body = Body::at_rest(outward * 12.0 + Vec3::Y * 2.0, Quat::IDENTITY);
        body.launch(outward + Vec3::Y * 5.0, Drill::spin_of(body.position));
        state.swords[seat] = Some(Sword {
            body,
            flight: Flight::Loose,
        });
        if let Some(fighter) = &mut state.fighters[seat] {
            fighter.armed = false;
        }
    }
}

/// A [`Drill`] in a world of its own, with the schedules and snapshots of a real peer.
#[derive(Resource)]
pub struct RollbackDrill {
    world: World,
    frames: Vec<Frame>,
}

impl RollbackDrill {
    pub fn new(drill: Drill) -> Self {
        let mut app = App::empty();
        app.insert_resource(Predicted::new(drill.start))
            .add_plugins(rollback::plugin);
        let mut world = std::mem::take(app.world_mut());
        rollback::save(&mut world, Tick(0));
        Self {
            world,
            frames: drill.frames,
        }
    }

    /// Loads the first state, then advances and saves `ticks` times. Returns the state reached.
    pub fn roll_back(&mut self, ticks: usize) -> &State {
        rollback::load(&mut self.world, Tick(0));
        for (frame, tick) in self.frames.iter().take(ticks).zip((1..).map(Tick)) {
            rollback::advance(&mut self.world, tick, frame.clone());
            rollback::save(&mut self.world, tick);
        }
        self.world.resource::<Predicted>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_flying_swords_land_within_the_drill_but_for_one_that_is_caught() {
        let Drill { mut start, frames } = Drill::new(Bodies::Flying);
        let mut has_landed = [false; Seat::ALL.len()];
        for frame in &frames {
            step(&mut start, frame);
            for (has_landed, sword) in has_landed.iter_mut().zip(&start.swords) {
                *has_landed |= sword.is_some_and(|it| it.body.position.y < 1.0);
            }
        }
        let others = (has_landed.iter().zip(&start.swords)).filter(|(has_landed, _)| !**has_landed);
        assert!(others.map(|(_, sword)| sword).eq([&None]), "{has_landed:?}");
    }

    #[test]
    fn the_deepest_rollback_ends_where_plain_steps_do() {
        for bodies in [Bodies::AtRest, Bodies::Flying] {
            let drill = Drill::new(bodies);
            let mut expected = drill.start.clone();
            drill
                .frames
                .iter()
                .for_each(|frame| step(&mut expected, frame));
            let mut drill = RollbackDrill::new(drill);
            drill.roll_back(Drill::TICKS);
            assert_eq!(drill.roll_back(Drill::TICKS), &expected);
        }
    }
}
