//! The builds of the rules that are compared.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt, fs};

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::setup::{self, WASM_TARGET};
use crate::shell::{self, command};

const PROGRAM: &str = "moonspire-determinism";
const BUILD_RELEASE: &str = "cargo build --release --package moonspire-determinism";
/// Gives the wasm module the native program's command line.
const NODE_SCRIPT: &str = r#"
const fs = require("node:fs");
const [file, plant] = process.argv.slice(3);
const trace = file.replace(/(\.[^./\\]*)?$/, ".trace");
const states = fs.existsSync(trace) ? fs.readFileSync(trace) : new Uint8Array();
process.stdout.write(require("./rules.js").check(fs.readFileSync(file), states, Boolean(plant)) ?? "");
"#;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Build {
    /// Native, as tests are built
    Debug,
    /// Native, as the program ships
    Release,
    /// WebAssembly, run by Node.js
    Wasm,
    /// The game's Bevy systems under a ggrs SyncTest
    Rollback,
}

impl fmt::Display for Build {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.to_possible_value().unwrap_or_default().get_name())
    }
}

pub struct Checker {
    build: Build,
    program: PathBuf,
}

impl Checker {
    pub fn new(build: Build) -> Result<Self> {
        let built =
            |path: &str| shell::target_dir().join(format!("{path}{}", env::consts::EXE_SUFFIX));
        let program = match build {
            Build::Debug => shell::build_program(PROGRAM)?,
            Build::Release => {
                shell::run(&mut command(BUILD_RELEASE))?;
                built(&format!("release/{PROGRAM}"))
            }
            Build::Wasm => build_wasm()?,
            Build::Rollback => {
                shell::run(&mut command("cargo build --workspace --example rollback"))?;
                built("debug/examples/rollback")
            }
        };
        Ok(Self { build, program })
    }

    pub fn command(&self) -> Command {
        if self.build != Build::Wasm {
            return Command::new(&self.program);
        }
        let mut node = command("node");
        node.arg(&self.program);
        node
    }

    /// What is wrong with `replay` in this build, if anything. A crash is such a fault too.
    pub fn check(&self, replay: &Path, plant: bool) -> Result<Option<String>> {
        let output = self
            .command()
            .arg("check")
            .arg(replay)
            .args(plant.then_some("plant"))
            .output()?;
        let fault = if output.status.success() {
            String::from_utf8_lossy(&output.stdout).into_owned()
        } else {
            format!(
                "the check stopped ({})\n{}",
                output.status,
                String::from_utf8_lossy(&output.stderr).trim_end()
            )
        };
        Ok(Some(fault).filter(|fault| !fault.is_empty()))
    }
}

/// Returns the script that runs it.
fn build_wasm() -> Result<PathBuf> {
    ensure!(
        shell::find_program("node").is_some(),
        "Node.js is missing, and the wasm build runs in it"
    );
    setup::wasm_target()?;
    shell::run(command(BUILD_RELEASE).args(["--target", WASM_TARGET]))?;
    let built = shell::target_dir().join(WASM_TARGET).join("release");
    let bindings = built.join("determinism");
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(built.join(PROGRAM).with_extension("wasm"))
        .out_name("rules")
        .nodejs(true)?
        .typescript(false)
        .generate(&bindings)?;
    fs::write(bindings.join("package.json"), r#"{"type": "commonjs"}"#)?;
    fs::write(bindings.join("run.js"), NODE_SCRIPT)?;
    Ok(bindings.join("run.js"))
}
