//! What is drawn over the fight.

use bevy::prelude::*;
use moonspire_sim::glam::Vec2;
use serde::Deserialize;

use crate::camera::View;
use crate::overlay::{Insets, Overlay};
use crate::shell::OnCall;

pub(crate) fn plugin(app: &mut App) {
    app.on_call("hud.viewport", resize);
}

#[derive(Deserialize)]
struct Viewport {
    width: f32,
    height: f32,
    pixel_ratio: f32,
    insets: Insets,
}

fn resize(In(viewport): In<Viewport>, mut overlay: ResMut<Overlay>, mut view: ResMut<View>) {
    view.size = Vec2::new(viewport.width, viewport.height).clamp(Vec2::ONE, Vec2::splat(16384.0));
    overlay.size = view.size;
    overlay.pixel_ratio = viewport.pixel_ratio.clamp(0.25, 8.0);
    overlay.insets = viewport.insets;
}
