//! Every pair of attacks, at every offset and at several ranges.

use std::ops::RangeInclusive;

use moonspire_sim::{AttackKind, EventKind, HitReason, Seat, Tuning};

use crate::scene::{A, B, Scene};

const OFFSETS: RangeInclusive<i32> = -40..=40;
/// From touching to nearly the limit of the shortest attack.
const RANGES: [f32; 7] = [0.9, 1.5, 2.0, 2.5, 3.0, 3.5, 4.0];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Outcome {
    FirstWins(HitReason),
    SecondWins(HitReason),
    Clash,
    Trade,
    Nothing,
}

/// The second attack starts `late` ticks after the first.
fn play(seats: [Seat; 2], attacks: [AttackKind; 2], late: i32, range: f32) -> Outcome {
    let mut scene = Scene::sparring(2);
    scene.face_off(seats, range);
    for tick in late.min(0)..120 {
        for (index, starts) in [0, late].into_iter().enumerate() {
            if tick == starts {
                scene.press(seats[index], attacks[index]);
            }
        }
        scene.tick();
        match scene.hits()[..] {
            [] if scene.saw(EventKind::Clash { seats: [A, B] }) => return Outcome::Clash,
            [] => {}
            [(victim, reason)] if victim == seats[1] => return Outcome::FirstWins(reason),
            [(_, reason)] => return Outcome::SecondWins(reason),
            _ => return Outcome::Trade,
        }
    }
    Outcome::Nothing
}

#[test]
fn a_counter_wins_until_it_is_15_to_20_ticks_late_and_then_loses() {
    for attack in AttackKind::ALL {
        for range in RANGES {
            let outcome = |late| play([A, B], [attack, attack.counter()], late, range);
            let outcomes: Vec<_> = OFFSETS.map(|late| (late, outcome(late))).collect();
            let wins = |(_, outcome): &&(i32, Outcome)| matches!(outcome, Outcome::SecondWins(_));
            let latest = outcomes
                .iter()
                .take_while(wins)
                .last()
                .map_or(-99, |win| win.0);
            let case = format!("{attack:?} from {range} m");
            assert!(
                (15..=20).contains(&latest),
                "{case} is countered until {latest}"
            );
            for (late, outcome) in outcomes {
                if (0..=latest).contains(&late) {
                    let counter = Outcome::SecondWins(HitReason::Counter(attack.counter()));
                    assert_eq!(outcome, counter, "{case}, {late} late");
                } else if late > latest {
                    let is_lost = matches!(outcome, Outcome::FirstWins(_));
                    assert!(is_lost, "{case}, {late} late: {outcome:?}");
                }
            }
        }
    }
}

#[test]
fn the_same_attack_clashes_at_about_the_same_time_and_otherwise_the_earlier_wins() {
    let window = i32::from(Tuning::default().clash.window_ticks);
    for attack in AttackKind::ALL {
        for range in RANGES {
            for late in OFFSETS {
                let outcome = play([A, B], [attack; 2], late, range);
                let is_right = match outcome {
                    Outcome::Clash => late.abs() <= window,
                    Outcome::FirstWins(_) => late > window,
                    Outcome::SecondWins(_) => late < -window,
                    Outcome::Trade | Outcome::Nothing => false,
                };
                assert!(
                    is_right,
                    "{attack:?} from {range} m, {late} late: {outcome:?}"
                );
            }
        }
    }
}

#[test]
fn neither_seat_has_an_edge() {
    for first in AttackKind::ALL {
        for second in AttackKind::ALL {
            for range in RANGES.into_iter().chain([4.5, 6.0]) {
                for late in OFFSETS {
                    assert_eq!(
                        play([A, B], [first, second], late, range),
                        play([B, A], [first, second], late, range),
                        "{first:?} and {second:?} from {range} m, {late} late"
                    );
                }
            }
        }
    }
}
