//! `moonspire netsim --seeds`.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use moonspire_lab::netsim::{Scenario, Shard, Sweep, Tally};
use serde::{Deserialize, Serialize};

use super::{print, tell_failure, tell_shrunk};
use crate::atomic_file;

const CHECKPOINT_VERSION: u32 = 1;
/// Far more than a hundred failures take. A longer file is cut short, and so refused.
const MAX_CHECKPOINT_BYTES: u64 = 16 << 20;
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(5);
const PROGRESS_INTERVAL: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
#[group(id = "sweep")]
#[command(next_help_heading = "Sweeps")]
pub struct Args {
    /// Run this many seeds, from --seed on, and report those that fail and what all reached
    #[arg(long, value_name = "COUNT", conflicts_with = "record")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    pub seeds: Option<u32>,
    /// Let each seed draw its own players, round trip, jitter, loss, arena, mode and teams
    #[arg(long, requires = "seeds")]
    #[arg(conflicts_with_all = ["players", "rtt", "jitter", "loss", "arena", "mode", "teams"])]
    vary: bool,
    /// Run only one machine's share of the seeds, such as 2/8
    #[arg(long, value_name = "NUMBER/COUNT", requires = "seeds")]
    shard: Option<Shard>,
    /// Keep the sweep's progress in this file, and go on from what it holds
    #[arg(long, value_name = "FILE", requires = "seeds")]
    checkpoint: Option<PathBuf>,
    /// Stop after this much real time
    #[arg(long, value_name = "COUNT", requires = "seeds", value_parser = minutes)]
    minutes: Option<f64>,
    /// How many seeds run at once [default: one for each core]
    #[arg(long, value_name = "COUNT", requires = "seeds")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

fn minutes(text: &str) -> Result<f64, String> {
    super::number_up_to(text, 1e6)
}

#[derive(Serialize, Deserialize)]
struct Checkpoint {
    version: u32,
    sweep: String,
    tally: Tally,
}

/// An empty tally if there is no such file yet.
fn load(path: &Path, sweep: &Sweep) -> anyhow::Result<Tally> {
    let name = path.display();
    let read = |file: File| io::read_to_string(file.take(MAX_CHECKPOINT_BYTES));
    let text = match File::open(path).and_then(read) {
        Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
        text => text.with_context(|| format!("cannot read {name}"))?,
    };
    let text = text.trim_start_matches('\u{feff}').trim();
    if text.is_empty() {
        return Ok(Tally::default());
    }
    let saved: Checkpoint =
        serde_json::from_str(text).with_context(|| format!("{name} is not a checkpoint"))?;
    ensure!(
        saved.version == CHECKPOINT_VERSION,
        "{name} is of another version of this program"
    );
    ensure!(
        saved.sweep == sweep.name(),
        "{name} is of another sweep: {}",
        saved.sweep
    );
    ensure!(
        saved.tally.failed <= saved.tally.runs && saved.tally.runs <= sweep.runs(),
        "{name} is of a sweep of more seeds"
    );
    Ok(saved.tally)
}

fn save(path: &Path, sweep: &Sweep, tally: &Tally) -> anyhow::Result<()> {
    let text = serde_json::to_string_pretty(&Checkpoint {
        version: CHECKPOINT_VERSION,
        sweep: sweep.name(),
        tally: tally.clone(),
    })?;
    atomic_file::write(path, text.as_bytes())
}

pub fn run(first: Scenario, args: &Args, shrink: bool, json: bool) -> anyhow::Result<ExitCode> {
    let sweep = Sweep {
        first,
        seeds: args.seeds.unwrap_or(1).into(),
        shard: args.shard.unwrap_or(Shard::WHOLE),
        vary: args.vary,
    };
    let checkpoint = args.checkpoint.as_deref();
    let mut tally = checkpoint.map_or(Ok(Tally::default()), |path| load(path, &sweep))?;
    let keep = |tally: &Tally| checkpoint.map_or(Ok(()), |path| save(path, &sweep, tally));
    keep(&tally)?;
    for command in &tally.failures {
        eprintln!("error: an invariant broke before the checkpoint; to see it, run: {command}");
    }

    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let (began, resumed_at) = (Instant::now(), tally.runs);
    let rate = |tally: &Tally| (tally.runs - resumed_at) as f64 / began.elapsed().as_secs_f64();
    let (mut saved_at, mut told_at, mut symptoms) = (began, began, BTreeSet::new());
    let threads = args.jobs.map_or(cores, usize::from);
    sweep.run(threads, &mut tally, |scenario, report, tally| {
        tell_failure(report);
        if shrink && report.symptom().is_some_and(|it| symptoms.insert(it)) {
            tell_shrunk(scenario);
        }
        if told_at.elapsed() >= PROGRESS_INTERVAL {
            told_at = Instant::now();
            let (done, all, failed) = (tally.runs, sweep.runs(), tally.failed);
            eprintln!(
                "{done} of {all} run, {failed} failed, {:.1} a second",
                rate(tally)
            );
        }
        let mut is_over =
            (args.minutes).is_some_and(|it| began.elapsed().as_secs_f64() >= 60.0 * it);
        if saved_at.elapsed() >= CHECKPOINT_INTERVAL {
            saved_at = Instant::now();
            // The last save, below, gives the error.
            is_over |= keep(tally).is_err();
        }
        match is_over {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    });
    let seeds_per_second = rate(&tally);
    print(&match json {
        true => serde_json::to_string(&tally)?,
        false => format!(
            "{} of {} seeds passed",
            tally.runs - tally.failed,
            tally.runs
        ),
    })?;
    keep(&tally)?;
    eprintln!("{}", describe(&tally, seeds_per_second));
    if tally.runs < sweep.runs() {
        eprintln!("stopped with {} seeds to go", sweep.runs() - tally.runs);
    }
    if tally.failed > 0 && !shrink {
        eprintln!("add --shrink to a command that fails, to find the faults that matter");
    }
    let unreached = tally.unreached().join(", ").replace('_', " ");
    ensure!(
        !sweep.first.chaos || unreached.is_empty(),
        "the sweep never reached these, so run more seeds: {unreached}"
    );
    Ok(ExitCode::from(u8::from(tally.failed > 0)))
}

fn describe(tally: &Tally, seeds_per_second: f64) -> String {
    let counts =
        (tally.reached.iter()).map(|(name, count)| (name.replace('_', " "), count.to_string()));
    let means = [
        ("peers, on average", tally.mean_peers),
        ("seeds a second", seeds_per_second),
    ];
    let means = means.map(|(name, mean)| (name.to_owned(), format!("{mean:.1}")));
    let rows = (counts.chain(means)).map(|(name, value)| format!("{value:>12} {name}"));
    rows.collect::<Vec<_>>().join("\n")
}
