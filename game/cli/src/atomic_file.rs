//! Writes a file by a rename, so that a process that is killed never leaves half of one.

use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result};

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Devices, pipes and links are written through, not replaced.
    if path
        .symlink_metadata()
        .is_ok_and(|existing| !existing.is_file())
    {
        return fs::write(path, bytes);
    }
    let draft = path.with_added_extension(format!("{}.part", std::process::id()));
    let outcome = fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, path));
    if outcome.is_err() {
        let _ = fs::remove_file(&draft);
    }
    outcome
}
