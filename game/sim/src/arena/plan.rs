//! What an arena is made of. The rules, the bots, the camera and the renderer all read this, and
//! none of them asks which arena it is.

use glam::Vec3;

use super::{Shape, Sky};
use crate::POT_COUNT;

/// An arena before anybody has fought in it. It lies about the origin, and crumbles toward it.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// All of the floor is within this, which is where the crumbling starts.
    pub radius: f32,
    /// Where slabs overlap, the earlier one is on top. Slabs that join must overlap by about their
    /// width, or the seam counts as an edge.
    pub floor: Vec<Slab>,
    /// Whether the room's setting opens a pit in the middle.
    pub has_pit: bool,
    /// At most [`MAX_PLANKS`](crate::MAX_PLANKS).
    pub planks: Vec<Plank>,
    pub obstacles: Vec<Obstacle>,
    /// At most [`MAX_PROPS`](crate::MAX_PROPS).
    pub props: Vec<Prop>,
    /// The foot of each pot.
    pub pots: [Vec3; POT_COUNT],
    /// Where a round starts. The fighters are shared among the rings, and face the origin.
    pub(crate) marks: Vec<Ring>,
    /// Whether any mark is as good as another. If not, the sides change places each round.
    pub(crate) has_even_marks: bool,
    /// Where somebody comes in later. The earlier ring is used if it has room.
    pub(crate) entries: Vec<Ring>,
    pub sky: Sky,
}

/// A piece of floor, whose top is at height zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slab {
    pub shape: Shape,
    pub surface: Surface,
    /// How far down it goes.
    pub depth: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Stone,
    Wood,
    Ice,
    /// Nothing of its own to see: it joins the [planks](Plan::planks) on it into one floor.
    Planks,
}

/// A part of the floor that sags under weight, drops, and is hauled back up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plank {
    pub shape: Shape,
    /// The middle of the side that it hangs from.
    pub hinge: Vec3,
}

/// Something fixed that stands on the floor. It stops fighters at any height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obstacle {
    pub kind: ObstacleKind,
    pub shape: Shape,
    pub height: f32,
    /// How far its centre is from the origin. It topples when the rim crumbles to there.
    pub from_centre: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObstacleKind {
    Pillar,
    /// A parapet of stone.
    Wall,
    /// A fence of wood.
    Rail,
    Mast,
    /// It rises from the sea and holds up a roof, so it never topples.
    Pier,
}

/// A heavy body that blocks and shoves fighters, and that a blade can send at one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prop {
    pub kind: PropKind,
    pub form: Form,
    /// Kilograms.
    pub mass: f32,
    /// How fast it leaves a blade.
    pub(crate) struck_speed: f32,
    /// Its centre when it is at rest.
    pub home: Vec3,
    /// Without one, it slides about the floor.
    pub joint: Option<Joint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PropKind {
    Bell,
    Crate,
}

/// A prop's shape about its centre, along its own axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Cylinder { radius: f32, height: f32 },
    Cuboid { size: Vec3 },
}

/// A ball joint straight above a prop's home.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    pub pivot: Vec3,
    /// It starts through its lowest point at this speed, and is kept swinging at least as hard.
    pub(crate) swing_speed: f32,
}

/// Spots evenly round a circle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ring {
    pub centre: Vec3,
    pub radius: f32,
    /// How much the radius grows for each spot.
    pub growth: f32,
    /// The facing of the first spot from the centre.
    pub first: f32,
}

impl Plan {
    /// The slab that is on top at `point`.
    pub fn slab_at(&self, point: Vec3) -> Option<&Slab> {
        (self.floor.iter()).find(|slab| slab.shape.distance(point) <= 0.0)
    }
}

impl Surface {
    /// The share of the usual hold that feet have on it.
    pub fn grip(self) -> f32 {
        match self {
            Self::Stone | Self::Wood | Self::Planks => 1.0,
            Self::Ice => 0.35,
        }
    }
}

impl Obstacle {
    pub(crate) fn new(kind: ObstacleKind, shape: Shape, height: f32) -> Self {
        Self {
            kind,
            shape,
            height,
            from_centre: shape.centre().length(),
        }
    }

    /// Whether it stands once the rim has crumbled to `radius`.
    pub fn stands(&self, radius: f32) -> bool {
        self.kind == ObstacleKind::Pier || radius > self.from_centre
    }
}

impl Form {
    /// Half the size of a box round it.
    pub fn half_size(&self) -> Vec3 {
        match *self {
            Self::Cylinder { radius, height } => Vec3::new(radius, height / 2.0, radius),
            Self::Cuboid { size } => size / 2.0,
        }
    }
}

impl Ring {
    pub(super) const fn about(x: f32, z: f32, radius: f32) -> Self {
        Self {
            centre: Vec3::new(x, 0.0, z),
            radius,
            growth: 0.0,
            first: 0.0,
        }
    }

    /// One of `count` spots.
    pub fn spot(&self, place: usize, count: usize) -> Vec3 {
        let facing = self.first + std::f32::consts::TAU * place as f32 / count as f32;
        self.centre + crate::forward(facing) * (self.radius + self.growth * count as f32)
    }
}
