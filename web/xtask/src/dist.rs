//! Builds what is released: one program with the page inside it, and the page for a static host.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{self, PathBuf};

use anyhow::{Context, Result};

use crate::bundle;
use crate::shell::{self, command};

#[derive(clap::Args)]
pub struct Args {
    /// Where to put `moonspire` and `web/`
    #[arg(long, value_name = "DIR", default_value = "dist")]
    out: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    let out = path::absolute(&args.out)?;
    fs::create_dir_all(&out).with_context(|| format!("cannot create {}", out.display()))?;
    let how = bundle::Args {
        release: true,
        ..Default::default()
    };
    // The program embeds a directory of ours: the user's may hold files of their own.
    let page = bundle::build(&how)?;
    bundle::build(&bundle::Args {
        web_only: true,
        out: Some(out.join("web")),
        ..how
    })?;

    eprintln!("Building the program");
    shell::run(
        command("cargo build --release --workspace --bin moonspire")
            .env("MOONSPIRE_PAGE_DIR", page),
    )?;
    let file = format!("moonspire{EXE_SUFFIX}");
    let program = out.join(&file);
    fs::copy(shell::target_dir().join("release").join(file), &program)
        .with_context(|| format!("cannot write {}", program.display()))?;
    println!("{}", program.display());
    Ok(())
}
