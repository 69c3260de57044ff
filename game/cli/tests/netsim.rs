//! `moonspire netsim`, as a script would use it.

use std::path::Path;
use std::process::{Command, Output};

use moonspire_replay::Replay;
use moonspire_sim::{Seat, Team};
use serde_json::{Value, json};

fn moonspire(arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_moonspire"));
    command.current_dir(env!("CARGO_TARGET_TMPDIR"));
    command.args(arguments.split_whitespace()).output().unwrap()
}

fn error_line(output: &Output) -> &str {
    let text = std::str::from_utf8(&output.stderr).unwrap();
    text.lines().next().unwrap_or_default()
}

#[test]
fn a_run_prints_its_figures_and_records_a_match_that_verifies() {
    let file = format!("netsim-{}", std::process::id());
    let output = moonspire(&format!(
        "netsim --seed 3 --players 3 --seconds 8 --rtt 100 --jitter 20 --loss 5 \
         --fault 5:kill-host --record {file} --json"
    ));
    assert!(output.status.success(), "{output:?}");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    for key in ["violations", "desyncs", "lost_ticks"] {
        assert_eq!(report[key], json!(0), "{key}");
    }
    for key in [
        "confirmed_ticks",
        "rollback_p99_ticks",
        "hits_upheld_percent",
        "client_up_kbps",
        "client_down_kbps",
        "host_up_kbps",
    ] {
        assert!(report[key].as_f64().unwrap() > 0.0, "{key}");
    }
    assert!(report["late_inputs_percent"].is_f64());
    assert_eq!(report["stalled_ticks_percent"], json!(0.0));
    assert_eq!(report["migration_gaps_ms"].as_array().unwrap().len(), 1);

    assert!(moonspire(&format!("replay verify {file}")).status.success());
    std::fs::remove_file(Path::new(env!("CARGO_TARGET_TMPDIR")).join(file)).unwrap();
}

#[test]
fn a_run_plays_the_arena_mode_and_teams_that_it_is_given() {
    let file = format!("netsim-arena-{}", std::process::id());
    let output = moonspire(&format!(
        "netsim --players 8 --seconds 3 --arena 2 --mode brawl --teams 3 --record {file}"
    ));
    assert!(output.status.success(), "{output:?}");
    let info = moonspire(&format!("replay info {file} --json"));
    let info: Value = serde_json::from_slice(&info.stdout).unwrap();
    assert_eq!([&info["arena"], &info["mode"]], ["belfry", "brawl"]);
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(file);
    let replay = Replay::from_bytes(&std::fs::read(&path).unwrap()).unwrap();
    std::fs::remove_file(path).unwrap();
    let start = replay.start();
    let teams = Seat::ALL.map(|seat| start.team(seat).map(Team::index));
    assert_eq!(teams, [0, 1, 2, 0, 1, 2, 0, 1].map(Some));
    assert!(error_line(&moonspire("netsim --arena moat")).contains("tower, bridge"));
    assert!(error_line(&moonspire("netsim --mode tag")).contains("rounds, brawl"));
}

#[test]
fn a_broken_invariant_exits_1_with_a_command_that_breaks_it_again() {
    let sweep = moonspire(
        "netsim --players 4 --seconds 6 --loss 5 --jitter 20 --chaos --toy --plant-bug --seeds 20",
    );
    assert_eq!(sweep.status.code(), Some(1));
    let (_, command) = error_line(&sweep).split_once("run: moonspire ").unwrap();
    let again = moonspire(command);
    assert_eq!(again.status.code(), Some(1));
    assert_eq!(error_line(&again), error_line(&sweep));
}

#[test]
fn a_failure_shrinks_to_a_command_that_fails_too() {
    let output = moonspire(
        "netsim --toy --seconds 2 --fault 0:add-bot --fault 1:drift --plant-bug ignore-checksums --shrink",
    );
    let errors = String::from_utf8(output.stderr).unwrap();
    let (_, command) = errors.split_once("to 1 fault: moonspire ").unwrap();
    assert!(command.contains("--fault 1:drift") && !command.contains("add-bot"));
    assert_eq!(moonspire(command).status.code(), Some(1));
}

#[test]
fn a_sweep_goes_on_from_its_checkpoint_and_refuses_that_of_another() {
    let file = format!("netsim-checkpoint-{}", std::process::id());
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&file);
    let sweep = "netsim --toy --seconds 1 --fault 0:kill-host --seeds 6 --shard 2/2 --json";
    let tally = |more: &str| {
        let output = moonspire(&format!("{sweep} {more}"));
        assert!(output.status.success(), "{output:?}");
        serde_json::from_slice::<Value>(&output.stdout).unwrap()
    };
    let resume = format!("--checkpoint {file}");
    for runs in 1..=2 {
        assert_eq!(tally(&format!("{resume} --minutes 0"))["runs"], runs);
    }
    let whole = tally("");
    assert_eq!([&whole["runs"], &whole["reached"]["elections"]], [3, 3]);
    assert_eq!(tally(&resume), whole);

    let other = moonspire(&format!("{sweep} {resume} --players 3"));
    assert!(error_line(&other).contains("another sweep"), "{other:?}");
    std::fs::write(&path, "my notes").unwrap();
    let notes = moonspire(&format!("{sweep} {resume}"));
    assert!(error_line(&notes).contains("not a checkpoint"), "{notes:?}");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "my notes");
    std::fs::remove_file(path).unwrap();
}

#[cfg(unix)]
#[test]
fn a_checkpoint_without_an_end_is_refused() {
    let output = moonspire("netsim --toy --seconds 1 --seeds 1 --checkpoint /dev/zero");
    assert!(error_line(&output).contains("not a checkpoint"));
}

#[cfg(unix)]
#[test]
fn a_checkpoint_that_is_a_symbolic_link_is_written_through_and_not_replaced() {
    let file = format!("netsim-link-{}", std::process::id());
    let link = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&file);
    let target = link.with_extension("json");
    std::os::unix::fs::symlink(&target, &link).unwrap();
    let output = moonspire(&format!(
        "netsim --toy --seconds 1 --seeds 1 --checkpoint {file}"
    ));
    assert!(output.status.success(), "{output:?}");
    assert!(link.is_symlink() && target.is_file());
    for path in [link, target] {
        std::fs::remove_file(path).unwrap();
    }
}

#[test]
fn a_sweep_of_chaos_fails_if_it_never_reached_a_repair() {
    let output = moonspire("netsim --toy --chaos --seconds 1 --seeds 1");
    assert_eq!(output.status.code(), Some(1));
    let errors = String::from_utf8(output.stderr).unwrap();
    let (_, unreached) = errors.split_once("never reached").unwrap();
    assert!(unreached.contains("repairs"), "{errors}");
}

#[test]
fn a_fault_with_nobody_to_strike_is_skipped() {
    let faults = "--fault 0:kill-client --fault 1:kill-host --fault 1:cut-link=3,9 --fault 1:split";
    let output = moonspire(&format!("netsim --players 1 --seconds 2 {faults}"));
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn bad_usage_exits_2_with_the_cause() {
    for (arguments, cause) in [
        ("--players 9", "--players"),
        ("--loss 101", "from 0 to 100"),
        ("--rtt -5", "from 0 to 5000"),
        ("--jitter NaN", "from 0 to 5000"),
        ("--seeds 9 --shard 0/4", "from 1/N to N/N"),
        ("--vary", "--seeds"),
        ("--plant-bug moth", "stay-split"),
        ("--fault kill-host", "SECOND:KIND"),
        ("--fault 3:explode", "\"explode\" is not a fault"),
    ] {
        let output = moonspire(&format!("netsim {arguments}"));
        assert_eq!(output.status.code(), Some(2), "{arguments}");
        assert!(error_line(&output).contains(cause), "{output:?}");
    }
}
