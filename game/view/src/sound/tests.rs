use std::collections::BTreeSet;
use std::sync::Arc;

use moonspire_sim::glam::Vec3;
use moonspire_sim::{Arena, BotKind, Command, Phase, State};
use serde_json::{Value, json};

use super::{cues, loops};
use crate::render::torch;
use crate::scene::Stage;
use crate::testing::{OWN, Tab};

fn listening(mut tab: Tab) -> Tab {
    tab.call("sound.listen", json!(true));
    tab
}

/// The names in one list of every soundscape sent since the last look.
fn names(scapes: &[Value], list: &str) -> Vec<String> {
    let cues = scapes
        .iter()
        .flat_map(|scape| scape[list].as_array().unwrap());
    cues.map(|cue| cue["name"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn listening_changes_what_is_sent_and_nothing_in_the_match() {
    let mut tabs = [Tab::open(), listening(Tab::open())];
    for tab in &mut tabs {
        tab.command(Command::Place {
            seat: OWN,
            x: 0.0,
            z: 5.0,
            facing: 1.0,
        });
        tab.play(30);
        tab.tap("ArrowLeft");
        tab.play(210);
    }
    let [deaf, hearing] = &mut tabs;
    assert_eq!(deaf.emitted("sound.scape").len(), 0);
    assert!(hearing.emitted("sound.scape").len() >= 60);
    assert_eq!(deaf.state().tick, hearing.state().tick);
    assert_eq!(deaf.state().fighters, hearing.state().fighters);
}

#[test]
fn a_round_is_counted_in_fought_and_ended_with_one_sound_for_each_event() {
    let mut tab = listening(Tab::with_bot(BotKind::Hard));
    tab.command(Command::Start);
    tab.play_until("the match starts", |tab| {
        tab.state().phase == Phase::Countdown
    });
    tab.play_until("the round ends", |tab| {
        matches!(tab.state().phase, Phase::RoundOver { .. })
    });
    let fighters = tab.state().seated_fighters();
    let blows: usize = fighters.map(|(_, one)| usize::from(one.hits_taken)).sum();
    tab.play(15);
    let scapes = tab.emitted("sound.scape");
    let heard = names(&scapes, "cues");
    let heard = &heard[heard.iter().position(|name| name == "count").unwrap()..];
    let times = |name| heard.iter().filter(|heard| *heard == name).count();
    let once = ["fight", "death"].map(times);
    assert_eq!((times("count"), once), (3, [1; 2]), "{heard:?}");
    assert_eq!(times("round_over") + times("round_won"), 1, "{heard:?}");
    assert_eq!(times("hit") + times("kill"), blows, "{heard:?}");
    assert!(times("step") > 4);
    let loops = BTreeSet::from_iter(names(&scapes, "loops"));
    assert!(
        ["wind", "sea", "nocturne", "drums"]
            .iter()
            .all(|name| loops.contains(*name))
    );
}

#[test]
fn a_second_that_a_rollback_repeats_is_counted_once() {
    let mut room = cues::Room::default();
    let counts = [59, 60, 58, 61, 120].map(|phase_ticks| {
        let mut state = State::new(0);
        (state.phase, state.phase_ticks) = (Phase::Countdown, phase_ticks);
        let mut stage = Stage::of(Arc::new(state));
        stage.jumped = false;
        room.changes(&stage).len()
    });
    assert_eq!(counts, [1, 1, 0, 0, 1]);
}

#[test]
fn the_wind_comes_from_upwind_and_torches_crackle_where_they_stand_until_they_fall() {
    let heard = |state, name| {
        let loops = loops::sounding(&Stage::of(Arc::new(state)), torch(3) * 0.9, Vec3::X * 5.0);
        let mut loops = Vec::from_iter(loops.into_iter().filter(|cue| cue.name == name));
        loops.sort_by(|a, b| b.volume.total_cmp(&a.volume));
        loops.first().and_then(|cue| cue.at)
    };
    let mut state = State::new(0);
    assert!(heard(state.clone(), "wind").unwrap().x < torch(3).x * 0.9 - 1.0);
    assert_eq!(heard(state.clone(), "torch"), Some(torch(3)));
    state.arena.radius = Arena::PILLAR_RING_RADIUS - 1.0;
    assert_eq!(heard(state, "torch"), None);
}
