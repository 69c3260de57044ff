//! The seam between the Bevy app and the page around it.

mod bench;
mod bridge;
#[cfg(target_arch = "wasm32")]
mod exports;
mod options;
mod presence;
mod status;

use bevy::prelude::*;

pub use bridge::{CallError, OnCall, Outbox, call};
pub use options::{Options, StartError};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Outbox>()
        .add_plugins((presence::plugin, bench::plugin))
        .on_call("status", status::status);
}
