//! Marks what is about to strike the player, in its own colour: on the floor, and at the screen's edge.

use bevy::prelude::{Local, Res, ResMut};
use moonspire_controls::Verb;
use moonspire_overlay::{Colour, Icon, Overlay};
use moonspire_sim::glam::{Vec2, Vec3};
use moonspire_sim::{BODY_RADIUS, MAX_FIGHTERS};

use super::context::Hud;
use super::motion::Fade;
use super::pointers;
use super::widgets::Move;
use crate::camera::Viewpoint;
use crate::effects::{Effects, Sprite};
use crate::threats::{Threat, Warning, Weapon, warnings};

const OWN_RING_M: f32 = 0.72;
/// Rings are this much wider round a team's emblem, which lies over them.
const EMBLEM_M: f32 = 0.3;
/// A threat's ring closes from the first to the second as it lands.
const THREAT_RING_M: (f32, f32) = (1.7, 0.95);
const LANE_WIDTH_M: f32 = 0.8;
/// How far the glow at the screen's edge reaches, as a share of its shorter side.
const GLOW_SHARE: f32 = 0.3;
const PROP: Move = Move {
    name: "Prop",
    icon: Icon::filled("M4 4h16v16H4zM7 7v10h10V7z"),
    colour: Colour::DANGER,
};

/// The last warning of each attacker, which is kept while it fades.
#[derive(Default)]
pub(super) struct Edges([(Fade, Option<Warning>); MAX_FIGHTERS]);

fn shown_as(threat: Threat) -> Option<Move> {
    match threat.weapon {
        Weapon::Attack(attack) => Move::of(attack.into()),
        Weapon::Sword => Move::of(Verb::Throw),
        Weapon::Prop => Some(PROP),
    }
}

pub(super) fn paint_edges(
    hud: Hud,
    viewpoint: Res<Viewpoint>,
    mut overlay: ResMut<Overlay>,
    mut edges: Local<Edges>,
) {
    let (state, view) = (&*hud.stage.current, &*hud.view);
    let warnings = warnings(state, &viewpoint.seats, view);
    for (index, (fade, last)) in edges.0.iter_mut().enumerate() {
        let now = (warnings.iter()).find(|it| it.is_surprise && it.threat.by.index() == index);
        *last = now.copied().or(*last);
        let shown = fade.follow(now.is_some() && hud.shows_fight(), hud.seconds());
        let Some(Warning { on, threat, .. }) = *last else {
            continue;
        };
        let Some((feet, Move { icon, colour, .. })) = hud.stage.feet(on).zip(shown_as(threat))
        else {
            continue;
        };
        let (centre, way) = pointers::on_track(view, pointers::track(&overlay), threat.from - feet);
        overlay.faded(shown, |overlay| {
            let half = view.size / 2.0;
            let edge = half + half * way / way.abs().max_element();
            let radius_px = view.size.min_element() * GLOW_SHARE;
            overlay.glow(edge, radius_px, colour.faded(0.45 + 0.35 * threat.progress));
            overlay.scaled(
                centre,
                1.15 + 0.2 * threat.progress * hud.motion_scale(),
                |overlay| {
                    pointers::pointer(overlay, (centre, way), icon, [Colour::INK, colour, colour]);
                },
            );
        });
    }
}

pub(super) fn mark_floor(hud: Hud, viewpoint: Res<Viewpoint>, effects: Option<ResMut<Effects>>) {
    let Some(mut effects) = effects else { return };
    let (state, marks) = (&*hud.stage.current, &mut effects.marks);
    marks.clear();
    if !hud.shows_fight() {
        return;
    }
    let floor = |seat| Some(hud.stage.feet(seat)?.with_y(0.0));
    let wider_m = |seat| EMBLEM_M * f32::from(state.team(seat).is_some());
    let needs_finding = hud.is_crowded() || viewpoint.seats.len() > 1;
    for (seat, _) in state.living_fighters() {
        let feet = floor(seat).filter(|_| needs_finding && viewpoint.seats.contains(&seat));
        marks.extend(feet.map(|feet| ring(feet, OWN_RING_M + wider_m(seat), Colour::WHITE, 1.0)));
    }
    for Warning { on, threat, .. } in warnings(state, &viewpoint.seats, &hud.view) {
        let Some((feet, Move { colour, .. })) = floor(on).zip(shown_as(threat)) else {
            continue;
        };
        let opacity = 0.75 + 0.25 * threat.progress;
        let left = (1.0 - threat.progress) * hud.motion_scale();
        let radius_m = THREAT_RING_M.1 + (THREAT_RING_M.0 - THREAT_RING_M.1) * left;
        marks.push(ring(feet, radius_m + wider_m(on), colour, opacity));
        let from = threat.from.with_y(0.0);
        marks.extend(lane(
            from,
            feet.move_towards(from, BODY_RADIUS),
            colour,
            opacity,
        ));
    }
}

/// See `mark_fragment` in sprite.wgsl for how a mark's seed tells its shape.
fn ring(centre: Vec3, radius_m: f32, colour: Colour, opacity: f32) -> Sprite {
    const WIDTH_M: f32 = 0.11;
    let size_m = radius_m + WIDTH_M;
    Sprite::new(centre, size_m, colour.rgb(), 1.0 - opacity).seeded(-WIDTH_M / size_m)
}

/// Arrows that point from one place to the other.
fn lane(from: Vec3, to: Vec3, colour: Colour, opacity: f32) -> Option<Sprite> {
    let (way, length_m) = (to - from).normalize_and_length();
    let size = Vec2::new(LANE_WIDTH_M, length_m) / 2.0;
    let sprite = Sprite::new(from.midpoint(to), size.x, colour.rgb(), 1.0 - opacity);
    (size.y > size.x).then(|| {
        sprite
            .stretched(way * (size.y - size.x))
            .seeded(size.y / size.x)
    })
}
