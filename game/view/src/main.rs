//! The wasm module. The page drives it through the functions that `shell` exports.

use moonspire_view as _;

fn main() {}
