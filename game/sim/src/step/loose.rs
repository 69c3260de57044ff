//! What happens to swords and pots: kicks, pickups, and trips over the edge.

use glam::{Quat, Vec3};

use super::{Before, clash, physics, sweep, throwing};
use crate::maths::{left_of, level};
use crate::{
    Action, Arena, BLADE_LENGTH, BODY_HEIGHT, BODY_RADIUS, Blade, Body, EventKind, Fighter, Flight,
    MAX_FIGHTERS, POT_COUNT, POT_HEIGHT, POT_RADIUS, Seat, State, Sword, Thing, Tuning,
};

/// A body below this height is gone.
const LOST_HEIGHT: f32 = -12.0;
/// A sword at rest above this height cannot be fetched.
const REACHABLE_HEIGHT: f32 = 1.5;
const RETURN_HEIGHT: f32 = 5.0;
const RETURN_MARGIN: f32 = 3.5;
const RETURN_SPIN: Vec3 = Vec3::new(2.0, 5.0, 1.0);
const DROP_LIFT: f32 = 4.5;
const DROP_SPIN: Vec3 = Vec3::new(7.0, 2.0, 4.0);
/// How fast a pot leaves a blade.
const CUT_SPEED: f32 = 9.0;
/// How much faster than the fighter a kicked pot goes.
const KICK_EXTRA_SPEED: f32 = 1.2;

pub(super) fn play(state: &mut State, tuning: &Tuning, before: &Before) {
    for index in 0..POT_COUNT {
        knock_pot(state, tuning, index);
    }
    let swords_were = state.swords;
    physics::step(state);

    for (index, was) in swords_were.iter().enumerate() {
        let (Some(was), Some(mut sword)) = (was, state.swords[index]) else {
            continue;
        };
        if clash::carry(&mut sword) {
            let thing = Thing::Sword(index as u8);
            state.emit(EventKind::Bounce { thing }, sword.body.position);
        }
        throwing::strike(state, tuning, before, &was.body, &mut sword);
        if is_lost(&sword.body) {
            sword = returned(&state.arena, &sword);
            state.emit(EventKind::SwordReturned, sword.body.position);
        }
        state.swords[index] = Some(sword);
        offer(state, tuning, index);
    }
    for pot in &mut state.pots {
        pot.take_if(|pot| pot.position.y < LOST_HEIGHT);
    }
}

/// There is always room: a sword is only added as it leaves one of the eight hands.
pub(super) fn add_sword(state: &mut State, sword: Sword) {
    if let Some(place) = state.swords.iter_mut().find(|place| place.is_none()) {
        *place = Some(sword);
    }
}

/// The dead let go. `blade` is where the sword was, if it was in mid-swing.
pub(super) fn drop_sword(state: &mut State, seat: Seat, blade: Option<Blade>) {
    let Some(fighter) = state.fighters[seat].as_mut().filter(|one| one.armed) else {
        return;
    };
    fighter.armed = false;
    let (centre, along) = match blade {
        Some(blade) => (blade.hilt.midpoint(blade.tip), blade.tip - blade.hilt),
        None => (fighter.position + fighter.forward() * BODY_RADIUS, Vec3::Y),
    };
    let mut body = Body::at_rest(
        centre.with_y(centre.y.max(BLADE_LENGTH)),
        Quat::from_rotation_arc(Vec3::Y, along.normalize_or(Vec3::Y)),
    );
    body.launch(fighter.velocity * 0.25 + Vec3::Y * DROP_LIFT, DROP_SPIN);
    let flight = Flight::Loose;
    add_sword(state, Sword { body, flight });
}

fn is_lost(body: &Body) -> bool {
    body.position.y < LOST_HEIGHT || (body.is_at_rest() && body.position.y > REACHABLE_HEIGHT)
}

fn returned(arena: &Arena, sword: &Sword) -> Sword {
    let spot = arena.nearest_safe_spot(sword.body.position, RETURN_MARGIN);
    let mut body = Body::at_rest(spot + Vec3::Y * RETURN_HEIGHT, sword.body.rotation);
    body.launch(Vec3::ZERO, RETURN_SPIN);
    let flight = Flight::Loose;
    Sword { body, flight }
}

/// Gives a loose sword to the nearest unarmed fighter who touches it.
fn offer(state: &mut State, tuning: &Tuning, index: usize) {
    let Some(sword) = state.swords[index].filter(|sword| sword.flight == Flight::Loose) else {
        return;
    };
    let reach = BODY_RADIUS + tuning.combat.pickup_reach;
    let centre = sword.body.position;
    // A dead heat goes to a different seat on each tick.
    let luck = |seat: Seat| (seat.index() as u32 ^ state.tick) % MAX_FIGHTERS as u32;
    let taker = (state.living_fighters())
        .filter(|(_, fighter)| has_a_free_hand(fighter))
        .filter(|(_, fighter)| level(fighter.position - centre).length() < reach + BLADE_LENGTH)
        .map(|(seat, fighter)| (seat, sweep::nearest(&sword.blade(), fighter.spine()).1))
        .filter(|(_, gap)| *gap <= reach)
        .min_by(|a, b| a.1.total_cmp(&b.1).then(luck(a.0).cmp(&luck(b.0))));
    if let Some((seat, _)) = taker
        && let Some(fighter) = &mut state.fighters[seat]
    {
        fighter.armed = true;
        state.swords[index] = None;
        state.emit(EventKind::Pickup { seat }, centre);
    }
}

fn has_a_free_hand(fighter: &Fighter) -> bool {
    !fighter.armed
        && fighter.is_upright()
        && !matches!(fighter.action, Action::Throwing | Action::Staggered)
}

fn knock_pot(state: &mut State, tuning: &Tuning, index: usize) {
    let Some(pot) = &mut state.pots[index] else {
        return;
    };
    let knocks = (state.fighters.iter().flatten()).filter_map(|one| knock(tuning, one, pot));
    let Some(velocity) = knocks.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    else {
        return;
    };
    let (speed, at) = (velocity.length(), pot.position);
    let is_loud = speed > pot.velocity().length() + physics::AUDIBLE_SPEED_CHANGE;
    pot.launch(velocity + Vec3::Y * speed * 0.4, left_of(velocity) * 1.5);
    if is_loud {
        let thing = Thing::Pot(index as u8);
        state.emit(EventKind::Bounce { thing }, at);
    }
}

/// The level velocity that a fighter's body or blade gives a pot, unless it is leaving already.
fn knock(tuning: &Tuning, fighter: &Fighter, pot: &Body) -> Option<Vec3> {
    const TOO_FAR: f32 = 3.0;
    let way = pot.position - fighter.position;
    if way.length_squared() > TOO_FAR * TOO_FAR || fighter.action == Action::Falling {
        return None;
    }
    let direction = level(way).normalize_or(Vec3::Z);
    let is_cut = (fighter.cutting(tuning).and_then(|_| fighter.blade(tuning)))
        .is_some_and(|blade| sweep::nearest(&blade, [pot.position; 2]).1 < POT_HEIGHT * 0.75);
    let is_kicked = level(way).length() < BODY_RADIUS + POT_RADIUS
        && (-POT_HEIGHT / 2.0..BODY_HEIGHT).contains(&way.y);
    let speed = if is_cut {
        CUT_SPEED
    } else if is_kicked {
        fighter.velocity.dot(direction).clamp(0.0, CUT_SPEED) + KICK_EXTRA_SPEED
    } else {
        return None;
    };
    (pot.velocity().dot(direction) < speed * 0.7).then_some(direction * speed)
}
