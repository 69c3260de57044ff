//! Gets a WebGL2 context from the page's canvas, keeps it, and draws each picture.
//!
//! The game has a fixed set of models, and a fixed list of draws is smaller to download and cheaper
//! to run than a general renderer.

#![cfg(target_arch = "wasm32")]

mod actors;
mod buffers;
mod canvas;
mod layouts;
mod passes;
mod pipelines;
mod program;
mod recipes;
mod record;
mod renderer;
mod shaders;
mod targets;
mod textures;

use bevy::prelude::*;
use moonspire_bridge::Options;
use moonspire_overlay::Overlay;
use moonspire_render::{Governor, Quality, Readiness, RenderState, RenderStatus};
use moonspire_scene::{Studio, View, ViewSet};
use web_sys::WebGl2RenderingContext as Gl;

use canvas::Canvas;
use renderer::Renderer;

pub fn plugin(app: &mut App) {
    let Some(canvas) = Canvas::find() else {
        app.world_mut().resource_mut::<RenderStatus>().health = RenderState {
            state: Readiness::Failed,
            progress: 0.0,
            error: Some(
                "The game cannot draw: this browser gave the game no WebGL2 context.".into(),
            ),
        };
        return;
    };
    let mut governor = app.world_mut().resource_mut::<Governor>();
    if canvas.draws_in_software() && governor.automatic {
        governor.quality = Quality::Lowest;
    }
    app.insert_non_send(canvas)
        .add_systems(Update, match_pixel_ratio.in_set(ViewSet::Scene))
        .add_systems(PostUpdate, draw);
}

/// Text is sharpest when it is rasterised for the pixels that are really drawn.
fn match_pixel_ratio(status: Res<RenderStatus>, view: Res<View>, mut overlay: ResMut<Overlay>) {
    // Just after a resize the two sizes disagree, and a ratio between them would waste the atlas.
    let agree = (status.width as f32 / status.height.max(1) as f32 - view.aspect()).abs() < 0.02;
    if agree {
        overlay.pixel_ratio = status.width as f32 / view.size.x.max(1.0);
    }
}

fn draw(world: &mut World) {
    let canvas = world.non_send::<Canvas>().clone();
    // A hidden tab makes no frames, so its context can be lost and restored between two of them.
    let was_lost = canvas.take_loss();
    let kept = world.remove_non_send::<Renderer>().filter(|_| !was_lost);
    let start = || {
        let bare = world.resource::<Options>().switch("scene") == Some("bare");
        Renderer::new(canvas.clone(), world.resource::<Governor>().quality, bare)
    };
    let renderer = (!canvas.gl.is_context_lost()).then(|| kept.or_else(start));
    let Some(mut renderer) = renderer.flatten() else {
        world.resource_mut::<RenderStatus>().health = RenderState {
            state: Readiness::Lost,
            ..default()
        };
        return;
    };
    if (world.get_resource::<Studio>()).is_none_or(|studio| studio.shutter_open) {
        renderer.draw(world);
    }
    world.insert_non_send(renderer);
}
