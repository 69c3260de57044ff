//! An arena as it is now: its [`Plan`], and what the fight has done to it.

mod floor;
mod plan;
mod planks;
mod plans;
mod props;
mod route;
mod shape;
mod sky;
mod slots;

use std::f32::consts::TAU;

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub(crate) use self::plan::Ring;
pub use self::plan::{
    Form, Joint, Obstacle, ObstacleKind, Plan, Plank, Prop, PropKind, Slab, Surface,
};
pub use self::planks::{MAX_PLANKS, PlankState};
pub use self::props::MAX_PROPS;
pub(crate) use self::props::{BOWLING_SPEED, PropState};
pub use self::shape::{Shape, Solid};
pub use self::sky::Sky;
pub(crate) use self::slots::Slots;
use crate::maths::level;
use crate::{Site, forward};

/// The floor is the plan's, cut to a disc about the origin, less the pit and any dropped planks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arena {
    /// Shrinks from [`Plan::radius`] as the rim crumbles.
    pub radius: f32,
    pub pit: bool,
    #[serde(default)]
    pub site: Site,
    /// Each plank's age in the cycle that `planks.rs` describes.
    #[serde(default)]
    pub(crate) wear: Slots<u16, MAX_PLANKS>,
    #[serde(default)]
    pub(crate) props: Slots<PropState, MAX_PROPS>,
}

impl Arena {
    /// The tower's, which no other arena exceeds.
    pub const FULL_RADIUS: f32 = 20.0;
    pub const PIT_RADIUS: f32 = 3.0;
    /// The tower's pillars. [`Plan::obstacles`] has any arena's.
    pub const PILLAR_COUNT: usize = 12;
    /// How far each pillar's centre is from the floor's.
    pub const PILLAR_RING_RADIUS: f32 = 19.0;
    pub const PILLAR_RADIUS: f32 = 0.8;
    pub const PILLAR_HEIGHT: f32 = 4.5;
    /// A falling fighter is taken away at this height.
    pub const SEA_LEVEL: f32 = -60.0;

    /// Untouched, and with the pit open if the site has one.
    pub fn new(site: Site, pit: bool) -> Self {
        Self {
            radius: site.plan().radius,
            pit: pit && site.plan().has_pit,
            site,
            wear: Slots::default(),
            props: Slots::default(),
        }
    }

    pub fn plan(&self) -> &'static Plan {
        self.site.plan()
    }

    /// True until the rim starts to crumble.
    pub fn is_whole(&self) -> bool {
        self.radius >= self.plan().radius
    }

    /// The centre of the foot of one of the tower's pillars, whether or not it still stands.
    pub fn pillar(index: usize) -> Vec3 {
        forward((index as f32 + 0.5) * TAU / Self::PILLAR_COUNT as f32) * Self::PILLAR_RING_RADIUS
    }

    /// The feet of the pillars that still stand.
    pub fn pillars(&self) -> impl Iterator<Item = Vec3> + use<> {
        (self.obstacles())
            .filter(|obstacle| obstacle.kind == ObstacleKind::Pillar)
            .map(|pillar| pillar.shape.centre())
    }

    /// The obstacles that still stand.
    pub fn obstacles(&self) -> impl Iterator<Item = &'static Obstacle> + use<> {
        let radius = self.radius;
        (self.plan().obstacles.iter()).filter(move |obstacle| obstacle.stands(radius))
    }

    /// Those that `point` is less than `gap` from, seen from above.
    pub(crate) fn obstacles_near(
        &self,
        point: Vec3,
        gap: f32,
    ) -> impl Iterator<Item = &'static Obstacle> + use<> {
        let from_centre = level(point).length();
        self.obstacles().filter(move |obstacle| {
            from_centre >= obstacle.from_centre - (obstacle.shape.reach() + gap)
                && obstacle.shape.is_within(point, gap)
        })
    }

    /// Everything that is in the way: the standing obstacles, then the props.
    pub fn solids(&self) -> impl Iterator<Item = Solid> {
        let fixed = self.obstacles().map(|obstacle| Solid {
            shape: obstacle.shape,
            bottom: 0.0,
            top: obstacle.height,
        });
        fixed.chain(self.props().map(|(_, prop, body)| prop.solid(&body)))
    }

    /// Whether nothing solid is within `gap` of `point`, seen from above.
    pub(crate) fn is_clear(&self, point: Vec3, gap: f32) -> bool {
        self.obstacles_near(point, gap).next().is_none()
            && (self.props()).all(|(_, prop, body)| !prop.solid(&body).shape.is_within(point, gap))
    }
}
