//! `cargo xtask`: the one entry point for people and CI.

mod balance;
mod bench;
mod bundle;
mod determinism;
mod dist;
mod networks;
mod play;
mod setup;
mod shell;
mod shots;
mod size;
mod test;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Builds, runs and tests Moonspire")]
enum Task {
    /// Build the game, serve it, and print the link
    Play(play::Args),
    /// Run the linters and all the tests
    Test(test::Args),
    /// Build one program with the page inside it, and the page for a static host
    Dist(dist::Args),
    /// Build the page alone
    Bundle(bundle::Args),
    /// Check that the committed replays give the same bits on native and wasm
    Determinism(determinism::Args),
    /// Play bot tournaments and print how the strengths and strategies fare
    Balance(balance::Args),
    /// Measure size, speed and memory, and print the tables of the docs
    Bench(bench::Args),
    /// Render fixed scenes to pictures
    Shots(shots::Args),
    /// Run the slow tests across NATs and proxies, in network namespaces
    Networks(networks::Args),
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Play(args) => play::run(args),
        Task::Test(args) => test::run(args),
        Task::Dist(args) => dist::run(args),
        Task::Bundle(args) => bundle::run(args),
        Task::Determinism(args) => determinism::run(args),
        Task::Balance(args) => balance::run(args),
        Task::Bench(args) => bench::run(args),
        Task::Shots(args) => shots::run(args),
        Task::Networks(args) => networks::run(args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
