//! The touch controls: a floating stick under one thumb, and buttons or swipes under the other.

use std::collections::BTreeMap;

use moonspire_overlay::Area;
use moonspire_sim::glam::Vec2;

use crate::actions::ActionState;
use crate::bindings::Verb;
use crate::preferences::Preferences;
use crate::shortcuts::Shortcut;

pub const STICK_RADIUS_PX: f32 = 46.0;
/// Short of the stick's edge: a thumb on glass feels no spring, and pushes less than it means to.
const FULL_PUSH_PX: f32 = 32.0;
/// A touch that is shorter and stiller than these is a tap.
const TAP_MS: f64 = 280.0;
const TAP_SLIP_PX: f32 = 10.0;
const SWIPE_PX: f32 = 24.0;
/// With swipes, a finger that rests this long raises the sword.
const GUARD_AFTER_TICKS: u32 = 20;
/// Thumbs often miss, so each button takes touches this many radii from its middle.
const BUTTON_REACH_RADII: f32 = 1.7;
const MOST_FINGERS: usize = 10;

/// Where the touch controls lie on one screen.
#[derive(Clone, Copy, Debug)]
pub struct TouchLayout {
    /// The middle of the diamond of buttons.
    pub diamond: Vec2,
    pub button_radius_px: f32,
    /// Where the stick is shown while no thumb is on it.
    pub stick_home: Vec2,
    swipes: bool,
}

impl TouchLayout {
    pub fn new(safe: Area, preferences: &Preferences) -> Self {
        let button_radius_px = (safe.size().min_element() * 0.082).clamp(25.0, 40.0);
        let upright = safe.size().y > safe.size().x;
        let margin = if upright {
            Vec2::new(8.0, 34.0)
        } else {
            // A notch's inset is margin enough.
            Vec2::new((22.0 - safe.min.x).max(4.0), 10.0)
        };
        let inset = margin + button_radius_px * 2.85;
        let (left, right) = (safe.min.x + inset.x, safe.max.x - inset.x);
        let (stick_x, diamond_x) = if preferences.left_handed {
            (right, left)
        } else {
            (left, right)
        };
        Self {
            diamond: Vec2::new(diamond_x, safe.max.y - inset.y),
            button_radius_px,
            stick_home: Vec2::new(stick_x, safe.max.y - inset.y),
            swipes: preferences.swipes,
        }
    }

    /// The same diamond as the arrow keys make.
    pub fn buttons(&self) -> [(Verb, Vec2); 4] {
        let ways = [
            (Verb::Leap, Vec2::NEG_Y),
            (Verb::Sweep, Vec2::X),
            (Verb::Throw, Vec2::Y),
            (Verb::Roll, Vec2::NEG_X),
        ];
        ways.map(|(verb, way)| (verb, self.diamond + way * self.radius_to_buttons_px()))
    }

    /// From the diamond's middle to the outer edge of a button.
    pub fn reach_px(&self) -> f32 {
        self.radius_to_buttons_px() + self.button_radius_px
    }

    fn radius_to_buttons_px(&self) -> f32 {
        self.button_radius_px * 1.85
    }

    fn button_at(&self, point: Vec2) -> Option<Verb> {
        let reaches = self.buttons().map(|(verb, centre)| {
            // The throw's reach is shorter: throwing by a slip costs more than a missed block.
            let weight = if verb == Verb::Throw { 1.3 } else { 1.0 };
            let distance_px = centre.distance(point) * weight;
            (verb, distance_px / self.button_radius_px)
        });
        let nearest = reaches.into_iter().min_by(|a, b| a.1.total_cmp(&b.1))?;
        let within = self.diamond.distance(point) < self.radius_to_buttons_px();
        (within || nearest.1 < BUTTON_REACH_RADII).then_some(nearest.0)
    }

    /// Only within the button as it is drawn, so that a thumb that rolls a little attacks nobody.
    fn attack_under(&self, point: Vec2) -> Option<Verb> {
        let under = (self.buttons().into_iter())
            .find(|(_, centre)| centre.distance(point) < self.button_radius_px);
        let verb = under.map(|(verb, _)| verb);
        verb.filter(|&verb| verb != Verb::Throw && !self.swipes)
    }

    fn is_on_stick_side(&self, point: Vec2) -> bool {
        (point.x - self.stick_home.x).abs() < (point.x - self.diamond.x).abs()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Gesture {
    /// Its centre is dragged along, so that turning back is always a short way.
    Stick {
        centre: Vec2,
    },
    Button(Verb),
    /// Not yet a swipe, a hold or a tap.
    Swipe {
        resting_ticks: u32,
    },
    /// A swipe that rested, and raised the sword. It can still become an attack, which lowers it.
    Guard,
    Hotspot(Shortcut),
    Idle,
}

impl Gesture {
    fn holds(self, verb: Verb) -> bool {
        self == Self::Button(verb) || (self, verb) == (Self::Guard, Verb::Throw)
    }
}

fn swiped(travel: Vec2) -> Option<Verb> {
    let verb = match travel.x.abs() > travel.y.abs() {
        true if travel.x > 0.0 => Verb::Sweep,
        true => Verb::Roll,
        false if travel.y > 0.0 => Verb::Throw,
        false => Verb::Leap,
    };
    (travel.length() > SWIPE_PX).then_some(verb)
}

#[derive(Clone, Copy, Debug)]
struct TouchPoint {
    gesture: Gesture,
    start: Vec2,
    start_ms: f64,
    at: Vec2,
    has_moved: bool,
}

/// What a finger that is lifted asks for, besides the fight's verbs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Lifted {
    Tap(Vec2),
    From(Shortcut),
}

#[derive(Debug, Default)]
pub struct TouchState(BTreeMap<i64, TouchPoint>);

impl TouchState {
    /// The stick's centre and the thumb, while it is held.
    pub fn stick(&self) -> Option<(Vec2, Vec2)> {
        self.0.values().find_map(|touch| match touch.gesture {
            Gesture::Stick { centre } => Some((centre, touch.at)),
            _ => None,
        })
    }

    /// To the right, and ahead.
    pub(crate) fn push(&self) -> Vec2 {
        let (centre, thumb) = self.stick().unwrap_or_default();
        (thumb - centre) * Vec2::new(1.0, -1.0) / FULL_PUSH_PX
    }

    pub(crate) fn holds(&self, verb: Verb) -> bool {
        self.0.values().any(|touch| touch.gesture.holds(verb))
    }

    pub(crate) fn put(
        &mut self,
        id: i64,
        at: Vec2,
        time_ms: f64,
        hotspot: Option<Shortcut>,
        layout: &TouchLayout,
        actions: &mut ActionState,
    ) {
        self.0.remove(&id);
        if self.0.len() >= MOST_FINGERS {
            return;
        }
        let gesture = if let Some(shortcut) = hotspot {
            Gesture::Hotspot(shortcut)
        } else if let Some(verb) = layout.button_at(at).filter(|_| !layout.swipes) {
            actions.press(verb);
            Gesture::Button(verb)
        } else if layout.is_on_stick_side(at) && self.stick().is_none() {
            Gesture::Stick { centre: at }
        } else if layout.swipes {
            Gesture::Swipe { resting_ticks: 0 }
        } else {
            Gesture::Idle
        };
        let touch = TouchPoint {
            gesture,
            start: at,
            start_ms: time_ms,
            at,
            has_moved: false,
        };
        self.0.insert(id, touch);
    }

    pub(crate) fn slide(
        &mut self,
        id: i64,
        at: Vec2,
        layout: &TouchLayout,
        actions: &mut ActionState,
    ) {
        let Some(touch) = self.0.get_mut(&id) else {
            return;
        };
        let travel = at - touch.start;
        touch.at = at;
        touch.has_moved |= travel.length() > TAP_SLIP_PX;
        let pressed = match &mut touch.gesture {
            Gesture::Stick { centre } => {
                *centre = at + (*centre - at).clamp_length_max(STICK_RADIUS_PX);
                None
            }
            Gesture::Swipe { .. } => swiped(travel),
            // Lifting would throw, so these are one thumb's only ways out of a block.
            Gesture::Guard => swiped(travel).filter(|&verb| verb != Verb::Throw),
            Gesture::Button(Verb::Throw) if travel.length() > SWIPE_PX => layout.attack_under(at),
            _ => None,
        };
        if let Some(verb) = pressed {
            actions.press(verb);
            touch.gesture = Gesture::Button(verb);
        }
    }

    /// The system took the touch for a gesture of its own.
    pub(crate) fn cancel(&mut self, id: i64, actions: &mut ActionState) {
        let touch = self.0.remove(&id);
        actions.keeps_guard |= touch.is_some_and(|touch| touch.gesture.holds(Verb::Throw));
    }

    pub(crate) fn lift(&mut self, id: i64, time_ms: f64) -> Option<Lifted> {
        let touch = self.0.remove(&id)?;
        let is_tap = !touch.has_moved && time_ms - touch.start_ms < TAP_MS;
        match touch.gesture {
            Gesture::Hotspot(shortcut) => Some(Lifted::From(shortcut)),
            Gesture::Button(_) | Gesture::Guard => None,
            _ => is_tap.then_some(Lifted::Tap(touch.at)),
        }
    }

    pub(crate) fn age(&mut self, ticks: u32, actions: &mut ActionState) {
        for touch in self.0.values_mut() {
            if let Gesture::Swipe { resting_ticks } = &mut touch.gesture {
                // After a stall, the events that end a swipe may still be on their way.
                *resting_ticks += ticks.min(2);
                if *resting_ticks >= GUARD_AFTER_TICKS {
                    actions.press(Verb::Throw);
                    touch.gesture = Gesture::Guard;
                }
            }
        }
    }
}
