//! What each passing effect looks like at any age.

use std::f32::consts::{PI, TAU};

use moonspire_overlay::Colour;
use moonspire_sim::forward;
use moonspire_sim::glam::Vec3;

use super::sprite::{Shape, Sprite, Sprites};
use crate::rng::Rng;

pub(super) const DUST: Vec3 = Colour::hex(0xA4B4D0).rgb();
pub(super) const GRIT: Vec3 = Colour::hex(0x7784A4).rgb();
const SPARK: Vec3 = Colour::hex(0xFFA23A).rgb();
const STEEL: Vec3 = Colour::hex(0x9AD8FF).rgb();
/// For an impact of weight 1. A helmet's is 0.3.
const STAR_RADIUS_M: f32 = 0.42;
const CLAY: Vec3 = Colour::hex(0xE08A52).rgb();
const WOOD: Vec3 = Colour::hex(0xB98552).rgb();
/// Brighter than white, since the shader darkens a puff.
const FOAM: Vec3 = Vec3::new(1.0, 1.16, 1.28);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Hit,
    Kill,
    Clash,
    Block,
    /// A sword or a pot strikes something.
    Knock,
    Step,
    Slide,
    Landing,
    Glint,
    Arrival,
    /// Rises from the dead.
    Spirit,
    Triumph,
    /// A ghost's pot breaks on the floor, or on a helmet.
    Smash,
    Bonk,
    Splash,
    /// A bell or a crate strikes, or is struck.
    Boom,
    /// A plank gives way.
    Splinters,
}

impl Kind {
    pub fn seconds(self) -> f32 {
        match self {
            Self::Step | Self::Knock | Self::Glint => 0.5,
            Self::Slide | Self::Block | Self::Boom => 0.65,
            Self::Hit | Self::Kill | Self::Clash | Self::Landing | Self::Arrival => 0.9,
            Self::Smash | Self::Bonk | Self::Splinters => 1.1,
            Self::Splash => 2.0,
            Self::Spirit | Self::Triumph => 2.6,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Emission {
    pub kind: Kind,
    pub at: Vec3,
    /// A unit vector, or zero to spread all ways.
    pub direction: Vec3,
    pub colour: Vec3,
    pub age_seconds: f32,
    seed: u32,
}

impl Emission {
    pub fn new(kind: Kind, at: Vec3, tick: u32) -> Self {
        Self {
            kind,
            at,
            direction: Vec3::ZERO,
            colour: STEEL,
            age_seconds: 0.0,
            seed: tick ^ at.x.to_bits(),
        }
    }

    /// How strongly it lights what is near.
    pub fn brightness(&self) -> f32 {
        let peak = match self.kind {
            Kind::Kill | Kind::Clash => 0.9,
            Kind::Hit => 0.7,
            Kind::Block => 0.5,
            _ => 0.0,
        };
        peak * (1.0 - self.age_seconds / 0.35).max(0.0)
    }

    pub fn paint(&self, sprites: &mut Sprites) {
        let mut brush = Brush {
            of: *self,
            rng: Rng::new(self.seed),
            sprites,
        };
        match self.kind {
            Kind::Smash | Kind::Bonk => {
                brush.shards(16, CLAY);
                brush.dust(6, 0.26, 0.8);
                brush.ring(1.8, 0.4, self.colour);
                if self.kind == Kind::Bonk {
                    brush.star(0.45, 0.2, SPARK);
                    brush.dizzy_stars();
                }
            }
            Kind::Splash => brush.splash(),
            Kind::Boom => {
                brush.ring(3.4, 0.6, DUST);
                brush.sparks(8, 7.0, SPARK);
            }
            Kind::Splinters => {
                brush.shards(12, WOOD);
                brush.dust(5, 0.3, 0.9);
            }
            Kind::Hit => brush.impact(0.95, SPARK, 22),
            Kind::Kill => {
                brush.impact(1.35, SPARK, 26);
                brush.sparks(14, 13.0, self.colour);
                brush.ring(4.5, 0.6, self.colour);
            }
            Kind::Clash => {
                brush.impact(1.3, STEEL, 14);
                brush.sparks(26, 12.0, SPARK);
                brush.ring(4.0, 0.5, STEEL);
            }
            Kind::Block => brush.impact(0.6, STEEL, 14),
            Kind::Knock => {
                brush.sparks(5, 4.0, SPARK);
                brush.dust(2, 0.13, 0.3);
            }
            Kind::Step => {
                brush.dust(2, 0.15, 0.22);
                brush.pebbles(1, 1.2);
            }
            Kind::Slide => {
                brush.dust(2, 0.26, 0.45);
                brush.pebbles(2, 2.2);
            }
            Kind::Landing => {
                brush.dust(11, 0.34, 1.35);
                brush.pebbles(8, 2.8);
                brush.ring(2.0, 0.35, DUST);
            }
            Kind::Glint => brush.star(0.55, 0.3, STEEL),
            Kind::Arrival => {
                brush.ring(1.7, 0.5, self.colour);
                brush.motes(12, 0.6, 2.4);
            }
            Kind::Spirit => brush.motes(22, 0.7, 4.0),
            Kind::Triumph => {
                brush.ring(5.0, 1.0, self.colour);
                brush.motes(40, 1.6, 4.5);
            }
        }
    }
}

struct Brush<'a> {
    of: Emission,
    rng: Rng,
    sprites: &'a mut Sprites,
}

impl Brush<'_> {
    /// The age, from 0 to 1, of a particle that lasts between `least` and all of the effect's time.
    fn particle_age(&mut self, least: f32) -> f32 {
        self.of.age_seconds / (self.of.kind.seconds() * self.rng.between(least, 1.0))
    }

    /// The star only marks the spot, and the sparks give the weight: the blow must be seen.
    fn impact(&mut self, weight: f32, colour: Vec3, sparks: usize) {
        let radius = weight * STAR_RADIUS_M;
        self.star(radius, 0.14, colour);
        let age = self.of.age_seconds / 0.3;
        let glow = Sprite::new(self.of.at, radius * 2.0, colour * 0.4, age);
        self.sprites.add(Shape::Glow, glow);
        self.sparks(sparks, weight * 9.0, colour);
    }

    fn star(&mut self, radius: f32, seconds: f32, colour: Vec3) {
        let age = self.of.age_seconds / seconds;
        let star = Sprite::new(self.of.at, radius * (0.85 + age * 0.6), colour, age);
        self.sprites
            .add(Shape::Burst, star.stretched(self.rng.offset() * 0.1));
    }

    fn ring(&mut self, radius: f32, seconds: f32, colour: Vec3) {
        let age = self.of.age_seconds / seconds;
        let radius = radius * (0.2 + 0.8 * eased(age));
        let ring = Sprite::new(self.of.at.with_y(0.0), radius, colour, age);
        self.sprites.add(Shape::Ring, ring);
    }

    fn sparks(&mut self, count: usize, speed: f32, colour: Vec3) {
        const DRAG: f32 = 3.6;
        // A head start, so that the frame which a hit-stop holds already shows them flying.
        let seconds = self.of.age_seconds + 0.05;
        let left = (-DRAG * seconds).exp();
        for _ in 0..count {
            let aim = self.rng.offset() + self.of.direction * 0.6 + Vec3::Y * 0.35;
            let launch = aim.normalize_or_zero() * speed * self.rng.between(0.45, 1.7);
            let mut place =
                self.of.at + launch * (1.0 - left) / DRAG - Vec3::Y * 3.0 * seconds * seconds;
            let mut velocity = launch * left - Vec3::Y * 6.0 * seconds;
            if place.y < 0.0 {
                (place.y, velocity.y) = (place.y * -0.4, velocity.y * -0.4);
            }
            let age = self.particle_age(0.35);
            let spark = Sprite::new(place, self.rng.between(0.022, 0.045), colour, age);
            self.sprites
                .add(Shape::Spark, spark.stretched(velocity * 0.024));
        }
    }

    fn dust(&mut self, count: usize, radius: f32, spread: f32) {
        let turn = self.rng.about(PI);
        for puff in 0..count {
            let age = self.particle_age(0.6);
            let out = forward(turn + puff as f32 * TAU / count as f32) + self.of.direction * 0.6;
            let radius = radius * self.rng.between(0.7, 1.3) * (0.45 + eased(age) * 0.75);
            let travel = spread * self.rng.between(0.6, 1.1) * (0.3 + eased(age) * 0.7);
            let place = self.of.at + out * travel + Vec3::Y * (radius * 0.6 + age * 0.18);
            let puff = Sprite::new(place, radius, DUST, age).seeded(self.rng.unit());
            self.sprites.add(Shape::Puff, puff);
        }
    }

    fn pebbles(&mut self, count: usize, speed: f32) {
        let seconds = self.of.age_seconds;
        for _ in 0..count {
            let age = self.particle_age(0.7);
            let out = (self.rng.offset().with_y(0.0) + self.of.direction * 0.7) * speed;
            let rise = speed * self.rng.between(0.8, 1.4);
            let radius = self.rng.between(0.025, 0.055) * ((1.0 - age) * 5.0).min(1.0);
            let height = (rise * seconds - 6.0 * seconds * seconds).max(0.0) + radius;
            let place = self.of.at + out * seconds + Vec3::Y * height;
            let pebble = Sprite::new(place, radius, GRIT, age);
            self.sprites
                .add(Shape::Pebble, pebble.seeded(self.rng.unit()));
        }
    }

    /// Broken pieces, which fall to the floor and lie there.
    fn shards(&mut self, count: usize, colour: Vec3) {
        let seconds = self.of.age_seconds;
        for _ in 0..count {
            let age = self.particle_age(0.7);
            let out = self.rng.offset().with_y(0.0) * 3.2 * seconds.min(0.6);
            let rise = self.rng.between(1.5, 4.5) * seconds - 8.0 * seconds * seconds;
            let radius = self.rng.between(0.07, 0.16) * ((1.0 - age) * 5.0).min(1.0);
            let place = (self.of.at + out).with_y((self.of.at.y + 0.2 + rise).max(radius));
            let shard = Sprite::new(place, radius, colour, age).seeded(self.rng.unit());
            self.sprites.add(Shape::Pebble, shard);
        }
    }

    fn dizzy_stars(&mut self) {
        let age = self.of.age_seconds / 0.7;
        for star in 0..3u8 {
            let out = forward(f32::from(star) * TAU / 3.0 + age * 6.0) * 0.5;
            let star = Sprite::new(self.of.at + out, 0.17, SPARK, age.powi(6));
            self.sprites.add(Shape::Burst, star);
        }
    }

    /// A spout that rises and falls back, drops all round it, and a ring of foam that spreads.
    fn splash(&mut self) {
        const GRAVITY: f32 = 16.0;
        let seconds = self.of.age_seconds + 0.04;
        let thrown = |launch: Vec3| launch * seconds - Vec3::Y * GRAVITY / 2.0 * seconds * seconds;
        for puff in 0..28u8 {
            let share = f32::from(puff) / 27.0;
            let launch = (self.rng.offset() * (2.2 - share * 1.5)).with_y(4.0 + share * 11.0);
            let age = seconds / (2.0 * launch.y / GRAVITY);
            let radius = (1.6 - share * 0.9) * (0.7 + age * 0.6);
            let puff = Sprite::new(self.of.at + thrown(launch), radius, FOAM, age * age);
            self.sprites.add(Shape::Puff, puff.seeded(self.rng.unit()));
        }
        for puff in 0..22u8 {
            let age = self.particle_age(0.7);
            let out = forward(f32::from(puff) * TAU / 22.0) * (0.8 + eased(age) * 3.6);
            let radius = self.rng.between(0.6, 0.95);
            let puff = Sprite::new(self.of.at + out + Vec3::Y * 0.25, radius, FOAM, age);
            self.sprites.add(Shape::Puff, puff.seeded(self.rng.unit()));
        }
        for _ in 0..40 {
            let out = forward(self.rng.about(PI)) * self.rng.between(2.0, 5.0);
            let launch = out.with_y(self.rng.between(6.0, 13.0));
            let age = seconds / (2.0 * launch.y / GRAVITY);
            let drop = Sprite::new(self.of.at + thrown(launch), 0.17, STEEL, age);
            let velocity = launch - Vec3::Y * GRAVITY * seconds;
            self.sprites
                .add(Shape::Spark, drop.stretched(velocity * 0.03));
        }
    }

    /// Lights that spiral up from the floor.
    fn motes(&mut self, count: usize, radius: f32, height: f32) {
        for _ in 0..count {
            let delay = self.rng.unit() * 0.45;
            let age = (self.particle_age(0.9) - delay) / (1.0 - delay);
            let out = forward(self.rng.about(PI) + age * 2.5) * radius * self.rng.between(0.5, 1.0);
            let place = (self.of.at + out).with_y(0.1 + age * height * self.rng.between(0.5, 1.0));
            let size = self.rng.between(0.035, 0.075) * (age * 8.0).clamp(0.0, 1.0);
            let mote = Sprite::new(place, size, self.of.colour * 0.8 + 0.2, age.max(0.0));
            self.sprites
                .add(Shape::Spark, mote.stretched(Vec3::Y * size * 0.9));
        }
    }
}

/// Fast at first, and slowing to a stop at 1.
fn eased(share: f32) -> f32 {
    1.0 - (1.0 - share.min(1.0)).powi(3)
}
