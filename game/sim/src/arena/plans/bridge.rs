//! Two turrets, and a span between them: a beam that always holds, with planks on either side.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};

use super::{TO_THE_SEA, opposed};
use crate::arena::Ring;
use crate::{Obstacle, ObstacleKind, Plan, Plank, Shape, Sky, Slab, Surface, forward};

/// How far each turret's centre is from the middle of the span.
const TURRET_Z: f32 = 13.0;
const TURRET_RADIUS: f32 = 7.0;
const BEAM_WIDTH: f32 = 1.5;
/// Long enough for a roll to go round somebody who stands on the beam.
const PLANK_SIZE: Vec2 = Vec2::new(3.0, 1.5);
const ROWS: usize = 8;
const SPAN_WIDTH: f32 = BEAM_WIDTH + 2.0 * PLANK_SIZE.x;
const SPAN_LENGTH: f32 = PLANK_SIZE.y * ROWS as f32;
/// Where a turret has a parapet, as turns from its far side.
const PARAPETS_DEGREES: [f32; 5] = [0.0, 52.0, -52.0, 104.0, -104.0];

pub(super) fn plan() -> Plan {
    let slab = |shape, surface, depth| Slab {
        shape,
        surface,
        depth,
    };
    let turret = |z| {
        slab(
            Shape::disc(0.0, z, TURRET_RADIUS),
            Surface::Stone,
            TO_THE_SEA,
        )
    };
    let landing = |z| slab(Shape::rect(0.0, z, SPAN_WIDTH, 1.5), Surface::Stone, 3.0);
    let landing_z = SPAN_LENGTH / 2.0 + 0.75;
    let beam = Shape::rect(0.0, 0.0, BEAM_WIDTH, SPAN_LENGTH + 4.0);
    let span = Shape::rect(0.0, 0.0, SPAN_WIDTH, SPAN_LENGTH + 12.0);
    let rings = [(TURRET_Z, PI), (-TURRET_Z, 0.0)].map(|(z, first)| Ring {
        first,
        ..Ring::about(0.0, z, 4.0)
    });
    Plan {
        radius: TURRET_Z + TURRET_RADIUS,
        floor: vec![
            turret(TURRET_Z),
            turret(-TURRET_Z),
            landing(landing_z),
            landing(-landing_z),
            slab(beam, Surface::Wood, 0.9),
            slab(span, Surface::Planks, 0.5),
        ],
        has_pit: false,
        planks: (0..2 * ROWS).map(plank).collect(),
        obstacles: [gate(1.0), gate(-1.0)]
            .into_iter()
            .flatten()
            .chain([1.0, -1.0].into_iter().flat_map(parapets))
            .collect(),
        props: Vec::new(),
        pots: opposed([(4.4, 15.9), (3.8, 16.5), (-5.0, 11.2)]),
        marks: rings.into(),
        has_even_marks: false,
        entries: rings.into(),
        sky: Sky::Dusk,
    }
}

fn plank(index: usize) -> Plank {
    let side = if index < ROWS { 1.0 } else { -1.0 };
    let z = ((index % ROWS) as f32 + 0.5) * PLANK_SIZE.y - SPAN_LENGTH / 2.0;
    let x = side * (BEAM_WIDTH + PLANK_SIZE.x) / 2.0;
    Plank {
        shape: Shape::rect(x, z, PLANK_SIZE.x, PLANK_SIZE.y),
        hinge: Vec3::new(side * BEAM_WIDTH / 2.0, 0.0, z),
    }
}

/// The pillars on either side of the way on to the span.
fn gate(end: f32) -> [Obstacle; 2] {
    [4.4, -4.4].map(|x| Obstacle::new(ObstacleKind::Pillar, Shape::disc(x, 8.4 * end, 0.55), 4.5))
}

fn parapets(end: f32) -> [Obstacle; PARAPETS_DEGREES.len()] {
    PARAPETS_DEGREES.map(|degrees| {
        let ahead = forward(degrees.to_radians()) * end;
        let shape = Shape::Rect {
            centre: Vec3::Z * TURRET_Z * end + ahead * (TURRET_RADIUS - 0.4),
            half_size: Vec2::new(1.7, 0.3),
            ahead,
        };
        Obstacle::new(ObstacleKind::Wall, shape, 1.1)
    })
}
