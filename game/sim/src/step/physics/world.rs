//! Builds the rapier3d world for one tick.

use glam::{Quat, Vec3};
use rapier3d::prelude::{
    CoefficientCombineRule, ColliderBuilder, Group, InteractionGroups, InteractionTestMode,
    LockedAxes, MassProperties, PhysicsWorld, Pose, RigidBodyBuilder, RigidBodyHandle, SharedShape,
    SphericalJointBuilder,
};

use super::item::{CONTACT_MARGIN, Item, SWORD_HALF_SIZE, Support};
use crate::{Arena, Form, Obstacle, POT_HEIGHT, POT_RADIUS, Prop, Shape, TICK_SECONDS, facing_of};

/// Far more than a thin blade's about its length, which would make it spin and jitter for ever.
const SWORD_INERTIA: Vec3 = Vec3::new(0.15, 0.02, 0.15);
const POT_MASS: f32 = 3.0;
const FRICTION: f32 = 0.7;
const RESTITUTION: f32 = 0.35;
/// Every contact is new to a fresh world, so a slow body must be told not to bounce.
const BOUNCES_FROM_SPEED: f32 = 1.5;
/// Stands in for rolling resistance.
const GROUND_DAMPING: f32 = 1.6;
const PROP_FRICTION: f32 = 0.3;
const PROP_RESTITUTION: f32 = 0.7;
/// A sliding prop reaches this far into the floor, so that it rides over no sword.
const PROP_SKIRT: f32 = 0.5;
const SOLVER_SUBSTEPS: usize = 2;
/// The ground under a body near an edge is a block this wide and deep.
const LEDGE_HALF_SIZE: f32 = 8.0;

/// The open floor. From the fourth on, each body has a group for its own ledge and obstacles.
const GROUND: Group = Group::GROUP_1;
const SWORDS: Group = Group::GROUP_2;
/// Props too, which meet all that pots do.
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
        for near in item.obstacles(arena) {
            add_ground(obstacle(near), own);
        }
        if !item.needs_floor(arena) {
            grounds.push(own);
        } else if arena.footing(position) > item.reach() {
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
        .map(|(item, ground)| insert(&mut world, item, ground))
        .collect();
    (world, handles)
}

fn insert(world: &mut PhysicsWorld, item: &Item, ground: Group) -> RigidBodyHandle {
    let (handle, _) = world.insert(rigid_body(item), collider(item, ground));
    if let Some((prop, Support::Joint(joint))) = item.prop {
        let beam = world.insert_body(RigidBodyBuilder::fixed().translation(joint.pivot));
        let ball = SphericalJointBuilder::new().local_anchor2(joint.pivot - prop.home);
        world.insert_impulse_joint(beam, handle, ball);
    }
    handle
}

fn obstacle(obstacle: &Obstacle) -> ColliderBuilder {
    match obstacle.shape {
        // Round at the top, so that nothing stays up there.
        Shape::Disc { centre, radius } => {
            ColliderBuilder::capsule_y(obstacle.height - radius, radius).translation(centre)
        }
        Shape::Rect {
            centre,
            half_size,
            ahead,
        } => ColliderBuilder::cuboid(half_size.x, obstacle.height, half_size.y)
            .position(facing_along(centre, ahead)),
    }
}

fn ledge(arena: &Arena, point: Vec3) -> Option<ColliderBuilder> {
    let ledge = (arena.ledge(point)).filter(|ledge| ledge.half_width > CONTACT_MARGIN)?;
    let centre = ledge.centre - Vec3::Y * LEDGE_HALF_SIZE;
    let block = ColliderBuilder::cuboid(LEDGE_HALF_SIZE, LEDGE_HALF_SIZE, ledge.half_width);
    Some(block.position(facing_along(centre, ledge.outward)))
}

fn facing_along(centre: Vec3, ahead: Vec3) -> Pose {
    Pose::from_parts(centre, Quat::from_rotation_y(facing_of(ahead)))
}

fn rigid_body(item: &Item) -> RigidBodyBuilder {
    let body = RigidBodyBuilder::dynamic()
        .pose(Pose::from_parts(item.body.position, item.body.rotation))
        .linvel(item.body.velocity())
        .angvel(item.body.spin())
        .gravity_scale(item.gravity_share)
        .gyroscopic_forces_enabled(false)
        .can_sleep(false);
    match item.prop {
        None => (body.linear_damping(GROUND_DAMPING / 2.0)).angular_damping(GROUND_DAMPING),
        Some((_, Support::Floor { .. })) => body.gravity_scale(0.0).locked_axes(
            LockedAxes::TRANSLATION_LOCKED_Y
                | LockedAxes::ROTATION_LOCKED_X
                | LockedAxes::ROTATION_LOCKED_Z,
        ),
        Some((_, Support::Joint(_) | Support::None)) => body,
    }
}

fn prop_collider(prop: &Prop, support: Support) -> ColliderBuilder {
    let skirt = match support {
        Support::Floor { .. } => PROP_SKIRT / 2.0,
        Support::Joint(_) | Support::None => 0.0,
    };
    let half = prop.form.half_size() + Vec3::Y * skirt;
    let shaped = match prop.form {
        Form::Cylinder { radius, .. } => ColliderBuilder::cylinder(half.y, radius),
        Form::Cuboid { .. } => ColliderBuilder::cuboid(half.x, half.y, half.z),
    };
    (shaped.translation(Vec3::NEG_Y * skirt))
        .mass(prop.mass)
        .friction(PROP_FRICTION)
        .restitution_combine_rule(CoefficientCombineRule::Max)
}

fn collider(item: &Item, ground: Group) -> ColliderBuilder {
    let bounces = item.body.velocity().length() > BOUNCES_FROM_SPEED;
    if let Some((prop, support)) = item.prop {
        return prop_collider(prop, support)
            .restitution(if bounces { PROP_RESTITUTION } else { 0.0 })
            .collision_groups(groups(POTS, ground | POTS | SWORDS));
    }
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
    // The ground has none of either, and rapier3d takes the mean.
    (shaped.friction(2.0 * FRICTION)).restitution(if bounces { 2.0 * RESTITUTION } else { 0.0 })
}

fn groups(member_of: Group, meets: Group) -> InteractionGroups {
    InteractionGroups::new(member_of, meets, InteractionTestMode::And)
}
