//! Where the floor is, and where its edges are.

use glam::Vec3;

use super::{Arena, Shape, Slab};
use crate::maths::level;

/// What lies between a point and the nearest drop.
enum Edge {
    /// The crumbling rim, or the pit.
    Ring,
    Slab(&'static Shape),
    Hole(&'static Shape),
}

/// A strip of floor with straight edges, which stands in for the floor near one point.
pub(crate) struct Ledge {
    pub centre: Vec3,
    /// Across the strip.
    pub outward: Vec3,
    pub half_width: f32,
}

impl Arena {
    /// How far `point` is from the nearest edge: negative when there is no floor beneath it.
    pub fn footing(&self, point: Vec3) -> f32 {
        self.edge(point).0
    }

    /// The horizontal direction in which the footing at `point` gets better.
    pub fn inward(&self, point: Vec3) -> Vec3 {
        match self.edge(point).1 {
            Edge::Ring => {
                let outward = level(point).normalize_or(Vec3::Z);
                let is_by_the_pit =
                    self.pit && 2.0 * level(point).length() < Self::PIT_RADIUS + self.radius;
                if is_by_the_pit { outward } else { -outward }
            }
            Edge::Slab(shape) => -shape.outward(point),
            Edge::Hole(shape) => shape.outward(point),
        }
    }

    /// The share of the usual hold that feet have at `point`.
    pub(crate) fn grip(&self, point: Vec3) -> f32 {
        (self.plan().slab_at(point)).map_or(1.0, |slab| slab.surface.grip())
    }

    /// How far it is from edge to edge, on the part of the floor that `point` is on or nearest to.
    pub(crate) fn width_at(&self, point: Vec3) -> f32 {
        self.slab_width_at(point).min(self.ring_width())
    }

    /// How far it is across the slab that `point` is on or nearest to.
    pub fn slab_width_at(&self, point: Vec3) -> f32 {
        self.slab_under(point).1.shape.width()
    }

    /// Whether `point` is below the underside of the floor nearest to it.
    pub(crate) fn is_beneath(&self, point: Vec3) -> bool {
        point.y < 0.0 && point.y < -self.slab_under(point).1.depth
    }

    /// The strip that ends at the edge nearest to `point`, if there is floor beyond that edge.
    pub(crate) fn ledge(&self, point: Vec3) -> Option<Ledge> {
        /// Wider than any body.
        const HALF_WIDTH: f32 = 2.0;
        const TOEHOLD: f32 = 0.05;
        let (footing, edge) = self.edge(point);
        if let Edge::Ring = edge {
            let half_width = self.ring_width() / 2.0;
            let outward = level(point).normalize_or(Vec3::Z);
            return Some(Ledge {
                centre: outward * (self.radius - half_width),
                outward,
                half_width,
            });
        }
        let outward = -self.inward(point);
        let brink = level(point) + outward * footing;
        (footing > 0.0 || self.footing(brink - outward * TOEHOLD) > 0.0).then_some(Ledge {
            centre: brink - outward * HALF_WIDTH,
            outward,
            half_width: HALF_WIDTH,
        })
    }

    /// A spot near `point` that is `margin` from every edge, or as far as the floor there allows.
    pub fn nearest_safe_spot(&self, point: Vec3, margin: f32) -> Vec3 {
        /// Rounding must not spoil a spot that is just `margin` from an edge.
        const SLACK: f32 = 0.01;
        let spot = self.within_ring(point, margin);
        if let (_, Edge::Ring) = self.edge(spot) {
            return spot;
        }
        let on_each_slab = self.plan().floor.iter().map(|slab| {
            let margin = margin.min(slab.shape.width() / 2.0);
            let spot = self.within_ring(slab.shape.pull_in(spot, margin), margin);
            (spot, self.footing(spot), margin)
        });
        let safe = (on_each_slab.clone()).filter(|(_, footing, margin)| footing + SLACK >= *margin);
        safe.min_by(|a, b| a.0.distance(point).total_cmp(&b.0.distance(point)))
            .or_else(|| on_each_slab.max_by(|a, b| a.1.total_cmp(&b.1)))
            .map_or(spot, |(spot, ..)| spot)
    }

    /// The footing at `point`, and the edge that decides it.
    fn edge(&self, point: Vec3) -> (f32, Edge) {
        let from_centre = level(point).length();
        let mut nearest = (self.radius - from_centre, Edge::Ring);
        let mut consider = |footing: f32, edge| {
            if footing < nearest.0 {
                nearest = (footing, edge);
            }
        };
        if self.pit {
            consider(from_centre - Self::PIT_RADIUS, Edge::Ring);
        }
        let (footing, slab) = self.slab_under(point);
        consider(footing, Edge::Slab(&slab.shape));
        for hole in self.holes() {
            consider(hole.distance(point), Edge::Hole(hole));
        }
        nearest
    }

    /// The slab that `point` is farthest inside, and how far.
    fn slab_under(&self, point: Vec3) -> (f32, &'static Slab) {
        let floor = self.plan().floor.iter();
        (floor.map(|slab| (-slab.shape.distance(point), slab)))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .expect("a plan has a floor")
    }

    /// How far it is across the disc that has not crumbled, or across the ring round the pit.
    pub(crate) fn ring_width(&self) -> f32 {
        if self.pit {
            (self.radius - Self::PIT_RADIUS).max(0.0)
        } else {
            2.0 * self.radius
        }
    }

    /// The nearest spot that is `margin` from the rim and the pit, or midway between them.
    fn within_ring(&self, point: Vec3, margin: f32) -> Vec3 {
        let inner = if self.pit {
            Self::PIT_RADIUS + margin
        } else {
            0.0
        };
        let outer = (self.radius - margin).max(0.0);
        let from_centre = if inner <= outer {
            level(point).length().clamp(inner, outer)
        } else {
            (Self::PIT_RADIUS + self.radius) / 2.0
        };
        level(point).normalize_or(Vec3::Z) * from_centre
    }
}
