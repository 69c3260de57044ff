//! The camera: free, locked on, watching, or flown by hand.

mod choice;
mod view;

use bevy::prelude::*;

pub use choice::CameraChoice;
pub use view::{MOON_HEADING, View};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<View>().init_resource::<CameraChoice>();
}
