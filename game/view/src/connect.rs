//! The page's calls for getting into a room.

use bevy::prelude::*;

pub(crate) fn plugin(_app: &mut App) {}
