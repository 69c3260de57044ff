//! Where a replay comes from and goes to: a file, a link, or a standard stream.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::atomic_file;

fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// A link may stand in for a file's name.
fn as_link(path: &Path) -> Option<&str> {
    path.to_str().filter(|text| text.contains("#replay="))
}

pub fn name(path: &Path) -> String {
    match as_link(path) {
        Some(_) => "the link".into(),
        None if is_standard(path) => "standard input".into(),
        None => path.display().to_string(),
    }
}

/// Reads one byte past `max_bytes` at most, which is enough for a reader to refuse it.
pub fn read(path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> = match as_link(path) {
        Some(link) => Box::new(link.as_bytes()),
        None if is_standard(path) => Box::new(io::stdin()),
        None => Box::new(File::open(path)?),
    };
    let mut bytes = Vec::new();
    source.take(max_bytes as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn is_same(input: &Path, output: Option<&Path>) -> bool {
    let output = output.and_then(|output| output.canonicalize().ok());
    output.is_some() && output == input.canonicalize().ok()
}

pub fn refuse_terminal(output: Option<&Path>) -> Result<()> {
    let to_terminal = output.is_none_or(is_standard) && io::stdout().is_terminal();
    ensure!(
        !to_terminal,
        "a replay is not text; name a file for it with -o"
    );
    Ok(())
}

pub fn write(output: Option<&Path>, bytes: &[u8]) -> Result<()> {
    let Some(path) = output.filter(|path| !is_standard(path)) else {
        let mut stdout = io::stdout();
        return match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            outcome => outcome.context("cannot write to standard output"),
        };
    };
    atomic_file::write(path, bytes)
}
