//! Flat drawing over the picture.

use bevy::prelude::*;

pub(crate) fn plugin(_app: &mut App) {}
