//! One loose body: what it might touch on this tick, and where the tick leaves it.

use glam::{Quat, Vec3, Vec4};
use rapier3d::prelude::{Pose, RigidBodyVelocity};

use crate::body::Motion;
use crate::maths::level;
use crate::{
    Arena, BLADE_LENGTH, Body, Joint, Obstacle, POT_HEIGHT, POT_RADIUS, Prop, TICK_SECONDS, Thing,
};

pub(super) const SWORD_HALF_SIZE: Vec3 = Vec3::new(0.11, BLADE_LENGTH / 2.0, 0.03);
pub(super) const CONTACT_MARGIN: f32 = 0.03;
/// What slows a sliding prop on a floor with full grip. It slows its spin alike.
const SLIDE_DECELERATION: f32 = 8.0;
const CALM_SPEED: f32 = 0.2;
const CALM_SPIN: f32 = 0.6;
const CALM_TICKS_TO_REST: u8 = 8;

/// A sword, a pot or a prop, with what this tick needs to know of it.
pub(super) struct Item {
    pub thing: Thing,
    pub body: Body,
    pub gravity_share: f32,
    /// A clashed sword passes through everything, to land exactly where it was sent.
    pub is_solid: bool,
    pub prop: Option<(&'static Prop, Support)>,
}

/// What holds a prop up.
#[derive(Clone, Copy)]
pub(super) enum Support {
    Joint(Joint),
    /// It stays upright and needs no contact with the floor, which has this grip.
    Floor {
        grip: f32,
    },
    /// It has gone over the edge, and tumbles like any other body.
    None,
}

impl Support {
    pub fn of(arena: &Arena, prop: &Prop, body: &Body) -> Self {
        let is_upright = body.rotation.x == 0.0 && body.rotation.z == 0.0;
        let is_over_floor = body.position.y >= prop.home.y && arena.footing(body.position) > 0.0;
        match prop.joint {
            Some(joint) => Self::Joint(joint),
            None if is_upright && is_over_floor => Self::Floor {
                grip: arena.grip(body.position),
            },
            None => Self::None,
        }
    }
}

impl Item {
    pub fn is_pot(&self) -> bool {
        matches!(self.thing, Thing::Pot(_))
    }

    fn joint(&self) -> Option<Joint> {
        self.prop.and_then(|(prop, _)| prop.joint)
    }

    /// Whether the floor is something for it to land on.
    pub fn needs_floor(&self, arena: &Arena) -> bool {
        matches!(self.prop, None | Some((_, Support::None)))
            && !arena.is_beneath(self.body.position)
    }

    /// Half the size of a box round it, along its own axes.
    fn half_size(&self) -> Vec3 {
        if let Some((prop, _)) = self.prop {
            prop.form.half_size()
        } else if self.is_pot() {
            Vec3::new(POT_RADIUS, POT_HEIGHT / 2.0, POT_RADIUS)
        } else {
            SWORD_HALF_SIZE
        }
    }

    /// The farthest that any part of it goes in one tick.
    pub fn travel(&self) -> f32 {
        let speed = self.body.velocity().length() + self.body.spin().length() * self.half_size().y;
        speed * TICK_SECONDS + CONTACT_MARGIN
    }

    /// How far from its centre it might touch something on this tick.
    pub fn reach(&self) -> f32 {
        self.half_size().length() + self.travel()
    }

    /// Swords pass through each other: a pile of thin blades is slow to solve and slow to settle.
    pub fn may_meet(&self, other: &Self) -> bool {
        const TOO_FAR: f32 = 2.5;
        if !self.is_solid || !other.is_solid || self.thing == other.thing {
            return false;
        }
        let apart = self.body.position.distance_squared(other.body.position);
        let within_reach = || apart.sqrt() < self.reach() + other.reach();
        if self.prop.is_some() || other.prop.is_some() {
            return within_reach() && self.is_beside(other) && other.is_beside(self);
        }
        apart < TOO_FAR * TOO_FAR && (self.is_pot() || other.is_pot()) && within_reach()
    }

    /// A closer test than [`Self::reach`], for a prop that slides.
    fn is_beside(&self, other: &Self) -> bool {
        let Some((prop, Support::Floor { .. })) = self.prop else {
            return true;
        };
        let shape = prop.solid(&self.body).shape;
        shape.is_within(other.body.position, other.flat_reach() + self.travel())
    }

    /// Like [`Self::reach`], but only sideways.
    fn flat_reach(&self) -> f32 {
        match self.prop {
            Some((_, Support::Floor { .. })) => level(self.half_size()).length() + self.travel(),
            _ => self.reach(),
        }
    }

    pub fn may_touch_ground(&self, arena: &Arena) -> bool {
        let Body {
            position, rotation, ..
        } = self.body;
        let hangs_down = (rotation.inverse() * Vec3::Y).abs().dot(self.half_size());
        let is_low = position.y < hangs_down + self.travel();
        let may_land = is_low && self.needs_floor(arena) && arena.footing(position) > -self.reach();
        self.is_solid && (may_land || self.obstacles(arena).next().is_some())
    }

    pub fn obstacles(&self, arena: &Arena) -> impl Iterator<Item = &'static Obstacle> + use<> {
        let (position, reach) = (self.body.position, self.reach());
        (arena.obstacles_near(position, self.flat_reach()))
            .filter(move |obstacle| position.y < obstacle.height + reach)
    }

    /// The body after a tick in which it touches nothing.
    pub fn after_flying(&self, gravity: Vec3) -> Body {
        if let Some((prop, Support::Floor { grip })) = self.prop {
            let turn = Quat::from_rotation_y(self.body.spin().y * TICK_SECONDS);
            let moved = Body {
                position: self.body.position + self.body.velocity() * TICK_SECONDS,
                rotation: turn * self.body.rotation,
                ..self.body
            };
            return self.slid(prop, grip, gravity, &moved);
        }
        let gain = gravity * self.gravity_share * TICK_SECONDS;
        if let Some((prop, Support::Joint(joint))) = self.prop {
            return self.swung(prop, &joint, gain);
        }
        let midway = RigidBodyVelocity {
            linvel: self.body.velocity() + gain / 2.0,
            angvel: self.body.spin(),
        };
        let pose = Pose::from_parts(self.body.position, self.body.rotation);
        let pose = midway.integrate(TICK_SECONDS, &pose, &Vec3::ZERO);
        let mut body = Body::at_rest(pose.translation, pose.rotation.normalize());
        body.launch(self.body.velocity() + gain, self.body.spin());
        body
    }

    /// The body as the world left it, or at rest once it has been calm for a while.
    pub fn after_contact(
        &self,
        gravity: Vec3,
        pose: &Pose,
        velocities: &RigidBodyVelocity<f32>,
    ) -> Body {
        // Adding zero turns -0 into 0: which of them the solver gives depends on the processor.
        let (velocity, spin) = (velocities.linvel + 0.0, velocities.angvel + 0.0);
        if let Some((prop, Support::Floor { grip })) = self.prop {
            let mut moved = Body::at_rest(pose.translation + 0.0, pose.rotation);
            moved.launch(velocity, spin);
            return self.slid(prop, grip, gravity, &moved);
        }
        // Spin about its own length is left out: a sword pinned under a pot rocks that way for ever.
        let tumble = spin.cross(pose.rotation * Vec3::Y);
        let is_calm =
            velocity.length() < CALM_SPEED && tumble.length() < CALM_SPIN && self.joint().is_none();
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

    /// A hanging prop, once gravity has added `gain` to its velocity.
    fn swung(&self, prop: &Prop, joint: &Joint, gain: Vec3) -> Body {
        let mut body = self.body;
        joint.swing(&mut body, self.body.velocity() + gain);
        let turn = Quat::from_scaled_axis(body.spin() * TICK_SECONDS);
        body.rotation = Quat::from_vec4(Vec4::from((turn * body.rotation).normalize()) + 0.0);
        body.position = joint.pivot + body.rotation * (prop.home - joint.pivot);
        body.launch(turn * body.velocity() + 0.0, body.spin() + 0.0);
        body
    }

    /// A sliding prop that has `moved`: slowed by the floor, or dropping toward it.
    fn slid(&self, prop: &Prop, grip: f32, gravity: Vec3, moved: &Body) -> Body {
        let loss = SLIDE_DECELERATION * grip * TICK_SECONDS;
        let velocity = level(moved.velocity()).move_towards(Vec3::ZERO, loss);
        let spin = (Vec3::Y * moved.spin().y).move_towards(Vec3::ZERO, loss) + 0.0;
        let rise = self.body.velocity().y + gravity.y * TICK_SECONDS;
        let height = self.body.position.y + rise * TICK_SECONDS;
        let (height, rise) = match height > prop.home.y {
            true => (height, rise),
            false => (prop.home.y, 0.0),
        };
        let velocity = velocity.with_y(rise) + 0.0;
        let is_still = velocity == Vec3::ZERO && spin == Vec3::ZERO;
        if is_still && self.body.is_at_rest() {
            return self.body;
        }
        let turn = Vec4::new(0.0, moved.rotation.y, 0.0, moved.rotation.w).normalize_or(Vec4::W);
        let mut body = Body::at_rest(moved.position.with_y(height), Quat::from_vec4(turn + 0.0));
        if !is_still {
            body.launch(velocity, spin);
        }
        body
    }
}
