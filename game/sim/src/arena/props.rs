//! Where each of an arena's props is.

use glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Arena, Form, Joint, Prop, Shape, Solid};
use crate::maths::level;
use crate::{Body, Seat};

pub const MAX_PROPS: usize = 6;
/// A prop that comes at a fighter faster than this knocks it down.
pub(crate) const BOWLING_SPEED: f32 = 3.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PropState {
    /// At rest where the plan puts it.
    #[default]
    Home,
    /// Over the edge. It comes back once the wait is over and its home is free.
    Lost { ticks_left: u16 },
    Moved {
        body: Body,
        /// Whose stroke has made it a weapon for a moment, and how long ago.
        sender: Option<Seat>,
        sent_ticks: u16,
    },
}

impl PropState {
    pub fn moved(body: Body, sender: Option<Seat>) -> Self {
        Self::Moved {
            body,
            sender,
            sent_ticks: 0,
        }
    }
}

impl Arena {
    /// By its place in [`Plan::props`](super::Plan::props). `None` while it is lost.
    pub fn prop(&self, index: usize) -> Option<Body> {
        let prop = self.plan().props.get(index)?;
        match self.props[index] {
            PropState::Home => Some(Body::at_rest(prop.home, Quat::IDENTITY)),
            PropState::Lost { .. } => None,
            PropState::Moved { body, .. } => Some(body),
        }
    }

    /// Each prop that is not lost, with its place in the plan.
    pub fn props(&self) -> impl Iterator<Item = (usize, &'static Prop, Body)> {
        (self.plan().props.iter().enumerate())
            .filter_map(|(index, prop)| Some((index, prop, self.prop(index)?)))
    }

    /// Who has just struck a prop, so that it wounds whoever it meets.
    pub fn prop_sender(&self, index: usize) -> Option<Seat> {
        self.sent(index).map(|(by, _)| by)
    }

    pub(crate) fn ticks_since_sent(&self, index: usize) -> Option<u16> {
        self.sent(index).map(|(_, ticks)| ticks)
    }

    fn sent(&self, index: usize) -> Option<(Seat, u16)> {
        match *self.props.get(index)? {
            PropState::Moved {
                sender, sent_ticks, ..
            } => Some((sender?, sent_ticks)),
            PropState::Home | PropState::Lost { .. } => None,
        }
    }

    /// Puts a prop of the plan's anywhere, as a test or a benchmark may.
    pub fn move_prop(&mut self, index: usize, to: Body) {
        let count = self.plan().props.len();
        match self.props[..count].get_mut(index) {
            Some(PropState::Moved { body, .. }) => *body = to,
            Some(other) => *other = PropState::moved(to, None),
            None => {}
        }
    }

    /// So that whoever takes the seat next inherits no kill.
    pub(crate) fn forget_sender(&mut self, seat: Seat) {
        for prop in self.props.iter_mut() {
            if let PropState::Moved { sender, .. } = prop {
                sender.take_if(|by| *by == seat);
            }
        }
    }

    /// Sets each hanging prop swinging along `way`.
    pub(crate) fn start_swinging(&mut self, way: Vec3) {
        for (index, prop) in self.plan().props.iter().enumerate() {
            if let Some(joint) = prop.joint {
                let mut body = Body::at_rest(prop.home, Quat::IDENTITY);
                joint.swing(&mut body, way * joint.swing_speed);
                self.move_prop(index, body);
            }
        }
    }
}

impl Prop {
    /// The room that it takes up, as if it were upright.
    pub(crate) fn solid(&self, body: &Body) -> Solid {
        let (centre, half_size) = (level(body.position), self.form.half_size());
        let shape = match self.form {
            Form::Cylinder { radius, .. } => Shape::Disc { centre, radius },
            Form::Cuboid { .. } => Shape::Rect {
                centre,
                half_size: Vec2::new(half_size.x, half_size.z),
                ahead: level(body.rotation * Vec3::Z).normalize_or(Vec3::Z),
            },
        };
        Solid {
            shape,
            bottom: body.position.y - half_size.y,
            top: body.position.y + half_size.y,
        }
    }
}

impl Joint {
    /// Sets a body that hangs from it moving, with as much of `velocity` as the joint allows.
    pub(crate) fn swing(&self, body: &mut Body, velocity: Vec3) {
        let arm = body.position - self.pivot;
        let spin = arm.cross(velocity) / arm.length_squared().max(1.0);
        body.launch(spin.cross(arm), spin);
    }
}
