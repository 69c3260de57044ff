use moonspire_controls::sword_to_fetch;
use moonspire_peer::game::Profile;
use moonspire_scene::{Lesson, Step, View};
use moonspire_sim::{Action, AttackKind, BotKind, Command, Phase};
use serde_json::json;

use crate::tab::{OTHER, OWN, Tab};

fn step(tab: &Tab) -> Option<Step> {
    tab.get::<Lesson>().step()
}

fn with_the_dummy() -> Tab {
    let mut tab = Tab::open();
    tab.call("lesson.start", json!(null));
    tab.play(120);
    assert!(
        tab.words().contains("Run about with W A S D"),
        "{}",
        tab.words()
    );
    assert!(tab.state().player(OTHER).is_none());
    tab.button("KeyD", true);
    tab.play_until("the dummy comes", |tab| {
        tab.state().fighter(OTHER).is_some()
    });
    tab.button("KeyD", false);
    tab
}

/// Does as the card says, with a person's reactions.
fn follow_the_card(tab: &mut Tab, step: Step) {
    let (Some(&own), Some(&dummy)) = (tab.state().fighter(OWN), tab.state().fighter(OTHER)) else {
        return;
    };
    let key = |attack| match attack {
        AttackKind::Side => "ArrowRight",
        AttackKind::Vertical => "ArrowUp",
        AttackKind::Roll => "ArrowLeft",
    };
    let goal = sword_to_fetch(tab.state(), &own).map(|sword| sword - own.position);
    let is_near = own.position.distance(dummy.position) < 2.6;
    let view = *tab.get::<View>();
    let way = goal
        .unwrap_or((dummy.position - own.position) * f32::from(!is_near))
        .with_y(0.0)
        .normalize_or_zero();
    let left = [way.dot(view.right()), -way.dot(view.forward())];
    tab.call("controls.sticks", json!({ "left": left, "right": [0, 0] }));
    match step {
        _ if own.action != Action::Free || !own.armed => {}
        Step::Strike if is_near => tab.tap(key(AttackKind::Side)),
        Step::Counter(answer) if dummy.attack().is_some() && dummy.action_ticks == 14 => {
            tab.tap(key(answer))
        }
        Step::Throw => tab.tap("ArrowDown"),
        _ => {}
    }
}

#[test]
fn a_player_who_does_as_the_card_says_is_through_in_a_minute_and_the_dummy_leaves() {
    let mut tab = with_the_dummy();
    let (mut seen, mut said) = (vec![Step::Move], String::new());
    tab.play_until("the lesson is done", |tab| {
        let step = step(tab).unwrap();
        if seen.last() != Some(&step) {
            seen.push(step);
        }
        said += &tab.words();
        if !tab.get::<Lesson>().has_just_passed() || step == Step::Fetch {
            follow_the_card(tab, step);
        }
        step == Step::Done
    });
    assert_eq!(seen, Step::ALL);
    assert!(tab.state().tick < 60 * 60, "{} ticks", tab.state().tick);
    for triangle in ["Leap beats sweep", "Roll beats leap", "Sweep beats roll"] {
        assert!(said.contains(triangle), "{triangle}");
    }
    assert_eq!(tab.emitted("lesson.finished").len(), 1);
    tab.play_until("the dummy has left", |tab| {
        tab.state().player(OTHER).is_none()
    });
}

#[test]
fn skipping_ends_the_lesson_and_sends_the_dummy_away() {
    let mut tab = with_the_dummy();
    tab.tap("Backspace");
    assert_eq!(
        (step(&tab), tab.emitted("lesson.finished").len()),
        (None, 1)
    );
    tab.play(90);
    assert!(tab.state().player(OTHER).is_none() && !tab.words().contains("Lesson"));
}

#[test]
fn a_lesson_that_is_skipped_and_started_again_is_read_out_again() {
    let mut tab = Tab::open();
    for _ in 0..2 {
        tab.call("lesson.start", json!(null));
        tab.play(120);
        let said = tab.emitted("hud.announce");
        assert!(said.contains(&json!("Run about with W A S D")), "{said:?}");
        tab.tap("Backspace");
        tab.play(1);
    }
}

#[test]
fn the_dummy_does_not_stay_for_a_match() {
    let mut tab = with_the_dummy();
    tab.net().add_bot(Profile::bot(BotKind::Easy)).unwrap();
    tab.command(Command::Ready(true));
    tab.play(120);
    assert!(tab.state().phase.in_match() && tab.state().player(OTHER).is_none());
    assert_eq!(step(&tab), None);
}

#[test]
fn another_players_lesson_leaves_no_dummy_behind_but_one_that_was_added_stays() {
    let mut tab = Tab::with_bot(BotKind::Dummy);
    let left_behind = Profile {
        name: "Straw Dummy".into(),
        bot: Some(BotKind::Drill(AttackKind::Side)),
    };
    tab.net().add_bot(left_behind).unwrap();
    let seated = |tab: &mut Tab| tab.state().seated_players().count();
    tab.play_until("it is here", |tab| seated(tab) == 3);
    tab.play_until("it has left", |tab| seated(tab) == 2);
    tab.play(120);
    assert_eq!(tab.state().player(OTHER).unwrap().bot, Some(BotKind::Dummy));
}

#[test]
fn a_lesson_asked_for_in_a_match_says_that_it_waits_and_shows_with_the_results() {
    let mut tab = Tab::with_bot(BotKind::Hard);
    tab.command(Command::Start);
    tab.play_until("they fight", |tab| tab.state().phase == Phase::Round);
    let answer = tab.call("lesson.start", json!(null));
    assert_eq!(answer, "The lesson starts when this match is over.");
    tab.play_until("it shows", |tab| tab.words().contains("Lesson"));
    assert!(matches!(tab.state().phase, Phase::Results { .. }));
}

#[test]
fn a_lesson_is_taken_up_at_the_step_that_it_had_reached() {
    let reached = with_the_dummy().emitted("lesson.reached").pop().unwrap();
    let mut reloaded = Tab::open();
    reloaded.call("lesson.start", reached);
    reloaded.play(1);
    assert_eq!(step(&reloaded), Some(Step::Strike));
    reloaded.tap("Backspace");
    assert_eq!(reloaded.emitted("lesson.reached").pop(), Some(json!(null)));
}
