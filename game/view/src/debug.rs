//! The debug menu's calls, and what it draws in the canvas.

mod graph;
mod shapes;

use bevy::prelude::*;
use moonspire_bridge::Bridge;
use moonspire_net::{ClockControl, Counters, LinkStats, Role, Tick, Warnings};
use moonspire_overlay::{Colour, Overlay};
use moonspire_peer::transport::Shaping;
use moonspire_peer::{Confirmed, Net, Predicted, SyncTest};
use moonspire_scene::{Figure, Skeleton, Stage, ViewSet};
use moonspire_sim::{Knob, Seat};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use crate::lobby::refusal;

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
        // After the HUD, so that the graph lies on top of it.
        .add_systems(Update, draw.after(ViewSet::Hud).before(ViewSet::Draw));
}

/// Indexed by [`Layer`].
#[derive(Resource, Default)]
struct Shown([bool; 4]);

#[derive(Deserialize, TS)]
#[serde(rename_all = "snake_case")]
enum Layer {
    NetGraph,
    HitShapes,
    Skeletons,
    Grid,
}

fn show(In((layer, on)): In<(Layer, bool)>, mut shown: ResMut<Shown>) {
    shown.0[layer as usize] = on;
}

fn draw(
    shown: Res<Shown>,
    stage: Res<Stage>,
    net: Res<Net>,
    skeleton: Res<Skeleton>,
    figures: Query<&Figure>,
    mut overlay: ResMut<Overlay>,
) {
    let shows = |layer: Layer| shown.0[layer as usize];
    if shows(Layer::Grid) {
        shapes::grid(&mut overlay);
    }
    if shows(Layer::HitShapes) {
        shapes::hit_shapes(&mut overlay, &stage.previous, &stage.current);
    }
    if shows(Layer::Skeletons) {
        for (parent, child) in figures.iter().flat_map(|it| skeleton.bones(&it.joints)) {
            overlay.world_line(parent, child, Colour::WHITE);
        }
    }
    if shows(Layer::NetGraph) {
        graph::paint(&mut overlay, net.history());
    }
}

#[derive(Serialize, TS)]
struct Network {
    session: SessionFigures,
    links: Vec<LinkStats>,
    counters: Counters,
    warnings: Warnings,
    shaping: Shaping,
    #[ts(as = "Option<SyncTest>")]
    sync_test: Value,
}

#[derive(Serialize, TS)]
struct SessionFigures {
    role: Role,
    term: u32,
    confirmed_tick: Tick,
    predicted_tick: Tick,
    host_clock: f64,
    clock_speed: f32,
    lead_ticks: f32,
    input_delay_ticks: u32,
}

fn network(In(()): In<()>, net: Res<Net>, shaping: Res<Shaping>, test: Res<SyncTest>) -> Network {
    Network {
        session: SessionFigures {
            role: net.role(),
            term: net.term().number,
            confirmed_tick: net.confirmed_tick(),
            predicted_tick: net.predicted_tick(),
            host_clock: net.host_time(),
            clock_speed: net.clock_speed(),
            lead_ticks: net.lead_ticks(),
            input_delay_ticks: net.input_delay_ticks(),
        },
        links: net.link_stats(),
        counters: net.counters(),
        warnings: net.warnings(),
        shaping: *shaping,
        sync_test: json!(test.enabled.then_some(&*test)),
    }
}

/// Answers with the reason, if the shaping is impossible.
fn shape(In(wanted): In<Shaping>, mut shaping: ResMut<Shaping>) -> Option<String> {
    refusal(wanted.checked().map(|wanted| *shaping = wanted))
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

/// Where a fighter stands, in the form that `Command::Place` takes.
#[derive(Serialize, TS)]
struct Spot {
    seat: Seat,
    x: f32,
    z: f32,
    facing: f32,
}

fn spots(In(()): In<()>, state: Res<Predicted>) -> Vec<Spot> {
    let spots = state.living_fighters().map(|(seat, fighter)| {
        let ([x, _, z], facing) = (fighter.position.to_array(), fighter.facing);
        Spot { seat, x, z, facing }
    });
    spots.collect()
}

/// Shows what a crash looks like, to this player and to the rest of the room.
fn crash(In(()): In<()>) {
    panic!("a crash was asked for in the debug menu");
}
