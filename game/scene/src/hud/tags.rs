//! What floats over each fighter: its label, a player's own mark, a target's arrow and what is said.

mod label;
mod place;

use bevy::prelude::{Local, Query, Res, ResMut, Resource};
use moonspire_overlay::{Area, Colour, Overlay, Region, TextStyle};
use moonspire_sim::glam::{Vec2, Vec3};
use moonspire_sim::{MAX_FIGHTERS, Phase, Seat};

use super::context::Hud;
use super::motion::Fade;
use super::widgets::{self, Health};
use crate::camera::Viewpoint;
use crate::figure::Figure;
use crate::lag::catch_up;
use crate::talk::Talk;
use label::Label;
use place::{Place, Room};

/// Clear of the tallest crest.
const ABOVE_HEAD_M: f32 = 0.78;
const FACE_M: f32 = 0.7;
/// A tag follows a head up and down this lazily, so as not to bob with every step.
const HEIGHT_LAG_S: f32 = 0.12;
const MARK_PX: Vec2 = Vec2::new(20.0, 20.0);
/// The player's own tag shrinks to its mark after this, since it would stand in front of the fight.
const INTRODUCTION_S: f32 = 3.0;

/// Where the last frame's faces and tags were, for checks that have no picture.
#[derive(Resource, Default)]
pub struct TagAreas {
    pub faces: Vec<Area>,
    pub tags: Vec<Area>,
}

#[derive(Default)]
pub(super) struct Tags {
    seats: [Tag; MAX_FIGHTERS],
    alive_s: f32,
}

#[derive(Default)]
struct Tag {
    height_m: f32,
    /// How far the label has risen to make way for a mark.
    lifted: Fade,
    mark: Place,
    words: Place,
    last_words: &'static str,
    label: Place,
    /// For when the whole label finds no room.
    short_label: Place,
}

pub(super) fn paint(
    hud: Hud,
    viewpoint: Res<Viewpoint>,
    talk: Res<Talk>,
    figures: Query<&Figure>,
    mut overlay: ResMut<Overlay>,
    mut areas: ResMut<TagAreas>,
    mut tags: Local<Tags>,
) {
    let (state, view, seconds) = (&*hud.stage.current, &*hud.view, hud.seconds());
    let is_new = hud.own().is_none() || state.phase == Phase::Countdown;
    tags.alive_s = if is_new { 0.0 } else { tags.alive_s + seconds };
    let is_introduced = tags.alive_s > INTRODUCTION_S;
    let is_crowded = hud.is_crowded();
    let is_own = |seat| viewpoint.seats.contains(&seat);
    let is_target = |seat| {
        let target = |&own: &Seat| state.fighter(own)?.target;
        state.phase != Phase::Countdown && viewpoint.seats.iter().any(|it| target(it) == Some(seat))
    };
    let is_present = |seat| {
        let is_alive = state.fighter(seat).is_some_and(|it| it.alive);
        is_alive && hud.shows_fight() && !viewpoint.looks_away
    };

    let mut heads: Vec<(Seat, Vec2)> = Vec::new();
    areas.faces.clear();
    for figure in figures.iter().filter(|figure| figure.dissolve < 1.0) {
        let height_m = &mut tags.seats[figure.seat].height_m;
        *height_m += (figure.head.y - *height_m) * catch_up(seconds, HEIGHT_LAG_S);
        let Some(face) = view.project(figure.head) else {
            continue;
        };
        let size_px = FACE_M * view.pixels_per_metre(figure.head);
        areas.faces.push(Area::around(face, Vec2::splat(size_px)));
        let above = view.project(figure.position + Vec3::Y * (*height_m + ABOVE_HEAD_M));
        let above = above.map(|at| at.with_y(at.y.min(face.y - size_px / 2.0 - 1.0)));
        heads.extend(above.map(|at| (Seat::ALL[figure.seat], at)));
    }
    // Not by distance, which would change from frame to frame who gives way.
    heads.sort_by_key(|&(seat, _)| (!is_own(seat), !is_target(seat), seat));
    // Above the fight's region it would lie under the score.
    let mut screen = overlay.safe_area();
    screen.min.y = overlay.room(Region::Fight).min.y;
    let mut room = Room {
        screen,
        taken: areas.faces.clone(),
        seconds,
    };
    let standing_on = |at: Vec2, size: Vec2| Area::around(at - Vec2::Y * size.y / 2.0, size);

    for (seat, at) in &mut heads {
        let (tag, seat) = (&mut tags.seats[*seat], *seat);
        let is_marked = is_present(seat) && (is_own(seat) || is_target(seat));
        if let Some((area, shown)) = tag
            .mark
            .take(&mut room, standing_on(*at, MARK_PX), is_marked)
        {
            overlay.faded(shown, |overlay| match is_own(seat) {
                true => own_mark(overlay, area.centre(), hud.colour(seat), is_crowded),
                false => {
                    let tip = area.centre() + Vec2::Y * (9.0 - hud.wave(0.9).abs() * 5.0);
                    widgets::arrowhead(overlay, tip, Vec2::Y, 13.0, Colour::GOLD);
                }
            });
        }
        at.y -= tag.lifted.follow(is_marked, seconds) * (MARK_PX.y + 0.5);

        let emoting = talk.emote(seat).filter(|_| is_present(seat));
        tag.last_words = emoting.map_or(tag.last_words, |it| it.emote.words());
        let style = TextStyle::new(14.0).bold().centred().coloured(Colour::INK);
        let size = Vec2::new(overlay.text_width(tag.last_words, style) + 18.0, 24.0);
        let home = standing_on(*at - Vec2::Y * (Label::HEIGHT_PX + 2.0), size);
        if let Some((area, shown)) = tag.words.take(&mut room, home, emoting.is_some()) {
            overlay.faded(shown, |overlay| {
                overlay.rounded_rect(area, 10.0, Colour::PAPER);
                overlay.text(tag.last_words, area.centre(), style);
            });
        }
    }

    for (seat, at) in heads {
        let (tag, health) = (&mut tags.seats[seat], Health::of(&hud.stage, seat));
        // Outside a match there is no scoreboard to show the player's own wounds.
        let shows_wound = health.left < health.most && !state.phase.in_match();
        let is_wanted = talk.is_speaking(seat)
            || match hud.is_you(seat) {
                true => is_crowded || shows_wound || !is_introduced,
                // The countdown's banner lies over the far side of the floor.
                false => state.phase != Phase::Countdown || is_own(seat),
            };
        let mut is_wanted = is_wanted && is_present(seat);
        for (place, is_named) in [(&mut tag.label, true), (&mut tag.short_label, false)] {
            let label = Label::of(&hud, &mut overlay, seat, is_named, talk.is_speaking(seat));
            let home = standing_on(at, label.size);
            if let Some((area, shown)) = place.take(&mut room, home, is_wanted) {
                overlay.faded(shown, |overlay| label.paint(&hud, overlay, area));
                is_wanted = false;
            }
        }
    }
    areas.tags = room.taken.split_off(areas.faces.len());
}

fn own_mark(overlay: &mut Overlay, centre: Vec2, colour: Colour, is_large: bool) {
    let half = Vec2::new(4.5, 6.0) * if is_large { 1.4 } else { 1.0 };
    let corners = [Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X].map(|way| centre + way * half);
    overlay.stroke(&corners, true, 4.0, Colour::INK.faded(0.8));
    overlay.convex(&corners, colour);
    overlay.stroke(&corners, true, 1.8, Colour::WHITE);
}
