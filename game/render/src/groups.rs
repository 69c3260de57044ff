//! The parts of an arena that move, fade or burn as one. Each vertex of the scenery names its group.

use bytemuck::{Pod, Zeroable};
use moonspire_scene::{Fades, Stage, Torch, View};
use moonspire_sim::glam::{FloatExt, Quat, Vec3, Vec4};
use moonspire_sim::{Arena, MAX_PLANKS, MAX_PROPS, PlankState};

use crate::rim::Rim;
use crate::scenery::overhangs;

pub const GROUPS: usize = 96;
pub(crate) const MOST_OBSTACLES: usize = 32;
const _: () = assert!(2 + 2 * MOST_OBSTACLES + MAX_PROPS + MAX_PLANKS <= GROUPS);
const FADE_SECONDS: f32 = 0.2;
/// From farther off than this, nothing is in the way: the whole arena is the subject.
const FAR_EYE_M: f32 = 45.0;
/// A roof is taken off for an eye that is higher than this.
const EAVES_M: f32 = 9.0;
/// A prop or a pot that moved farther in a tick was put there, and is not interpolated.
pub(crate) const LONGEST_STEP_M: f32 = 1.0;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Group {
    Ground,
    Roof,
    Obstacle(usize),
    /// What an obstacle carries that the rules know nothing of: a turret, a sail, arches.
    Top(usize),
    Prop(usize),
    Plank(usize),
}

impl Group {
    pub fn slot(self) -> usize {
        match self {
            Self::Ground => 0,
            Self::Roof => 1,
            Self::Obstacle(index) => 2 + index,
            Self::Top(index) => 2 + MOST_OBSTACLES + index,
            Self::Prop(index) => 2 + 2 * MOST_OBSTACLES + index,
            Self::Plank(index) => 2 + 2 * MOST_OBSTACLES + MAX_PROPS + index,
        }
    }
}

/// Mirrors the end of `Frame` in common.wgsl. All zeros leave a group as it was built, and unlit.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Groups {
    /// How far each is moved once it is turned, and how far it has faded.
    places: [[f32; 4]; GROUPS],
    turns: [[f32; 4]; GROUPS],
    /// The place and strength of the fire that lights each.
    torches: [[f32; 4]; GROUPS],
}

impl Groups {
    pub fn faded(&self, group: Group) -> f32 {
        self.places[group.slot()][3]
    }

    /// By obstacle.
    pub fn torches(&self) -> impl Iterator<Item = Vec4> {
        let own = &self.torches[Group::Obstacle(0).slot()..][..MOST_OBSTACLES];
        own.iter().map(|torch| Vec4::from(*torch))
    }

    pub fn light(&mut self, arena: &Arena, rim: &Rim, seconds: f32) {
        let plan = arena.plan();
        for (index, obstacle) in plan.obstacles.iter().enumerate() {
            let phase = seconds + index as f32 * 1.7;
            let flicker = 1.0 + (phase * 11.0).sin() * 0.03 + (phase * 6.3).sin() * 0.045;
            let light = Torch::on(obstacle, plan).flame + Vec3::Y * 0.3;
            let torch = light.extend(flicker * rim.torchlight(obstacle));
            self.torches[Group::Obstacle(index).slot()] = torch.into();
        }
    }

    /// Poses the props and planks, after the torches are lit. Gives each prop's centre.
    pub fn pose(&mut self, stage: &Stage, seconds: f32) -> [Option<Vec3>; MAX_PROPS] {
        let now = &stage.current.arena;
        let before = Some(&stage.previous.arena).filter(|before| before.site == now.site);
        let before = before.unwrap_or(now);
        for (index, plank) in now.plan().planks.iter().enumerate() {
            let (centre, group) = (plank.shape.centre(), Group::Plank(index));
            let is_cracked = now.plank(index) == PlankState::Cracked;
            let shudder = f32::from(is_cracked) * (seconds * 45.0 + index as f32).sin();
            let droop = before.droop(index).lerp(now.droop(index), stage.blend);
            let axis = Vec3::Y.cross(centre - plank.hinge).normalize_or(Vec3::X);
            let turn = Quat::from_axis_angle(axis, droop + shudder * 0.015);
            self.put(group, plank.hinge - turn * plank.hinge, turn, centre);
            // It glows, as does any floor that is about to give way.
            if is_cracked {
                self.torches[group.slot()] = centre.with_y(1.0).extend(1.7 + shudder * 0.2).into();
            }
        }
        std::array::from_fn(|index| {
            let Some(body) = now.prop(index) else {
                self.places[Group::Prop(index).slot()] = [0.0, 2.0 * Arena::SEA_LEVEL, 0.0, 0.0];
                return None;
            };
            let from = before.prop(index);
            let from = from.filter(|from| from.position.distance(body.position) < LONGEST_STEP_M);
            let from = from.unwrap_or(body);
            let centre = from.position.lerp(body.position, stage.blend);
            let turn = from.rotation.lerp(body.rotation, stage.blend);
            self.put(Group::Prop(index), centre, turn, centre);
            // It glows for as long as it wounds.
            if now.prop_sender(index).is_some() {
                self.torches[Group::Prop(index).slot()] =
                    (centre + Vec3::Y * 1.5).extend(3.0).into();
            }
            Some(centre)
        })
    }

    fn put(&mut self, group: Group, shift: Vec3, turn: Quat, centre: Vec3) {
        let metres = |torch: &Vec4| torch.truncate().distance(centre);
        let burning = self.torches().filter(|torch| torch.w > 0.0);
        let nearest = burning.min_by(|one, other| metres(one).total_cmp(&metres(other)));
        self.torches[group.slot()] = nearest.unwrap_or(Vec4::Y * 99.0).into();
        self.places[group.slot()] = shift.extend(0.0).into();
        self.turns[group.slot()] = turn.into();
    }

    /// The camera fades what the rules know of. The rest fades while it hides the floor about the
    /// fight, over `seconds` since the `last` frame.
    pub fn fade(&mut self, last: &Self, seconds: f32, fades: &Fades, view: &View, arena: &Arena) {
        let plan = arena.plan();
        let is_near = view.eye.with_y(0.0).length() < FAR_EYE_M;
        let eased = |group, hides: bool| {
            let step = if hides && is_near { seconds } else { -seconds } / FADE_SECONDS;
            (last.faded(group) + step).clamp(0.0, 1.0)
        };
        let mut set = |group: Group, faded| self.places[group.slot()][3] = faded;
        for (index, &faded) in fades.props.iter().enumerate().take(MAX_PROPS) {
            set(Group::Prop(index), faded);
        }
        set(Group::Roof, eased(Group::Roof, view.eye.y > EAVES_M));
        for index in 0..plan.obstacles.len() {
            let faded = fades.pillars.get(index).copied().unwrap_or(0.0);
            let hides =
                (overhangs(plan, index).into_iter()).any(|it| hides_the_fight(it, view, arena));
            set(Group::Obstacle(index), faded);
            set(
                Group::Top(index),
                eased(Group::Top(index), hides).max(faded),
            );
        }
    }
}

/// Whether a point crowds the eye, or has behind it some of the air in which the fight may go on.
fn hides_the_fight(point: Vec3, view: &View, arena: &Arena) -> bool {
    let ray = (point - view.eye).normalize_or_zero();
    let fight_m = (view.eye.distance(view.target) * 0.6).max(4.0);
    let mut beyond = (1..12).map(|step| point + ray * 2.0 * step as f32);
    point.distance(view.eye) < 3.0
        || beyond.any(|spot| {
            (-1.0..2.2).contains(&spot.y)
                && spot.distance(view.target) < fight_m
                && arena.footing(spot) > 0.0
        })
}

#[cfg(test)]
mod tests {
    use moonspire_sim::glam::vec3;
    use moonspire_sim::{ObstacleKind, Site};

    use super::*;

    fn faded_from(eye: Vec3, target: Vec3, site: Site, group: Group) -> f32 {
        let view = View {
            eye,
            target,
            ..View::default()
        };
        let (mut groups, arena) = (Groups::zeroed(), Arena::new(site, false));
        groups.fade(&Groups::zeroed(), 1.0, &Fades::default(), &view, &arena);
        groups.faded(group)
    }

    #[test]
    fn a_turret_or_a_roof_fades_only_while_it_is_between_the_eye_and_the_fight() {
        let obstacles = &Site::Bridge.plan().obstacles;
        let index = obstacles
            .iter()
            .position(|it| it.kind == ObstacleKind::Wall)
            .unwrap();
        let wall = obstacles[index].shape.centre();
        let fight = (wall * 0.8).with_y(1.5);
        let turret =
            |eye: Vec3| faded_from(eye.with_y(3.5), fight, Site::Bridge, Group::Top(index));
        assert_eq!([turret(wall * 1.3), turret(wall * 0.4)], [1.0, 0.0]);
        let roof = |height| faded_from(vec3(0.0, height, 9.0), Vec3::Y, Site::Belfry, Group::Roof);
        assert_eq!([roof(14.0), roof(3.0)], [1.0, 0.0]);
    }
}
