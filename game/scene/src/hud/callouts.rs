//! Says why a blow won, as it lands.

use bevy::prelude::{Local, ResMut};
use moonspire_controls::Verb;
use moonspire_overlay::{Area, Colour, Overlay, Region, TextStyle, icons};
use moonspire_sim::glam::{Vec2, Vec3};
use moonspire_sim::{AttackKind, Event, EventKind, HitReason, PropKind, Seat};

use super::context::Hud;
use super::motion::Showing;
use super::prompt::Prompt;
use super::widgets::Move;

const SHOWN_S: f32 = 1.9;
/// In a crowd it is smaller and briefer, since it lies across the far fighters.
const CROWDED_SHOWN_S: f32 = 1.3;
const HURT_S: f32 = 0.5;

#[derive(Clone, PartialEq)]
struct Callout {
    /// Two blows of one kind are two callouts.
    tick: u32,
    headline: Prompt,
    advice: Prompt,
    /// It goes above the fight, unless the lesson's card or a banner is there.
    is_low: bool,
}

#[derive(Default)]
pub(super) struct Callouts {
    latest: Option<Callout>,
    age_s: f32,
    showing: Showing<Callout>,
    hurt: f32,
}

fn opening(attack: AttackKind) -> Prompt {
    let Move { name, icon, colour } = Move::attack(attack);
    Prompt::default().icon(icon, colour).name(name, colour)
}

fn with_move(prompt: Prompt, attack: AttackKind) -> Prompt {
    let Move { name, icon, colour } = Move::attack(attack);
    prompt.name(&name.to_lowercase(), colour).icon(icon, colour)
}

/// What the loose body nearest to a place is called.
fn prop_name(hud: &Hud, at: Vec3) -> &'static str {
    let props = hud.stage.current.arena.props();
    let nearest = props.min_by_key(|(.., body)| (body.position.distance(at) * 100.0) as u32);
    match nearest.map(|(_, prop, _)| prop.kind) {
        Some(PropKind::Bell) => "bell",
        Some(PropKind::Crate) | None => "crate",
    }
}

fn why(hud: &Hud, reason: HitReason, at: Vec3) -> Prompt {
    match reason {
        HitReason::Counter(attack) => with_move(opening(attack).say("beats"), attack.beats()),
        HitReason::First(attack) => opening(attack).say("lands first"),
        HitReason::Punish(attack) => opening(attack).say("punishes a miss"),
        HitReason::Open(attack) => opening(attack).say("hits clean"),
        HitReason::Thrown => Prompt::default()
            .icon(icons::SWORD, Colour::PAPER)
            .say("Thrown sword"),
        HitReason::Prop => Prompt::new(&format!("Struck with the {}", prop_name(hud, at))),
    }
}

/// What would have won instead.
fn advice(hud: &Hud, reason: HitReason) -> Prompt {
    if reason == HitReason::Prop {
        return Prompt::new("Step aside, or strike it back");
    }
    let Some(attack) = reason.attack() else {
        return Prompt::new("Hold")
            .control(&hud.controls, Verb::Throw)
            .say("to block one");
    };
    let Move { name, colour, .. } = Move::attack(attack.counter());
    let answer = Prompt::default()
        .control(&hud.controls, attack.counter().into())
        .name(name, colour);
    match reason {
        HitReason::Punish(_) => Prompt::default(),
        _ => answer
            .say("beats a")
            .say(&Move::attack(attack).name.to_lowercase()),
    }
}

/// The seats that an event is about, and what to say of it.
fn describe(hud: &Hud, &Event { kind, at, .. }: &Event) -> Option<([Seat; 2], Prompt, Prompt)> {
    let gold = |word| Prompt::default().name(word, Colour::GOLD);
    Some(match kind {
        EventKind::Hit {
            attacker,
            victim,
            reason,
            ..
        } => {
            let wants_advice = hud.is_you(victim) && hud.preferences.prompts;
            let advice = wants_advice.then(|| advice(hud, reason));
            (
                [attacker, victim],
                why(hud, reason, at),
                advice.unwrap_or_default(),
            )
        }
        EventKind::Clash { seats } => (
            seats,
            gold("Clash!"),
            Prompt::new("The same attack at the same time"),
        ),
        EventKind::Block { seat } => ([seat; 2], gold("Blocked!"), Prompt::default()),
        EventKind::Tech { seat } if hud.is_local(seat) => {
            ([seat; 2], gold("Straight back up!"), Prompt::default())
        }
        EventKind::Bowled { seat } => {
            let why = format!(
                "The {} wounds only if somebody struck it",
                prop_name(hud, at)
            );
            ([seat; 2], gold("Bowled over!"), Prompt::new(&why))
        }
        EventKind::Smash { by, on: Some(on) } if hud.is_local(by) || hud.is_local(on) => {
            let pot = Prompt::default().player(hud, by).say("lands a pot on");
            ([by, on], gold("Bonk!"), pot.player(hud, on))
        }
        _ => return None,
    })
}

pub(super) fn paint(hud: Hud, mut overlay: ResMut<Overlay>, mut callouts: Local<Callouts>) {
    let stage = &*hud.stage;
    callouts.age_s += hud.seconds();
    callouts.hurt = (callouts.hurt - hud.seconds() / HURT_S).max(0.0);
    for event in stage.events.iter().filter(|_| hud.shows_fight()) {
        let Some((seats, headline, advice)) = describe(&hud, event) else {
            continue;
        };
        // In a crowd, a player is told only of their own blows.
        let is_relevant = seats.iter().any(|&seat| hud.is_local(seat)) || hud.own().is_none();
        if is_relevant {
            let is_fatal = matches!(event.kind, EventKind::Hit { fatal: true, .. });
            let is_low = is_fatal || hud.lesson.step().is_some();
            callouts.latest = Some(Callout {
                tick: event.tick,
                headline,
                advice,
                is_low,
            });
            callouts.age_s = 0.0;
        }
        if matches!(event.kind, EventKind::Hit { victim, .. } if hud.is_you(victim)) {
            callouts.hurt = hud.motion_scale();
        }
    }
    if stage.jumped {
        callouts.latest = None;
    }
    redden_edges(&mut overlay, callouts.hurt);

    let is_crowded = hud.is_crowded();
    let shown_s = if is_crowded { CROWDED_SHOWN_S } else { SHOWN_S };
    let wanted = callouts.latest.clone().filter(|_| callouts.age_s < shown_s);
    let Some((callout, shown)) = callouts.showing.follow(wanted, hud.seconds()) else {
        return;
    };
    let (area, is_small) = (overlay.room(Region::Fight), hud.is_small());
    let height = match callout.is_low {
        true => (overlay.size.y * 0.78).min(area.max.y - 36.0),
        false => (overlay.size.y * 0.16).max(area.min.y + 16.0),
    };
    let size_px = match (is_small, is_crowded) {
        (true, true) => 16.0,
        (true, false) | (false, true) => 21.0,
        (false, false) => 28.0,
    };
    let style = TextStyle::new(size_px).bold().outlined();
    overlay.faded(shown, |overlay| {
        let headline = callout.headline.wrap(overlay, style, area.size().x);
        let centre = Vec2::new(overlay.middle_of(area, headline.size.x), height);
        let scale = 1.0 + (1.0 - shown) * 0.25 * hud.motion_scale();
        overlay.scaled(centre, scale, |overlay| headline.paint(overlay, centre));
        let style = TextStyle::new(if is_small { 14.0 } else { 16.0 }).outlined();
        let advice = callout.advice.wrap(overlay, style, area.size().x);
        let below = (headline.size.y + advice.size.y) / 2.0 - 3.0;
        advice.paint(overlay, centre + Vec2::Y * below);
    });
}

fn redden_edges(overlay: &mut Overlay, strength: f32) {
    let (red, clear) = (Colour::DANGER.faded(0.5), Colour::DANGER.faded(0.0));
    let size = overlay.size;
    let band = Vec2::new(size.x * 0.12, size.y);
    overlay.faded(strength, |overlay| {
        overlay.gradient(Area::at(Vec2::ZERO, band), [red, clear, clear, red]);
        overlay.gradient(Area::at(size - band, band), [clear, red, red, clear]);
    });
}
