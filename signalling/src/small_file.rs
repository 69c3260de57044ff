//! Reads a file that a flag names, which may by mistake be huge or endless.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub const MAX_SECRET_BYTES: u64 = 4096;

pub fn read(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(max_bytes + 1)
        .read_to_end(&mut bytes)?;
    match bytes.len() as u64 <= max_bytes {
        true => Ok(bytes),
        false => Err(io::Error::other(format!("it is over {max_bytes} bytes"))),
    }
}
