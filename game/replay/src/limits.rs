//! What a reader accepts. A recorder starts a new replay before it would pass any of these.

use moonspire_sim::TICKS_PER_SECOND;

pub const MAX_FILE_BYTES: usize = 32 << 20;
pub const MAX_JSON_BYTES: usize = 256 << 20;
pub(crate) const MAX_HOURS: u32 = 4;
pub const MAX_TICKS: u32 = MAX_HOURS * 3600 * TICKS_PER_SECOND;
/// All the commands of a replay, decompressed.
pub(crate) const MAX_COMMAND_BYTES: usize = 1 << 20;
/// Key-steps and gaps together.
pub(crate) const MAX_STATES: usize = 4096;
/// One state, decompressed. With [`MAX_STATES`] it bounds them all to 64 MiB.
pub(crate) const MAX_STATE_BYTES: usize = 16 << 10;

/// A limit that something would pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    #[error("it is larger than {} MiB", MAX_FILE_BYTES >> 20)]
    FileSize,
    #[error("it is larger than {} MiB", MAX_JSON_BYTES >> 20)]
    JsonSize,
    #[error("it is longer than {MAX_HOURS} hours")]
    Length,
    #[error("its commands take more than {} MiB", MAX_COMMAND_BYTES >> 20)]
    Commands,
    #[error("it has more than {MAX_STATES} key-steps")]
    States,
    #[error("a state in it takes more than {} KiB", MAX_STATE_BYTES >> 10)]
    StateSize,
}
