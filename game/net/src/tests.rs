//! Tests that need to see inside packets. Those of whole rooms on bad networks use the simulator.

mod admission;
mod bad_hosts;
mod bad_peers;
mod codec;
mod couch;
mod door;
mod elections;
mod forwarding;
mod keyframes;
mod mail;
mod memory;
mod room;
mod seats;
mod time;
