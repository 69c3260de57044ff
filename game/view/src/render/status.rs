//! What the page is told about the drawing.

use bevy::prelude::*;
use serde::Serialize;

use super::material::Material;
use super::quality::{Governor, Quality};
use crate::shell::{OnCall, Outbox};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Readiness {
    /// Shaders are being compiled and tried, so that none has to be in the middle of a fight.
    #[default]
    Warming,
    Ready,
    /// The browser took the graphics context away. Drawing starts again when it is given back.
    Lost,
    Failed,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Health {
    pub state: Readiness,
    /// From 0 to 1 as shaders are compiled. The last few come after the first picture.
    pub progress: f32,
    pub error: Option<String>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct DrawCall {
    pub material: Material,
    pub triangles: u32,
}

/// The renderer's account of its last frame.
#[derive(Resource, Clone, Debug, Default, Serialize)]
pub struct Status {
    #[serde(flatten)]
    pub health: Health,
    pub width: u32,
    pub height: u32,
    #[serde(skip)]
    pub draws: Vec<DrawCall>,
    /// How many have been compiled on this context.
    pub pipelines: usize,
    /// What was drawn, which lags behind what is wanted while its shaders are compiled.
    pub quality: Quality,
}

#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    status: Status,
    draw_calls: usize,
    automatic: bool,
}

pub(super) fn plugin(app: &mut App) {
    let answer = |_: In<()>, status: Res<Status>, governor: Res<Governor>| Answer {
        status: status.clone(),
        draw_calls: status.draws.len(),
        automatic: governor.automatic,
    };
    app.init_resource::<Status>()
        .on_call("render.status", answer)
        .on_call("render.draws", |_: In<()>, status: Res<Status>| {
            status.draws.clone()
        })
        .add_systems(Last, announce);
}

fn announce(status: Res<Status>, mut told: Local<Option<Health>>, mut outbox: ResMut<Outbox>) {
    if told.as_ref() != Some(&status.health) {
        outbox.emit("render.state", told.insert(status.health.clone()));
    }
}
