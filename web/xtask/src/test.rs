//! Every check that a change must pass.

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use clap::builder::FalseyValueParser;

use crate::setup::{self, WASM_TARGET};
use crate::shell::{self, command};
use crate::{bundle, determinism, size};

#[derive(clap::Args)]
pub struct Args {
    /// The parts to run [default: all]
    parts: Vec<Part>,
    /// Give the browsers the page as it ships, and check its size. Takes minutes longer
    #[arg(long, env = "CI", value_parser = FalseyValueParser::new())]
    release: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Part {
    /// rustfmt, clippy for native and wasm, ESLint, tsc, and the models against their scripts
    Lint,
    /// The Rust tests
    Native,
    /// The committed replays, native and in wasm
    Determinism,
    /// Real pages in Chromium, Firefox and WebKit
    Browser,
}

pub fn run(args: Args) -> Result<()> {
    let parts = shell::or_all(&args.parts);
    // Whatever is missing is named now, not after half an hour of building.
    if parts != [Part::Native] {
        setup::wasm_target()?;
        setup::node_packages()?;
    }
    if parts.contains(&Part::Lint) {
        setup::rust_linters()?;
    }
    if parts.contains(&Part::Browser) {
        setup::browsers()?;
        setup::browser_test_programs()?;
    }
    for part in parts {
        eprintln!("== {part:?}");
        let started = Instant::now();
        match part {
            Part::Lint => lint(),
            Part::Native => shell::run(&mut command("cargo test --workspace --locked")),
            Part::Determinism => determinism::run(Default::default()),
            Part::Browser => browser(args.release),
        }?;
        eprintln!("== {part:?} passed in {} s", started.elapsed().as_secs());
    }
    Ok(())
}

fn lint() -> Result<()> {
    let wasm_clippy = format!(
        "cargo clippy --locked --package moonspire-view --package moonspire-muxer --target {WASM_TARGET} -- -D warnings"
    );
    [
        "cargo fmt --all --check",
        "npx eslint .",
        // Writes web/bridge.d.ts, the types of the module's calls and events.
        "cargo test --workspace --locked --test view typescript",
        "npx tsc --checkJs",
        "python3 assets/scripts/make.py --check",
        "cargo clippy --locked --workspace --all-targets -- -D warnings",
        &wasm_clippy,
    ]
    .iter()
    .try_for_each(|line| shell::run(&mut command(line)))
}

fn browser(release: bool) -> Result<()> {
    let page = bundle::build_for_browsers(release)?;
    if release {
        size::check(&page)?;
    }
    node_tests(Path::new("tests/browser"), &page)
}

/// Runs each `*.test.js` in `dir` against `page`, one at a time, since pages keep time.
pub fn node_tests(dir: &Path, page: &Path) -> Result<()> {
    let mut files = Vec::new();
    for entry in fs::read_dir(shell::root().join(dir))? {
        let name = entry?.file_name();
        if name.to_string_lossy().ends_with(".test.js") {
            files.push(dir.join(name));
        }
    }
    ensure!(!files.is_empty(), "{} holds no tests", dir.display());
    files.sort();
    shell::run(
        command("node --test --test-concurrency=1 --test-reporter=spec")
            .args(files)
            .env("MOONSPIRE_PAGE", page),
    )
}
