//! The debug menu's calls, and what it draws in the canvas.

mod graph;
mod shapes;

use bevy::prelude::*;
use moonspire_net::ClockControl;
use moonspire_peer::transport::Shaping;
use moonspire_peer::{Confirmed, Net, Predicted, SyncTest};
use moonspire_sim::Knob;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::ViewSet;
use crate::lobby::refusal;
use crate::shell::OnCall;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Shown>()
        .on_call("debug.show", show)
        .on_call("debug.network", network)
        .on_call("debug.shape", shape)
        .on_call("debug.clock", clock)
        .on_call("debug.sync_test", sync_test)
        .on_call("debug.knobs", knobs)
        .on_call("debug.spots", spots)
        .on_call("debug.panic", crash)
        .add_systems(
            Update,
            // After the HUD, so that the graph lies on top of it.
            (shapes::draw, graph::draw)
                .chain()
                .after(ViewSet::Hud)
                .before(ViewSet::Draw),
        );
}

#[derive(Resource, Default)]
struct Shown {
    net_graph: bool,
    hit_shapes: bool,
    skeletons: bool,
    grid: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Layer {
    NetGraph,
    HitShapes,
    Skeletons,
    Grid,
}

fn show(In((layer, on)): In<(Layer, bool)>, mut shown: ResMut<Shown>) {
    match layer {
        Layer::NetGraph => shown.net_graph = on,
        Layer::HitShapes => shown.hit_shapes = on,
        Layer::Skeletons => shown.skeletons = on,
        Layer::Grid => shown.grid = on,
    }
}

fn network(In(()): In<()>, net: Res<Net>, shaping: Res<Shaping>, test: Res<SyncTest>) -> Value {
    json!({
        "session": {
            "role": net.role(),
            "term": net.term().number,
            "confirmed_tick": net.confirmed_tick(),
            "predicted_tick": net.predicted_tick(),
            "host_clock": net.host_time(),
            "clock_speed": net.clock_speed(),
            "lead_ticks": net.lead_ticks(),
            "input_delay_ticks": net.input_delay_ticks(),
        },
        "links": net.link_stats(),
        "counters": net.counters(),
        "warnings": net.warnings(),
        "shaping": *shaping,
        "sync_test": test.enabled.then_some(&*test),
    })
}

/// Answers with the reason, if the shaping is impossible.
fn shape(In(wanted): In<Shaping>, mut shaping: ResMut<Shaping>) -> Option<String> {
    let outcome = wanted.checked().map(|wanted| *shaping = wanted);
    outcome.err().map(|error| error.to_string())
}

fn clock(In(control): In<ClockControl>, mut net: ResMut<Net>) -> Option<String> {
    refusal(net.control_clock(control))
}

fn sync_test(In(enabled): In<bool>, mut test: ResMut<SyncTest>) {
    test.enabled = enabled;
}

fn knobs(In(()): In<()>, state: Res<Confirmed>) -> Vec<Knob> {
    state.tuning.knobs()
}

/// Where each fighter stands, in the form that `Command::Place` takes.
fn spots(In(()): In<()>, state: Res<Predicted>) -> Vec<Value> {
    let spots = state.living_fighters().map(|(seat, fighter)| {
        let position = fighter.position;
        json!({ "seat": seat, "x": position.x, "z": position.z, "facing": fighter.facing })
    });
    spots.collect()
}

/// Shows what a crash looks like, to this player and to the rest of the room.
fn crash(In(()): In<()>) {
    panic!("a crash was asked for in the debug menu");
}
