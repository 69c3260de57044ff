//! What to show this frame.

use bevy::prelude::*;

pub(crate) fn plugin(_app: &mut App) {}
