//! The dead, who hover at the rim and lob pots.

use moonspire_overlay::Colour;
use moonspire_sim::glam::{Mat4, Quat, Vec3, vec3};
use moonspire_sim::{Fighter, Ghost, MAX_FIGHTERS, Seat, State, facing_of};

use super::extras::{Extras, Ornament, OrnamentModel, Setting};
use super::look::Look;
use super::moment::{Moment, early};
use super::moves;
use super::pose::arch;
use super::skeleton::{HIPS, SIDES};
use crate::camera::MOON_HEADING;
use crate::stage::Stage;

/// Each seat's bearing from the moon, which most cameras face. None is behind a tower's pillar.
const BEARINGS_DEGREES: [f32; MAX_FIGHTERS] = [-30.0, 30.0, -60.0, 60.0, 0.0, -90.0, 90.0, 120.0];
const OFF_THE_EDGE_M: f32 = 0.6;
const HOVER_M: f32 = 1.3;
/// On a narrow floor a ghost keeps this share of the arena's radius from the fight.
const LEAST_SHARE_OUT: f32 = 0.6;
/// Where the pot is held, from the point between the feet, and how high it is lobbed.
const HELD_POT: Vec3 = vec3(0.0, 0.85, 0.62);
const LOB_HEIGHT_M: f32 = 3.6;
/// A ghost's colours are mixed this far toward the moon's.
const PALLOR: (Colour, f32) = (Colour::hex(0xC8_EC_FF), 0.45);
const APPEAR_SECONDS: f32 = 0.4;
/// Nearer to the eye than this, a ghost would hide the fight, so it fades away.
const LOOMING_M: f32 = 7.0;

/// A seat's ghost, once the death is confirmed.
pub(crate) fn ghost(stage: &Stage, seat: Seat) -> Option<Ghost> {
    stage.confirmed.player(seat)?.ghost?;
    let mut ghost = stage.current.player(seat)?.ghost?;
    if let Some(before) = stage.previous.player(seat).and_then(|player| player.ghost) {
        ghost.aim = before.aim.lerp(ghost.aim, stage.blend);
    }
    Some(ghost)
}

/// Where a seat's ghost hovers: just off the floor's edge, which it follows in as that crumbles.
fn ghost_perch(state: &State, seat: Seat) -> Vec3 {
    let out = MOON_HEADING.rotate_y(BEARINGS_DEGREES[seat].to_radians());
    let radius = state.arena.radius;
    let mut metres = radius + OFF_THE_EDGE_M;
    for _ in 0..6 {
        metres += (state.arena.footing(out * metres) + OFF_THE_EDGE_M).min(0.0);
        metres = metres.max(radius * LEAST_SHARE_OUT);
    }
    out * metres + Vec3::Y * HOVER_M
}

/// A pot on its way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Flight {
    from: Vec3,
    pub to: Vec3,
    /// From 0 as it is lobbed to 1 as it lands.
    pub progress: f32,
}

impl Flight {
    pub fn of(stage: &Stage, seat: Seat) -> Option<Self> {
        let (state, lob) = (&*stage.current, ghost(stage, seat)?.lob?);
        let ticks = f32::from(state.tuning.ghosts.lob_ticks.max(1));
        Some(Self {
            from: ghost_perch(state, seat) + Vec3::Y * HELD_POT.y,
            to: lob.at,
            progress: (1.0 - (f32::from(lob.ticks_left) + early(stage)) / ticks).clamp(0.0, 1.0),
        })
    }

    pub fn place_at(&self, progress: f32) -> Vec3 {
        self.from.lerp(self.to, progress) + Vec3::Y * arch(progress) * LOB_HEIGHT_M
    }
}

/// The ring in which a pot will land, unless that is over the edge.
fn target(stage: &Stage, seat: Seat, flight: &Flight) -> Option<Ornament> {
    let state = &*stage.current;
    let size = state.tuning.ghosts.radius * (flight.progress * 12.0).min(1.0);
    let lifted = flight.to + Vec3::Y * (0.06 + seat.index() as f32 * 0.003);
    let place = Mat4::from_translation(lifted) * Mat4::from_scale(Vec3::splat(size));
    let colour = Look::worn(state, seat).main;
    (state.arena.footing(flight.to) > 0.0).then(|| Ornament {
        trim: Colour::WHITE,
        ..Ornament::new(OrnamentModel::Target, place, colour)
    })
}

/// How far each ghost has appeared, from 0 to 1.
#[derive(Default)]
pub(super) struct Ghosts([f32; MAX_FIGHTERS]);

impl Ghosts {
    /// A ghost appears once its body has gone, but its pots fly before that.
    pub fn add(&mut self, extras: &mut Extras, setting: &Setting, has_body: [bool; MAX_FIGHTERS]) {
        let stage = setting.stage;
        for (seat, shown) in Seat::ALL.into_iter().zip(&mut self.0) {
            let flight = Flight::of(stage, seat);
            let pot = |place| Ornament::new(OrnamentModel::Pot, place, Colour::WHITE);
            extras.ornaments.extend(flight.map(|flight| {
                let spin = Quat::from_scaled_axis(vec3(7.0, 0.0, 3.0) * flight.progress);
                let place = flight.place_at(flight.progress);
                pot(Mat4::from_rotation_translation(spin, place))
            }));
            extras
                .ornaments
                .extend(flight.and_then(|it| target(stage, seat, &it)));
            let Some(ghost) = ghost(stage, seat).filter(|_| !has_body[seat]) else {
                *shown = 0.0;
                continue;
            };
            let perch = ghost_perch(&stage.current, seat);
            let step = stage.delta_seconds / APPEAR_SECONDS + f32::from(stage.jumped);
            let wanted = f32::from(perch.distance(setting.eye) > LOOMING_M);
            *shown = wanted.clamp(*shown - step, *shown + step);
            if *shown == 0.0 {
                continue;
            }

            let mut fighter = Fighter::new(perch, facing_of(ghost.aim - perch));
            fighter.armed = false;
            let mut moment = Moment::apart(stage, seat, fighter);
            (moment.dissolve, moment.protection) = (1.0 - *shown, 1.0);
            (moment.look.main, moment.look.trim) =
                (moment.look.main.mixed(PALLOR.0, PALLOR.1), PALLOR.0);
            let pose = moves::haunt(&moment, flight.map(|it| it.progress), setting.motion);
            let mut figure = setting.figure(&moment, &pose);
            // It has no legs.
            let hips = figure.joints[HIPS].transform_point3(setting.skeleton.bind[HIPS]);
            for joint in SIDES.iter().flat_map(|side| side.leg..side.leg + 3) {
                let shrunk = Mat4::from_scale(Vec3::splat(0.01));
                figure.joints[joint] = Mat4::from_translation(hips) * shrunk;
            }
            if flight.is_none() {
                extras
                    .ornaments
                    .push(pot(Mat4::from_scale_rotation_translation(
                        Vec3::splat(*shown * 0.8),
                        moment.turn(),
                        perch + moment.turn() * (HELD_POT + pose.shift),
                    )));
            }
            extras.figures.push(figure);
        }
    }
}
