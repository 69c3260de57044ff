//! From keys, sticks and touches to the rules' input.

use bevy::prelude::*;

pub(crate) fn plugin(_app: &mut App) {}
