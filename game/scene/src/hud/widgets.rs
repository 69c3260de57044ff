//! Pieces that several parts of the HUD share.

use moonspire_controls::Verb;
use moonspire_overlay::{Colour, Icon, Overlay, TextStyle, icons};
use moonspire_sim::glam::Vec2;
use moonspire_sim::{AttackKind, Mode, Seat, State};

use crate::stage::Stage;

/// How one of the four moves is shown. The icon and the name say all that the colour does.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub name: &'static str,
    pub icon: Icon,
    pub colour: Colour,
}

impl Move {
    pub fn of(verb: Verb) -> Option<Self> {
        let (name, icon, rgb) = match verb {
            Verb::Sweep => ("Sweep", icons::SWEEP, 0xFFB454),
            Verb::Leap => ("Leap", icons::LEAP, 0x7FD4FF),
            Verb::Roll => ("Roll", icons::ROLL, 0x9BE89B),
            Verb::Throw => ("Throw", icons::SWORD, 0xD9DFF0),
            _ => return None,
        };
        Some(Self {
            name,
            icon,
            colour: Colour::hex(rgb),
        })
    }

    pub fn attack(kind: AttackKind) -> Self {
        Self::of(kind.into()).expect("every attack is a move")
    }
}

/// A fighter's colour, lightened to be read on a dark ground.
pub(super) fn legible(colour: Colour) -> Colour {
    colour.mixed(Colour::WHITE, 0.25)
}

/// Such as "Round 2".
pub(super) fn round_name(state: &State) -> String {
    match state.settings.mode {
        Mode::WinnerStays => format!("Duel {}", state.round),
        Mode::Rounds | Mode::Brawl => format!("Round {}", state.round),
    }
}

/// Whether this round could decide the match.
pub(super) fn is_match_point(state: &State) -> bool {
    let needed = u16::from(state.settings.rounds_to_win);
    (state.living_fighters()).any(|(seat, _)| state.score(seat) + 1 >= needed)
}

/// How many more hits a fighter can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Health {
    pub left: u16,
    pub most: u16,
}

impl Health {
    /// A wound shows at once, but the last heart goes only when the death is confirmed.
    pub fn of(stage: &Stage, seat: Seat) -> Self {
        let most = u16::from(stage.current.hearts(seat).max(1));
        let lives = |state: &State| state.fighter(seat).is_some_and(|fighter| fighter.alive);
        let fighter = stage.current.fighter(seat);
        let taken = fighter.map_or(0, |fighter| fighter.hits_taken);
        let is_alive = lives(&stage.current) || lives(&stage.confirmed);
        let left = if is_alive {
            most.saturating_sub(taken.into()).max(1)
        } else {
            0
        };
        Self { left, most }
    }

    /// More hearts than this would not fit, so they are counted instead.
    const MOST_DRAWN: u16 = 4;

    pub fn width(self, size_px: f32) -> f32 {
        let is_counted = self.most > Self::MOST_DRAWN;
        f32::from(if is_counted { 2 } else { self.most }) * (size_px + 1.0)
    }

    /// One heart, and a number.
    pub fn paint_count(self, overlay: &mut Overlay, centre: Vec2, size_px: f32) {
        let aside = Vec2::X * (size_px + 1.0) / 2.0;
        overlay.outlined_icon(icons::HEART, centre - aside, size_px, Colour::DANGER);
        let style = TextStyle::new(size_px).centred().outlined().changing();
        overlay.text(&self.left.to_string(), centre + aside, style);
    }

    pub fn paint(self, overlay: &mut Overlay, centre: Vec2, size_px: f32) {
        let first = centre - Vec2::X * (self.width(size_px) - size_px - 1.0) / 2.0;
        let place = |index: u16| first + Vec2::X * f32::from(index) * (size_px + 1.0);
        if self.most > Self::MOST_DRAWN {
            return self.paint_count(overlay, centre, size_px);
        }
        for index in 0..self.most {
            let (icon, colour) = if index < self.left {
                (icons::HEART, Colour::DANGER)
            } else {
                (icons::LOST_HEART, Colour::MIST)
            };
            overlay.outlined_icon(icon, place(index), size_px, colour);
        }
    }
}

/// A triangle with a dark edge, whose tip is at `tip` and which points along `way`.
pub(super) fn arrowhead(overlay: &mut Overlay, tip: Vec2, way: Vec2, size_px: f32, colour: Colour) {
    let (base, aside) = (tip - way * size_px, way.perp() * size_px * 0.68);
    let corners = [tip, base + aside, base - aside];
    overlay.stroke(&corners, true, 2.5, Colour::INK.faded(0.8 * colour.0[3]));
    overlay.convex(&corners, colour);
}

/// Cuts a name short, if it is too wide.
pub(super) fn shortened(
    overlay: &mut Overlay,
    name: &str,
    style: TextStyle,
    most_px: f32,
) -> String {
    let width = overlay.text_width(name, style);
    if width <= most_px {
        return name.into();
    }
    // By proportion rather than by trial, since every trial would take room in the atlas.
    let kept = (name.chars().count() as f32 * (most_px - style.size_px) / width) as usize;
    let start: String = name.chars().take(kept.max(1)).collect();
    format!("{}…", start.trim_end())
}
