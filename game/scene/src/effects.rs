//! Sparks, dust, trails and flames, as plain data for the renderer.
//!
//! Each effect is a function of its age and a seed, and ages by the stage's clock. So it stands
//! still in a hit-stop, slows with a replay, and needs no particles to be kept.

mod ambient;
mod auras;
mod confetti;
mod emission;
mod sprite;
mod trail;
mod warnings;
mod weather;

use bevy::prelude::{App, IntoScheduleConfigs, Query, Res, ResMut, Resource, Update};
use moonspire_sim::glam::{Vec3, Vec4};
use moonspire_sim::{
    Action, AttackKind, BODY_HEIGHT, Event, EventKind, Seat, State, TICK_SECONDS, Thing,
};

use crate::figure::{Extras, Figure, Look};
use crate::podium::Podium;
use crate::schedule::ViewSet;
use crate::splashes::Splashes;
use crate::stage::Stage;
pub use ambient::Ambient;
use emission::{Emission, Kind};
pub use sprite::{Shape, Sprite, Sprites};
pub use trail::{RibbonVertex, ribbon};

/// Beyond this the oldest make way, so that a brawl costs a bounded number of sprites.
const MOST_EMISSIONS: usize = 64;
/// Slower feet raise no dust.
const DUSTY_METRES_PER_SECOND: f32 = 3.5;
const SLIDE_DUST_EVERY_TICKS: u32 = 4;

#[derive(Resource, Default)]
pub struct Effects {
    /// What the HUD draws on the floor on this frame.
    pub(crate) marks: Vec<Sprite>,
    emissions: Vec<Emission>,
    /// The last tick at which sliding fighters raised dust.
    dusted_tick: u32,
    /// What follows from this frame's state alone.
    lasting: Sprites,
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Effects>()
        .add_systems(Update, follow.in_set(ViewSet::Effects));
}

fn follow(
    effects: ResMut<Effects>,
    stage: Res<Stage>,
    figures: Query<&Figure>,
    splashes: Res<Splashes>,
    podium: Res<Podium>,
    extras: Res<Extras>,
) {
    let effects = effects.into_inner();
    let splash = |at: &Vec3| Emission::new(Kind::Splash, *at, stage.current.tick);
    effects.emissions.extend(splashes.new.iter().map(splash));
    let figures = Vec::from_iter(figures);
    effects.follow(&stage, &figures);
    effects.lasting.clear();
    warnings::paint(&stage, &mut effects.lasting);
    auras::paint(&figures, &extras, &mut effects.lasting);
    if let Some(ceremony) = podium.ceremony() {
        confetti::paint(ceremony, &mut effects.lasting);
    }
}

impl Effects {
    pub fn paint(&self, sprites: &mut Sprites) {
        for shape in Shape::ALL {
            for sprite in self.lasting.of(shape) {
                sprites.add(shape, *sprite);
            }
        }
        for emission in &self.emissions {
            emission.paint(sprites);
        }
        for &mark in &self.marks {
            sprites.add(Shape::Mark, mark);
        }
    }

    /// The brightest passing light: its place, and its strength.
    pub fn flash(&self) -> Vec4 {
        let light = |each: &Emission| each.at.extend(each.brightness());
        let lights = self.emissions.iter().map(light);
        (lights.max_by(|a, b| a.w.total_cmp(&b.w))).unwrap_or_default()
    }

    fn follow(&mut self, stage: &Stage, figures: &[&Figure]) {
        if stage.jumped {
            self.emissions.clear();
        }
        self.emissions.retain_mut(|emission| {
            emission.age_seconds += stage.delta_seconds;
            emission.age_seconds < emission.kind.seconds()
        });
        for event in &stage.events {
            if let Some(mut emission) = emission_for(event, &stage.current) {
                // One that a rollback revealed late still plays from its start.
                let late_seconds =
                    (stage.time_ticks() - f64::from(event.tick)) as f32 * TICK_SECONDS;
                emission.age_seconds = late_seconds.clamp(0.0, stage.delta_seconds);
                self.emissions.push(emission);
            }
        }
        if stage.delta_seconds > 0.0 {
            self.raise_dust(&stage.current, figures);
        }
        let excess = self.emissions.len().saturating_sub(MOST_EMISSIONS);
        self.emissions.drain(..excess);
    }

    fn raise_dust(&mut self, state: &State, figures: &[&Figure]) {
        let slides_now = state.tick.abs_diff(self.dusted_tick) >= SLIDE_DUST_EVERY_TICKS;
        if slides_now {
            self.dusted_tick = state.tick;
        }
        for figure in figures {
            let Some(fighter) = &state.fighters[figure.seat] else {
                continue;
            };
            let speed = fighter.velocity.with_y(0.0).length();
            if fighter.position.y.abs() > 0.05 || state.arena.footing(fighter.position) < 0.0 {
                continue;
            }
            let slides = match fighter.action {
                Action::Skidding | Action::Reversing | Action::Staggered | Action::Down { .. } => {
                    speed > 1.0
                }
                Action::Attacking(attack) if attack.kind == AttackKind::Roll => speed > 1.5,
                Action::Attacking(_) => speed > DUSTY_METRES_PER_SECOND,
                _ => false,
            };
            let mut raise = |kind, at: Vec3| {
                let mut dust = Emission::new(kind, at.with_y(0.0), state.tick);
                dust.direction = fighter.velocity.with_y(0.0).normalize_or_zero();
                self.emissions.push(dust);
            };
            if slides && slides_now {
                raise(Kind::Slide, figure.position);
            }
            let landed = figure.feet.iter().filter(|foot| foot.landed);
            for foot in landed.filter(|_| speed > DUSTY_METRES_PER_SECOND) {
                raise(Kind::Step, foot.position);
            }
        }
    }
}

fn emission_for(event: &Event, state: &State) -> Option<Emission> {
    let place = |seat: Seat| state.fighter(seat).map_or(event.at, |it| it.position);
    let (kind, seat) = match event.kind {
        EventKind::Hit { victim, fatal, .. } => {
            (if fatal { Kind::Kill } else { Kind::Hit }, Some(victim))
        }
        EventKind::Clash { .. } => (Kind::Clash, None),
        EventKind::Block { .. } => (Kind::Block, None),
        EventKind::Bounce {
            thing: Thing::Prop(_),
        } => (Kind::Boom, None),
        EventKind::Bounce { .. } => (Kind::Knock, None),
        EventKind::Bowled { .. } => (Kind::Block, None),
        EventKind::Creak { .. } => (Kind::Slide, None),
        EventKind::Snap { .. } => (Kind::Splinters, None),
        EventKind::Land { .. } => (Kind::Landing, None),
        EventKind::Fall { .. } => (Kind::Slide, None),
        EventKind::Pickup { seat } => (Kind::Glint, Some(seat)),
        EventKind::SwordReturned => (Kind::Glint, None),
        EventKind::Tech { seat } | EventKind::Spawn { seat } => (Kind::Arrival, Some(seat)),
        EventKind::Death {
            seat, fell: false, ..
        } => (Kind::Spirit, Some(seat)),
        EventKind::RoundEnded { winner: Some(seat) } => (Kind::Triumph, Some(seat)),
        EventKind::Smash { on: None, by } => (Kind::Smash, Some(by)),
        EventKind::Smash { on: Some(_), by } => (Kind::Bonk, Some(by)),
        _ => return None,
    };
    let mut emission = Emission::new(kind, event.at, event.tick);
    if let Some(seat) = seat {
        emission.colour = Look::worn(state, seat).main.rgb();
        if kind == Kind::Triumph {
            emission.at = place(seat);
        }
    }
    if let EventKind::Smash { on: Some(seat), .. } = event.kind {
        emission.at = place(seat) + Vec3::Y * BODY_HEIGHT;
    }
    if let EventKind::Hit {
        attacker, victim, ..
    } = event.kind
    {
        let away = place(victim) - place(attacker);
        emission.direction = away.with_y(0.0).normalize_or_zero();
    }
    Some(emission)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    fn frame(effects: &mut Effects, seconds: f32, clashes: usize, jumped: bool) -> Vec<Sprite> {
        let mut stage = Stage::of(Arc::new(State::new(0)));
        let kind = EventKind::Clash {
            seats: [Seat::ALL[0], Seat::ALL[1]],
        };
        let (tick, at) = (0, Vec3::Y);
        stage.events = vec![Event { tick, kind, at }; clashes];
        (stage.delta_seconds, stage.jumped) = (seconds, jumped);
        effects.follow(&stage, &[]);
        let mut sprites = Sprites::default();
        effects.paint(&mut sprites);
        sprites.of(Shape::Spark).to_vec()
    }

    #[test]
    fn sparks_hang_in_a_hit_stop_then_fly_and_go_out() {
        let mut effects = Effects::default();
        let struck = frame(&mut effects, 0.016, 1, false);
        assert!(struck.len() > 10);
        assert_eq!(frame(&mut effects, 0.0, 0, false), struck);
        let flying = frame(&mut effects, 0.05, 0, false);
        assert_eq!(flying.len(), struck.len());
        assert_ne!(flying, struck);
        assert_eq!(frame(&mut effects, 2.0, 0, false), []);
    }

    #[test]
    fn the_star_of_a_blow_is_much_smaller_than_a_fighter() {
        for kind in [Kind::Hit, Kind::Kill, Kind::Clash] {
            let mut sprites = Sprites::default();
            Emission::new(kind, Vec3::Y, 0).paint(&mut sprites);
            let [star] = sprites.of(Shape::Burst) else {
                panic!("{kind:?} has no one star");
            };
            let [_, _, _, radius, ..]: [f32; 12] = bytemuck::cast(*star);
            assert!(radius < BODY_HEIGHT / 3.0, "{kind:?}: {radius} m");
        }
    }

    #[test]
    fn a_seek_leaves_no_sparks_behind() {
        let mut effects = Effects::default();
        frame(&mut effects, 0.016, 1, false);
        assert_eq!(frame(&mut effects, 0.0, 0, true), []);
    }

    #[test]
    fn a_flood_of_events_makes_a_bounded_number_of_sprites() {
        let mut effects = Effects::default();
        assert_eq!(
            frame(&mut effects, 0.016, 1000, false).len(),
            Sprites::MOST_OF_A_SHAPE
        );
        assert_eq!(effects.emissions.len(), MOST_EMISSIONS);
    }
}
