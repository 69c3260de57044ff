//! JSON, as people write it and as their editors save it.

use moonspire_replay::{Playback, Recording, Replay};
use moonspire_sim::{Command, Frame, State};
use serde_json::{Value, json};

use crate::support::*;

/// The script in the manual.
fn example() -> &'static str {
    let manual = include_str!("../../../../docs/replays.md");
    manual
        .split("```json\n")
        .nth(1)
        .and_then(|rest| rest.split("```").next())
        .unwrap()
}

#[test]
fn a_dump_builds_the_same_file() {
    let whole = duel(1300);
    for replay in [whole.stripped(), whole] {
        assert_eq!(
            Replay::from_json(replay.to_json().as_bytes())
                .unwrap()
                .to_bytes(),
            replay.to_bytes()
        );
    }
}

#[test]
fn a_dump_of_an_empty_room_states_its_numbers_since_the_defaults_may_change() {
    for tuning in [json!({}), json!({ "movement.run_speed": 7.5 })] {
        let start = json!({ "sparring": { "seed": 7, "tuning": tuning } });
        let replay = build(&json!({ "ticks": 1, "start": start }));
        assert_eq!(dump(&replay)["start"], start);
    }
}

#[test]
fn a_name_with_a_loose_accent_survives_a_dump() {
    let replay =
        Replay::from_json(example().replace('ë', "e\\u0308 🗡 ```1.0,]//").as_bytes()).unwrap();
    assert_eq!(
        states(&replay)[1].player(ADA).unwrap().name.as_str(),
        "Zoe\u{308} 🗡 ```1.0,]//"
    );
    assert!(Replay::from_json(replay.to_json().as_bytes()).unwrap() == replay);
}

#[test]
fn a_dump_of_numbers_that_json_lacks_builds_the_same_match() {
    let place = |x, z, facing| Command::Place {
        seat: ADA,
        x,
        z,
        facing,
    };
    let mut commands = vec![join("Ada")];
    for value in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let name = "movement.run_speed".into();
        commands.push(Command::Tune { name, value });
        commands.extend([place(value, 1.0, 1.0), place(1.0, value, value)]);
    }
    let mut recording = Recording::new(&State::new(7));
    for command in commands {
        recording.play(&Frame {
            commands: vec![(ADA, command)],
            ..Frame::default()
        });
    }
    let replay = recording.replay();
    assert!(states(&build(&dump(&replay))) == states(&replay));
}

#[test]
fn without_a_result_one_is_worked_out() {
    let replay = duel(1300);
    let mut script = dump(&replay.stripped());
    script.as_object_mut().unwrap().remove("result");
    assert!(build(&script) == replay);
}

#[test]
fn the_manuals_script_has_a_leap_beat_a_sweep() {
    let mut playback = Playback::new(Replay::from_json(example().as_bytes()).unwrap());
    playback.survey_ahead(u32::MAX);
    let marks: Vec<&str> = playback
        .survey()
        .marks
        .iter()
        .map(|mark| mark.text.as_str())
        .collect();
    assert_eq!(marks, ["Zoë hits Bo"]);
}

#[test]
fn json_saved_by_any_editor_builds_the_same_replay() {
    for text in [example().to_owned(), duel(700).to_json()] {
        let marked = format!("\u{feff}{text}");
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
        };
        let sorted_and_minified = serde_json::from_str::<Value>(&text).unwrap().to_string();
        let texts = [
            marked.clone(),
            sorted_and_minified,
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace("  ", "\t"),
            text.replace("  ", "\u{a0}"),
            text.replace('ë', "\\u00eb"),
            text.replace('ë', "e\u{308}"),
            text.replace("\n  ]", ",\n  ]"),
            text.replace("\"seat\":1", "\"seat\":1.0")
                .replace("\"seat\": 1", "\"seat\": 1e0"),
            text.replacen('{', "// A fight\n{ /* of \"two\" */", 1),
            text.replace("\n  ]", ",\n\u{a0}]"),
            format!("```json\n{text}```\n"),
        ];
        let encodings = [
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(&text, u16::to_le_bytes),
            [utf16(&text, u16::to_be_bytes), b"\n".into()].concat(),
            marked
                .chars()
                .flat_map(|letter| u32::from(letter).to_le_bytes())
                .collect(),
        ];
        let expected = Replay::from_json(text.as_bytes()).unwrap();
        for (index, file) in texts
            .map(String::into_bytes)
            .into_iter()
            .chain(encodings)
            .enumerate()
        {
            let built =
                Replay::from_json(&file).unwrap_or_else(|error| panic!("form {index}: {error}"));
            assert!(built == expected, "form {index}");
        }
    }
}

#[test]
fn a_mistake_is_named_with_its_place() {
    let error_of = |file: &[u8]| Replay::from_json(file).unwrap_err().to_string();
    let of_entry = |entry: Value| {
        let script = json!({ "ticks": 10, "start": { "sparring": {} }, "log": [entry] });
        error_of(script.to_string().as_bytes())
    };
    assert_eq!(error_of(b" \n"), "the JSON is empty");
    assert!(error_of(b"{\n\"Zo\xeb\"").starts_with("line 2 is not UTF-8"));
    assert!(error_of(b"/*\n*/ {\n\"tics\": 1}").ends_with("at line 3 column 6"));
    assert!(error_of(&example().as_bytes()[..60]).starts_with("the JSON is cut short"));
    assert!(error_of(br#"{"format": 2, "novelty": 1}"#).starts_with("the JSON is for format 2"));
    assert!(
        error_of(br#"{"ticks": 999999999, "start": {"sparring": {}}}"#)
            .ends_with("longer than 4 hours")
    );
    assert!(
        of_entry(json!({ "tick": 1, "seat": 0, "pres": "side" }))
            .starts_with("unknown field `pres`")
    );
    for command in [
        json!({ "join": { "name": "Bo", "bots": "hard" } }),
        json!({ "settings": { "round_to_win": 1 } }),
    ] {
        let entry = json!({ "tick": 1, "seat": 0, "command": command });
        assert!(of_entry(entry).starts_with("unknown field"));
    }
    assert!(
        of_entry(json!({ "tick": 1, "seat": 8 }))
            .starts_with("a seat is a number from 0 to 7 at line 1")
    );
    assert!(
        of_entry(json!({ "tick": 11, "seat": 0 }))
            .starts_with("log entry 1, at tick 11: a tick must be")
    );
    assert!(
        of_entry(json!({ "tick": 1, "seat": 0, "direction": 90 }))
            .ends_with("from 0 to 31, not 90")
    );
}

#[test]
fn a_script_under_rules_1_is_refused_a_command_that_its_file_could_not_hold() {
    for command in [
        json!({ "sit_out": true }),
        json!({ "settings": { "site": "deck" } }),
    ] {
        let log = json!([{ "tick": 1, "seat": 0, "command": command }]);
        let script = json!({ "rules": 1, "ticks": 1, "start": { "sparring": {} }, "log": log });
        let error = Replay::from_json(script.to_string().as_bytes()).unwrap_err();
        assert_eq!(
            error.to_string(),
            "log entry 1, at tick 1: rules 1 lack its command, or one of its settings"
        );
    }
}
