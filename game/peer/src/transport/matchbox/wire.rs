//! The service's messages: matchbox's own, and what it adds for a client that has a key.

use matchbox_socket::{PeerId, PeerSignal};
use serde::{Deserialize, Serialize};

pub type Request = matchbox_protocol::PeerRequest<Signal>;

#[derive(Deserialize)]
pub enum Event {
    IdAssigned(PeerId),
    Welcome {
        peers: Vec<PeerId>,
        relay: bool,
        public: bool,
        ice: Vec<IceServer>,
    },
    Ice(Vec<IceServer>),
    NewPeer(PeerId),
    PeerLeft(PeerId),
    Signal {
        sender: PeerId,
        data: Signal,
    },
}

/// A step of a handshake. The number keeps the steps of an abandoned one out of the next.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Signal {
    pub attempt: u32,
    pub step: PeerSignal,
}

/// As `RTCPeerConnection` takes it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct IceServer {
    pub urls: Vec<String>,
    pub username: String,
    pub credential: String,
}
