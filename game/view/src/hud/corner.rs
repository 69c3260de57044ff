//! The top left corner: the menu and sound buttons, and the network's warnings.

use bevy::prelude::{Local, Res, ResMut};
use moonspire_net::Warnings;
use moonspire_peer::Net;
use moonspire_sim::glam::Vec2;

use super::motion::Fade;
use super::{Hud, scoreboard, usable};
use crate::controls::{Hotspots, Shortcut};
use crate::overlay::{Area, Colour, Overlay, TextStyle, icons};
use crate::scene::Source;

pub(super) const BUTTON_PX: f32 = 44.0;
const GAP_PX: f32 = 6.0;
/// What the two buttons take of the top row.
pub(super) const WIDTH_PX: f32 = 2.0 * (BUTTON_PX + GAP_PX);
const WARNING_PX: f32 = 26.0;
/// A warning stays this long after its cause, so that a blip can be read.
const LINGER_S: f32 = 1.2;

#[derive(Default)]
pub(super) struct Corner {
    lit: [Fade; 2],
    warnings: WarningIcons,
}

pub(super) fn paint(
    hud: Hud,
    net: Res<Net>,
    mut overlay: ResMut<Overlay>,
    mut hotspots: ResMut<Hotspots>,
    mut corner: Local<Corner>,
) {
    let origin = usable(&overlay).min;
    let sound = if hud.preferences.muted {
        icons::MUTED
    } else {
        icons::SOUND
    };
    for (index, (shortcut, icon)) in [(Shortcut::Menu, icons::MENU), (Shortcut::Sound, sound)]
        .into_iter()
        .enumerate()
    {
        let area = Area::at(
            origin + Vec2::X * index as f32 * (BUTTON_PX + GAP_PX),
            Vec2::splat(BUTTON_PX),
        );
        let lit = corner.lit[index].follow(hotspots.lit == Some(shortcut), hud.seconds());
        overlay.panel(area, 11.0);
        overlay.faded(lit, |overlay| {
            overlay.rounded_rect(area, 11.0, Colour::MIST.faded(0.25))
        });
        overlay.icon(icon, area.centre(), 22.0, Colour::PAPER);
        hotspots.areas.push((area.grown(GAP_PX / 2.0), shortcut));
    }

    let is_covered = hud.stage.confirmed.phase.in_match()
        && scoreboard::is_on_second_row(&overlay, &hud.stage.confirmed);
    let offset = if is_covered {
        Vec2::new(WIDTH_PX, (BUTTON_PX - WARNING_PX) / 2.0)
    } else {
        Vec2::Y * (BUTTON_PX + GAP_PX)
    };
    let warnings = if hud.stage.source == Source::Replay {
        Warnings::default()
    } else {
        net.warnings()
    };
    corner
        .warnings
        .paint(&mut overlay, warnings, origin + offset, hud.seconds());
}

#[derive(Default)]
pub(super) struct WarningIcons([(Fade, f32); 3]);

impl WarningIcons {
    pub fn paint(&mut self, overlay: &mut Overlay, warnings: Warnings, mut at: Vec2, seconds: f32) {
        let kinds = [
            (
                warnings.missing_ticks,
                icons::HOURGLASS,
                "Stalled",
                Colour::DANGER,
            ),
            (warnings.loss, icons::PACKET_LOSS, "Loss", Colour::GOLD),
            (warnings.too_slow, icons::SNAIL, "Slow", Colour::GOLD),
        ];
        for ((holds, icon, label, colour), (fade, linger_s)) in kinds.into_iter().zip(&mut self.0) {
            *linger_s = if holds {
                LINGER_S
            } else {
                (*linger_s - seconds).max(0.0)
            };
            let shown = fade.follow(*linger_s > 0.0, seconds);
            overlay.faded(shown, |overlay| {
                let style = TextStyle::new(12.0).coloured(colour);
                let size = Vec2::new(overlay.text_width(label, style) + 36.0, WARNING_PX);
                overlay.panel(Area::at(at, size), 8.0);
                overlay.icon(icon, at + Vec2::new(15.0, WARNING_PX / 2.0), 17.0, colour);
                overlay.text(label, at + Vec2::new(28.0, WARNING_PX / 2.0), style);
                at.x += (size.x + 4.0) * shown;
            });
        }
    }
}
