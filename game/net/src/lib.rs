//! The peer-to-peer protocol that keeps one log of inputs through changes of host.
//!
//! It does no I/O, reads no clock, and knows the game only through [`Game`]. A driver feeds a
//! [`Session`] packets and the time, carries out the [`Request`]s that it answers with, and sends
//! what it wants sent:
//!
//! ```text
//! session.link_up(..) / link_down(..) / receive(link, packet, now)
//! session.set_input(..)
//! for request in session.update(now) { .. }
//! while let Some((link, packet)) = session.poll_transmit() { .. }
//! while let Some(notice) = session.poll_notice() { .. }
//! ```

mod channel;
mod clock;
mod config;
mod game;
mod ids;
mod keyframe;
mod log;
mod meter;
mod orders;
mod peer;
mod predictor;
mod pulse;
mod report;
mod request;
mod roster;
mod session;
mod status;
#[cfg(test)]
mod tests;
mod timing;
mod track;
mod wire;

pub use config::{Config, Secret};
pub use game::{Frame, Game, SeatEvent};
pub use ids::{LinkId, MAX_SEATS, PeerId, Seat, Term, Tick};
pub use report::{
    ClockControl, Counters, Departure, LinkStats, Notice, OrderError, Participant, Role, Route,
    Spread, TickFate, TickRecord, Warnings,
};
pub use request::{DrawTime, Request, SNAPSHOT_DEPTH};
pub use session::Session;
#[cfg(feature = "simulation")]
pub use session::probe::{Election, Vote};

/// Peers whose versions differ do not play together.
const PROTOCOL_VERSION: u16 = 1;
/// No packet is longer, and a longer one is refused.
pub const MAX_PACKET_BYTES: usize = 1100;
pub const TICKS_PER_SECOND: u32 = 60;
