//! Faults at random, under the checkers.

use super::support::{duel, holds, sound, toy};
use moonspire_lab::netsim::{
    Bug, Conditions, Fault, Report, Scenario, Setup, Shard, Sweep, Tally, shrink,
};
use moonspire_sim::{Mode, Site};
use std::ops::ControlFlow;

fn chaotic(seed: u64) -> Scenario {
    Scenario {
        chaos: true,
        ..toy(seed, 2 + seed as usize % 7, 8, "")
    }
}

fn varied(first_seed: u64, seeds: u64, seconds: u32) -> Sweep {
    Sweep {
        first: Scenario {
            seconds,
            ..chaotic(first_seed)
        },
        seeds,
        shard: Shard::WHOLE,
        vary: true,
    }
}

/// Fails at the first run in which an invariant breaks.
fn sweep(sweep: &Sweep, mut watch: impl FnMut(&Report)) -> Tally {
    let mut tally = Tally::default();
    sweep.run(2, &mut tally, |_, report, _| {
        holds!(report: report.broken.is_empty());
        watch(report);
        ControlFlow::Continue(())
    });
    tally
}

#[test]
fn chaotic_runs_stay_populated_and_end_with_one_host_and_one_state() {
    let mut couches = 0;
    let tally = sweep(&varied(0, 180, 8), |it| {
        couches += u32::from(it.final_companions > 0);
    });
    let reached = |name: &str| tally.reached[name];
    holds!(tally:
        tally.runs == 180 && tally.unreached().is_empty(),
        reached("votes_checked") > 500 && reached("votes_checked") * 10 > reached("votes") * 9,
        reached("elections") + reached("handovers") > 350,
        reached("splits_healed") > 60 && reached("repairs") > 15,
        tally.mean_peers > 4.5 && reached("runs_ending_alone") < 9,
        couches > 36,
    );
}

#[test]
fn longer_runs_reach_removals_and_rogues_and_lose_no_score() {
    let tally = sweep(&varied(1000, 36, 30), |_| {});
    holds!(tally:
        tally.reached["rogues"] >= 3 && tally.reached["removals"] >= 12,
        tally.mean_peers > 4.0,
    );
}

#[test]
fn a_sweep_comes_to_the_same_whole_in_shards_or_stopped_and_resumed() {
    let whole = varied(7, 7, 1);
    let mut commands = Vec::new();
    let tally = sweep(&whole, |it| commands.push(it.command.clone()));
    assert_eq!(commands.len(), 7);

    let mut resumed = Tally::default();
    for runs in 1..=7 {
        whole.run(1, &mut resumed, |_, _, _| ControlFlow::Break(()));
        assert_eq!(resumed.runs, runs);
    }
    assert_eq!(resumed, tally);

    for number in 1..=3 {
        let part = Sweep {
            shard: format!("{number}/3").parse().unwrap(),
            ..whole.clone()
        };
        let own = (0..part.runs()).map(|run| part.scenario(run).command());
        assert!(own.eq(commands.iter().skip(number - 1).step_by(3).cloned()));
    }
}

#[test]
fn a_removed_peer_that_a_newcomer_joined_first_does_not_keep_a_room_of_its_own() {
    let faults = "1:split=5,6 1:remove-client 2:close-host 3:join 5:heal";
    let report = sound(toy(1, 5, 6, faults));
    holds!(report: report.removals == 1, report.final_seats[5].is_none());
}

#[test]
fn two_whom_a_lone_stand_in_removed_stay_out_though_they_come_back_together() {
    let faults = "2.08:kill-host 8.948:stall-host=921 9.378:remove-client 9.785:remove-host";
    let report = sound(Scenario {
        conditions: Conditions::new(30.0, 0.0, 0.0),
        ..toy(44562, 4, 10, faults)
    });
    holds!(report: report.removals == 2, report.outcasts == 2, report.final_host == Some(2));
}

#[test]
fn a_stand_in_whose_removal_nobody_heeds_comes_back_to_the_others() {
    let faults = "1.407:kill-host 1.7:join 3.581:reload-all 4.858:split=6 7.607:stall-host=3060 \
                  7.914:heal 8.698:remove-host";
    let report = sound(Scenario {
        conditions: Conditions::new(30.0, 0.0, 0.0),
        uneven: true,
        ..toy(61035, 3, 10, faults)
    });
    holds!(report: report.removals == 0, report.final_peers == 3);
}

#[test]
fn a_split_heals_though_one_side_has_removed_the_host_of_the_other() {
    let faults = "0.118:kill-client 0.621:split=0 0.88:join 5.348:stall-client=2071 \
                  6.383:remove-client";
    let report = sound(Scenario {
        conditions: Conditions::new(100.0, 0.0, 0.0),
        ..toy(4028, 3, 8, faults)
    });
    holds!(report: report.removals == 1, report.final_peers == 2, report.outcasts == 0);
}

#[test]
fn the_real_game_survives_chaos_too() {
    for seed in 0..7 {
        sound(Scenario {
            toy: false,
            ..chaotic(seed)
        });
    }
}

#[test]
fn every_arena_survives_chaos_in_every_mode() {
    let formats = [(Mode::Rounds, 2), (Mode::Brawl, 0), (Mode::WinnerStays, 0)];
    for (index, site) in Site::ALL.into_iter().enumerate().skip(1) {
        for (seed, (mode, teams)) in (7 * index as u64 + 1..).zip(formats) {
            sound(Scenario {
                toy: false,
                setup: Setup { site, mode, teams },
                ..chaotic(seed)
            });
        }
    }
}

#[test]
fn chaos_catches_each_planted_bug_by_a_checker_of_its_own() {
    let symptoms = [
        "which its voter",
        "a command was logged twice",
        "there are 2 hosts",
        "knew of are lost",
        "differs from the host",
    ];
    for (bug, symptom) in Bug::ALL.into_iter().zip(symptoms) {
        let is_caught = |seed| {
            let scenario = Scenario {
                plant_bug: Some(bug),
                players: 3,
                ..chaotic(seed)
            };
            (scenario.run().broken.iter()).any(|what| what.contains(symptom))
        };
        assert!((0..300).any(is_caught), "{bug}");
    }
}

#[test]
fn a_failing_run_shrinks_to_the_one_fault_that_matters() {
    let faults = "0.5:join 1:add-bot 1:hide-host 2:split=0 3:rtt=60 4:heal 4:couch-host=1";
    let healthy = toy(1, 2, 5, faults);
    assert!(shrink(&healthy).is_none());
    let (least, report) = (shrink(&Scenario {
        plant_bug: "stay-split".parse().ok(),
        ..healthy
    }))
    .unwrap();
    holds!(report:
        least.faults == ["2:split=0".parse().unwrap()],
        least.players == 2 && least.seconds < 5,
        report.broken[0].contains("there are 2 hosts"),
    );
}

#[test]
fn the_faults_that_chaos_drew_give_the_same_run_as_a_list() {
    for seed in [0, 1, 2, 7, 8, 9] {
        let report = chaotic(seed).run();
        let listed = chaotic(seed).spelled_out(&report).run();
        let figures = |it: Report| (it.confirmed_ticks, it.host_up_kbps, it.final_seats);
        assert!(!listed.command.contains("--chaos") && !listed.faults.is_empty());
        assert_eq!(figures(listed), figures(report));
    }
}

#[test]
fn a_link_or_a_peer_has_a_delay_of_its_own_and_keeps_it_through_a_reload() {
    let wait = |faults| sound(toy(1, 2, 8, faults)).unconfirmed_median_ticks;
    let usual = wait("");
    assert!(wait("0:link=0,2,300").abs_diff(usual) <= 2);
    for faults in [
        "0:link=0,1,300",
        "0:lag=1,200",
        "0:lag=1,200 0:reload-client",
    ] {
        assert!(wait(faults) > usual + 5, "{faults}");
    }
}

#[test]
fn a_seed_gives_the_same_run_again_and_another_seed_does_not() {
    assert_eq!(chaotic(3).run(), chaotic(3).run());
    let [one, other] = [1, 2].map(|seed| duel(seed, 2, 2, "").run().client_up_kbps);
    assert_ne!(one, other);
}

#[test]
fn a_fault_is_printed_as_it_is_written() {
    for text in [
        "0:heal",
        "2.5:stall-host=600",
        "3:cut-link=0,2",
        "4:split",
        "0:couch-client=3",
        "4:split=1,2,5",
        "0:link=2,1,80",
        "1.25:lag=3,400",
    ] {
        assert_eq!(text.parse::<Fault>().unwrap().to_string(), text);
    }
    for text in [
        "heal",
        "-1:heal",
        "inf:heal",
        "1:heal=2",
        "1:stall-host",
        "1:couch-host=4",
        "1:cut-link=1,1",
        "1:link=1,1,50",
        "1:lag=1,5001",
    ] {
        assert!(text.parse::<Fault>().is_err(), "{text}");
    }
}
