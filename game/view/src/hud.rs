//! What is drawn over the fight.

use bevy::prelude::*;

pub(crate) fn plugin(_app: &mut App) {}
