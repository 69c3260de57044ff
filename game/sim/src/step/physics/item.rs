//! One loose body: what it might touch on this tick, and where the tick leaves it.

use glam::{Quat, Vec3, Vec4};
use rapier3d::prelude::{Pose, RigidBodyVelocity};

use crate::body::Motion;
use crate::{Arena, BLADE_LENGTH, Body, POT_HEIGHT, POT_RADIUS, TICK_SECONDS, Thing};

pub(super) const SWORD_HALF_SIZE: Vec3 = Vec3::new(0.11, BLADE_LENGTH / 2.0, 0.03);
pub(super) const CONTACT_MARGIN: f32 = 0.03;
const CALM_SPEED: f32 = 0.2;
const CALM_SPIN: f32 = 0.6;
const CALM_TICKS_TO_REST: u8 = 8;

/// A sword or a pot, with what this tick needs to know of it.
pub(super) struct Item {
    pub thing: Thing,
    pub body: Body,
    pub gravity_share: f32,
    /// A clashed sword passes through everything, to land exactly where it was sent.
    pub is_solid: bool,
}

impl Item {
    pub fn is_pot(&self) -> bool {
        matches!(self.thing, Thing::Pot(_))
    }

    pub fn spin(&self) -> Vec3 {
        self.body.motion.map_or(Vec3::ZERO, |motion| motion.spin)
    }

    /// Half the size of a box round it, along its own axes.
    fn half_size(&self) -> Vec3 {
        if self.is_pot() {
            Vec3::new(POT_RADIUS, POT_HEIGHT / 2.0, POT_RADIUS)
        } else {
            SWORD_HALF_SIZE
        }
    }

    /// The farthest that any part of it goes in one tick.
    pub fn travel(&self) -> f32 {
        let speed = self.body.velocity().length() + self.spin().length() * self.half_size().y;
        speed * TICK_SECONDS + CONTACT_MARGIN
    }

    /// How far from its centre it might touch something on this tick.
    pub fn reach(&self) -> f32 {
        self.half_size().length() + self.travel()
    }

    /// Swords pass through each other: a pile of thin blades is slow to solve and slow to settle.
    pub fn may_meet(&self, other: &Self) -> bool {
        const TOO_FAR: f32 = 2.5;
        let apart = self.body.position.distance_squared(other.body.position);
        (apart < TOO_FAR * TOO_FAR && self.thing != other.thing)
            && (self.is_solid && other.is_solid && (self.is_pot() || other.is_pot()))
            && apart.sqrt() < self.reach() + other.reach()
    }

    pub fn may_touch_ground(&self, arena: &Arena) -> bool {
        let Body {
            position, rotation, ..
        } = self.body;
        let hangs_down = (rotation.inverse() * Vec3::Y).abs().dot(self.half_size());
        let is_low = position.y < hangs_down + self.travel();
        self.is_solid
            && ((is_low && arena.footing(position) > -self.reach()) || self.pillar(arena).is_some())
    }

    pub fn pillar(&self, arena: &Arena) -> Option<Vec3> {
        let (position, reach) = (self.body.position, self.reach());
        (arena.pillar_near(position, reach)).filter(|_| position.y < Arena::PILLAR_HEIGHT + reach)
    }

    /// The body after a tick in which it touches nothing.
    pub fn after_flying(&self, gravity: Vec3) -> Body {
        let gain = gravity * self.gravity_share * TICK_SECONDS;
        let midway = RigidBodyVelocity {
            linvel: self.body.velocity() + gain / 2.0,
            angvel: self.spin(),
        };
        let pose = Pose::from_parts(self.body.position, self.body.rotation);
        let pose = midway.integrate(TICK_SECONDS, &pose, &Vec3::ZERO);
        let mut body = Body::at_rest(pose.translation, pose.rotation.normalize());
        body.launch(self.body.velocity() + gain, self.spin());
        body
    }

    /// The body as the world left it, or at rest once it has been calm for a while.
    pub fn after_contact(&self, pose: &Pose, velocities: &RigidBodyVelocity<f32>) -> Body {
        // Adding zero turns -0 into 0: which of them the solver gives depends on the processor.
        let (velocity, spin) = (velocities.linvel + 0.0, velocities.angvel + 0.0);
        // Spin about its own length is left out: a sword pinned under a pot rocks that way for ever.
        let tumble = spin.cross(pose.rotation * Vec3::Y);
        let is_calm = velocity.length() < CALM_SPEED && tumble.length() < CALM_SPIN;
        let calm_ticks = match self.body.motion {
            None if is_calm => return self.body,
            Some(motion) if is_calm => motion.calm_ticks.saturating_add(1),
            _ => 0,
        };
        Body {
            position: pose.translation + 0.0,
            rotation: Quat::from_vec4(Vec4::from(pose.rotation.normalize()) + 0.0),
            motion: (calm_ticks < CALM_TICKS_TO_REST).then_some(Motion {
                velocity,
                spin,
                calm_ticks,
            }),
        }
    }
}
