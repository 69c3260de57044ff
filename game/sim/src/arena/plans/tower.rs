//! A wide round floor, with pillars at its rim. Released replays depend on every number here.

use super::TO_THE_SEA;
use crate::arena::Ring;
use crate::{Arena, Obstacle, ObstacleKind, Plan, Shape, Sky, Slab, Surface, forward};

pub(super) fn plan() -> Plan {
    let pillar = |index| Obstacle {
        kind: ObstacleKind::Pillar,
        shape: Shape::Disc {
            centre: Arena::pillar(index),
            radius: Arena::PILLAR_RADIUS,
        },
        height: Arena::PILLAR_HEIGHT,
        from_centre: Arena::PILLAR_RING_RADIUS,
    };
    let pots = [
        (0.4, 11.0),
        (0.49, 11.4),
        (2.3, 16.5),
        (3.6, 9.5),
        (4.9, 14.0),
        (4.97, 14.5),
    ];
    Plan {
        radius: Arena::FULL_RADIUS,
        floor: vec![Slab {
            shape: Shape::disc(0.0, 0.0, Arena::FULL_RADIUS),
            surface: Surface::Stone,
            depth: TO_THE_SEA,
        }],
        has_pit: true,
        planks: Vec::new(),
        obstacles: (0..Arena::PILLAR_COUNT).map(pillar).collect(),
        props: Vec::new(),
        pots: pots.map(|(facing, distance)| forward(facing) * distance),
        marks: vec![Ring {
            growth: 0.75,
            ..Ring::about(0.0, 0.0, 4.0)
        }],
        has_even_marks: true,
        entries: vec![Ring::about(0.0, 0.0, 5.5), Ring::about(0.0, 0.0, 10.0)],
        sky: Sky::Moonlit,
    }
}
