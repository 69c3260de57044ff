//! Where the picture is taken from.

use bevy::prelude::*;

pub(crate) fn plugin(_app: &mut App) {}
