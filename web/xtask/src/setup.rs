//! Installs what a task needs, or names the one thing that is missing.

use std::env;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::shell::{command, find_program, output, root, run};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
const NODE_MAJOR: u32 = 20;

pub fn wasm_target() -> Result<()> {
    let libraries = output(command("rustc --print target-libdir --target").arg(WASM_TARGET))?;
    if Path::new(libraries.trim()).is_dir() {
        return Ok(());
    }
    eprintln!("Installing Rust's {WASM_TARGET} target");
    run(command("rustup target add").arg(WASM_TARGET))
        .with_context(|| format!("Rust's {WASM_TARGET} target is missing"))
}

pub fn rust_linters() -> Result<()> {
    for (component, probe) in [
        ("rustfmt", "cargo fmt --version"),
        ("clippy", "cargo clippy --version"),
    ] {
        if output(&mut command(probe)).is_err() {
            run(command("rustup component add").arg(component))
                .with_context(|| format!("{component} is missing"))?;
        }
    }
    Ok(())
}

/// The linters and browser drivers of `package-lock.json`.
pub fn node_packages() -> Result<()> {
    let version = output(&mut command("node --version")).unwrap_or_default();
    let major = version
        .trim_start_matches('v')
        .split('.')
        .next()
        .and_then(|major| major.parse().ok());
    ensure!(
        major >= Some(NODE_MAJOR),
        "Node.js {NODE_MAJOR} or later is missing"
    );
    let modified = |file: &str| {
        root()
            .join(file)
            .metadata()
            .and_then(|file| file.modified())
            .ok()
    };
    if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
        eprintln!("Installing the linters and browser drivers");
        run(&mut command("npm ci --ignore-scripts --no-audit --no-fund"))?;
    }
    Ok(())
}

/// Chromium, which every task that opens a page drives.
pub fn browsers() -> Result<()> {
    program(
        "CHROMIUM",
        &["chromium", "chromium-browser", "google-chrome"],
        "chromium",
    )
}

/// What the browser tests need besides.
pub fn browser_test_programs() -> Result<()> {
    program("FIREFOX", &["firefox-esr", "firefox"], "firefox-esr")?;
    program("WEBKIT_DRIVER", &["WebKitWebDriver"], "webkit2gtk-driver")?;
    program("FFMPEG", &["ffmpeg"], "ffmpeg")?;
    program("FFPROBE", &["ffprobe"], "ffmpeg")?;
    program("XVFB", &["Xvfb"], "xvfb")
}

fn program(variable: &str, names: &[&str], package: &str) -> Result<()> {
    ensure!(
        env::var_os(variable).is_some() || names.iter().any(|name| find_program(name).is_some()),
        "{} is missing: install it (Debian's {package}), or set {variable} to its path",
        names[0]
    );
    Ok(())
}
