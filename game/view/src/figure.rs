//! The fighters' meshes and poses.

use bevy::prelude::*;

pub(crate) fn plugin(_app: &mut App) {}
