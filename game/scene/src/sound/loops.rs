//! The sounds that go on: weather, fire, timber, spinning swords and music.

use moonspire_sim::glam::Vec3;
use moonspire_sim::{Arena, Flight, MAX_PROPS, Phase, State};

use super::cues::Cue;
use crate::environment::Torch;
use crate::stage::Stage;

/// The wind is heard from this far upwind, and is at full volume at this speed.
const UPWIND_M: f32 = 4.0;
const STIFF_WIND_METRES_PER_SECOND: f32 = 8.0;
/// A torch fades to nothing at this distance, so only the nearest few play.
const TORCH_HEARD_M: f32 = 15.0;
/// The sea grows louder within this distance of an edge.
const SEA_HEARD_M: f32 = 10.0;
/// A prop is at its loudest at this speed.
const LOUD_METRES_PER_SECOND: f32 = 6.0;
/// A plank creaks loudest at this droop. It is silent once it has dropped much farther.
const CREAKING_RADIANS: f32 = 0.12;
/// The drums swell, and the tune gives way to them, over this much of a round.
const SWELL_TICKS: f32 = 90.0;

pub(super) fn sounding(stage: &Stage, ear: Vec3, wind: Vec3) -> Vec<Cue> {
    let state = &stage.current;
    let outward = ear.with_y(0.0).normalize_or(Vec3::Z);
    let to_edge = (state.arena.footing(ear) / SEA_HEARD_M).clamp(0.0, 1.0);
    let fight = fight(&stage.confirmed);
    let mut loops = vec![
        Cue::new("wind", ear - wind.normalize_or_zero() * UPWIND_M)
            .volume((wind.length() / STIFF_WIND_METRES_PER_SECOND).min(1.5)),
        Cue::new("sea", ear + outward * (1.0 - to_edge) * UPWIND_M).volume(1.0 - 0.65 * to_edge),
        Cue::new("nocturne", None).volume(1.0 - 0.35 * fight),
        Cue::new("drums", None).volume(fight),
    ];
    if state.phase == Phase::Round && !state.arena.is_whole() {
        loops.push(Cue::new("rumble", outward * state.arena.radius));
    }
    let arena = &state.arena;
    for (id, obstacle) in arena.plan().obstacles.iter().enumerate() {
        if !obstacle.stands(arena.radius) {
            continue;
        }
        let flame = Torch::on(obstacle, arena.plan()).flame;
        let torch = Cue::new("torch", flame).volume(1.0 - flame.distance(ear) / TORCH_HEARD_M);
        loops.push(Cue { id, ..torch });
    }
    let is_moving = stage.delta_seconds > 0.0;
    if is_moving {
        loops.extend(loose_things(arena));
    }
    let swords = state.swords.iter().enumerate().filter(|_| is_moving);
    loops.extend(swords.filter_map(|(id, sword)| {
        let sword = sword.filter(|sword| sword.flight != Flight::Loose)?;
        Some(Cue {
            id,
            ..Cue::new("whirr", sword.body.position)
        })
    }));
    loops.retain(|cue| cue.volume > 0.0);
    loops
}

/// What slides scrapes. What swings creaks, and so does the plank that is most bent.
fn loose_things(arena: &Arena) -> impl Iterator<Item = Cue> {
    let props = arena.props().map(|(id, prop, body)| {
        let name = if prop.joint.is_some() {
            "timber"
        } else {
            "scrape"
        };
        let speed = body.velocity().with_y(0.0).length();
        let cue =
            Cue::new(name, body.position).volume((speed / LOUD_METRES_PER_SECOND).min(1.0) - 0.05);
        Cue { id, ..cue }
    });
    let planks = arena.plan().planks.iter().enumerate();
    let bent = planks.map(|(index, plank)| Cue {
        id: MAX_PROPS,
        ..Cue::new("timber", plank.hinge).volume(arena.droop(index) / CREAKING_RADIANS)
    });
    let holding = bent.filter(|cue| cue.volume < 1.5);
    props.chain(holding.max_by(|a, b| a.volume.total_cmp(&b.volume)))
}

/// From 0 to 1: how far the music has turned to the fight.
fn fight(state: &State) -> f32 {
    match state.phase {
        Phase::Round => (state.phase_ticks as f32 / SWELL_TICKS).min(1.0),
        _ => 0.0,
    }
}
