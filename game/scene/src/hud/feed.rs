//! In a crowd, who has just killed whom.

use bevy::prelude::{Local, ResMut};
use moonspire_overlay::{Area, Colour, Overlay, Region, TextStyle, icons};
use moonspire_sim::glam::Vec2;
use moonspire_sim::{EventKind, Mode};

use super::context::Hud;
use super::motion::Fade;
use super::prompt::Prompt;
use super::widgets;

const SHOWN_S: f32 = 5.0;
const MOST_LINES: usize = 5;
const NAME_PX: f32 = 100.0;
const STYLE: TextStyle = TextStyle::new(13.0);

#[derive(Default)]
pub(super) struct Line {
    prompt: Prompt,
    /// Someone on this screen had a part in it.
    is_local: bool,
    age_s: f32,
    fade: Fade,
}

/// The killer, how it was done, and the victim.
fn describe(hud: &Hud, overlay: &mut Overlay, death: EventKind) -> Option<Line> {
    let EventKind::Death { seat, killer, fell } = death else {
        return None;
    };
    let mut named = |prompt: Prompt, seat| {
        let name = widgets::shortened(overlay, hud.name_or_you(seat), STYLE, NAME_PX);
        let (icon, colour) = (hud.emblem(seat)).unwrap_or((hud.crest(seat), hud.colour(seat)));
        prompt.icon(icon, colour).name(&name, hud.colour(seat))
    };
    let prompt = match killer {
        Some(killer) => {
            let means = if fell { icons::WAVES } else { icons::SWORD };
            let by = named(Prompt::default(), killer).icon(means, Colour::PAPER);
            named(by, seat)
        }
        None => named(Prompt::default(), seat).say("fell"),
    };
    Some(Line {
        prompt,
        is_local: hud.is_local(seat) || killer.is_some_and(|killer| hud.is_local(killer)),
        ..Line::default()
    })
}

pub(super) fn paint(hud: Hud, mut overlay: ResMut<Overlay>, mut lines: Local<Vec<Line>>) {
    let state = &*hud.stage.confirmed;
    let is_crowd = state.seated_players().count() > 2 && state.settings.mode != Mode::WinnerStays;
    let is_wanted = hud.shows_fight() && state.phase.in_match() && is_crowd;
    if hud.stage.jumped {
        lines.clear();
    }
    for event in hud.stage.events.iter().filter(|_| is_wanted) {
        if let Some(line) = describe(&hud, &mut overlay, event.kind) {
            lines.insert(0, line);
        }
    }
    lines.truncate(if hud.is_small() { 3 } else { MOST_LINES });

    let mut corner = (overlay.usable().max).with_y(overlay.room(Region::Fight).min.y);
    let duellists = hud.duellists();
    lines.retain_mut(|line| {
        line.age_s += hud.seconds();
        let stays = is_wanted && line.age_s < SHOWN_S;
        let shown = line.fade.follow(stays, hud.seconds());
        overlay.faded(shown, |overlay| {
            let block = line.prompt.wrap(overlay, STYLE, f32::MAX);
            let size = block.size + Vec2::new(16.0, 3.0);
            let slide = (1.0 - shown) * 30.0 * hud.motion_scale();
            let area = Area::at(corner + Vec2::X * (slide - size.x), size);
            // It has no region, since the camera would move for every line. So it gives way.
            let is_in_the_way = duellists.iter().any(|body| body.overlaps(area));
            overlay.faded(if is_in_the_way { 0.45 } else { 1.0 }, |overlay| {
                overlay.rounded_rect(area, 7.0, Colour::PANEL);
                if line.is_local {
                    overlay.rounded_border(area, 7.0, 1.2, Colour::PAPER.faded(0.8));
                }
                block.paint(overlay, area.centre());
            });
            corner.y += (size.y + 3.0) * shown;
        });
        stays || shown > 0.0
    });
}
