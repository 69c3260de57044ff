//! One fighter at an instant between two ticks: all that its pose depends on.

use std::f32::consts::TAU;

use moonspire_sim::glam::{FloatExt, Quat, Vec2, Vec3, vec3};
use moonspire_sim::{
    Action, EventKind, Fighter, Footprint, Footwork, Phase, Seat, State, TICKS_PER_SECOND, Tuning,
    turn_between,
};

use super::look::Look;
use super::pose::{arch, ease, ramp};
use crate::stage::Stage;
use crate::talk::Emoting;

/// A fighter that is farther than this from where it was has been put there, and did not travel.
pub(super) const TELEPORT_M: f32 = 3.0;
/// The clock wraps, to keep its precision. A wave of any whole number of hundredths of a hertz
/// carries on across the wrap.
const CLOCK_TICKS: u32 = 100 * TICKS_PER_SECOND;
/// A victor celebrates between these ticks of the phase.
const VICTORY_TICKS: (f32, f32) = (30.0, 250.0);
const UNPROTECT_TICKS: f32 = 9.0;
const FADE_TICKS: f32 = 20.0;
/// How long a body lies on the floor when nobody is waiting to respawn.
const CORPSE_TICKS: f32 = 150.0;
/// The same, when its ghost is waiting to appear.
const GHOST_TICKS: f32 = 50.0;

#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    pub seat: Seat,
    pub look: Look,
    /// Its place, facing, velocity and feet are between the two ticks. The rest is the later one's.
    pub fighter: Fighter,
    pub tuning: &'a Tuning,
    /// Ticks into the action. Below zero, the last action is still ending.
    pub ticks: f32,
    pub seconds: f32,
    /// The floor's height from the fighter's feet, unless there is none beneath it.
    pub floor: Option<f32>,
    /// From 0 to 1: how far it is celebrating, and how far it has faded away.
    pub victory: f32,
    pub dissolve: f32,
    /// From 0 to 1: how plainly it is shown that nothing can hit it.
    pub protection: f32,
    /// The one part that is not from the state.
    pub emote: Option<Emoting>,
}

/// How many ticks before the current state it is.
pub(super) fn early(stage: &Stage) -> f32 {
    let span = stage.current.tick.wrapping_sub(stage.previous.tick).min(1);
    (1.0 - stage.blend) * span as f32
}

/// `None` if the seat has no fighter. Deaths and victories show only once they are confirmed.
pub(super) fn moment(stage: &Stage, seat: Seat) -> Option<Moment<'_>> {
    let state = &*stage.current;
    let now = state.fighter(seat)?;
    let before = stage.previous.fighter(seat);
    let before = before.filter(|before| before.position.distance(now.position) < TELEPORT_M);
    let mut fighter = before.map_or(*now, |before| between(before, now, stage.blend));
    let on_floor = fighter.action != Action::Falling
        && state.arena.footing(fighter.position) > -moonspire_sim::BODY_RADIUS;
    let floor = on_floor.then_some(-fighter.position.y);
    fighter.position.y -= state.arena.sag(fighter.position);
    let ticks = f32::from(now.action_ticks) - early(stage);
    Some(Moment {
        ticks,
        floor,
        victory: victory(stage, seat),
        dissolve: dissolve(stage, seat, now, ticks),
        protection: protection(state, seat, now),
        ..Moment::apart(stage, seat, fighter)
    })
}

/// It fades as the protection runs out. That of a player who is away is renewed tick by tick.
fn protection(state: &State, seat: Seat, fighter: &Fighter) -> f32 {
    let is_away = state.player(seat).is_some_and(|player| player.away);
    let fade_ticks = if is_away { 1.0 } else { UNPROTECT_TICKS };
    ramp(0.0, fade_ticks, fighter.protected_ticks.into())
}

fn victory(stage: &Stage, seat: Seat) -> f32 {
    let has_won = |state: &State| match state.phase {
        Phase::RoundOver { winner } | Phase::Results { winner } => {
            winner.is_some_and(|winner| state.are_allies(winner, seat))
        }
        _ => false,
    };
    if !has_won(&stage.current) || !has_won(&stage.confirmed) {
        return 0.0;
    }
    let (from, to) = VICTORY_TICKS;
    let ticks = stage.current.phase_ticks as f32 - early(stage);
    ramp(from, from + 36.0, ticks) * (1.0 - ramp(to - 16.0, to, ticks))
}

fn dissolve(stage: &Stage, seat: Seat, fighter: &Fighter, ticks: f32) -> f32 {
    let state = &*stage.current;
    if matches!(fighter.action, Action::Dead { .. }) {
        if stage.confirmed.fighter(seat).is_some_and(|was| was.alive) {
            return 0.0;
        }
        let player = state.player(seat);
        let wait = player.and_then(|player| player.respawn_in_ticks);
        let haunts = player.is_some_and(|player| player.ghost.is_some());
        let lies_ticks = if haunts { GHOST_TICKS } else { CORPSE_TICKS };
        let left = wait.map_or(lies_ticks - ticks, |wait| f32::from(wait) + early(stage));
        return 1.0 - ramp(0.0, FADE_TICKS, left);
    }
    let mut events = state.events.iter().rev();
    let spawn = events.find(|event| event.kind == EventKind::Spawn { seat });
    spawn.map_or(0.0, |spawn| {
        let age = state.tick.wrapping_sub(spawn.tick) as f32 - early(stage);
        1.0 - ease(-FADE_TICKS / 2.0, FADE_TICKS, age)
    })
}

impl<'a> Moment<'a> {
    /// A figure in a seat's look, with no floor under it, that the rules know nothing of.
    pub fn apart(stage: &'a Stage, seat: Seat, fighter: Fighter) -> Self {
        let state = &*stage.current;
        Self {
            seat,
            look: Look::worn(state, seat),
            fighter,
            tuning: &state.tuning,
            ticks: 0.0,
            seconds: ((state.tick % CLOCK_TICKS) as f32 - early(stage)) / TICKS_PER_SECOND as f32,
            floor: None,
            victory: 0.0,
            dissolve: 0.0,
            protection: 0.0,
            emote: None,
        }
    }

    /// From the fighter's own axes to the world's.
    pub fn turn(&self) -> Quat {
        Quat::from_rotation_y(self.fighter.facing)
    }

    /// A level vector of the footwork's, in the fighter's own axes.
    pub fn own(&self, level: Vec2) -> Vec3 {
        self.turn().inverse() * vec3(level.x, 0.0, level.y)
    }

    /// Its smoothed velocity over the floor, in its own axes.
    pub fn drift(&self) -> Vec3 {
        self.own(self.fighter.footwork.drift)
    }

    /// How far a leap has raised it over the last `ticks`. Its velocity leaves that out.
    pub fn leapt(&self, ticks: f32) -> f32 {
        self.fighter.attack().map_or(0.0, |kind| {
            let attack = self.tuning.attack(kind);
            let height = |tick| attack.leap_height * arch(attack.moves.progress(tick));
            height(self.ticks) - height(self.ticks - ticks)
        })
    }

    /// From 0 at a walk to 1 at a run.
    pub fn running(&self) -> f32 {
        ease(1.6, 4.6, self.fighter.footwork.drift.length())
    }

    /// From 1 when it stands still to 0 at a walk.
    pub fn stillness(&self) -> f32 {
        1.0 - ease(0.1, 1.4, self.drift().length())
    }

    /// A sine of the clock that is `behind` by some turns. Each seat has its own phase.
    pub fn wave(&self, hertz: f32, behind: f32) -> f32 {
        ((self.seconds * hertz - behind + self.seat.index() as f32 * 0.37) * TAU).sin()
    }
}

fn between(before: &Fighter, now: &Fighter, blend: f32) -> Fighter {
    // Measured back from `now`, so that a whole tick gives exactly the state's values.
    let back = 1.0 - blend;
    let facing = |from: f32, to: f32| to + turn_between(to, from) * back;
    let (from, to) = (&before.footwork, &now.footwork);
    let foot = |side: usize| {
        let (from, to) = (from.feet[side], to.feet[side]);
        let swing = if to.swing < from.swing { 1.0 } else { to.swing };
        Footprint {
            offset: to.offset.lerp(from.offset, back),
            facing: facing(from.facing, to.facing),
            swing: swing.lerp(from.swing, back).clamp(0.0, 1.0).fract(),
        }
    };
    // The stride may skip half a turn, which looks the same.
    let strode = (to.stride - from.stride + 0.25).rem_euclid(0.5) - 0.25;
    let mut fighter = *now;
    fighter.position = now.position.lerp(before.position, back);
    fighter.facing = facing(before.facing, now.facing);
    fighter.velocity = now.velocity.lerp(before.velocity, back);
    fighter.footwork = Footwork {
        stride: (to.stride - strode * back).rem_euclid(1.0),
        feet: [foot(0), foot(1)],
        drift: to.drift.lerp(from.drift, back),
    };
    fighter
}
