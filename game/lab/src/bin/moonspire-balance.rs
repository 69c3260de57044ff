//! The program behind `cargo xtask balance`, which keeps the rules out of the task runner's build.

use std::process::ExitCode;

use moonspire_lab::balance::Tournament;

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1);
    let rounds = arguments.next().and_then(|text| text.parse().ok());
    let seed = arguments.next().and_then(|text| text.parse().ok());
    let (Some(rounds), Some(seed)) = (rounds, seed) else {
        eprintln!("usage: moonspire-balance ROUNDS SEED");
        return ExitCode::from(2);
    };
    let tournament = Tournament::play(rounds, seed);
    print!("{tournament}");
    if tournament.meets_every_target() {
        ExitCode::SUCCESS
    } else {
        eprintln!("a balance target was missed: see the rows marked NO");
        ExitCode::FAILURE
    }
}
