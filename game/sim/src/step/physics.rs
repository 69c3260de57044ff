//! Moves swords and pots with rapier3d.
//!
//! The state keeps only each body's pose and velocities, so the world is built afresh for each
//! tick. That is dear, so it holds only the bodies that might touch something on that tick, and
//! only the ground near them. A body in open air just follows its parabola.

use glam::{Quat, Vec3};
use rapier3d::prelude::{
    ColliderBuilder, Group, InteractionGroups, InteractionTestMode, MassProperties, PhysicsWorld,
    Pose, RigidBodyBuilder, RigidBodyHandle, RigidBodyVelocity, SharedShape,
};

use super::throwing;
use crate::body::Motion;
use crate::maths::level;
use crate::{
    Arena, BLADE_LENGTH, Body, EventKind, Flight, POT_HEIGHT, POT_RADIUS, State, TICK_SECONDS,
    Thing, facing_of,
};

/// A knock that changes a body's speed by this much is heard.
pub(super) const AUDIBLE_SPEED_CHANGE: f32 = 2.0;

const SWORD_HALF_SIZE: Vec3 = Vec3::new(0.11, BLADE_LENGTH / 2.0, 0.03);
/// Far more than a thin blade's about its length, which would make it spin and jitter for ever.
const SWORD_INERTIA: Vec3 = Vec3::new(0.15, 0.02, 0.15);
const POT_MASS: f32 = 3.0;
const FRICTION: f32 = 0.7;
const RESTITUTION: f32 = 0.35;
/// Every contact is new to a fresh world, so a slow body must be told not to bounce.
const BOUNCES_FROM_SPEED: f32 = 1.5;
/// Stands in for rolling resistance.
const GROUND_DAMPING: f32 = 1.6;
const CALM_SPEED: f32 = 0.2;
const CALM_SPIN: f32 = 0.6;
const CALM_TICKS_TO_REST: u8 = 8;
const CONTACT_MARGIN: f32 = 0.03;
const SOLVER_SUBSTEPS: usize = 2;
/// The ground under a body near an edge is a block this wide and deep.
const LEDGE_HALF_SIZE: f32 = 8.0;

/// The floor and the pillars. Each ledge has a group of its own, from the fourth on.
const GROUND: Group = Group::GROUP_1;
const SWORDS: Group = Group::GROUP_2;
const POTS: Group = Group::GROUP_3;

/// A sword or a pot, with what this tick needs to know of it.
struct Item {
    thing: Thing,
    body: Body,
    gravity_share: f32,
    /// A clashed sword passes through everything, to land exactly where it was sent.
    is_solid: bool,
}

pub(super) fn step(state: &mut State) {
    let arena = state.arena;
    let needs_a_step = |body: &Body| !body.is_at_rest() || is_undermined(&arena, body);
    let swords = state.swords.iter().flatten().map(|sword| &sword.body);
    if !swords.chain(state.pots.iter().flatten()).any(needs_a_step) {
        return;
    }

    let items = items(state);
    let gravity = Vec3::NEG_Y * state.tuning.movement.gravity;
    let mut touching = Vec::new();
    for item in &items {
        let is_moving = !item.body.is_at_rest();
        let meets_another = (items.iter())
            .any(|other| (is_moving || !other.body.is_at_rest()) && item.may_meet(other));
        if meets_another || (is_moving && item.may_touch_ground(&arena)) {
            touching.push(item);
        } else if is_moving {
            store(state, item.thing, item.after_flying(gravity), false);
        }
    }
    if touching.is_empty() {
        return;
    }

    let (mut world, handles) = build_world(&arena, gravity, &touching);
    world.step();
    for (item, handle) in touching.into_iter().zip(handles) {
        let stepped = &world.bodies[handle];
        let body = item.after_contact(stepped.position(), stepped.vels());
        let knock = (body.velocity()).distance(item.after_flying(gravity).velocity());
        store(state, item.thing, body, knock > AUDIBLE_SPEED_CHANGE);
    }
}

/// Whether the rim has crumbled up to a resting body.
fn is_undermined(arena: &Arena, body: &Body) -> bool {
    arena.radius < Arena::FULL_RADIUS && arena.footing(body.position) < BLADE_LENGTH / 4.0
}

fn items(state: &State) -> Vec<Item> {
    let swords = state.swords.iter().zip(0..).filter_map(|(sword, index)| {
        let sword = sword.as_ref()?;
        let is_thrown = matches!(sword.flight, Flight::Thrown { .. });
        Some(Item {
            thing: Thing::Sword(index),
            body: sword.body,
            gravity_share: if is_thrown {
                throwing::GRAVITY_SHARE
            } else {
                1.0
            },
            is_solid: !matches!(sword.flight, Flight::Clashed { .. }),
        })
    });
    let pots = state.pots.iter().zip(0..).filter_map(|(pot, index)| {
        Some(Item {
            thing: Thing::Pot(index),
            body: (*pot)?,
            gravity_share: 1.0,
            is_solid: true,
        })
    });
    let mut items: Vec<Item> = swords.chain(pots).collect();
    for Item { body, .. } in &mut items {
        if body.is_at_rest() && is_undermined(&state.arena, body) {
            body.launch(Vec3::ZERO, Vec3::ZERO);
        }
    }
    items
}

fn store(state: &mut State, thing: Thing, body: Body, was_knocked: bool) {
    match thing {
        Thing::Pot(index) => state.pots[usize::from(index)] = Some(body),
        Thing::Sword(index) => {
            if let Some(sword) = &mut state.swords[usize::from(index)] {
                sword.body = body;
                if was_knocked || body.velocity().length() < BOUNCES_FROM_SPEED {
                    // A throw is spent. A clashed sword is never knocked, and keeps its count.
                    if let Flight::Thrown { .. } = sword.flight {
                        sword.flight = Flight::Loose;
                    }
                }
            }
        }
    }
    if was_knocked {
        state.emit(EventKind::Bounce { thing }, body.position);
    }
}

impl Item {
    fn is_pot(&self) -> bool {
        matches!(self.thing, Thing::Pot(_))
    }

    fn spin(&self) -> Vec3 {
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
    fn travel(&self) -> f32 {
        let speed = self.body.velocity().length() + self.spin().length() * self.half_size().y;
        speed * TICK_SECONDS + CONTACT_MARGIN
    }

    /// How far from its centre it might touch something on this tick.
    fn reach(&self) -> f32 {
        self.half_size().length() + self.travel()
    }

    /// Swords pass through each other: a pile of thin blades is slow to solve and slow to settle.
    fn may_meet(&self, other: &Self) -> bool {
        const TOO_FAR: f32 = 2.5;
        let apart = self.body.position.distance_squared(other.body.position);
        (apart < TOO_FAR * TOO_FAR && self.thing != other.thing)
            && (self.is_solid && other.is_solid && (self.is_pot() || other.is_pot()))
            && apart.sqrt() < self.reach() + other.reach()
    }

    fn may_touch_ground(&self, arena: &Arena) -> bool {
        let Body {
            position, rotation, ..
        } = self.body;
        let hangs_down = (rotation.inverse() * Vec3::Y).abs().dot(self.half_size());
        let is_low = position.y < hangs_down + self.travel();
        self.is_solid
            && ((is_low && arena.footing(position) > -self.reach()) || self.pillar(arena).is_some())
    }

    fn pillar(&self, arena: &Arena) -> Option<Vec3> {
        let (position, reach) = (self.body.position, self.reach());
        (arena.pillar_near(position, reach)).filter(|_| position.y < Arena::PILLAR_HEIGHT + reach)
    }

    /// The body after a tick in which it touches nothing.
    fn after_flying(&self, gravity: Vec3) -> Body {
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
    fn after_contact(&self, pose: &Pose, velocities: &RigidBodyVelocity<f32>) -> Body {
        let (velocity, spin) = (velocities.linvel, velocities.angvel);
        let is_calm = velocity.length() < CALM_SPEED && spin.length() < CALM_SPIN;
        let calm_ticks = match self.body.motion {
            None if is_calm => return self.body,
            Some(motion) if is_calm => motion.calm_ticks.saturating_add(1),
            _ => 0,
        };
        Body {
            position: pose.translation,
            rotation: pose.rotation.normalize(),
            motion: (calm_ticks < CALM_TICKS_TO_REST).then_some(Motion {
                velocity,
                spin,
                calm_ticks,
            }),
        }
    }

    fn rigid_body(&self) -> RigidBodyBuilder {
        RigidBodyBuilder::dynamic()
            .pose(Pose::from_parts(self.body.position, self.body.rotation))
            .linvel(self.body.velocity())
            .angvel(self.spin())
            .gravity_scale(self.gravity_share)
            .linear_damping(GROUND_DAMPING / 2.0)
            .angular_damping(GROUND_DAMPING)
            .gyroscopic_forces_enabled(false)
            .can_sleep(false)
    }

    fn collider(&self, ground: Group) -> ColliderBuilder {
        let shaped = if self.is_pot() {
            ColliderBuilder::cylinder(POT_HEIGHT / 2.0, POT_RADIUS)
                .mass(POT_MASS)
                .collision_groups(groups(POTS, ground | POTS | SWORDS))
        } else {
            let Vec3 { x, y, z } = SWORD_HALF_SIZE;
            ColliderBuilder::cuboid(x, y, z)
                .mass_properties(MassProperties::new(Vec3::ZERO, 1.0, SWORD_INERTIA))
                .collision_groups(groups(SWORDS, ground | POTS))
        };
        let bounces = self.body.velocity().length() > BOUNCES_FROM_SPEED;
        // The ground has none of either, and rapier3d takes the mean.
        (shaped.friction(2.0 * FRICTION)).restitution(if bounces { 2.0 * RESTITUTION } else { 0.0 })
    }
}

fn groups(member_of: Group, meets: Group) -> InteractionGroups {
    InteractionGroups::new(member_of, meets, InteractionTestMode::And)
}

fn build_world(
    arena: &Arena,
    gravity: Vec3,
    items: &[&Item],
) -> (PhysicsWorld, Vec<RigidBodyHandle>) {
    let mut world = PhysicsWorld::new();
    world.gravity = gravity;
    world.physics_pipeline.counters.disable();
    let parameters = &mut world.integration_parameters;
    parameters.dt = TICK_SECONDS;
    parameters.num_solver_iterations = SOLVER_SUBSTEPS;
    // Looking a whole tick ahead for contacts stops tunnelling, for less than sweeping costs.
    parameters.max_ccd_substeps = 0;
    parameters.normalized_prediction_distance = (items.iter().map(|item| item.travel()))
        .fold(0.0, f32::max)
        .min(1.0);

    let mut add_ground = |collider: ColliderBuilder, group: Group| {
        let collider = collider
            .friction(0.0)
            .collision_groups(groups(group, POTS | SWORDS));
        world.colliders.insert(collider);
    };
    let mut grounds = Vec::with_capacity(items.len());
    for (index, item) in items.iter().enumerate() {
        let position = item.body.position;
        let own = Group::from_bits_retain(Group::GROUP_4.bits() << index);
        if let Some(foot) = item.pillar(arena) {
            add_ground(pillar(foot), own);
        }
        if arena.footing(position) > item.reach() {
            grounds.push(own | GROUND);
        } else {
            ledge(arena, position)
                .into_iter()
                .for_each(|ledge| add_ground(ledge, own));
            grounds.push(own);
        }
    }
    if grounds.iter().any(|ground| ground.contains(GROUND)) {
        add_ground(
            ColliderBuilder::new(SharedShape::halfspace(Vec3::Y)),
            GROUND,
        );
    }
    let handles = (items.iter().zip(grounds))
        .map(|(item, ground)| world.insert(item.rigid_body(), item.collider(ground)).0)
        .collect();
    (world, handles)
}

/// Round at the top, so that nothing stays up there.
fn pillar(foot: Vec3) -> ColliderBuilder {
    let half_height = Arena::PILLAR_HEIGHT - Arena::PILLAR_RADIUS;
    ColliderBuilder::capsule_y(half_height, Arena::PILLAR_RADIUS).translation(foot)
}

/// The strip of floor from edge to edge that passes under `point`, with its edges made straight.
fn ledge(arena: &Arena, point: Vec3) -> Option<ColliderBuilder> {
    let half_width = arena.width() / 2.0;
    let outward = level(point).normalize_or(Vec3::Z);
    let centre = outward * (arena.radius - half_width) - Vec3::Y * LEDGE_HALF_SIZE;
    (half_width > CONTACT_MARGIN).then(|| {
        ColliderBuilder::cuboid(LEDGE_HALF_SIZE, LEDGE_HALF_SIZE, half_width).position(
            Pose::from_parts(centre, Quat::from_rotation_y(facing_of(outward))),
        )
    })
}
