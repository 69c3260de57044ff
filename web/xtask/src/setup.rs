//! Installs what a task needs, or names the one thing that is missing.

use std::path::Path;

use anyhow::{Context, Result};

use crate::shell::{command, output, run};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

pub fn wasm_target() -> Result<()> {
    let libraries = output(command("rustc --print target-libdir --target").arg(WASM_TARGET))?;
    if Path::new(libraries.trim()).is_dir() {
        return Ok(());
    }
    eprintln!("Installing Rust's {WASM_TARGET} target");
    run(command("rustup target add").arg(WASM_TARGET))
        .with_context(|| format!("Rust's {WASM_TARGET} target is missing"))
}
