//! What is drawn over the fight. Each part is a system that paints on the overlay.

mod banner;
mod callouts;
mod corner;
mod diamond;
mod feed;
mod hints;
mod kit;
mod lesson;
mod motion;
mod pointers;
mod prompt;
mod scoreboard;
mod tags;
mod tech;
#[cfg(test)]
mod tests;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use moonspire_sim::glam::Vec2;
use moonspire_sim::{Fighter, Seat};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::ViewSet;
use crate::camera::View;
use crate::controls::{Controls, Device, Hotspots, Preferences, TouchLayout};
use crate::overlay::{Area, Insets, Overlay};
use crate::scene::{Source, Stage};
use crate::shell::OnCall;

/// The gap that the HUD keeps from the screen's edge, where no notch asks for more.
const MARGIN_PX: f32 = 10.0;

pub(crate) fn plugin(app: &mut App) {
    let parts = (
        |mut hotspots: ResMut<Hotspots>| hotspots.areas.clear(),
        tags::paint,
        pointers::paint,
        tech::paint,
        callouts::paint,
        feed::paint,
        scoreboard::paint,
        diamond::paint,
        hints::paint,
        lesson::paint,
        banner::paint,
        corner::paint,
    );
    app.add_systems(Update, parts.chain().in_set(ViewSet::Hud))
        .on_call("hud.viewport", resize)
        .on_call("hud.words", |_: In<()>, overlay: Res<Overlay>| {
            overlay.words.join(" ")
        })
        .on_call("hud.buttons", buttons);
}

/// What every part of the HUD reads.
#[derive(SystemParam)]
struct Hud<'w> {
    stage: Res<'w, Stage>,
    view: Res<'w, View>,
    controls: Res<'w, Controls>,
    preferences: Res<'w, Preferences>,
    time: Res<'w, Time<Real>>,
}

impl Hud<'_> {
    fn seconds(&self) -> f32 {
        self.time.delta_secs()
    }

    /// Swings between -1 and 1, or rests at 0 under reduced motion.
    fn wave(&self, per_second: f32) -> f32 {
        (self.time.elapsed_secs_wrapped() * per_second * std::f32::consts::TAU).sin()
            * self.liveliness()
    }

    /// What every slide, bounce and swell is multiplied by. Fades stay, as they move nothing.
    fn liveliness(&self) -> f32 {
        f32::from(!self.preferences.reduced_motion)
    }

    /// The kill cam has the screen to itself.
    fn shows_fight(&self) -> bool {
        self.stage.source != Source::KillCam
    }

    /// The player's fighter, while they control one.
    fn own(&self) -> Option<(Seat, &Fighter)> {
        let seat = self.stage.seat.filter(|_| self.shows_fight())?;
        Some((
            seat,
            self.stage
                .current
                .fighter(seat)
                .filter(|fighter| fighter.alive)?,
        ))
    }

    fn is_touch(&self) -> bool {
        self.controls.device == Device::Touch
    }

    fn name(&self, seat: Seat) -> &str {
        let player = self.stage.current.player(seat);
        player.map_or("Someone", |player| player.name.as_str())
    }
}

/// The part of the screen that the HUD may use. The page lays its cards out by the same rule.
fn usable(overlay: &Overlay) -> Area {
    let safe = overlay.safe_area();
    Area {
        min: safe.min.max(Vec2::splat(MARGIN_PX)),
        max: safe.max.min(overlay.size - MARGIN_PX),
    }
}

/// The middle of each button, by name, for checks that have no picture.
fn buttons(
    _: In<()>,
    overlay: Res<Overlay>,
    preferences: Res<Preferences>,
    hotspots: Res<Hotspots>,
) -> Value {
    let moves = TouchLayout::new(overlay.safe_area(), &preferences)
        .buttons()
        .map(|(verb, at)| (json!(verb), at));
    let others = hotspots
        .areas
        .iter()
        .map(|(area, shortcut)| (json!(shortcut), area.centre()));
    let named = |(name, at): (Value, Vec2)| Some((name.as_str()?.to_owned(), json!(at)));
    moves.into_iter().chain(others).filter_map(named).collect()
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
