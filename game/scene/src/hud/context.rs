//! What every part of the HUD reads.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use moonspire_bridge::Topic;
use moonspire_controls::{Controls, Device, Preferences};
use moonspire_overlay::{Area, Colour, Icon};
use moonspire_sim::{Fighter, Phase, Seat};

use super::widgets;
use crate::camera::View;
use crate::figure::{Look, TeamLook};
use crate::lesson::Lesson;
use crate::podium::Podium;
use crate::stage::{Source, Stage};

/// A sentence for screen readers.
pub(super) const ANNOUNCE: Topic<str> = Topic::new("hud.announce");

#[derive(SystemParam)]
pub(super) struct Hud<'w> {
    pub stage: Res<'w, Stage>,
    pub view: Res<'w, View>,
    pub controls: Res<'w, Controls>,
    pub preferences: Res<'w, Preferences>,
    pub lesson: Res<'w, Lesson>,
    pub podium: Res<'w, Podium>,
    time: Res<'w, Time<Real>>,
}

impl Hud<'_> {
    pub fn seconds(&self) -> f32 {
        self.time.delta_secs()
    }

    /// Swings between -1 and 1, or rests at 0 under reduced motion.
    pub fn wave(&self, per_second: f32) -> f32 {
        (self.time.elapsed_secs_wrapped() * per_second * std::f32::consts::TAU).sin()
            * self.motion_scale()
    }

    /// 0 under reduced motion: every slide, bounce and swell is multiplied by it.
    pub fn motion_scale(&self) -> f32 {
        f32::from(!self.preferences.reduced_motion)
    }

    /// The kill cam and the podium have the screen to themselves.
    pub fn shows_fight(&self) -> bool {
        self.stage.source != Source::KillCam && self.podium.ceremony().is_none()
    }

    /// The live room's results are a card on the page. A replay has no card, so its score stays up.
    pub fn shows_score(&self) -> bool {
        let phase = self.stage.confirmed.phase;
        match self.stage.source {
            Source::Live => phase.in_match(),
            Source::Replay => phase != Phase::Sparring && self.shows_fight(),
            Source::KillCam => false,
        }
    }

    /// The player's fighter, while they control one.
    pub fn own(&self) -> Option<(Seat, &Fighter)> {
        let seat = self.stage.seat.filter(|_| self.shows_fight())?;
        let fighter = self.stage.current.fighter(seat)?;
        fighter.alive.then_some((seat, fighter))
    }

    /// Where the player's fighter and its target are on screen or, for a spectator, everyone.
    pub fn duellists(&self) -> Vec<Area> {
        if let Some(ceremony) = self.podium.ceremony() {
            return Vec::from_iter(ceremony.feet().filter_map(|feet| self.view.body(feet)));
        }
        let own = self.own();
        let matters = |seat| own.is_none_or(|own| seat == own.0 || Some(seat) == own.1.target);
        let living = self.stage.current.living_fighters();
        living
            .filter(|&(seat, _)| matters(seat))
            .filter_map(|(seat, _)| self.view.body(self.stage.feet(seat)?))
            .collect()
    }

    /// Whether more are alive than a duel has.
    pub fn is_crowded(&self) -> bool {
        self.stage.current.living_fighters().count() > 2
    }

    /// A phone has room only for smaller text.
    pub fn is_small(&self) -> bool {
        self.view.size.min_element() < 500.0
    }

    pub fn is_touch(&self) -> bool {
        self.controls.device == Device::Touch
    }

    /// Whether several people play on this screen, so that none of them is "you".
    pub fn is_shared(&self) -> bool {
        self.stage.locals.len() > 1
    }

    pub fn is_local(&self, seat: Seat) -> bool {
        self.stage.locals.contains(&seat)
    }

    /// Whether a seat is that of the screen's only player.
    pub fn is_you(&self, seat: Seat) -> bool {
        self.is_local(seat) && !self.is_shared()
    }

    /// A seat's colour, lightened to be read on a dark ground.
    pub fn colour(&self, seat: Seat) -> Colour {
        widgets::legible(Look::worn(&self.stage.current, seat).main)
    }

    pub fn crest(&self, seat: Seat) -> Icon {
        Icon {
            units: 48,
            ..Icon::filled(Look::worn(&self.stage.current, seat).icon())
        }
    }

    /// The emblem of a seat's team, and its colour.
    pub fn emblem(&self, seat: Seat) -> Option<(Icon, Colour)> {
        let team = TeamLook::of(self.stage.current.team(seat)?);
        Some((team.emblem, team.colour))
    }

    pub fn name(&self, seat: Seat) -> &str {
        let player = self.stage.current.player(seat);
        player.map_or("Someone", |player| player.name.as_str())
    }

    pub fn name_or_you(&self, seat: Seat) -> &str {
        match self.is_you(seat) {
            true => "You",
            false => self.name(seat),
        }
    }
}
