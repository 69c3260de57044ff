//! The lesson against the dummy.

use bevy::prelude::*;

pub(crate) fn plugin(_app: &mut App) {}
