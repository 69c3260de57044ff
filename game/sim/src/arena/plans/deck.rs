//! A ship's deck under ice, with railed sides, open ends, two masts and a cargo that slides.

use glam::Vec3;

use super::{TO_THE_SEA, opposed};
use crate::arena::Ring;
use crate::{Form, Obstacle, ObstacleKind, Plan, Prop, PropKind, Shape, Sky, Slab, Surface};

const HALF_WIDTH: f32 = 9.5;
/// The sides are straight this far from the middle, and then round off.
const HALF_WAIST: f32 = 8.0;
const CRATE_SIZE: f32 = 1.5;

pub(super) fn plan() -> Plan {
    let ice = |shape| Slab {
        shape,
        surface: Surface::Ice,
        depth: TO_THE_SEA,
    };
    let mast = |z| Obstacle::new(ObstacleKind::Mast, Shape::disc(0.0, z, 0.5), 12.0);
    let rail = |x: f32, z: f32| {
        let shape = Shape::rect(x * (HALF_WIDTH - 0.25), z * 5.0, 0.5, 6.0);
        Obstacle::new(ObstacleKind::Rail, shape, 1.1)
    };
    let post = |x: f32, z: f32| {
        let shape = Shape::disc(x * (HALF_WIDTH - 0.6), z * (HALF_WAIST + 1.5), 0.45);
        Obstacle::new(ObstacleKind::Pillar, shape, 3.2)
    };
    let quarters = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)];
    let cargo = |foot: Vec3| Prop {
        kind: PropKind::Crate,
        form: Form::Cuboid {
            size: Vec3::splat(CRATE_SIZE),
        },
        mass: 90.0,
        struck_speed: 10.0,
        home: foot + Vec3::Y * (CRATE_SIZE / 2.0),
        joint: None,
    };
    Plan {
        radius: HALF_WAIST + HALF_WIDTH,
        floor: vec![
            ice(Shape::rect(0.0, 0.0, 2.0 * HALF_WIDTH, 2.0 * HALF_WAIST)),
            ice(Shape::disc(0.0, HALF_WAIST, HALF_WIDTH)),
            ice(Shape::disc(0.0, -HALF_WAIST, HALF_WIDTH)),
        ],
        has_pit: true,
        planks: Vec::new(),
        obstacles: (quarters.into_iter())
            .flat_map(|(x, z)| [post(x, z), rail(x, z)])
            .chain([mast(11.5), mast(-11.5)])
            .collect(),
        props: (opposed([(2.0, 3.7), (-4.0, 0.9), (-4.5, 9.0)]).map(cargo)).into(),
        pots: opposed([(1.2, 12.0), (0.9, 12.7), (8.2, 6.5)]),
        marks: vec![Ring {
            growth: 0.2,
            ..Ring::about(0.0, 0.0, 5.6)
        }],
        has_even_marks: false,
        entries: vec![Ring::about(0.0, 0.0, 6.5)],
        sky: Sky::Aurora,
    }
}
