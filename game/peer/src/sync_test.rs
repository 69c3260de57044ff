//! Runs the game's systems under a ggrs `SyncTestSession`, which rolls back on every tick and
//! compares checksums. A difference means that a tick depends on something outside the state.

use std::collections::VecDeque;
use std::time::Duration;

use bevy::prelude::*;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{AdvanceWorld, AdvanceWorldSystems, LocalInputs, RollbackFrameCount};
use moonspire_sim::{Command, Frame, MAX_FIGHTERS, Seat, State, TICKS_PER_SECOND};
use serde::Serialize;

use crate::rules::{self, NextFrame, Predicted};
use crate::{Confirmed, FrameConfirmed, StateInstalled};

type Config = GgrsConfig<moonspire_sim::Input, u8>;

/// How far back each tick rolls.
const CHECK_DISTANCE: usize = 10;

/// Re-simulating gave another state at `tick`.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("tick {tick} came out differently after a rollback")]
pub struct Mismatch {
    pub tick: u32,
}

/// A world of its own that plays frames under the sync test.
pub struct SyncTestRun {
    world: World,
}

/// The frames that a rollback can reach, newest first. ggrs carries inputs, but not commands.
#[derive(Resource)]
struct Script {
    first_tick: u32,
    played: i32,
    inputs: [moonspire_sim::Input; MAX_FIGHTERS],
    commands: VecDeque<Vec<(Seat, Command)>>,
}

impl SyncTestRun {
    pub fn new(state: State) -> Self {
        Self::with(state, |_| {})
    }

    fn with(state: State, extra_systems: impl FnOnce(&mut App)) -> Self {
        let session = SessionBuilder::<Config>::new()
            .with_num_players(MAX_FIGHTERS)
            .map(|builder| builder.with_max_prediction_window(CHECK_DISTANCE + 2))
            .map(|builder| builder.with_check_distance(CHECK_DISTANCE))
            .and_then(SessionBuilder::start_synctest_session)
            .expect("the session's settings are constants that ggrs accepts");
        let mut time = Time::<()>::default();
        time.advance_by(Duration::from_secs(1) / TICKS_PER_SECOND);

        let mut app = App::empty();
        app.insert_resource(Script {
            first_tick: state.tick,
            played: 0,
            inputs: default(),
            commands: default(),
        })
        .insert_resource(Predicted::new(state))
        .insert_resource(Session::SyncTest(session))
        .insert_resource(OneTick(time))
        .init_resource::<Time<Virtual>>()
        .add_plugins((GgrsPlugin::<Config>::new(Update), rules::plugin))
        .checksum_resource::<Predicted>(|state| state.checksum())
        .add_systems(ReadInputs, read_inputs)
        .add_systems(AdvanceWorld, load_frame.in_set(AdvanceWorldSystems::First))
        .add_observer(note_mismatch);
        extra_systems(&mut app);
        Self {
            world: std::mem::take(app.world_mut()),
        }
    }

    /// Plays one frame, after rolling back. A mismatch shows a tick or two after its cause.
    pub fn play(&mut self, frame: &Frame) -> Result<(), Mismatch> {
        let mut script = self.world.resource_mut::<Script>();
        script.played += 1;
        script.inputs = frame.inputs;
        script.commands.push_front(frame.commands.clone());
        script.commands.truncate(CHECK_DISTANCE + 2);
        let one_tick = self.world.resource::<OneTick>().0;
        self.world.insert_resource(one_tick);
        self.world.run_schedule(Update);
        self.world.get_resource().copied().map_or(Ok(()), Err)
    }

    pub fn state(&self) -> &State {
        self.world.resource::<Predicted>()
    }
}

/// bevy_ggrs plays as many frames as the clock has moved by.
#[derive(Resource)]
struct OneTick(Time);

fn read_inputs(script: Res<Script>, mut commands: Commands) {
    let inputs = script.inputs.into_iter().enumerate().collect();
    commands.insert_resource(LocalInputs::<Config>(inputs));
}

fn load_frame(
    inputs: Res<PlayerInputs<Config>>,
    count: Res<RollbackFrameCount>,
    script: Res<Script>,
    mut next: ResMut<NextFrame>,
) {
    let age = (script.played - count.0) as usize;
    next.0 = Frame {
        inputs: std::array::from_fn(|seat| inputs[seat].0),
        commands: script.commands.get(age).cloned().unwrap_or_default(),
    };
}

fn note_mismatch(mismatch: On<SyncTestMismatch>, script: Res<Script>, mut commands: Commands) {
    let first = mismatch.mismatched_frames.iter().min();
    let frame = *first.unwrap_or(&mismatch.current_frame);
    commands.insert_resource(Mismatch {
        tick: script.first_tick.wrapping_add_signed(frame),
    });
}

/// The debug switch that puts the live match's confirmed log through the sync test.
#[derive(Resource, Default, Serialize, ts_rs::TS)]
pub struct SyncTest {
    pub enabled: bool,
    pub checked_ticks: u64,
    pub mismatches: u64,
    #[serde(skip)]
    run: Option<SyncTestRun>,
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<SyncTest>()
        .add_observer(check_confirmed)
        .add_observer(|_: On<StateInstalled>, mut test: ResMut<SyncTest>| test.run = None);
}

fn check_confirmed(entry: On<FrameConfirmed>, state: Res<Confirmed>, mut test: ResMut<SyncTest>) {
    let run = test.run.take();
    if !test.enabled {
        return;
    }
    let Some(mut run) = run else {
        test.run = Some(SyncTestRun::new(State::clone(&state)));
        return;
    };
    test.checked_ticks += 1;
    match run.play(&entry.frame) {
        Ok(()) => test.run = Some(run),
        Err(mismatch) => {
            warn!("{mismatch}");
            test.mismatches += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use moonspire_sim::{Bot, BotKind, Name, step};

    use super::*;

    /// Frames of four bots who join at different ticks, and the state that they lead to.
    fn bot_fight(ticks: usize) -> (Vec<Frame>, State) {
        let mut state = State::new(7);
        let mut bots = [1, 2, 3, 4].map(|seed| Bot::new(BotKind::Hard, seed));
        let mut frames = Vec::new();
        for tick in 0..ticks {
            let mut frame = Frame::default();
            for (bot, seat) in bots.iter_mut().zip(Seat::ALL) {
                frame.inputs[seat] = bot.input(&state, seat);
                if tick == seat.index() * 7 {
                    let (name, bot) = (Name::default(), Some(bot.kind()));
                    frame.commands.push((seat, Command::Join { name, bot }));
                }
            }
            step(&mut state, &frame);
            frames.push(frame);
        }
        (frames, state)
    }

    #[test]
    fn a_fight_survives_a_rollback_on_every_tick() {
        let (frames, end) = bot_fight(600);
        let mut run = SyncTestRun::new(State::new(7));
        frames.iter().for_each(|frame| run.play(frame).unwrap());
        assert_eq!(run.state(), &end);
    }

    #[test]
    fn a_system_that_remembers_something_outside_the_state_is_caught() {
        let leak = |mut state: ResMut<Predicted>, mut runs: Local<u64>| {
            *runs += 1;
            if state.tick == 40 {
                Arc::make_mut(&mut state.0).seed ^= *runs;
            }
        };
        let mut run = SyncTestRun::with(State::new(7), |app| {
            app.add_systems(AdvanceWorld, leak.in_set(AdvanceWorldSystems::Last));
        });
        let outcome = bot_fight(60).0.iter().try_for_each(|frame| run.play(frame));
        assert_eq!(outcome, Err(Mismatch { tick: 40 }));
    }
}
