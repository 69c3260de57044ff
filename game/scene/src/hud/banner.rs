//! The large words: the countdown, the start, the crumbling rim and who took the round.

use bevy::prelude::{Local, ResMut};
use moonspire_bridge::Outbox;
use moonspire_overlay::{Area, Colour, Overlay, Region, TextStyle};
use moonspire_sim::glam::Vec2;
use moonspire_sim::{EventKind, Mode, Phase, Player, Seat, State, TICKS_PER_SECOND};

use super::context::{ANNOUNCE, Hud};
use super::motion::Showing;
use super::widgets;
use crate::figure::TeamLook;

const FIGHT_TICKS: u32 = 40;
/// The blow that ends a round is left to be seen for this long.
const BLOW_TICKS: u32 = 36;
const CRUMBLE_TICKS: u32 = 130;

#[derive(Clone, PartialEq)]
pub(super) struct Banner {
    title: String,
    detail: String,
    colour: Colour,
    /// Brief, and so as large as can be. The rest are sentences.
    is_large: bool,
}

impl Banner {
    fn new(title: impl Into<String>, detail: impl Into<String>, colour: Colour) -> Self {
        let title = title.into();
        Self {
            is_large: title.len() <= "Round 99".len(),
            title,
            detail: detail.into(),
            colour,
        }
    }

    fn sentence(title: impl Into<String>, detail: impl Into<String>, colour: Colour) -> Self {
        Self {
            is_large: false,
            ..Self::new(title, detail, colour)
        }
    }
}

fn goal(state: &State) -> String {
    let needed = state.settings.rounds_to_win;
    let has_teams = (state.living_fighters()).any(|(seat, _)| state.team(seat).is_some());
    let streaks = (state.living_fighters()).filter_map(|(seat, _)| state.player(seat));
    let streak = streaks.max_by_key(|player| player.streak);
    match (state.settings.mode, streak.filter(|it| it.streak > 1)) {
        (Mode::Brawl, _) => "Most kills wins".into(),
        (Mode::WinnerStays, _) if state.round <= 1 => {
            format!("Winner stays on · first to {needed}")
        }
        (Mode::WinnerStays, Some(player)) => {
            format!("{} in a row for {}", player.streak, player.name)
        }
        (Mode::WinnerStays, None) => String::new(),
        (Mode::Rounds, _) if needed == 1 && has_teams => "The last team standing wins".into(),
        (Mode::Rounds, _) if needed == 1 => "The last one standing wins".into(),
        (Mode::Rounds, _) if state.round <= 1 => format!("First to {needed} rounds"),
        (Mode::Rounds, _) if widgets::is_match_point(state) => "Match point".into(),
        (Mode::Rounds, _) => String::new(),
    }
}

/// The countdown to any round but the first.
fn next_round(hud: &Hud) -> Banner {
    let state = &*hud.stage.current;
    let names = Vec::from_iter(state.living_fighters().map(|(seat, _)| hud.name(seat)));
    match names[..] {
        [one, other] if state.settings.mode == Mode::WinnerStays => {
            let title = format!("\u{2068}{one}\u{2069} v \u{2068}{other}\u{2069}");
            Banner::new(title, goal(state), Colour::PAPER)
        }
        _ => Banner::new(widgets::round_name(state), goal(state), Colour::PAPER),
    }
}

fn no_winner(state: &State) -> Banner {
    if !state.phase.in_match() {
        return Banner::sentence("Match over", "Nobody takes it", Colour::PAPER);
    }
    // Somebody is left standing only if the round was theirs but could not count.
    let has_survivor = state.living_fighters().next().is_some();
    let is_missing = |player: &Player| !player.connected || player.input.absent;
    match has_survivor && state.seated_players().any(|(_, it)| is_missing(it)) {
        true => Banner::sentence(
            "No point",
            "A drop-out cannot decide a match",
            Colour::PAPER,
        ),
        false => Banner::sentence("A draw", "Nobody takes the round", Colour::PAPER),
    }
}

fn round_result(hud: &Hud, winner: Option<Seat>) -> Banner {
    let state = &*hud.stage.confirmed;
    let Some((seat, player)) = winner.and_then(|seat| Some((seat, state.player(seat)?))) else {
        return no_winner(state);
    };
    let (is_over, is_you) = (!state.phase.in_match(), hud.is_you(seat));
    if state.settings.mode == Mode::WinnerStays && !is_over {
        let streak = match player.streak {
            0 | 1 => "the duel".into(),
            streak => format!("{streak} in a row"),
        };
        return match is_you {
            true => Banner::sentence(format!("You win {streak}"), "", Colour::GOLD),
            false => Banner::sentence(hud.name(seat), format!("wins {streak}"), hud.colour(seat)),
        };
    }
    let takes_match = is_over || state.score(seat) >= state.settings.rounds_to_win.into();
    let prize = if takes_match { "match" } else { "round" };
    let takes = format!("takes the {prize}");
    let locals = &hud.stage.locals;
    let is_ours = !locals.is_empty() && locals.iter().all(|&own| state.are_allies(own, seat));
    match state.team(seat).map(TeamLook::of) {
        Some(_) if is_ours => Banner::sentence(format!("Your team {takes}"), "", Colour::GOLD),
        Some(team) => Banner::sentence(format!("Team {}", team.name), takes, team.colour),
        None if is_you => Banner::sentence(format!("You take the {prize}"), "", Colour::GOLD),
        None => Banner::sentence(hud.name(seat), takes, hud.colour(seat)),
    }
}

/// `crumbled_tick` is when the rim last started to give way.
fn wanted(hud: &Hud, crumbled_tick: Option<u32>) -> Option<Banner> {
    let state = &*hud.stage.current;
    let seconds = state.clock_ticks()?.div_ceil(TICKS_PER_SECOND).max(1);
    let crumbles = crumbled_tick.is_some_and(|tick| state.tick.wrapping_sub(tick) < CRUMBLE_TICKS);
    Some(match (state.phase, hud.stage.confirmed.phase) {
        (Phase::Countdown, _) if state.round <= 1 => {
            Banner::new(seconds.to_string(), goal(state), Colour::PAPER)
        }
        (Phase::Countdown, _) => next_round(hud),
        (Phase::Round, _) if state.phase_ticks < FIGHT_TICKS => {
            Banner::new("Fight!", "", Colour::GOLD)
        }
        (Phase::Round, _) if crumbles => {
            Banner::new("The rim is crumbling", "Keep to the middle", Colour::FIRE)
        }
        (Phase::RoundOver { .. }, _) if state.phase_ticks < BLOW_TICKS => return None,
        (Phase::RoundOver { .. }, Phase::RoundOver { winner }) => round_result(hud, winner),
        (Phase::Results { winner }, _) if hud.shows_score() => round_result(hud, winner),
        _ => return None,
    })
}

pub(super) fn paint(
    hud: Hud,
    mut overlay: ResMut<Overlay>,
    mut outbox: ResMut<Outbox>,
    mut showing: Local<Showing<Banner>>,
    mut spoken: Local<Option<Banner>>,
    mut crumbled_tick: Local<Option<u32>>,
) {
    let crumble = (hud.stage.events.iter()).find(|event| event.kind == EventKind::Crumble);
    *crumbled_tick = crumble.map(|event| event.tick).or(*crumbled_tick);
    let wanted = wanted(&hud, *crumbled_tick).filter(|_| hud.shows_fight());
    if let Some(banner) = wanted.as_ref().filter(|_| wanted != *spoken) {
        let sentence = format!("{} {}", banner.title, banner.detail);
        outbox.emit(ANNOUNCE, sentence.trim_end());
        *spoken = wanted.clone();
    }
    let Some((banner, shown)) = showing.follow(wanted, hud.seconds()) else {
        return;
    };

    let is_small = hud.is_small();
    let size_px = match (banner.is_large, is_small) {
        (true, false) => 76.0,
        (true, true) | (false, false) => 48.0,
        (false, true) => 30.0,
    };
    let style = TextStyle::new(size_px)
        .display()
        .centred()
        .outlined()
        .coloured(banner.colour);
    let fight = overlay.room(Region::Fight);
    let title_px = overlay.text_width(&banner.title, style);
    let fit = (fight.size().x / title_px).min(1.0);
    let centre = Vec2::new(
        overlay.middle_of(fight, title_px * fit),
        (overlay.size.y * 0.21).max(fight.min.y + size_px * 0.6),
    );
    overlay.faded(shown, |overlay| {
        let below = if banner.detail.is_empty() { 0.0 } else { 26.0 };
        let half = Vec2::new(size_px * 5.5, size_px * 1.3 + below);
        shade(overlay, centre + Vec2::Y * below / 2.0, half);
        let scale = fit * (1.0 + (1.0 - shown) * 0.4 * hud.motion_scale());
        overlay.scaled(centre, scale, |overlay| {
            overlay.text(&banner.title, centre, style);
        });
        if !banner.detail.is_empty() {
            let style = TextStyle::new(if is_small { 16.0 } else { 19.0 })
                .centred()
                .outlined();
            let detail_px = overlay.text_width(&banner.detail, style);
            let fit = (fight.size().x / detail_px).min(1.0);
            let middle = overlay.middle_of(fight, detail_px * fit);
            let at = Vec2::new(middle, centre.y + size_px * 0.5 + 16.0);
            overlay.scaled(at, fit, |overlay| {
                overlay.text(&banner.detail, at, style);
            });
        }
    });
}

/// A dark band that thins out to each side, since the moon may be right behind the words.
fn shade(overlay: &mut Overlay, centre: Vec2, half: Vec2) {
    let (dark, clear) = (Colour::INK.faded(0.55), Colour::INK.faded(0.0));
    let top = centre - Vec2::Y * half.y / 2.0;
    let left = Area::at(top - Vec2::X * half.x, half);
    overlay.gradient(left, [clear, dark, dark, clear]);
    overlay.gradient(Area::at(top, half), [dark, clear, clear, dark]);
}
