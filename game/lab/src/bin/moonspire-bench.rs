//! Prints one native benchmark, for `cargo xtask bench`.

use std::process::ExitCode;

use moonspire_lab::{bench, netbench, replay};

fn main() -> ExitCode {
    let report = match std::env::args().nth(1).as_deref() {
        Some("tick") => bench::tick::report(),
        Some("soak") => bench::soak::report(),
        Some("net") => netbench::report(),
        Some("replay") => replay::report(),
        _ => {
            eprintln!("usage: moonspire-bench tick|soak|net|replay");
            return ExitCode::from(2);
        }
    };
    println!("{report}");
    ExitCode::SUCCESS
}
