//! A fighter who is hit: the arc, the landing, the tech and the rise.

use glam::Vec3;

use super::actions::Turn;
use super::{loose, matches, movement};
use crate::maths::{arch, level, turn_toward};
use crate::{Action, EventKind, HitReason, Lying, Seat, State, TICK_SECONDS, Tuning, facing_of};

/// The body swings into line with its flight this fast.
const ALIGN_DEGREES_PER_SECOND: f32 = 900.0;
/// The share of the flight's speed that is left as a slide on landing.
const LANDING_SLIDE_SHARE: f32 = 0.3;
/// A press in this first part of the flight was meant as an attack, and does not spoil the tech.
const FORGIVEN_FLIGHT_SHARE: f32 = 0.4;

pub(super) struct Hit {
    pub attacker: Seat,
    pub victim: Seat,
    pub reason: HitReason,
    pub at: Vec3,
    /// The way that the victim is thrown.
    pub push: Vec3,
}

pub(super) fn strike(state: &mut State, tuning: &Tuning, hit: &Hit) {
    let Some(fighter) = &mut state.fighters[hit.victim] else {
        return;
    };
    let direction = level(hit.push).normalize_or(-fighter.forward());
    let lying = if direction.dot(fighter.forward()) > 0.0 {
        Lying::Front
    } else {
        Lying::Back
    };
    let flight_seconds = f32::from(tuning.knockdown.flight_ticks) * TICK_SECONDS;
    let blade = fighter.blade(tuning);
    fighter.begin(Action::Flung {
        lying,
        pressed_at_tick: None,
    });
    fighter.velocity = direction * (tuning.knockdown.distance / flight_seconds);
    fighter.buffered = None;
    fighter.hit_by = Some(hit.attacker);
    fighter.hits_taken = fighter.hits_taken.saturating_add(1);

    let fatal = u16::from(fighter.hits_taken) >= tuning.combat.hits_to_kill;
    let event = EventKind::Hit {
        attacker: hit.attacker,
        victim: hit.victim,
        reason: hit.reason,
        fatal,
    };
    state.emit(event, hit.at);
    if fatal {
        loose::drop_sword(state, hit.victim, blade);
        matches::kill(state, hit.victim, Some(hit.attacker), false);
    }
}

pub(super) fn fly(turn: &mut Turn, lying: Lying) {
    let tuning = &turn.tuning.knockdown;
    let fighter = &mut turn.fighter;
    if fighter.action_ticks >= tuning.flight_ticks {
        // It found no floor to land on, and goes on as it was.
        return;
    }
    let flight = level(fighter.velocity);
    if flight != Vec3::ZERO {
        let goal = facing_of(match lying {
            Lying::Back => -flight,
            Lying::Front => flight,
        });
        fighter.facing = turn_toward(fighter.facing, goal, ALIGN_DEGREES_PER_SECOND);
    }
    // A fighter hit in mid-leap starts above the arc, and loses that height evenly on the way.
    let height_at = |tick: f32| tuning.height * arch(tick / f32::from(tuning.flight_ticks));
    let tick = f32::from(fighter.action_ticks);
    let ticks_left = f32::from(tuning.flight_ticks) - tick;
    let above = (fighter.position.y - height_at(tick - 1.0)).max(0.0);
    let height = height_at(tick) + above * ticks_left / (ticks_left + 1.0);
    fighter.velocity.y = (height - fighter.position.y) / TICK_SECONDS;
}

/// Answers an attack press made in the air or on the floor.
pub(super) fn try_tech(turn: &mut Turn) {
    let tick = turn.fighter.action_ticks;
    let tuning = &turn.tuning.knockdown;
    let forgiven_ticks = (f32::from(tuning.flight_ticks) * FORGIVEN_FLIGHT_SHARE).min(
        tuning
            .flight_ticks
            .saturating_sub(tuning.tech_early_ticks)
            .into(),
    );
    match &mut turn.fighter.action {
        Action::Flung {
            pressed_at_tick, ..
        } if f32::from(tick) >= forgiven_ticks => _ = pressed_at_tick.get_or_insert(tick),
        &mut Action::Down {
            lying,
            may_tech: true,
        } => tech(turn, lying),
        _ => {}
    }
}

pub(super) fn land(turn: &mut Turn, lying: Lying, pressed_at_tick: Option<u16>) {
    turn.fighter.position.y = 0.0;
    if turn.state.arena.footing(turn.fighter.position) <= 0.0 {
        // A flight that a new tuning has cut short may still be rising, and would never fall.
        if turn.fighter.velocity.y > 0.0 {
            turn.fighter.velocity.y = 0.0;
        }
        return;
    }
    let tuning = &turn.tuning.knockdown;
    turn.fighter.velocity = level(turn.fighter.velocity) * LANDING_SLIDE_SHARE;
    turn.emit(EventKind::Land { seat: turn.seat });
    let is_timely = |tick: u16| tick.saturating_add(tuning.tech_early_ticks) >= tuning.flight_ticks;
    if !turn.fighter.alive {
        turn.fighter.begin(Action::Dead { lying });
    } else if pressed_at_tick.is_some_and(is_timely) {
        tech(turn, lying);
    } else {
        let may_tech = pressed_at_tick.is_none();
        turn.fighter.begin(Action::Down { lying, may_tech });
    }
}

fn tech(turn: &mut Turn, lying: Lying) {
    turn.fighter.begin(Action::Teching { lying });
    turn.fighter.buffered = None;
    turn.emit(EventKind::Tech { seat: turn.seat });
}

pub(super) fn lie(turn: &mut Turn, lying: Lying, may_tech: bool) {
    let may_tech = may_tech && turn.fighter.action_ticks < turn.tuning.knockdown.tech_late_ticks;
    turn.fighter.action = Action::Down { lying, may_tech };
    movement::slide(turn);
}

pub(super) fn stand_up(turn: &mut Turn) {
    turn.fighter.begin(Action::Free);
    turn.fighter.protected_ticks = turn.tuning.knockdown.protected_ticks;
    turn.fighter.hit_by = None;
}
