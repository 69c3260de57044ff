//! The seam between the Bevy app and the page around it.

mod bench;
mod bridge;
#[cfg(target_arch = "wasm32")]
mod exports;
mod options;
mod presence;
mod status;

use bevy::prelude::*;

#[cfg(test)]
pub use bridge::call;
pub use bridge::{OnCall, Outbox};
pub use options::Options;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Outbox>()
        .add_plugins((presence::plugin, bench::plugin))
        .on_call("status", status::status);
}
