//! Builds the rapier3d world for one tick.

use glam::{Quat, Vec3};
use rapier3d::prelude::{
    ColliderBuilder, Group, InteractionGroups, InteractionTestMode, MassProperties, PhysicsWorld,
    Pose, RigidBodyBuilder, RigidBodyHandle, SharedShape,
};

use super::item::{CONTACT_MARGIN, Item, SWORD_HALF_SIZE};
use crate::maths::level;
use crate::{Arena, POT_HEIGHT, POT_RADIUS, TICK_SECONDS, facing_of};

/// Far more than a thin blade's about its length, which would make it spin and jitter for ever.
const SWORD_INERTIA: Vec3 = Vec3::new(0.15, 0.02, 0.15);
const POT_MASS: f32 = 3.0;
const FRICTION: f32 = 0.7;
const RESTITUTION: f32 = 0.35;
/// Every contact is new to a fresh world, so a slow body must be told not to bounce.
const BOUNCES_FROM_SPEED: f32 = 1.5;
/// Stands in for rolling resistance.
const GROUND_DAMPING: f32 = 1.6;
const SOLVER_SUBSTEPS: usize = 2;
/// The ground under a body near an edge is a block this wide and deep.
const LEDGE_HALF_SIZE: f32 = 8.0;

/// The open floor. From the fourth on, each body has a group for its own ledge and pillar.
const GROUND: Group = Group::GROUP_1;
const SWORDS: Group = Group::GROUP_2;
const POTS: Group = Group::GROUP_3;

/// The world, and each item's body in it.
pub(super) fn build(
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
            if let Some(ledge) = ledge(arena, position) {
                add_ground(ledge, own);
            }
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
        .map(|(item, ground)| world.insert(rigid_body(item), collider(item, ground)).0)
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

fn rigid_body(item: &Item) -> RigidBodyBuilder {
    RigidBodyBuilder::dynamic()
        .pose(Pose::from_parts(item.body.position, item.body.rotation))
        .linvel(item.body.velocity())
        .angvel(item.spin())
        .gravity_scale(item.gravity_share)
        .linear_damping(GROUND_DAMPING / 2.0)
        .angular_damping(GROUND_DAMPING)
        .gyroscopic_forces_enabled(false)
        .can_sleep(false)
}

fn collider(item: &Item, ground: Group) -> ColliderBuilder {
    let shaped = if item.is_pot() {
        ColliderBuilder::cylinder(POT_HEIGHT / 2.0, POT_RADIUS)
            .mass(POT_MASS)
            .collision_groups(groups(POTS, ground | POTS | SWORDS))
    } else {
        let Vec3 { x, y, z } = SWORD_HALF_SIZE;
        ColliderBuilder::cuboid(x, y, z)
            .mass_properties(MassProperties::new(Vec3::ZERO, 1.0, SWORD_INERTIA))
            .collision_groups(groups(SWORDS, ground | POTS))
    };
    let bounces = item.body.velocity().length() > BOUNCES_FROM_SPEED;
    // The ground has none of either, and rapier3d takes the mean.
    (shaped.friction(2.0 * FRICTION)).restitution(if bounces { 2.0 * RESTITUTION } else { 0.0 })
}

fn groups(member_of: Group, meets: Group) -> InteractionGroups {
    InteractionGroups::new(member_of, meets, InteractionTestMode::And)
}
