//! Fits what a bot wants to the arena: across to its goal, round what is in the way, and out from
//! under whatever is about to go wrong.

use std::f32::consts::FRAC_PI_4;

use glam::Vec3;

use super::controller::Intent;
use crate::arena::BOWLING_SPEED;
use crate::maths::{left_of, level};
use crate::{Arena, AttackKind, BODY_RADIUS, Fighter, Gait, State, facing_of, forward};

/// How far ahead it looks for an edge, and how far from one it likes to stay.
const LOOK_AHEAD: f32 = 2.2;
const EDGE_MARGIN: f32 = 3.0;
const FETCHING_EDGE_MARGIN: f32 = 0.3;
/// The margin on a slab that is narrower than three of the usual ones.
const NARROW_EDGE_MARGIN: f32 = 0.45;
/// On such a slab it takes care this near an edge, reckoning this far ahead, and walks while it is
/// going across its way this fast.
const CAREFUL_WITHIN: f32 = 1.2;
const TURNING_SECONDS: f32 = 0.2;
const SWERVING_SPEED: f32 = 1.2;
/// It keeps to a waypoint for this long.
const ROUTE_TICKS: u32 = 10;

/// It steps aside from a prop that will reach it this soon, unless that was struck too lately to see.
const PROP_WARNING_SECONDS: f32 = 0.6;
const PROP_NOTICE_TICKS: u16 = 16;
/// It strikes a prop this near, at an opponent this far beyond it and this straight behind it.
const STRIKING_GAP: f32 = 1.8;
const STRIKING_RANGE: std::ops::Range<f32> = 2.0..8.0;
const STRIKING_COSINE: f32 = 0.8;
const STRIKING_REST_TICKS: u32 = 240;

#[derive(Clone, Debug, Default)]
pub(super) struct Steering {
    /// Where it is heading because the floor does not lead straight to its goal.
    waypoint: Option<Vec3>,
    route_ticks_left: u32,
    striking_rest_ticks_left: u32,
}

impl Steering {
    /// Call it once a tick.
    pub fn steer(
        &mut self,
        state: &State,
        me: &Fighter,
        foe: Option<&Fighter>,
        intent: Intent,
    ) -> Intent {
        self.route_ticks_left = self.route_ticks_left.saturating_sub(1);
        self.striking_rest_ticks_left = self.striking_rest_ticks_left.saturating_sub(1);
        let floor = state.arena.foreseen();
        if let Some(way) = escape(state, &floor, me) {
            return Intent {
                is_careful: true,
                ..Intent::dodge(way)
            };
        }
        let is_at_leisure = !intent.is_urgent && !intent.is_fetching;
        let intent = match dodge_prop(&floor, me).filter(|_| intent.attack.is_none()) {
            Some(way) => Intent::dodge(way),
            None if level(intent.way) == Vec3::ZERO => return intent,
            None if is_at_leisure && foe.is_some_and(|foe| self.strikes_prop(&floor, me, foe)) => {
                return Intent::attack(AttackKind::Side);
            }
            None => self.route(&floor, me, foe, intent),
        };
        let way = safe_way(&floor, me, &intent, stopping_way(state, me));
        // Where there is no room to swing wide, it watches its step and slows to turn.
        let ahead = me.position + me.velocity * TURNING_SECONDS;
        let is_careful = is_narrow(&floor, ahead) && floor.footing(ahead) < CAREFUL_WITHIN;
        let swerves = me.velocity.reject_from(way).length() > SWERVING_SPEED;
        let gait = if is_careful && swerves {
            Gait::Walk
        } else {
            intent.gait
        };
        Intent {
            way,
            gait,
            is_careful,
            ..intent
        }
    }

    fn route(
        &mut self,
        floor: &Arena,
        me: &Fighter,
        foe: Option<&Fighter>,
        mut intent: Intent,
    ) -> Intent {
        // A sword that is over the edge will drop back in, well clear of it.
        if intent.is_fetching && floor.footing(me.position + intent.way) <= 0.0 {
            intent.way =
                floor.nearest_safe_spot(me.position + intent.way, EDGE_MARGIN) - me.position;
        }
        let closes_in = |foe: &&Fighter| intent.way.dot(foe.position - me.position) > 0.0;
        let goal = match foe.filter(closes_in) {
            _ if intent.is_fetching => me.position + intent.way,
            Some(foe) if !intent.is_urgent => foe.position,
            _ => return intent,
        };
        let is_near = |stop: Vec3| stop.distance(me.position) < CAREFUL_WITHIN;
        if self.route_ticks_left == 0 || self.waypoint.is_some_and(is_near) {
            self.route_ticks_left = ROUTE_TICKS;
            self.waypoint = Some(floor.waypoint(me.position, goal)).filter(|stop| *stop != goal);
        }
        (self.waypoint).map_or(intent, |stop| Intent::fetch(stop - me.position))
    }

    fn strikes_prop(&mut self, floor: &Arena, me: &Fighter, foe: &Fighter) -> bool {
        let is_ready = self.striking_rest_ticks_left == 0 && me.armed && me.can_act();
        let is_lined_up = floor.props().any(|(_, prop, body)| {
            let (to_prop, onward) = (body.position - me.position, foe.position - body.position);
            let (to_prop, onward) = (level(to_prop), level(onward));
            prop.solid(&body).shape.is_within(me.position, STRIKING_GAP)
                && STRIKING_RANGE.contains(&onward.length())
                && to_prop.normalize().dot(onward.normalize()) >= STRIKING_COSINE
                && floor.footing(body.position) > 2.0 * BODY_RADIUS
                && floor.footing(body.position + onward.normalize() * LOOK_AHEAD) > 0.0
        });
        let strikes = is_ready && is_lined_up && foe.can_be_hit();
        if strikes {
            self.striking_rest_ticks_left = STRIKING_REST_TICKS;
        }
        strikes
    }
}

fn is_narrow(floor: &Arena, spot: Vec3) -> bool {
    floor.slab_width_at(spot) < 3.0 * EDGE_MARGIN
}

/// How much farther than usual the floor would let it slide.
pub(super) fn stopping_way(state: &State, me: &Fighter) -> Vec3 {
    let (velocity, grip) = (level(me.velocity), state.arena.grip(me.position));
    let usual = velocity.length() / (2.0 * state.tuning.movement.run_acceleration);
    velocity * usual * (1.0 / grip - 1.0)
}

/// The way off a plank that has cracked, or out of a slide toward an edge.
fn escape(state: &State, floor: &Arena, me: &Fighter) -> Option<Vec3> {
    let footing = floor.footing(me.position);
    if footing < FETCHING_EDGE_MARGIN && footing < state.arena.footing(me.position) {
        // Eight ways round, at one metre and then at two, three and four.
        let steps = (8..40).map(|step| forward(step as f32 * FRAC_PI_4) * (step / 8) as f32);
        let brink = state.arena.footing(me.position).min(FETCHING_EDGE_MARGIN);
        return { steps }.find(|way| {
            let holds = |share: f32| state.arena.footing(me.position + *way * share) >= brink;
            floor.footing(me.position + *way) > BODY_RADIUS
                && [0.25, 0.5, 0.75].into_iter().all(holds)
        });
    }
    let slide = stopping_way(state, me) * 2.0;
    let end = me.position + slide;
    (slide != Vec3::ZERO && floor.footing(end) < footing.min(BODY_RADIUS))
        .then(|| floor.inward(end))
}

/// The way out of the path of a prop that would bowl it over.
fn dodge_prop(floor: &Arena, me: &Fighter) -> Option<Vec3> {
    floor.props().find_map(|(index, prop, body)| {
        let (velocity, way) = (level(body.velocity()), level(me.position - body.position));
        let heading = velocity.try_normalize()?;
        let width = prop.solid(&body).shape.reach() + BODY_RADIUS;
        let aside = way.dot(left_of(heading));
        let is_coming = velocity.length() > BOWLING_SPEED
            && (0.0..width + velocity.length() * PROP_WARNING_SECONDS).contains(&way.dot(heading))
            && aside.abs() < width;
        let is_seen = (floor.ticks_since_sent(index)).is_none_or(|it| it >= PROP_NOTICE_TICKS);
        (is_coming && is_seen).then(|| left_of(heading) * aside.signum())
    })
}

/// The direction nearest to the intended one that keeps clear of edges and of anything solid.
fn safe_way(floor: &Arena, me: &Fighter, intent: &Intent, slide: Vec3) -> Vec3 {
    const TURNS_DEGREES: [f32; 11] = [
        0.0, 30.0, -30.0, 60.0, -60.0, 90.0, -90.0, 120.0, -120.0, 150.0, -150.0,
    ];
    let mut way = level(intent.way);
    let mut look_ahead = LOOK_AHEAD;
    if intent.is_fetching {
        // A slide across the way would carry it round and round its goal.
        way -= slide.reject_from(way) * 2.0;
        look_ahead = look_ahead.min(way.length());
    }
    let margin_at = |spot| match intent.is_fetching {
        true => FETCHING_EDGE_MARGIN,
        false if is_narrow(floor, spot) => NARROW_EDGE_MARGIN,
        false => EDGE_MARGIN.min(floor.width_at(spot) / 6.0),
    };
    let footing = floor.footing(me.position);
    // A sword may lie against something solid, and is then worth bumping into that.
    let is_there = intent.is_fetching && way.length() < LOOK_AHEAD / 2.0;
    let is_clear = |direction: &Vec3| {
        // From inside the margin, any way that does not make things worse will do.
        let steps = [(0.2, -0.1), (0.5, 0.3), (0.75, 0.3), (1.0, 0.3)];
        steps.into_iter().all(|(share, gain)| {
            let spot = me.position + *direction * look_ahead * share;
            floor.footing(spot) >= margin_at(spot).min(footing + gain).max(0.0)
                && (is_there || floor.is_clear(spot, BODY_RADIUS / 2.0))
        })
    };
    let mut directions =
        (TURNS_DEGREES.into_iter()).map(|turn| forward(facing_of(way) + turn.to_radians()));
    directions
        .find(is_clear)
        .unwrap_or(floor.inward(me.position))
}
