//! Prints the figures of the docs as Markdown, all from release builds.

mod client;
mod signalling;

use std::path::{self, Path, PathBuf};

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::shell::{self, command};
use crate::{bundle, size};

#[derive(clap::Args)]
pub struct Args {
    /// The parts to run [default: all]
    parts: Vec<Part>,
    /// How long the soak in real browsers runs
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..=600))]
    soak_minutes: u32,
    /// Also measure this page, such as the last release's, wherever a page is measured
    #[arg(long, value_name = "DIR")]
    beside: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Part {
    /// The download
    Size,
    /// One tick of the rules, beside bare rapier3d
    Tick,
    /// The netcode beside a ggrs P2PSession
    Net,
    /// Replay sizes, seeking and verifying
    Replay,
    /// A million replays in the store. Needs 5 GB of disk while it runs
    Store,
    /// The signalling service beside matchbox_server
    Signalling,
    /// Half an hour of eight native peers, in virtual time
    Soak,
    /// The time to a first move, and what a second visit fetches
    Load,
    /// Rollbacks in wasm
    Rollback,
    /// The main thread's work, and the software renderer beside a bare scene
    Frames,
    /// The CPU of a page that waits in the lobby
    Idle,
    /// Where the software renderer's frame goes
    Profile,
    /// Changes of host in Chromium
    Migration,
    /// The delay and bandwidth of voice, and the netcode with it on
    Voice,
    /// Eight real pages, in real time
    BrowserSoak,
}

pub fn run(args: Args) -> Result<()> {
    let beside = args.beside.map(path::absolute).transpose()?;
    if let Some(dir) = &beside {
        ensure!(
            dir.join("index.html").is_file(),
            "{} holds no index.html",
            dir.display()
        );
    }
    let each_page = |ours: PathBuf, measure: &dyn Fn(&Path) -> Result<()>| {
        measure(&ours)?;
        beside.iter().try_for_each(|page| {
            println!("\nBeside it, {}:\n", page.display());
            measure(page)
        })
    };
    for part in shell::or_all(&args.parts) {
        let value = part.to_possible_value().unwrap_or_default();
        let name = value.get_name();
        println!("\n## {name}\n");
        match part {
            Part::Signalling => signalling::run()?,
            Part::Tick | Part::Net | Part::Replay | Part::Soak => {
                shell::run(command("cargo run --quiet --release --bin moonspire-bench").arg(name))?
            }
            Part::Store => shell::run(&mut command(
                "cargo run --quiet --release --package moonspire-store --example bench",
            ))?,
            Part::Size => {
                let release = bundle::Args {
                    release: true,
                    ..Default::default()
                };
                let print = |page: &Path| size::report(page).map(|table| print!("{table}"));
                each_page(bundle::build(&release)?, &print)?
            }
            _ => each_page(bundle::build_for_browsers(true)?, &|page| {
                shell::run(
                    command("node")
                        .arg(format!("tests/bench/{name}.js"))
                        .env("MOONSPIRE_PAGE", page)
                        .env("SOAK_MINUTES", args.soak_minutes.to_string()),
                )
            })?,
        }
    }
    Ok(())
}
