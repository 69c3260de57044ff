//! What should be heard.

use bevy::prelude::*;

pub(crate) fn plugin(_app: &mut App) {}
