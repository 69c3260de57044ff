//! Rooms, WebRTC signalling and a packet relay, in matchbox's protocol.
//!
//! The service knows no game rules, and its state is soft: any well-formed code names a room, and a
//! client's id follows from a key that the client keeps. A restart therefore loses nothing.

mod addresses;
mod bind;
mod bucket;
mod code;
mod host_token;
mod ice;
mod ice_file;
mod lan;
mod listener;
mod mailbox;
mod metrics;
mod options;
mod platform;
mod process;
mod proxies;
mod receipts;
mod refusal;
mod rooms;
mod routes;
mod server;
mod service;
mod small_file;
mod socket;
mod start_error;
mod stun;
mod urls;

pub use addresses::ClientAddress;
pub use bind::every_address;
pub use code::{MalformedCode, RoomCode};
pub use host_token::HostToken;
pub use listener::{Handshake, Stream};
pub use options::Options;
pub use process::{Logging, stop_requested};
pub use server::{DEFAULT_PORT, Server};
pub use start_error::StartError;
pub use urls::{is_loopback, web_url};
