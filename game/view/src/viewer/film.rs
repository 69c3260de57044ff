//! Filming a clip: each frame is a fixed number of ticks, however long it takes to draw.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use moonspire_bridge::Bridge;
use moonspire_render::{Governor, MOST_SIDE_PX, Quality};
use moonspire_sim::TICKS_PER_SECOND;
use moonspire_sim::glam::UVec2;
use serde::Deserialize;
use ts_rs::TS;

#[derive(Deserialize, TS)]
struct FilmSettings {
    width: u32,
    height: u32,
    quality: Quality,
    frame_ticks: u8,
}

#[derive(Resource, Default)]
pub(super) struct Film {
    /// `None` while frames follow the clock.
    pub frame_ticks: Option<u8>,
    usual_time: TimeUpdateStrategy,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Film>().on_call("replay.film", set_up);
}

/// `None` ends the filming.
fn set_up(
    In(settings): In<Option<FilmSettings>>,
    mut film: ResMut<Film>,
    mut time: ResMut<TimeUpdateStrategy>,
    governor: Option<ResMut<Governor>>,
) {
    if film.frame_ticks.is_some() {
        *time = std::mem::take(&mut film.usual_time);
    }
    film.frame_ticks = settings.as_ref().map(|settings| settings.frame_ticks);
    if let Some(ticks) = film.frame_ticks {
        let step = Duration::from_secs(ticks.into()) / TICKS_PER_SECOND;
        film.usual_time = std::mem::replace(&mut time, TimeUpdateStrategy::ManualDuration(step));
    }
    if let Some(mut governor) = governor {
        governor.exact = settings.map(|it| {
            let pixels = UVec2::new(it.width, it.height);
            let pixels = pixels.clamp(UVec2::ONE, UVec2::splat(MOST_SIDE_PX));
            (it.quality, pixels)
        });
    }
}
