//! A square loft with an opening in each side, and a great bell swinging through the middle.

use glam::Vec3;

use super::{TO_THE_SEA, opposed};
use crate::arena::Ring;
use crate::{Form, Joint, Obstacle, ObstacleKind, Plan, Prop, PropKind, Shape, Sky, Slab, Surface};

const SIDE: f32 = 24.0;

pub(super) fn plan() -> Plan {
    let corner = |(x, z): (f32, f32)| {
        let wall = |shape| Obstacle::new(ObstacleKind::Wall, shape, 1.1);
        let pier = Shape::rect(11.0 * x, 11.0 * z, 2.0, 2.0);
        [
            Obstacle::new(ObstacleKind::Pier, pier, 13.0),
            wall(Shape::rect(7.5 * x, 11.7 * z, 5.0, 0.6)),
            wall(Shape::rect(11.7 * x, 7.5 * z, 0.6, 5.0)),
        ]
    };
    let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)];
    Plan {
        radius: 17.0,
        floor: vec![Slab {
            shape: Shape::rect(0.0, 0.0, SIDE, SIDE),
            surface: Surface::Wood,
            depth: TO_THE_SEA,
        }],
        has_pit: true,
        planks: Vec::new(),
        obstacles: corners.into_iter().flat_map(corner).collect(),
        props: vec![Prop {
            kind: PropKind::Bell,
            form: Form::Cylinder {
                radius: 1.5,
                height: 2.6,
            },
            mass: 900.0,
            struck_speed: 7.5,
            home: Vec3::Y * 1.6,
            joint: Some(Joint {
                pivot: Vec3::Y * 13.0,
                swing_speed: 5.5,
            }),
        }],
        pots: opposed([(9.2, 8.4), (8.6, 9.0), (-9.4, 7.0)]),
        marks: vec![Ring {
            growth: 0.3,
            ..Ring::about(0.0, 0.0, 6.2)
        }],
        has_even_marks: false,
        entries: vec![Ring::about(0.0, 0.0, 8.5)],
        sky: Sky::Dawn,
    }
}
