//! Turns a pose into joints: it bends the limbs to their hands and feet, and keeps all above the floor.

use moonspire_sim::glam::{Mat3, Mat4, Quat, Vec3, vec3};
use moonspire_sim::{BLADE_LENGTH, Blade};

use super::legs::{Boot, hips_turn};
use super::moment::Moment;
use super::pose::{Pose, rotation};
use super::skeleton::{self, CHEST, HEAD, HIPS, MAX_JOINTS, SIDES, Skeleton};

/// What the body tumbles about, from the hips.
const MIDDLE: Vec3 = vec3(0.0, 0.28, 0.06);
/// The same, when it is curled up.
const BALL_MIDDLE: Vec3 = vec3(0.0, 0.1, 0.24);
const HELMET_RADIUS_M: f32 = 0.33;
pub(super) const BALL_RADIUS_M: f32 = 0.54;
const TRUNK_RADIUS_M: f32 = 0.22;
const FIST_RADIUS_M: f32 = 0.1;
/// From the cross-guard back to the fist.
const GRIP_M: f32 = 0.13;
/// A leg may stretch this much before the hips come down to it.
const LEG_STRETCH: f32 = 1.03;

/// A posed skeleton, in the fighter's own axes.
pub(super) struct Rig<'a> {
    pub skeleton: &'a Skeleton,
    /// From the bind pose.
    pub joints: [Mat4; MAX_JOINTS],
    pub boots: [Boot; 2],
    /// Where the sword is, or would be.
    pub blade: Blade,
}

impl<'a> Rig<'a> {
    pub fn new(skeleton: &'a Skeleton, moment: &Moment, pose: &Pose) -> Self {
        let mut rig = Self {
            skeleton,
            joints: [Mat4::IDENTITY; MAX_JOINTS],
            boots: [0, 1].map(|side| Boot::stepping(moment, pose, side)),
            blade: Blade {
                hilt: Vec3::ZERO,
                tip: Vec3::Y,
                edge: Vec3::Z,
            },
        };
        rig.trunk(moment, pose);
        rig.settle(moment, pose);
        rig.face(moment, pose);
        rig.legs(moment, pose);
        rig.arms(moment, pose);
        rig
    }

    /// Where `parent` has taken the place of `joint`.
    pub fn carried(&self, parent: usize, joint: usize) -> Vec3 {
        self.joints[parent].transform_point3(self.skeleton.bind[joint])
    }

    pub fn place(&mut self, joint: usize, at: Vec3, shape: Mat3) {
        self.joints[joint] =
            Mat4::from_mat3_translation(shape, at - shape * self.skeleton.bind[joint]);
    }

    pub fn helmet(&self) -> Vec3 {
        self.carried(HEAD, skeleton::HEAD_WOUND)
    }

    pub fn breast(&self) -> Vec3 {
        self.carried(CHEST, skeleton::BODY_WOUND)
    }

    /// The middle of the ball that it curls into.
    pub fn ball(&self) -> Vec3 {
        self.carried(HIPS, HIPS).lerp(self.helmet(), 0.58)
    }

    fn trunk(&mut self, moment: &Moment, pose: &Pose) {
        let body = rotation(pose.tumble);
        let with_feet = hips_turn(moment).to_degrees() * (1.0 - pose.airborne);
        let hips = vec3(
            pose.chest.x * 0.35,
            with_feet * 0.8 + pose.chest.y * 0.3,
            pose.chest.z * 0.3,
        );
        let chest = pose.chest + Vec3::Y * with_feet * 0.25;
        let shape = |turn, stretch: f32| {
            let girth = 1.0 - stretch / 2.0;
            Mat3::from_quat(body * rotation(turn))
                * Mat3::from_diagonal(vec3(girth, 1.0 + stretch, girth))
        };
        let middle = MIDDLE.lerp(BALL_MIDDLE, pose.tuck);
        let at = self.skeleton.bind[HIPS] + middle + pose.shift - body * middle;
        self.place(HIPS, at, shape(hips, 0.0));
        for (joint, parent, turn, share) in
            [(CHEST, HIPS, chest, 1.5), (HEAD, CHEST, pose.head, 0.5)]
        {
            let at = self.carried(parent, joint);
            self.place(joint, at, shape(turn, pose.stretch * share));
        }
    }

    /// Lowers the body until the legs reach their footprints, then raises it out of the floor.
    fn settle(&mut self, moment: &Moment, pose: &Pose) {
        let mut rise = 0f32;
        for (side, boot) in SIDES.iter().zip(self.boots) {
            let leg = self.carried(HIPS, side.leg) - boot.ankle;
            let reach = self.skeleton.limb_length(side.leg) * LEG_STRETCH;
            let height = (reach * reach - leg.with_y(0.0).length_squared())
                .max(0.12)
                .sqrt();
            rise = rise.min((height - leg.y) * (1.0 - pose.airborne).clamp(0.0, 1.0));
        }
        if let Some(floor) = moment.floor {
            let lowest = (self.helmet().y - HELMET_RADIUS_M)
                .min(self.breast().y - TRUNK_RADIUS_M)
                .min(self.carried(HIPS, HIPS).y - TRUNK_RADIUS_M);
            // A ball keeps its middle level, where a body would thump along on its head and hips.
            let lowest = lowest.min(self.ball().y - BALL_RADIUS_M * pose.tuck);
            rise = rise.max(floor - lowest);
        }
        for joint in [HIPS, CHEST, HEAD] {
            self.joints[joint].w_axis.y += rise;
        }
    }

    fn face(&mut self, moment: &Moment, pose: &Pose) {
        for side in SIDES {
            let frown = Mat3::from_rotation_z((pose.eyes.y * side.outward).to_radians());
            let open = pose.eyes.x.max(0.01);
            let size = vec3(1.0 + (1.0 - open).abs().min(0.4) * 0.7, open, 1.0);
            self.attach(side.eye, HEAD, frown * Mat3::from_diagonal(size));
        }
        let is_wounded = moment.fighter.hits_taken > 0;
        let wound = Mat3::IDENTITY * if is_wounded { 1.0 } else { 0.01 };
        self.attach(skeleton::BODY_WOUND, CHEST, wound);
        self.attach(skeleton::HEAD_WOUND, HEAD, wound);
    }

    /// Hangs a joint from its parent, with a shape of its own on top of the parent's.
    pub fn attach(&mut self, joint: usize, parent: usize, shape: Mat3) {
        let shape = Mat3::from_mat4(self.joints[parent]) * shape;
        self.place(joint, self.carried(parent, joint), shape);
    }

    fn legs(&mut self, moment: &Moment, pose: &Pose) {
        for (index, side) in SIDES.iter().enumerate() {
            let hip = self.carried(HIPS, side.leg);
            let boot = self.boots[index].posed(pose, index, hip, moment.floor);
            let hips = self.joints[HIPS];
            // Square to the leg in the plane of a kick, so that the knee never has to choose a side.
            let ahead = (boot.ankle - hip)
                .normalize_or_zero()
                .cross(hips.x_axis.truncate());
            let knee = ahead
                + hips.transform_vector3(Vec3::X * side.outward * 0.2)
                + boot.rotation * Vec3::Z * 0.5 * (1.0 - pose.airborne);
            self.bend(side.leg, hip, boot.ankle, knee, Vec3::Z);
            self.place(side.leg + 2, boot.ankle, Mat3::from_quat(boot.rotation));
            self.boots[index] = boot;
        }
    }

    fn arms(&mut self, moment: &Moment, pose: &Pose) {
        let body = rotation(pose.tumble);
        let floor = moment.floor.unwrap_or(f32::MIN);
        let shoulders = SIDES.map(|side| self.carried(CHEST, side.arm));
        let [left, right] = [(0, pose.left_hand), (1, pose.right_hand)].map(|(side, reach)| {
            let hand = shoulders[side] + body * reach;
            hand.with_y(hand.y.max(floor + FIST_RADIUS_M))
        });
        self.blade = held_blade(pose, right, floor);
        let along = (self.blade.tip - self.blade.hilt) / BLADE_LENGTH;
        let hands = [left, self.blade.hilt - along * GRIP_M];
        for ((side, shoulder), hand) in SIDES.iter().zip(shoulders).zip(hands) {
            let elbow = self.joints[CHEST].transform_vector3(vec3(side.outward * 0.6, -0.5, -0.6));
            let forearm = self.bend(side.arm, shoulder, hand, elbow, Vec3::NEG_Z);
            self.place(side.arm + 2, hand, forearm);
        }
    }

    /// Poses the two bones from joint `first` to run from `root` to `end`, bending toward `toward`
    /// as they bend toward `bind_toward` in the bind pose. They stretch if they must. Gives the
    /// second bone's rotation.
    fn bend(
        &mut self,
        first: usize,
        root: Vec3,
        end: Vec3,
        toward: Vec3,
        bind_toward: Vec3,
    ) -> Mat3 {
        let bind = [0, 1]
            .map(|bone| self.skeleton.bind[first + bone + 1] - self.skeleton.bind[first + bone]);
        let span = root.distance(end).max(0.05);
        let stretch = (span / self.skeleton.limb_length(first)).max(1.0);
        let [upper, lower] = bind.map(|bone| bone.length() * stretch);
        let along = (end - root).normalize_or(Vec3::NEG_Y);
        let hinge = (along.cross(toward)).normalize_or(along.any_orthonormal_vector());
        let down = (span * span + upper * upper - lower * lower) / (2.0 * span);
        let out = (upper * upper - down * down).max(0.0).sqrt();
        let middle = root + along * down + hinge.cross(along) * out;

        let mut turn = Mat3::IDENTITY;
        for (bone, (from, to)) in [(root, middle), (middle, end)].into_iter().enumerate() {
            let unbind = axes(bind[bone], bind[bone].cross(bind_toward)).transpose();
            let posed = axes(to - from, hinge);
            let stretched = posed * Mat3::from_diagonal(vec3(stretch, 1.0, 1.0));
            self.place(first + bone, from, stretched * unbind);
            turn = posed * unbind;
        }
        turn
    }
}

/// The sword in a hand at `fist`, with its tip off the floor, drawn toward the blade that hits.
fn held_blade(pose: &Pose, fist: Vec3, floor: f32) -> Blade {
    let sword = rotation(pose.tumble)
        * rotation(pose.sword.with_z(0.0))
        * Quat::from_rotation_y(pose.sword.z.to_radians());
    let mut along = sword * Vec3::Y;
    let lowest = ((floor + 0.05 - fist.y) / (BLADE_LENGTH + GRIP_M)).clamp(-1.0, 1.0);
    if along.y < lowest {
        let level = along.with_y(0.0).normalize_or(Vec3::Z);
        along = (level * (1.0 - lowest * lowest).sqrt()).with_y(lowest);
    }
    // Both edges are alike, so the nearer one takes the lead.
    let edge = sword * Vec3::Z;
    let edge = edge * 1f32.copysign(edge.dot(pose.cut_edge));

    let free = 1.0 - pose.cutting;
    let hilt = (fist + along * GRIP_M) * free + pose.cut_hilt;
    let along = (along * free + pose.cut_along).normalize_or(Vec3::Y);
    Blade {
        hilt,
        tip: hilt + along * BLADE_LENGTH,
        edge: edge * free + pose.cut_edge,
    }
}

/// Unit axes with X along `along`, and Y as near to `near` as it can be.
pub(super) fn axes(along: Vec3, near: Vec3) -> Mat3 {
    let x = along.normalize_or(Vec3::Y);
    let z = x.cross(near).normalize_or(x.any_orthonormal_vector());
    Mat3::from_cols(x, z.cross(x), z)
}
