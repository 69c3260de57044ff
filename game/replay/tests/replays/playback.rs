//! Seeking, recovering, surveying and taking over.

use moonspire_replay::{Interruption, KEY_STEP_TICKS, MarkKind, Playback, Rivals, TakeOver};
use moonspire_sim::{BotKind, Button, Input, Seat};
use serde_json::json;

use crate::support::*;

#[test]
fn a_seek_anywhere_gives_the_true_state_and_simulates_at_most_ten_seconds() {
    let whole = duel(MINUTE + 100);
    let states = states(&whole);
    let mut stripped = Playback::new(whole.stripped());
    assert!(!stripped.is_in_reach(MINUTE));
    stripped.survey_ahead(u32::MAX);
    for mut playback in [Playback::new(whole), stripped] {
        for tick in [3700, 0, 599, 600, 601, 2999, 1, 1799, 1200, 3600] {
            assert!(playback.is_in_reach(tick) && playback.seek(tick) < KEY_STEP_TICKS);
            assert_eq!(playback.state(), &states[tick as usize]);
        }
        playback.seek(u32::MAX);
        assert!(playback.is_at_end() && playback.advance().is_none());
    }
}

#[test]
fn after_a_mismatch_playback_carries_on_from_the_next_key_step() {
    let replay = duel(1300);
    let mut script = dump(&replay);
    let edits = [(720, true), (721, false), (1260, true)]
        .map(|(tick, absent)| json!({ "tick": tick, "seat": 0, "absent": absent }));
    script["log"].as_array_mut().unwrap().extend(edits);
    let mut playback = Playback::new(build(&script));
    let mut next_interruption = || {
        let interruption = (0..1300).find_map(|_| playback.advance());
        (interruption, playback.state().clone())
    };
    let recovered = Interruption::Recovered {
        tick: 720,
        key_step: 1200,
    };
    assert_eq!(
        next_interruption(),
        (Some(recovered), states(&replay).swap_remove(1200))
    );
    assert_eq!(
        next_interruption().0,
        Some(Interruption::Drifted { tick: 1260 })
    );
}

#[test]
fn the_survey_marks_and_counts_a_match() {
    let mut playback = Playback::new(won_match());
    playback.survey_ahead(u32::MAX);
    let survey = playback.survey();
    let marks: Vec<_> = survey
        .marks
        .iter()
        .map(|mark| (mark.kind, mark.text.as_str()))
        .collect();
    assert_eq!(
        marks,
        [(MarkKind::Round, "Round 1"), (MarkKind::Death, "Bo falls")]
    );
    let tallies: Vec<_> = (survey.fighters.iter())
        .map(|tally| (tally.name.as_str(), tally.rounds_won, tally.deaths))
        .collect();
    assert_eq!(tallies, [("Ada", 1, 0), ("Bo", 0, 1)]);
}

#[test]
fn taking_over_with_the_recorded_presses_repeats_the_match_whatever_the_counters() {
    let replay = duel(700);
    let mut playback = Playback::new(replay.clone());
    playback.seek(190);
    let mut fight = TakeOver::new(&playback, ADA, Rivals::Ghosts).unwrap();
    let mut hands = Input::default();
    Button::ALL
        .into_iter()
        .for_each(|button| hands.press(button));
    for tick in 191..=700 {
        let [before, recorded] = [tick - 1, tick].map(|tick| replay.frame(tick).inputs[ADA]);
        hands = Input {
            presses: hands.presses,
            ..recorded
        };
        for button in Button::ALL {
            if recorded.presses.pressed_since(before.presses, button) {
                hands.press(button);
            }
        }
        fight.advance(&replay, hands);
    }
    assert_eq!(fight.state().checksum(), replay.ending().unwrap().checksum);
}

#[test]
fn bots_fight_back_where_ghosts_only_repeat_themselves() {
    let players = json!([{ "seat": 0, "name": "Ada" }, { "seat": 1, "name": "Bo" }]);
    let replay = build(&json!({ "ticks": 200, "start": { "match": { "players": players } } }));
    let playback = Playback::new(replay.clone());
    let is_hit_by = |rivals| {
        let mut fight = TakeOver::new(&playback, ADA, rivals).unwrap();
        (0..1200).any(|_| {
            fight.advance(&replay, Input::default());
            fight
                .state()
                .fighter(ADA)
                .is_some_and(|fighter| fighter.hits_taken > 0)
        })
    };
    assert!(is_hit_by(Rivals::Bots(BotKind::Hard)) && !is_hit_by(Rivals::Ghosts));
    assert!(TakeOver::new(&playback, Seat::ALL[5], Rivals::Ghosts).is_none());
}
