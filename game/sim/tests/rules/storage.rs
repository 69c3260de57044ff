use moonspire_sim::glam::Vec3;
use moonspire_sim::{
    BotKind, Command, Event, Gait, Input, RulesVersion, Settings, State, StateError, Stick,
    StickQuantiser, Tuning, forward,
};

use crate::bots::{new_bots, play};
use crate::scene::{A, Scene};

#[test]
fn a_duel_keyframe_is_a_few_hundred_bytes() {
    let mut scene = Scene::in_round(2, Settings::default());
    let mut bots = new_bots(&[BotKind::Medium; 2], 1);
    // What a changed default adds is the same for every keyframe, and is no part of this budget.
    let tuning = postcard::to_stdvec(&scene.state.tuning).unwrap().len();
    let mut sizes = Vec::new();
    while scene.state.phase.in_match() {
        play(&mut scene, &mut bots);
        sizes.push(scene.state.to_bytes().len() - tuning);
    }
    let mean = sizes.iter().sum::<usize>() / sizes.len();
    assert!(mean <= 330, "{mean} bytes");
}

#[test]
fn a_keyframe_carries_only_the_numbers_that_were_changed() {
    let mut scene = Scene::duel(2.0);
    let untuned = scene.state.tuning.differences().len();
    scene.tune("side.leap_height", 3.25);
    assert!(scene.state.tuning.differences().len() <= untuned + 1);
    let restored = State::from_bytes(&scene.state.to_bytes()).unwrap();
    assert_eq!(restored.tuning.side.leap_height, 3.25);
}

#[test]
fn a_version_1_keyframe_opens_with_its_own_numbers_and_is_written_back_the_same() {
    let bytes = include_bytes!("../fixtures/keyframe-v1.bin");
    let state = State::from_bytes(bytes).unwrap();
    assert_eq!((state.tick, state.arena.pit), (6062, true));
    assert_eq!(state.player(A).unwrap().name.as_str(), "月の剣");
    let actions: Vec<_> = state
        .seated_fighters()
        .map(|(_, one)| one.action_name())
        .collect();
    assert_eq!(
        actions.join(" "),
        "idle side moving roll staggered dead staggered moving"
    );
    // One number was tuned in that room. The other is the frozen one, whatever the table says now.
    assert_eq!(
        (
            state.tuning.movement.run_speed,
            state.tuning.side.homing_distance
        ),
        (6.5, 2.1)
    );
    assert_eq!(state.to_bytes(), bytes);
}

#[test]
fn a_new_room_carries_no_numbers_under_any_rules() {
    for rules in RulesVersion::all() {
        let tuning = State::under(rules, 1).tuning;
        let differences = tuning.differences_under(rules);
        assert!(differences.is_empty(), "freeze them: {differences:?}");
    }
}

#[test]
fn rules_1_ignore_a_number_that_came_later_and_reset_to_their_own() {
    let untuned = State::under(RulesVersion::FIRST, 1);
    let tune = |name: &str| Command::Tune {
        name: name.into(),
        value: 9.0,
    };
    for commands in [
        vec![tune("matches.grace_ticks")],
        vec![tune("throw.speed"), Command::ResetTuning],
    ] {
        let mut scene = Scene::sparring(0);
        scene.state = untuned.clone();
        commands.into_iter().for_each(|it| scene.command(A, it));
        assert_eq!(scene.state.tuning, untuned.tuning);
    }
}

#[test]
fn a_rules_1_keyframe_with_a_number_that_came_later_is_refused() {
    let mut tuning = *State::under(RulesVersion::FIRST, 1).tuning;
    tuning.matches.grace_ticks = 1200;
    let mut state = State::under(RulesVersion::FIRST, 1);
    state.tuning = tuning.into();
    assert_eq!(
        State::from_bytes(&state.to_bytes()),
        Err(StateError::Damaged)
    );
}

#[test]
fn every_number_of_the_table_is_within_its_bounds() {
    for knob in Tuning::default().knobs() {
        assert!((knob.least..=knob.most).contains(&knob.value), "{knob:?}");
    }
}

#[test]
fn a_bad_keyframe_is_refused_with_its_cause() {
    let mut scene = Scene::duel(2.0);
    let bytes = scene.state.to_bytes();
    for length in 0..bytes.len() {
        assert_eq!(
            State::from_bytes(&bytes[..length]),
            Err(StateError::CutShort)
        );
    }
    assert_eq!(
        State::from_bytes(&[&bytes[..], &[0]].concat()),
        Err(StateError::Damaged)
    );
    for version in [0, 99] {
        assert_eq!(
            State::from_bytes(&[&[version], &bytes[1..]].concat()),
            Err(StateError::OtherRules(version.into()))
        );
    }
    scene.fighter_mut(A).position.x = f32::NAN;
    let error = State::from_bytes(&scene.state.to_bytes()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the state holds a fighter with an impossible position or speed"
    );
}

#[test]
fn events_stay_for_a_while_and_then_go() {
    let mut scene = Scene::sparring(1);
    scene.run(Event::KEPT_TICKS - 1);
    assert_eq!(scene.state.events.len(), 1);
    scene.tick();
    assert_eq!(scene.state.events, []);
}

#[test]
fn an_input_and_its_bits_are_one_to_one() {
    let inputs =
        (0..1 << (Input::BITS + 1)).filter_map(|bits| Some((bits, Input::from_bits(bits)?)));
    let count = inputs
        .inspect(|(bits, input)| assert_eq!(input.to_bits(), *bits))
        .count();
    let (sticks, counters, targets) = (1 + 2 * usize::from(Stick::DIRECTIONS), 256, 9);
    assert_eq!(count, sticks * 2 * counters * targets * 2);
}

#[test]
fn a_trembling_stick_changes_at_most_ten_times_a_second_yet_starts_and_stops_at_once() {
    let mut quantiser = StickQuantiser::default();
    let mut sticks: Vec<Stick> = (0..600)
        .map(|tick| quantiser.quantise(forward(if tick % 2 == 0 { 0.0 } else { 0.3 })))
        .collect();
    assert_eq!(sticks[0].gait(), Gait::Run);
    sticks.dedup();
    assert!(sticks.len() <= 100);
    assert_eq!(quantiser.quantise(Vec3::ZERO), Stick::STILL);
}
