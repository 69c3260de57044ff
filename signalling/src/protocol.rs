//! What Moonspire adds to matchbox's messages. Only a client that joins with a key is sent these.
//!
//! A binary message is a relayed packet: 16 bytes of peer id, then the payload. The id is the
//! receiver's on the way in, and the sender's on the way out.

use matchbox_protocol::{PeerEvent, PeerId};
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::RoomCode;
use crate::ice::IceServer;

pub const MAX_MESSAGE_BYTES: usize = 16 << 10;
pub const MAX_PACKET_BYTES: usize = 1200;

#[derive(Serialize)]
pub enum Extra {
    /// Follows `IdAssigned`.
    Welcome {
        peers: Vec<PeerId>,
        relay: bool,
        public: bool,
        ice: Vec<IceServer>,
    },
    /// Replaces ICE settings whose credentials are getting old.
    Ice(Vec<IceServer>),
    /// Answers `KeepAlive`, since a page cannot see pings and has no other way to find a dead socket.
    KeepAlive,
}

pub type Event = PeerEvent<serde_json::Value>;

pub fn to_text(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("every message has string keys")
}

/// The same after a reconnection or a restart, and nobody without the key can take it.
pub fn id_for_key(room: &RoomCode, key: &str) -> PeerId {
    let digest = Sha256::digest(format!("{room}/{key}"));
    let bytes = std::array::from_fn(|index| digest[index]);
    PeerId(uuid::Builder::from_custom_bytes(bytes).into_uuid())
}
