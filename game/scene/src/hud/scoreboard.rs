//! The row along the top in a match: each side's score, each player's crest and hearts, and the clock.

use bevy::prelude::{Local, ResMut};
use moonspire_overlay::{Area, Colour, Overlay, Region, TextStyle, icons};
use moonspire_sim::glam::Vec2;
use moonspire_sim::{MAX_FIGHTERS, Mode, Phase, Seat, State, TICKS_PER_SECOND};

use super::context::Hud;
use super::motion::{Fade, Swell};
use super::widgets::Health;
use super::{queue, widgets};

const HEIGHT_PX: f32 = 44.0;
const CLOCK_PX: f32 = 58.0;
const GAP_PX: f32 = 4.0;
/// A team's emblem and score come before its members.
const TEAM_PX: f32 = 26.0;
/// A plate has room for a name. A badge has only the crest, which the name tags also show.
const PLATE_PX: (f32, f32) = (116.0, 176.0);
const WIDEST_BADGE_PX: f32 = 52.0;
/// Hearts that would be smaller than this are counted instead.
const SMALLEST_HEART_PX: f32 = 7.0;
/// More rounds than this are counted rather than drawn.
const MOST_PIPS: u8 = 3;
const URGENT_S: u32 = 5;

#[derive(Default)]
pub(super) struct Scoreboard {
    fade: Fade,
    wounds: [Swell; MAX_FIGHTERS],
    wins: [Swell; MAX_FIGHTERS],
    clock_ticks: u32,
    /// In winner stays on, the match and round that these two fight. The loser's body may be gone.
    duel: ((u32, u16), Vec<Seat>),
}

/// How wide each player's entry is. The row is in the middle of the screen, if that costs no names.
fn entry_px(overlay: &Overlay, players: usize, rest_px: f32) -> f32 {
    let share = |row_px: f32| (row_px - rest_px) / players.max(1) as f32;
    let (room, middle) = (overlay.room(Region::Score), overlay.size.x / 2.0);
    let centred_px = 2.0 * (middle - room.min.x).min(room.max.x - middle);
    match share(room.size().x) {
        most if most >= PLATE_PX.0 => share(centred_px).clamp(PLATE_PX.0, PLATE_PX.1),
        most => most.clamp(1.0, WIDEST_BADGE_PX),
    }
}

/// Team-mates together, and this screen's players first.
fn sides(hud: &Hud, mut seats: Vec<Seat>) -> Vec<Vec<Seat>> {
    seats.sort_by_key(|&seat| (Some(seat) != hud.stage.seat, !hud.is_local(seat)));
    let mut sides: Vec<Vec<Seat>> = Vec::new();
    for seat in seats {
        match (sides.iter_mut()).find(|side| hud.stage.confirmed.are_allies(side[0], seat)) {
            Some(side) => side.push(seat),
            None => sides.push(vec![seat]),
        }
    }
    sides
}

pub(super) fn paint(hud: Hud, mut overlay: ResMut<Overlay>, mut board: Local<Scoreboard>) {
    let state = &*hud.stage.confirmed;
    let shown = board.fade.follow(hud.shows_score(), hud.seconds());
    let seats = board.on_show(state);
    let mut waiting = state.queue();
    waiting.retain(|seat| !seats.contains(seat));
    let (players, sides) = (seats.len(), sides(&hud, seats));
    let head_px = |side: &[Seat]| state.team(side[0]).map_or(0.0, |_| TEAM_PX);
    let rest_px = CLOCK_PX + sides.iter().map(|it| head_px(it) + GAP_PX).sum::<f32>();
    let width = entry_px(&overlay, players, rest_px);
    let row_px = players as f32 * width + rest_px;
    overlay.faded(shown, |overlay| {
        let most_px = overlay.room(Region::Score).size().x;
        let line = (!waiting.is_empty()).then(|| queue::line(&hud, overlay, &waiting, most_px));
        let whole = match &line {
            Some(line) => Vec2::new(
                row_px.max(queue::width_px(overlay, line)),
                HEIGHT_PX + GAP_PX + queue::HEIGHT_PX,
            ),
            None => Vec2::new(row_px, HEIGHT_PX),
        };
        let Some(place) = overlay.place(Region::Score, whole) else {
            return;
        };
        let slide = Vec2::Y * (1.0 - shown) * 24.0 * hud.motion_scale();
        let mut at = place.min.with_x(place.centre().x - row_px / 2.0) - slide;
        for (index, side) in sides.iter().enumerate() {
            let size = Vec2::new(head_px(side) + side.len() as f32 * width, HEIGHT_PX);
            board.paint_side(&hud, overlay, side, Area::at(at, size), width);
            at.x += size.x + GAP_PX;
            if index == (sides.len() - 1) / 2 {
                board.paint_clock(&hud, overlay, Area::at(at, Vec2::new(CLOCK_PX, HEIGHT_PX)));
                at.x += CLOCK_PX + GAP_PX;
            }
        }
        if let Some(line) = &line {
            let centre = place.centre().with_y(place.max.y - queue::HEIGHT_PX / 2.0);
            queue::paint(overlay, line, centre - slide);
        }
    });
}

impl Scoreboard {
    /// Everyone who takes part or, in winner stays on, the two whose duel it is.
    fn on_show(&mut self, state: &State) -> Vec<Seat> {
        let fights = |seat| state.fighter(seat).is_some();
        if state.settings.mode != Mode::WinnerStays || !state.phase.in_match() {
            let players = state.seated_players();
            let players = players.filter(|(seat, player)| !player.sitting_out || fights(*seat));
            return players.map(|(seat, _)| seat).collect();
        }
        let round = (state.match_number, state.round);
        let is_on = matches!(state.phase, Phase::Round | Phase::RoundOver { .. });
        let stays = |seat: &Seat| is_on && self.duel.0 == round && self.duel.1.contains(seat);
        let seats = state.seated_players().map(|(seat, _)| seat);
        let seats = Vec::from_iter(seats.filter(|seat| fights(*seat) || stays(seat)));
        self.duel = (round, seats.clone());
        seats
    }

    fn paint_side(
        &mut self,
        hud: &Hud,
        overlay: &mut Overlay,
        side: &[Seat],
        area: Area,
        width: f32,
    ) {
        let (first, score) = (side[0], hud.stage.confirmed.score(side[0]));
        let swell = |swell: &mut Swell, value: u16| {
            swell.follow(value.into(), hud.seconds()) * hud.motion_scale()
        };
        let win_scale = 1.0 + swell(&mut self.wins[first], score) * 0.9;
        overlay.panel(area, 10.0);
        if let Some((emblem, colour)) = hud.emblem(first) {
            overlay.rounded_rect(area, 10.0, colour.faded(0.16));
            overlay.rounded_border(area, 10.0, 1.5, colour);
            let head = area.min + Vec2::new(TEAM_PX / 2.0 + 1.0, 13.0);
            overlay.icon(emblem, head, 18.0, colour);
            let at = head + Vec2::Y * 19.0;
            overlay.scaled(at, win_scale, |overlay| {
                let style = TextStyle::new(17.0).bold().centred().changing();
                overlay.text(&score.to_string(), at, style.coloured(Colour::GOLD));
            });
        }
        for (index, &seat) in side.iter().enumerate() {
            let left = area.max.x - (side.len() - index) as f32 * width;
            let health = Health::of(&hud.stage, seat);
            let entry = Entry {
                seat,
                area: Area::at(area.min.with_x(left), Vec2::new(width, HEIGHT_PX)),
                health,
                wound_scale: 1.0 + swell(&mut self.wounds[seat], health.left) * 0.7,
            };
            entry.paint(hud, overlay);
            if hud.emblem(seat).is_none() {
                entry.paint_score(&hud.stage.confirmed, overlay, win_scale);
            }
        }
    }

    fn paint_clock(&mut self, hud: &Hud, overlay: &mut Overlay, area: Area) {
        let state = &*hud.stage.current;
        let (is_brawl, lengths) = (state.settings.mode == Mode::Brawl, &state.tuning.matches);
        self.clock_ticks = match state.phase {
            Phase::Round => state.clock_ticks().unwrap_or(0),
            Phase::Countdown if is_brawl => lengths.brawl_ticks.into(),
            Phase::Countdown => lengths.crumble_after_ticks.into(),
            _ => self.clock_ticks,
        };
        let seconds = self.clock_ticks.div_ceil(TICKS_PER_SECOND);
        let is_urgent = seconds <= URGENT_S && state.phase == Phase::Round;
        let (figure, caption) = match is_brawl {
            true => (
                format!("{}:{:02}", seconds / 60, seconds % 60),
                "Brawl".into(),
            ),
            false => (seconds.to_string(), widgets::round_name(state)),
        };
        overlay.panel(area, 10.0);
        let centre = area.centre() - Vec2::Y * 6.0;
        let colour = Colour::PAPER.mixed(Colour::DANGER, is_urgent.into());
        let style = TextStyle::new(20.0).bold().centred().changing();
        let scale = 1.0 + f32::from(is_urgent) * 0.1 * hud.wave(1.0);
        overlay.scaled(centre, scale, |overlay| {
            overlay.text(&figure, centre, style.coloured(colour));
        });
        let style = TextStyle::new(10.0).centred().coloured(Colour::MIST);
        overlay.text(&caption, area.centre() + Vec2::Y * 13.0, style);
    }
}

struct Entry {
    seat: Seat,
    area: Area,
    health: Health,
    wound_scale: f32,
}

impl Entry {
    fn is_plate(&self) -> bool {
        self.area.size().x >= PLATE_PX.0 - 0.5
    }

    fn paint(&self, hud: &Hud, overlay: &mut Overlay) {
        let (state, seat, area) = (&*hud.stage.confirmed, self.seat, self.area);
        let Some(player) = state.player(seat) else {
            return;
        };
        let in_team = state.team(seat).is_some();
        if hud.is_local(seat) {
            let inset = if in_team { 2.5 } else { 0.0 };
            let colour = Colour::PAPER.faded(0.85);
            overlay.rounded_border(area.grown(-inset), 10.0 - inset, 1.8, colour);
        }
        let (crest_at, crest_px) = match self.is_plate() {
            true => (area.min + Vec2::new(23.0, 22.0), 34.0),
            false if in_team => (area.centre() - Vec2::Y * 6.0, 23.0),
            false => (area.centre() - Vec2::new(5.0, 7.0), 23.0),
        };
        let presence = if self.health.left > 0 { 1.0 } else { 0.4 };
        overlay.icon(
            hud.crest(seat),
            crest_at,
            crest_px,
            hud.colour(seat).faded(presence),
        );
        if state.crowned() == Some(seat) {
            let at = crest_at - Vec2::splat(crest_px * 0.36);
            overlay.outlined_icon(icons::CROWN, at, 14.0, Colour::GOLD);
        }
        if !player.connected {
            overlay.outlined_icon(icons::HOURGLASS, crest_at, 17.0, Colour::PAPER);
        }
        self.paint_hearts(overlay);
        if !self.is_plate() {
            return;
        }
        let mut name_px = area.size().x - 52.0;
        if player.streak > 1 {
            let at = Vec2::new(area.max.x - 8.0, area.min.y + 13.0);
            let style = TextStyle::new(13.0).bold().right().coloured(Colour::FIRE);
            let count_px = overlay.text(&player.streak.to_string(), at, style);
            overlay.icon(
                icons::FLAME,
                at - Vec2::X * (count_px + 7.0),
                13.0,
                Colour::FIRE,
            );
            name_px -= count_px + 16.0;
        }
        let style = TextStyle::new(13.0).coloured(Colour::PAPER.faded(presence.max(0.6)));
        let name = widgets::shortened(overlay, hud.name_or_you(seat), style, name_px);
        overlay.text(&name, area.min + Vec2::new(45.0, 13.0), style);
    }

    fn paint_hearts(&self, overlay: &mut Overlay) {
        let (area, health) = (self.area, self.health);
        // A plate keeps room for the score beside them.
        let (room_px, largest_px) = match self.is_plate() {
            true => (area.size().x - 84.0, 14.0),
            false => (area.size().x - 4.0, 11.0),
        };
        let size_px = (room_px / health.width(0.0) - 1.0).floor().min(largest_px);
        let is_counted = size_px < SMALLEST_HEART_PX;
        let width = if is_counted {
            22.0
        } else {
            health.width(size_px)
        };
        let at = match self.is_plate() {
            true => area.min + Vec2::new(44.0 + width / 2.0, 31.0),
            false => Vec2::new(area.centre().x, area.max.y - 10.0),
        };
        overlay.scaled(at, self.wound_scale, |overlay| match is_counted {
            true => health.paint_count(overlay, at, 10.0),
            false => health.paint(overlay, at, size_px),
        });
    }

    fn paint_score(&self, state: &State, overlay: &mut Overlay, scale: f32) {
        let (area, score) = (self.area, state.score(self.seat));
        let right = match self.is_plate() {
            true => area.max - Vec2::new(8.0, 13.0),
            false => Vec2::new(area.max.x - 3.0, area.min.y + 20.0),
        };
        let needed = state.settings.rounds_to_win;
        let has_pips = state.settings.mode == Mode::Rounds && needed <= MOST_PIPS;
        overlay.scaled(right - Vec2::X * 8.0, scale, |overlay| {
            if !(self.is_plate() && has_pips) {
                let style = TextStyle::new(if self.is_plate() { 16.0 } else { 13.0 }).bold();
                let style = style.right().outlined().changing().coloured(Colour::GOLD);
                overlay.text(&score.to_string(), right, style);
                return;
            }
            for pip in 0..needed {
                let centre = right - Vec2::X * (f32::from(needed - pip) * 11.5 - 6.5);
                if u16::from(pip) < score {
                    overlay.circle(centre, 4.8, Colour::GOLD);
                } else {
                    overlay.ring(centre, 4.0, 1.2, Colour::MIST.faded(0.7));
                }
            }
        });
    }
}
