//! Lets a benchmark time rollbacks and bots inside the module as it ships, beside the match.

use bevy::prelude::*;
use moonspire_bridge::Bridge;
use moonspire_peer::Net;
use moonspire_peer::drill::{Bodies, Drill, RollbackDrill};
use moonspire_sim::{Bot, BotKind, Command, Frame, Seat, State, step};

pub(crate) fn plugin(app: &mut App) {
    app.on_call(
        "bench.prepare",
        |In(bodies): In<Bodies>, mut commands: Commands| {
            commands.insert_resource(RollbackDrill::new(Drill::new(bodies)));
        },
    )
    .on_call(
        "bench.roll_back",
        |In(ticks): In<usize>, drill: Option<ResMut<RollbackDrill>>| {
            drill.map(|mut drill| drill.roll_back(ticks).tick)
        },
    )
    .on_call("bench.play_bots", play_bots)
    .on_call("bench.rollback_depths", rollback_depths);
}

/// Each of the live match's recent ticks, and the deepest rollback while it was the newest.
fn rollback_depths(_: In<()>, net: Res<Net>) -> Vec<(u32, u32)> {
    let depths = net.history().iter();
    depths.map(|it| (it.tick.0, it.rollback_ticks)).collect()
}

/// Seven hard bots spar for at most a minute. Gives the last tick.
fn play_bots(In(ticks): In<u32>) -> u32 {
    let (mut state, mut frame, mut bots) = (State::new(1), Frame::default(), Vec::new());
    for seat in Seat::ALL.into_iter().skip(1) {
        let (name, bot) = ("".into(), Some(BotKind::Hard));
        frame.commands.push((seat, Command::Join { name, bot }));
        bots.push((seat, Bot::new(BotKind::Hard, seat.index() as u64)));
    }
    for _ in 0..ticks.min(3600) {
        step(&mut state, &frame);
        frame.commands.clear();
        for (seat, bot) in &mut bots {
            frame.inputs[*seat] = bot.input(&state, *seat);
        }
    }
    state.tick
}
