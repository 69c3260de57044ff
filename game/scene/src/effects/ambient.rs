//! The effects that belong to the place, and follow from the time alone.

use std::f32::consts::PI;

use moonspire_overlay::Colour;
use moonspire_sim::glam::Vec3;
use moonspire_sim::{Arena, Plan, PlankState, Surface, forward};

use super::emission::{DUST, GRIT};
use super::sprite::{Shape, Sprite, Sprites};
use crate::rng::Rng;

const FIRE_GLOW: Vec3 = Colour::hex(0xB4540E).rgb();
const EMBER: Vec3 = Colour::hex(0xFF8A24).rgb();
const LAMPLIGHT: Vec3 = Colour::hex(0xFFC878).rgb();
const FROST: Vec3 = Colour::hex(0xE4F6FF).rgb();
const SPLINTER: Vec3 = Colour::hex(0xB07C48).rgb();
/// A slower prop throws up no spray.
const SPRAY_METRES_PER_SECOND: f32 = 1.5;

pub struct Ambient<'a> {
    pub seconds: f32,
    pub wind: Vec3,
    /// Whether to add what a slow device can do without.
    pub is_fine: bool,
    pub sprites: &'a mut Sprites,
}

impl Ambient<'_> {
    pub fn torch(&mut self, index: usize, foot: Vec3, strength: f32) {
        let size = strength.min(1.0).sqrt() * 0.52;
        let flame = Sprite::new(foot + Vec3::Y * size * 1.25, size, Vec3::ONE, 0.0);
        let lean = (Vec3::Y + self.wind * 0.015) * size * 0.5;
        let flame = flame.stretched(lean).seeded(index as f32 * 0.083);
        self.sprites.add(Shape::Flame, flame);
        let reach = if self.is_fine { 2.5 } else { 1.2 };
        let colour = FIRE_GLOW * strength * 0.55;
        let glow = Sprite::new(foot + Vec3::Y * 0.4, reach, colour, 0.0);
        self.sprites.add(Shape::Glow, glow);
        for ember in 0..if self.is_fine { 5 } else { 0 } {
            let (age, mut rng) = self.cycle(index * 8 + ember, 1.9);
            let flutter = forward(rng.about(PI) + age * 5.0) * 0.3 * age;
            let rise = Vec3::Y * (0.4 + age * rng.between(1.0, 2.2));
            let place = foot + rise + flutter + self.wind * age * age * 0.25;
            let spark = Sprite::new(place, 0.045 * strength, EMBER, age);
            self.sprites.add(Shape::Spark, spark);
        }
    }

    /// A lamp whose beam sweeps round, and flares as it passes the arena.
    pub fn lighthouse(&mut self, lamp: Vec3) {
        let beam = forward(self.seconds * 0.5 + 1.2);
        let flare = beam.dot(-lamp.normalize()).max(0.0).powi(12);
        let colour = LAMPLIGHT * (0.7 + flare * 0.3);
        let glow = Sprite::new(lamp, 36.0 + flare * 44.0, colour, 0.0);
        self.sprites.add(Shape::Glow, glow);
        let ray = Sprite::new(lamp + beam * 80.0, 13.0, LAMPLIGHT * 0.3, 0.0);
        self.sprites.add(Shape::Glow, ray.stretched(beam * 130.0));
    }

    /// Banks of mist that drift about the arena's supports, far below.
    pub fn mist(&mut self, colour: Vec3) {
        for bank in 0..if self.is_fine { 9 } else { 0 } {
            let (age, mut rng) = self.cycle(200 + bank, 70.0);
            let around = forward(bank as f32 * 0.7) * rng.between(38.0, 90.0);
            let place = around + self.wind * (age - 0.5) * 7.0;
            let height = Arena::SEA_LEVEL + rng.between(10.0, 26.0);
            let faded = 1.0 - (age * PI).sin() * 0.42;
            let mist = Sprite::new(place.with_y(height), rng.between(12.0, 18.0), colour, faded);
            let mist = mist.stretched(self.wind * 3.5).seeded(rng.unit());
            self.sprites.add(Shape::Mist, mist);
        }
    }

    /// Dust and grit all round a rim that is giving way.
    pub fn crumbling(&mut self, plan: &Plan, radius: f32) {
        for index in 0..if self.is_fine { 70 } else { 24 } {
            let (age, mut rng) = self.cycle(300 + index, 1.4);
            let out = forward(rng.about(PI));
            if plan.slab_at(out * radius).is_none() {
                continue;
            }
            let edge = out * (radius + 0.5 + age * 0.9);
            let size = rng.between(0.3, 0.6) * (0.4 + age.sqrt());
            let puff = Sprite::new(edge + Vec3::Y * (age * 0.7 - 0.3), size, DUST * 0.72, age);
            self.sprites.add(Shape::Puff, puff.seeded(rng.unit()));
            let thrown = edge + out * age + Vec3::Y * (age * 4.0 - age * age * 10.0);
            let pebble = Sprite::new(thrown, rng.between(0.06, 0.14), GRIT, age);
            self.sprites.add(Shape::Pebble, pebble.seeded(rng.unit()));
            let ember = (out * radius).rotate_y(rng.about(0.3)) + Vec3::Y * age * 1.8;
            self.sprites
                .add(Shape::Spark, Sprite::new(ember, 0.05, EMBER, age));
        }
    }

    /// The shadows of props and the spray from those that slide, and splinters from cracked planks.
    pub fn loose_things(&mut self, arena: &Arena, props: &[Option<Vec3>]) {
        let plan = arena.plan();
        for (index, prop, body) in arena.props() {
            let (centre, half) = (props[index].unwrap_or(body.position), prop.form.half_size());
            self.drop_shadow(centre, half.x * 1.65, 0.0);
            if arena.prop_sender(index).is_some() {
                self.embers_about(centre, half, body.velocity(), 600 + index * 16);
            }
            let surface = plan.slab_at(centre).map(|slab| slab.surface);
            let slides = prop.joint.is_none() && (centre.y - half.y).abs() < 0.1;
            let velocity = body.velocity();
            if !slides || velocity.length() < SPRAY_METRES_PER_SECOND {
                continue;
            }
            let colour = if surface == Some(Surface::Ice) {
                FROST
            } else {
                DUST
            };
            for puff in 0..8 {
                let (age, mut rng) = self.cycle(400 + index * 8 + puff, 0.4);
                let foot = (centre + rng.offset() * half - velocity * age * 0.4).with_y(age * 0.3);
                let spray = Sprite::new(foot, 0.14 + age * 0.25, colour, age);
                self.sprites.add(Shape::Puff, spray.seeded(rng.unit()));
            }
        }
        for (index, plank) in plan.planks.iter().enumerate() {
            let is_cracked = arena.plank(index) == PlankState::Cracked;
            for chip in 0..if is_cracked { 6 } else { 0 } {
                let (age, mut rng) = self.cycle(500 + index * 8 + chip, 0.5);
                let from = plank.hinge.lerp(plank.shape.centre(), rng.unit() * 1.6);
                let flown = rng.offset().with_y(3.0 - age * 3.4) * age;
                let splinter = Sprite::new(from + flown, 0.05, SPLINTER, age);
                self.sprites
                    .add(Shape::Pebble, splinter.stretched(rng.offset() * 0.1));
            }
        }
    }

    /// Marks a prop that has been struck, for as long as it wounds.
    fn embers_about(&mut self, centre: Vec3, half_size: Vec3, velocity: Vec3, first: usize) {
        let glow = Sprite::new(centre, half_size.length() * 1.7, FIRE_GLOW, 0.1);
        self.sprites.add(Shape::Glow, glow);
        for ember in first..first + 12 {
            let (age, mut rng) = self.cycle(ember, 0.35);
            let place = centre + rng.offset() * half_size - velocity * age * 0.35;
            let spark = Sprite::new(place, 0.07, EMBER, age).stretched(velocity * 0.04);
            self.sprites.add(Shape::Spark, spark);
        }
    }

    /// A soft spot on the floor under something, which shrinks and fades as that rises.
    pub fn drop_shadow(&mut self, centre: Vec3, radius: f32, faded: f32) {
        if centre.y > -0.2 {
            let high = ((centre.y - 1.0) / 5.0).clamp(0.0, 0.7);
            let radius = radius * (1.0 - high * 0.6);
            let spot = Sprite::new(centre.with_y(0.0), radius, Vec3::ZERO, high.max(faded));
            self.sprites.add(Shape::Shadow, spot);
        }
    }

    /// Marks a sword that lies free, so that it can be found on the dark floor.
    pub fn loose_sword(&mut self, sword: Vec3) {
        let age = (self.seconds * 0.8).fract();
        let ring = Sprite::new(sword.with_y(0.0), 0.5 + age * 0.6, DUST, age);
        self.sprites.add(Shape::Ring, ring);
    }

    /// The age, from 0 to 1, of a particle that is reborn every `seconds`, and this life's random numbers.
    fn cycle(&self, particle: usize, seconds: f32) -> (f32, Rng) {
        let lives = self.seconds / seconds + Rng::new(particle as u32).unit();
        (
            lives.fract(),
            Rng::new((lives as u32).wrapping_mul(1009) ^ (particle as u32) << 20),
        )
    }
}
