//! The command line, which only the task runner uses.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::ExitCode;

use moonspire_sim::RULES_VERSION;

use crate::{check, coverage, scenes, trace};

pub fn run() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["rules"] => Ok(RULES_VERSION.to_string()),
        ["generate", directory] => generate(Path::new(directory)),
        ["check", file] => check_file(Path::new(file), false),
        ["check", file, "plant"] => check_file(Path::new(file), true),
        _ => Err("run `cargo xtask determinism` instead".into()),
    };
    match outcome {
        Ok(answer) => {
            print!("{answer}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Answers with what is wrong, or with nothing.
fn check_file(file: &Path, plant: bool) -> Result<String, Box<dyn Error>> {
    let trace = fs::read(file.with_extension("trace")).unwrap_or_default();
    Ok(check::check(&fs::read(file)?, &trace, plant)
        .err()
        .unwrap_or_default())
}

fn generate(directory: &Path) -> Result<String, Box<dyn Error>> {
    let scenes = scenes::all();
    let missing = coverage::missing(scenes.iter().map(|(_, replay)| replay));
    if !missing.is_empty() {
        return Err(format!(
            "no scene in tests/determinism/src/scenes shows {}",
            missing.join(", ")
        )
        .into());
    }
    fs::create_dir_all(directory)?;
    for (name, replay) in &scenes {
        let file = directory.join(name);
        fs::write(file.with_extension("moonspire"), replay.to_bytes())?;
        fs::write(file.with_extension("trace"), trace::write(replay))?;
    }
    // Its trace would take megabytes, so it has only its own checksums and key-steps.
    let melee = scenes::melee().to_bytes();
    fs::write(directory.join("melee.moonspire"), melee)?;
    Ok(String::new())
}
