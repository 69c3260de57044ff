//! The `moonspire` program.

mod atomic_file;
mod check;
mod host;
mod netsim;
mod replay;
mod store;

use std::process::ExitCode;

use clap::Parser;
use clap::error::ErrorKind;

const BAD_USAGE: u8 = 2;
static PAGE: moonspire_serve::Embedded = include!(concat!(env!("OUT_DIR"), "/page.rs"));

#[derive(Parser)]
#[command(name = "moonspire", version, about)]
enum Command {
    /// Serve the game and its signalling service
    Serve(Box<moonspire_serve::Args>),
    /// Say what a player would meet at an address, and how to mend what fails
    Check(check::Args),
    /// Host a room from this machine, with no player of its own
    Host(Box<host::Args>),
    /// Read, check and edit replay files
    Replay(replay::Args),
    /// Take down or count the replays that players have shared
    Store(store::Args),
    /// Play a match of bots over a simulated network
    Netsim(netsim::Args),
}

fn main() -> ExitCode {
    let outcome = match Command::try_parse() {
        Ok(Command::Serve(args)) => moonspire_serve::run(*args, PAGE),
        Ok(Command::Check(args)) => check::run(args),
        Ok(Command::Host(args)) => host::run(*args),
        Ok(Command::Replay(args)) => replay::run(args),
        Ok(Command::Store(args)) => store::run(args),
        Ok(Command::Netsim(args)) => netsim::run(args),
        Err(error) => return on_bad_usage(&error),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

/// Prints help as it is, and a mistake as one line, without clap's summary of the usage.
fn on_bad_usage(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        error.exit();
    }
    let text = error.to_string();
    let is_footer = |line: &str| line.starts_with("Usage:") || line.starts_with("For more");
    let lines = text.lines().take_while(|line| !is_footer(line));
    let words: Vec<_> = lines.flat_map(str::split_whitespace).collect();
    eprintln!("{}", words.join(" ").replace(" tip:", ";"));
    ExitCode::from(BAD_USAGE)
}
