//! One line along the bottom, for whatever the player most needs to know now.

use bevy::prelude::{Local, Res, ResMut};
use moonspire_controls::Verb;
use moonspire_overlay::{Area, Colour, Overlay, Region, TextStyle, icons};
use moonspire_sim::glam::Vec2;
use moonspire_sim::{
    Action, EventKind, Fighter, MAX_FIGHTERS, Mode, Phase, Seat, TICKS_PER_SECOND,
};

use super::context::Hud;
use super::motion::Showing;
use super::prompt::Prompt;
use super::widgets;
use crate::camera::CameraChoice;
use crate::figure::ghost;
use crate::stage::Source;

const LINE_PX: f32 = 33.0;
/// Someone who has run this far knows how.
const PRACTISED_M: f32 = 15.0;
/// And someone who has lobbed this many pots.
const PRACTISED_LOBS: u8 = 2;

#[derive(Default)]
pub(super) struct Hints {
    showing: Showing<Prompt>,
    run_m: f32,
    lobs: [u8; MAX_FIGHTERS],
}

fn waiting(hud: &Hud) -> Prompt {
    let state = &*hud.stage.current;
    let prompt = match state.seated_players().find(|(_, player)| !player.connected) {
        Some((seat, _)) => Prompt::new("Waiting for").player(hud, seat),
        None => Prompt::new("Waiting for an opponent"),
    };
    // Rounded up to tens, so that the line is not replaced every second.
    let ticks = state.clock_ticks().unwrap_or(0);
    let seconds = ticks.div_ceil(10 * TICKS_PER_SECOND) * 10;
    prompt.say(&format!("· the match ends within {seconds} s"))
}

/// Why a fighter stands idle in a round, and for how much longer.
fn dropped(hud: &Hud) -> Option<Prompt> {
    let state = &*hud.stage.confirmed;
    let (seat, ticks) = (state.living_fighters())
        .find_map(|(seat, _)| Some((seat, state.player(seat)?.grace_ticks?)))?;
    let seconds = u32::from(ticks).max(1).div_ceil(5 * TICKS_PER_SECOND) * 5;
    let prompt = Prompt::default().player(hud, seat);
    (state.phase == Phase::Round)
        .then(|| prompt.say(&format!("has dropped · out within {seconds} s")))
}

fn watching(hud: &Hud) -> Option<Prompt> {
    let state = &*hud.stage.confirmed;
    let own = hud.stage.seat.and_then(|seat| state.fighter(seat));
    let is_out = own.is_none_or(|fighter| !fighter.alive);
    let waits = state.phase == Phase::Round && state.settings.mode != Mode::Brawl;
    if !is_out || !(waits || hud.stage.seat.is_none()) || state.living_fighters().count() < 2 {
        return None;
    }
    let prompt = match hud.controls.watched() {
        Some(seat) => Prompt::new("Watching").player(hud, seat).say("·"),
        None if hud.stage.seat.is_none() => Prompt::default(),
        None if state.settings.mode == Mode::WinnerStays => Prompt::default(),
        None if widgets::is_match_point(state) => Prompt::new("Match point ·"),
        None => Prompt::new("You are in the next round ·"),
    };
    Some(match hud.is_touch() {
        true => prompt.say("Tap a fighter to follow"),
        false => prompt
            .control(&hud.controls, Verb::NextTarget)
            .say("follows a fighter"),
    })
}

/// On a shared screen, a hint starts with whom it is for.
fn addressed(hud: &Hud, seat: Seat) -> Prompt {
    match hud.is_shared() {
        true => Prompt::default().player(hud, seat).say("·"),
        false => Prompt::default(),
    }
}

fn haunting(hud: &Hud, lobs: &[u8; MAX_FIGHTERS]) -> Option<Prompt> {
    let is_new = |&&seat: &&Seat| ghost(&hud.stage, seat).is_some() && lobs[seat] < PRACTISED_LOBS;
    let seat = *hud.stage.locals.iter().find(is_new)?;
    let prompt = addressed(hud, seat).icon(icons::POT, hud.colour(seat));
    let prompt = match hud.is_shared() {
        true => prompt.say("Move to aim"),
        false => (prompt.say("Aim with")).movement(&hud.controls, hud.preferences.left_handed),
    };
    let prompt = prompt.say("·").control_of(&hud.controls, seat, Verb::Sweep);
    Some(prompt.say("lobs a pot"))
}

fn sitting_out(hud: &Hud) -> Option<Prompt> {
    let state = &*hud.stage.confirmed;
    let sits = |&&seat: &&Seat| {
        let is_out = state.fighter(seat).is_none_or(|fighter| !fighter.alive);
        is_out && state.player(seat).is_some_and(|player| player.sitting_out)
    };
    let seat = *hud.stage.locals.iter().find(sits)?;
    let prompt = addressed(hud, seat).say("Sitting out");
    // A pad's button for being ready also ends sitting out. A touch screen has the page's button.
    let mut verbs = [Verb::SitOut, Verb::Ready].into_iter();
    let verb = verbs.find(|&verb| hud.controls.label_for(seat, verb).is_some());
    Some(match verb.filter(|_| Some(seat) == hud.stage.seat) {
        Some(verb) => (prompt.say("·").control(&hud.controls, verb)).say("brings you back"),
        None => prompt.say("· your score is kept"),
    })
}

/// In winner stays on.
fn up_next(hud: &Hud) -> Option<Prompt> {
    let state = &*hud.stage.confirmed;
    let seat = *state.queue().first().filter(|&&seat| hud.is_local(seat))?;
    let is_on = matches!(state.phase, Phase::Round | Phase::RoundOver { .. });
    is_on.then(|| addressed(hud, seat).name("You fight next", Colour::GOLD))
}

fn fighting(hud: &Hud, seat: Seat, fighter: &Fighter, is_practised: bool) -> Option<Prompt> {
    let (state, controls) = (&*hud.stage.current, &*hud.controls);
    let has_opponent = state.nearest_opponent(seat).is_some();
    let is_fighting = !matches!(state.phase, Phase::Countdown | Phase::RoundOver { .. });
    Some(match fighter.action {
        _ if !fighter.is_upright() || hud.is_shared() => return None,
        Action::Guarding => Prompt::new("Blocking · let go to throw"),
        _ if !fighter.armed && is_fighting => Prompt::new("Run over any sword to pick it up"),
        _ if !is_practised && !matches!(state.phase, Phase::RoundOver { .. }) => {
            Prompt::new("Move with").movement(controls, hud.preferences.left_handed)
        }
        _ if !has_opponent || !is_fighting => return None,
        _ if controls.is_locked_on() => return None,
        _ if hud.is_touch() => Prompt::new("Tap a fighter to lock on"),
        _ => Prompt::default()
            .control(controls, Verb::Lock)
            .say("locks on"),
    })
}

pub(super) fn paint(
    hud: Hud,
    choice: Res<CameraChoice>,
    mut overlay: ResMut<Overlay>,
    mut hints: Local<Hints>,
) {
    let speed = hud
        .own()
        .filter(|(_, own)| own.action == Action::Free)
        .map_or(0.0, |(_, own)| own.velocity.length());
    hints.run_m = (hints.run_m + speed * hud.seconds()).min(PRACTISED_M);
    let is_practised = hints.run_m >= PRACTISED_M || hud.lesson.step().is_some();
    for event in &hud.stage.events {
        if let EventKind::Lob { seat } = event.kind {
            hints.lobs[seat] = hints.lobs[seat].saturating_add(1);
        }
    }
    let is_taught = |_: &Prompt| hud.preferences.prompts;
    let haunting = haunting(&hud, &hints.lobs).filter(is_taught);
    let wanted = match (hud.own(), hud.podium.ceremony()) {
        _ if hud.stage.source != Source::Live || *choice != CameraChoice::Auto => None,
        (_, Some(ceremony)) => (ceremony.may_be_left() && hud.stage.seat.is_some())
            .then(|| Prompt::new("Move to leave the podium")),
        _ if hud.stage.confirmed.phase == Phase::Waiting => Some(waiting(&hud)),
        (Some((seat, fighter)), _) => (dropped(&hud).or(haunting))
            .or_else(|| fighting(&hud, seat, fighter, is_practised).filter(is_taught))
            .or_else(|| sitting_out(&hud)),
        (None, _) => (sitting_out(&hud).or(haunting))
            .or_else(|| dropped(&hud))
            .or_else(|| up_next(&hud))
            .or_else(|| watching(&hud)),
    };
    if hud.stage.source != Source::Replay && hud.preferences.prompts {
        // Held even while empty, or the camera would move for each hint that came and went.
        overlay.claim(Region::Hint, Vec2::new(0.0, LINE_PX));
    }
    let Some((prompt, shown)) = hints.showing.follow(wanted, hud.seconds()) else {
        return;
    };
    overlay.faded(shown, |overlay| {
        let most_px = overlay.room(Region::Hint).size().x;
        let block = prompt.wrap(overlay, TextStyle::new(14.0), most_px - 24.0);
        let Some(place) = overlay.place(Region::Hint, block.size + Vec2::new(24.0, 10.0)) else {
            return;
        };
        let centre = place.centre() + Vec2::Y * (1.0 - shown) * 10.0 * hud.motion_scale();
        overlay.panel(Area::around(centre, place.size()), 10.0);
        block.paint(overlay, centre);
    });
}
