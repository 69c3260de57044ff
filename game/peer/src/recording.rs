//! Records the confirmed log.

use bevy::prelude::*;

pub(crate) fn plugin(_app: &mut App) {}
