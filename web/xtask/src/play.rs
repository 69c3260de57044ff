//! Builds the game and serves it.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Child, Command};
use std::thread::{self, sleep};
use std::time::{Duration, SystemTime};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::{bundle, shell};

const WATCHED_DIRS: [&str; 4] = ["assets", "game", "signalling/protocol", "web"];
/// The server runs these only to check a replay for its store. Optimised, they are a third of its build.
const RULES_CRATES: [&str; 5] = [
    "glam",
    "moonspire-replay",
    "moonspire-sim",
    "parry3d",
    "rapier3d",
];
const WATCH_PERIOD: Duration = Duration::from_millis(400);

#[derive(clap::Args)]
pub struct Args {
    /// Rebuild after each edit; a page opened with `?watch` then reloads where it was
    #[arg(long)]
    watch: bool,
    /// Serve the page as it ships: a fraction of the download, and minutes to build
    #[arg(long, conflicts_with = "watch")]
    release: bool,
    /// Open a tunnel, and print a link that works from anywhere. Implies --release, unless --watch is given
    #[arg(long)]
    share: bool,
    /// Passed on to `moonspire serve`, such as `--lan` or `--bind ADDRESS`
    #[arg(
        trailing_var_arg = true,
        allow_hyphen_values = true,
        value_name = "SERVE_FLAGS"
    )]
    serve_flags: Vec<OsString>,
}

pub fn run(args: Args) -> Result<()> {
    // The quick build is over ten times the download, which a free tunnel makes a long wait.
    let is_given =
        |name: &str| (args.serve_flags.iter()).any(|flag| flag.to_string_lossy().starts_with(name));
    let is_shared = args.share || is_given("--share");
    let how = bundle::Args {
        release: args.release || is_shared && !args.watch,
        ..Default::default()
    };
    let names_a_store = is_given("--store") || env::var_os("MOONSPIRE_STORE").is_some();
    let has_store = is_shared || is_given("--domain") || names_a_store;
    // Each build leaves cores idle while it waits for one large crate.
    let server_build = thread::spawn(move || build_server(has_store));
    let page = bundle::build(&how);
    eprintln!("Finishing the server");
    server_build.join().expect("building it does not panic")?;
    let mut server = Command::new(shell::program("moonspire-serve"));
    server
        .arg("--page")
        .arg(page?)
        .args(args.share.then_some("--share"))
        .args(args.serve_flags);
    eprintln!("Open this link to play. Ctrl-C stops the server.");
    let mut server = server.spawn().context("cannot start the server")?;
    if args.watch {
        eprintln!("Add ?watch to it, and the page reloads after each edit.");
        rebuild_while_serving(&mut server, &how)?;
    }
    ensure!(server.wait()?.success(), "the server stopped");
    Ok(())
}

fn build_server(has_store: bool) -> Result<()> {
    // Without `--workspace`, so that it turns on only the features that it needs.
    let mut cargo = shell::command("cargo build --quiet --package moonspire-serve");
    if !has_store {
        for name in RULES_CRATES {
            cargo.arg(format!("--config=profile.dev.package.{name}.opt-level=0"));
        }
    }
    shell::run(&mut cargo)
}

fn rebuild_while_serving(server: &mut Child, how: &bundle::Args) -> Result<()> {
    let last_edit = || {
        WATCHED_DIRS
            .iter()
            .filter_map(|dir| last_edit_in(&shell::root().join(dir)))
            .max()
    };
    let mut built = last_edit();
    while server.try_wait()?.is_none() {
        sleep(WATCH_PERIOD);
        let edited = last_edit();
        if edited != built {
            built = edited;
            match bundle::build(how) {
                Ok(_) => eprintln!("Rebuilt"),
                Err(error) => eprintln!("Still serving the last good build: {error:#}"),
            }
        }
    }
    Ok(())
}

/// A directory's own time counts too, which is how a deleted file is noticed.
fn last_edit_in(path: &Path) -> Option<SystemTime> {
    let inside = fs::read_dir(path).into_iter().flatten().flatten();
    inside
        .filter_map(|entry| last_edit_in(&entry.path()))
        .chain(path.metadata().and_then(|file| file.modified()).ok())
        .max()
}
