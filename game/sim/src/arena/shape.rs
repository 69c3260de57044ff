//! Outlines on the floor. Adding zero to a result turns -0 into 0, so that every processor agrees.

use glam::{Vec2, Vec3};

use crate::maths::{left_of, level};

/// What something covers, seen from above. Centres are at height zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Disc {
        centre: Vec3,
        radius: f32,
    },
    Rect {
        centre: Vec3,
        /// Half its size across `ahead`, and along it.
        half_size: Vec2,
        /// A horizontal unit vector.
        ahead: Vec3,
    },
}

impl Shape {
    pub const fn disc(x: f32, z: f32, radius: f32) -> Self {
        let centre = Vec3::new(x, 0.0, z);
        Self::Disc { centre, radius }
    }

    /// A rectangle along the world's axes, from its centre and its whole size.
    pub const fn rect(x: f32, z: f32, size_x: f32, size_z: f32) -> Self {
        Self::Rect {
            centre: Vec3::new(x, 0.0, z),
            half_size: Vec2::new(size_x / 2.0, size_z / 2.0),
            ahead: Vec3::Z,
        }
    }

    pub fn centre(&self) -> Vec3 {
        let (Self::Disc { centre, .. } | Self::Rect { centre, .. }) = *self;
        centre
    }

    /// How far its farthest part is from its centre.
    pub fn reach(&self) -> f32 {
        match *self {
            Self::Disc { radius, .. } => radius,
            Self::Rect { half_size, .. } => half_size.length(),
        }
    }

    /// How far it is across, the short way.
    pub(crate) fn width(&self) -> f32 {
        match *self {
            Self::Disc { radius, .. } => 2.0 * radius,
            Self::Rect { half_size, .. } => 2.0 * half_size.min_element(),
        }
    }

    /// How far `point` is outside it, whatever its height: negative inside.
    pub fn distance(&self, point: Vec3) -> f32 {
        let way = level(point) - self.centre();
        match *self {
            Self::Disc { radius, .. } => way.length() - radius,
            Self::Rect {
                half_size, ahead, ..
            } => {
                let beyond = along_axes(way, ahead).abs() - half_size;
                if beyond.cmpgt(Vec2::ZERO).all() {
                    beyond.length()
                } else {
                    beyond.max_element() + 0.0
                }
            }
        }
    }

    /// The horizontal direction in which [`Self::distance`] grows.
    pub fn outward(&self, point: Vec3) -> Vec3 {
        let way = level(point) - self.centre();
        match *self {
            // From its very centre, the way out is toward the middle of the floor.
            Self::Disc { centre, .. } => way.normalize_or(-centre.normalize_or(Vec3::Z)),
            Self::Rect {
                half_size, ahead, ..
            } => {
                let own = along_axes(way, ahead);
                let beyond = own.abs() - half_size;
                let out = if beyond.cmpgt(Vec2::ZERO).all() {
                    beyond.normalize_or(Vec2::X)
                } else if beyond.x > beyond.y {
                    Vec2::X
                } else {
                    Vec2::Y
                };
                let out = Vec2::select(own.cmplt(Vec2::ZERO), -out, out);
                left_of(ahead) * out.x + ahead * out.y
            }
        }
    }

    /// Whether `point` is less than `gap` outside it.
    pub(crate) fn is_within(&self, point: Vec3, gap: f32) -> bool {
        match *self {
            Self::Disc { centre, radius } => level(point).distance(centre) < radius + gap,
            Self::Rect { .. } => self.distance(point) < gap,
        }
    }

    /// The nearest spot that is `gap` outside it, at the height of `point`.
    pub(crate) fn push_out(&self, point: Vec3, gap: f32) -> Vec3 {
        let outward = self.outward(point);
        match *self {
            Self::Disc { centre, radius } => centre + outward * (radius + gap) + Vec3::Y * point.y,
            Self::Rect { .. } => point + outward * (gap - self.distance(point)),
        }
    }

    /// The nearest spot that is `margin` inside it, which is at most half its width.
    pub(crate) fn pull_in(&self, point: Vec3, margin: f32) -> Vec3 {
        let way = level(point) - self.centre();
        match *self {
            Self::Disc { centre, radius } => centre + way.clamp_length_max(radius - margin),
            Self::Rect {
                centre,
                half_size,
                ahead,
            } => {
                let own = along_axes(way, ahead).clamp(margin - half_size, half_size - margin);
                centre + left_of(ahead) * own.x + ahead * own.y + 0.0
            }
        }
    }
}

fn along_axes(way: Vec3, ahead: Vec3) -> Vec2 {
    Vec2::new(way.dot(left_of(ahead)), way.dot(ahead))
}

/// An upright prism that nobody can walk or see through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solid {
    pub shape: Shape,
    pub bottom: f32,
    pub top: f32,
}
