//! The four moves, laid out as their keys are, with arrows for which attack beats which. On a touch
//! screen these are the buttons themselves, and the stick is drawn opposite. In a crowd, the button for the
//! overview is in its corner.

use bevy::prelude::{Local, Res, ResMut};
use moonspire_controls::{Hotspots, STICK_RADIUS_PX, Shortcut, TouchLayout, Verb};
use moonspire_overlay::{Area, Colour, Icon, Overlay, Region, TextStyle};
use moonspire_sim::AttackKind;
use moonspire_sim::glam::Vec2;

use super::context::Hud;
use super::motion::Fade;
use super::widgets::Move;
use super::{prompt, widgets};
use crate::camera::Viewpoint;
use crate::stage::Source;

const GAP_PX: f32 = 4.0;
const KEY_PX: f32 = 13.0;
const OVERVIEW: Icon = Icon {
    fill: "M12 9.5a2.5 2.5 0 1 1 0 5 2.5 2.5 0 0 1 0-5z",
    stroke: "M3 8.5V3h5.5M15.5 3H21v5.5M21 15.5V21h-5.5M8.5 21H3v-5.5",
    units: 24,
};

#[derive(Default)]
pub(super) struct Diamond {
    legend: Fade,
    buttons: Fade,
    overview: Fade,
    stick: Fade,
    thumb: Fade,
    last_stick: (Vec2, Vec2),
    pressed: [f32; 4],
}

pub(super) fn paint(
    hud: Hud,
    viewpoint: Res<Viewpoint>,
    mut hotspots: ResMut<Hotspots>,
    mut overlay: ResMut<Overlay>,
    mut diamond: Local<Diamond>,
) {
    let haunts = |seat| hud.stage.current.player(seat)?.ghost;
    let is_ghost = hud.stage.seat.and_then(haunts).is_some();
    let (fights, seconds) = (hud.own().is_some(), hud.seconds());
    let steers = fights || is_ghost || hud.podium.ceremony().is_some_and(|it| it.may_be_left());
    let touch = TouchLayout::new(overlay.safe_area(), &hud.preferences);
    for ((verb, _), pressed) in touch.buttons().into_iter().zip(&mut diamond.pressed) {
        *pressed = if hud.controls.is_down(verb) {
            1.0
        } else {
            (*pressed - seconds / 0.25).max(0.0)
        };
    }

    let mut legend = touch;
    legend.button_radius_px = (overlay.size.min_element() * 0.043).clamp(24.0, 34.0);
    legend.diamond = overlay.usable().max - legend.reach_px() - 8.0;
    // The corners are held while the fighter is dead too, so that nothing moves as it comes back.
    let is_seated = hud.stage.seat.is_some() || hud.stage.source == Source::KillCam;
    let wants_legend = hud.preferences.prompts || hud.lesson.step().is_some();
    let mut claim = |is_wanted: bool, centre, layout: &TouchLayout| {
        is_seated && is_wanted && claim_corner(&mut overlay, centre, layout.reach_px())
    };
    let has_legend = claim(wants_legend && !hud.is_touch(), legend.diamond, &legend) && fights;
    let has_buttons = claim(hud.is_touch(), touch.diamond, &touch) && (fights || is_ghost);
    let has_stick = claim(hud.is_touch(), touch.stick_home, &touch) && steers;

    let shown = diamond.legend.follow(has_legend, seconds);
    overlay.faded(shown, |overlay| diamond.paint_moves(&hud, overlay, &legend));
    let presence = if hud.preferences.swipes { 0.6 } else { 1.0 };
    let shown = diamond.buttons.follow(has_buttons, seconds) * presence;
    overlay.faded(shown, |overlay| diamond.paint_moves(&hud, overlay, &touch));
    let shown = diamond.stick.follow(has_stick, seconds);
    overlay.faded(shown, |overlay| {
        diamond.paint_stick(&hud, overlay, touch.stick_home)
    });

    let is_on = viewpoint.wants_overview;
    let is_of_use = is_on || hud.is_crowded();
    let is_offered = is_of_use && fights && (has_legend || has_buttons);
    let layout = if hud.is_touch() { touch } else { legend };
    let outward = (layout.diamond.x - overlay.size.x / 2.0).signum();
    let size_px = layout.button_radius_px * 1.1;
    let centre = layout.diamond + Vec2::new(outward, -1.0) * (layout.reach_px() - size_px / 2.0);
    let area = Area::around(centre, Vec2::splat(size_px));
    (hotspots.areas).extend(is_offered.then_some((area.grown(GAP_PX), Shortcut::Overview)));
    overlay.faded(diamond.overview.follow(is_offered, seconds), |overlay| {
        let colour = if is_on { Colour::GOLD } else { Colour::MIST };
        overlay.rounded_rect(area, 8.0, Colour::PANEL);
        overlay.icon(OVERVIEW, centre, (size_px * 0.65).round(), colour);
        let above = centre - Vec2::Y * size_px * 0.8;
        paint_key(&hud, overlay, Verb::Overview, above);
    });
}

/// A verb's key cap, if it has one, kept on the screen however long its label is.
fn paint_key(hud: &Hud, overlay: &mut Overlay, verb: Verb, centre: Vec2) {
    if let Some(label) = hud.controls.label(verb) {
        let half = prompt::key_size(overlay, &label, KEY_PX) / 2.0;
        let at = centre.min(overlay.safe_area().max - half - GAP_PX);
        prompt::key_cap(overlay, &label, at, KEY_PX);
    }
}

/// Claims a bottom corner, as far in as a control reaches from its centre. True if it was given.
fn claim_corner(overlay: &mut Overlay, centre: Vec2, reach_px: f32) -> bool {
    let usable = overlay.usable();
    let (region, corner) = match centre.x < usable.centre().x {
        true => (Region::LeftThumb, usable.max.with_x(usable.min.x)),
        false => (Region::RightThumb, usable.max),
    };
    let size = (centre - corner).abs() + reach_px + GAP_PX;
    overlay.claim(region, size).is_some()
}

impl Diamond {
    fn paint_moves(&self, hud: &Hud, overlay: &mut Overlay, layout: &TouchLayout) {
        let (buttons, radius) = (layout.buttons(), layout.button_radius_px);
        let whole = Vec2::splat(2.0 * layout.reach_px());
        overlay.covered.push(Area::around(layout.diamond, whole));
        let place = |attack: AttackKind| {
            let button = buttons.iter().find(|button| button.0 == attack.into());
            button.map_or(Vec2::ZERO, |button| button.1)
        };
        for attack in AttackKind::ALL {
            let (from, to) = (place(attack), place(attack.beats()));
            let colour = Move::attack(attack).colour;
            let way = (to - from).normalize();
            let tip = to - way * (radius + 2.0);
            overlay.line(from + way * radius, tip - way * 5.0, 2.2, colour);
            widgets::arrowhead(overlay, tip, way, radius * 0.3, colour);
        }
        let small = TextStyle::new((radius * 0.37).round().max(10.0)).centred();
        let above_middle = layout.diamond - Vec2::Y * radius * 0.4;
        overlay.text("beats", above_middle, small.outlined());

        let is_armed = hud.own().is_none_or(|(_, fighter)| fighter.armed);
        for ((verb, centre), pressed) in buttons.into_iter().zip(self.pressed) {
            let Some(Move { name, icon, colour }) = Move::of(verb) else {
                continue;
            };
            if hud.lesson.step().and_then(|step| step.verb()) == Some(verb) {
                let highlight = radius + 5.0 + 2.0 * hud.wave(1.4);
                overlay.ring(centre, highlight, 3.0, Colour::WHITE);
            }
            let is_usable = is_armed || verb == Verb::Roll;
            overlay.faded(if is_usable { 1.0 } else { 0.35 }, |overlay| {
                let scale = 1.0 - 0.08 * pressed * hud.motion_scale();
                overlay.scaled(centre, scale, |overlay| {
                    let ground = Colour::PANEL.faded(0.85).mixed(colour, pressed * 0.55);
                    overlay.circle(centre, radius, ground);
                    overlay.ring(centre, radius, 1.8, colour.faded(0.85));
                    let (at, size_px) = (centre - Vec2::Y * radius * 0.24, (radius * 0.86).round());
                    overlay.icon(icon, at, size_px, colour.mixed(Colour::WHITE, pressed));
                    overlay.text(name, centre + Vec2::Y * radius * 0.44, small);
                });
                // On the outer side, clear of the arrows.
                let outward = match verb {
                    Verb::Sweep => Vec2::new(0.55, 1.1),
                    Verb::Roll => Vec2::new(-0.55, 1.1),
                    Verb::Leap => Vec2::new(0.0, -1.2),
                    _ => Vec2::new(0.0, 1.1),
                };
                paint_key(hud, overlay, verb, centre + outward * radius);
            });
        }
    }

    fn paint_stick(&mut self, hud: &Hud, overlay: &mut Overlay, home: Vec2) {
        let whole = Vec2::splat(2.0 * STICK_RADIUS_PX);
        overlay.covered.push(Area::around(home, whole));
        let held = hud.controls.touches.stick();
        self.last_stick = held.unwrap_or((self.last_stick.0, self.last_stick.0));
        let amount = self.thumb.follow(held.is_some(), hud.seconds());
        for ((centre, thumb), opacity) in [
            ((home, home), (1.0 - amount) * 0.55),
            (self.last_stick, amount),
        ] {
            overlay.faded(opacity, |overlay| {
                overlay.circle(centre, STICK_RADIUS_PX + 6.0, Colour::PANEL.faded(0.45));
                overlay.ring(centre, STICK_RADIUS_PX + 6.0, 1.5, Colour::MIST.faded(0.7));
                for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                    let tip = centre + way * (STICK_RADIUS_PX - 2.0);
                    widgets::arrowhead(overlay, tip, way, 6.0, Colour::MIST);
                }
                overlay.circle(thumb, 23.0, Colour::PAPER.faded(0.75));
            });
        }
    }
}
