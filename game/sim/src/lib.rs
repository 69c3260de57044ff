//! The rules of Moonspire, as a deterministic function of inputs.
//!
//! [`step`] turns a [`State`] and one tick's [`Frame`] into the next state, with the same bits on
//! every machine. This crate knows nothing of Bevy, clocks, networks or files.
//!
//! Lengths are metres, and Y is up with the floor at zero. A *facing* is an angle in radians:
//! `Quat::from_rotation_y(facing)` turns a fighter's own axes (+Z ahead, +X to its left) into the
//! world's.

mod arena;
mod attack;
mod blade;
mod body;
mod bot;
mod command;
mod event;
mod fighter;
mod footwork;
mod ghost;
mod hearts;
mod input;
mod lineup;
mod look;
mod maths;
mod name;
mod opening;
mod phase;
mod player;
mod random;
mod seat;
mod site;
mod spawn;
mod state;
mod step;
mod stick;
mod stored;
mod team;
mod tuning;
mod validate;
mod variant;
mod version;

pub use glam;

pub use arena::{
    Arena, Form, Joint, MAX_PLANKS, MAX_PROPS, Obstacle, ObstacleKind, Plan, Plank, PlankState,
    Prop, PropKind, Shape, Sky, Slab, Solid, Surface,
};
pub use attack::{Attack, AttackKind};
pub use blade::{BLADE_LENGTH, BLADE_RADIUS, Blade, blade};
pub use body::{Body, Flight, POT_COUNT, POT_HEIGHT, POT_RADIUS, Sword};
pub use bot::Bot;
pub use command::{Authority, Command, Frame};
pub use event::{Event, EventKind, HitReason, Thing};
pub use fighter::{Action, BODY_HEIGHT, BODY_RADIUS, Fighter, Lying};
pub use footwork::{Footprint, Footwork};
pub use ghost::{Ghost, Lob};
pub use input::{Button, Gait, Input, Presses, Stick};
pub use look::Look;
pub use maths::{facing_of, forward, turn_between};
pub use name::Name;
pub use opening::{Entrant, Opening};
pub use phase::{Mode, Phase, Settings};
pub use player::{BotKind, Player};
pub use seat::Seat;
pub use site::{Site, UnknownSite};
pub use state::State;
pub use step::step;
pub use stick::StickQuantiser;
pub use stored::Stored;
pub use team::{Split, Team};
pub use tuning::{AttackTuning, Knob, RoomTuning, Tuning, TuningError, Window};
pub use validate::StateError;
pub use variant::Variant;
pub use version::{RULES_VERSION, RulesVersion};

pub const MAX_FIGHTERS: usize = 8;
pub const TICKS_PER_SECOND: u32 = 60;
pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;
