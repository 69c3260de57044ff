//! How packets reach other peers.

pub mod matchbox;

use bevy::prelude::*;
use std::time::Duration;

/// An address of another peer, for as long as a path to it is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LinkId(pub u32);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TransportEvent {
    /// A path opened. Comes again for the same link when it changes between relayed and direct.
    LinkUp {
        link: LinkId,
        relayed: bool,
    },
    LinkDown {
        link: LinkId,
    },
    Packet {
        link: LinkId,
        bytes: Box<[u8]>,
    },
}

/// Unordered, unreliable packets to and from the other peers in a room.
pub trait Transport: std::any::Any {
    /// The next thing that happened. Called until it returns `None`, on every tick.
    fn poll(&mut self, now: Duration) -> Option<TransportEvent>;

    /// Sends now, or not at all: a packet for a link that has gone is dropped.
    fn send(&mut self, link: LinkId, packet: &[u8], now: Duration);
}

/// The peer's transport, a non-send resource. With none, the peer is a room of one.
#[derive(Default)]
pub struct Connection {
    transport: Option<Box<dyn Transport>>,
}

impl Connection {
    /// Uses `transport` from now on. The links of the one before it go down.
    pub fn open(&mut self, transport: impl Transport) {
        self.transport = Some(Box::new(transport));
    }

    /// The transport, if it is a `T`.
    pub fn transport<T: Transport>(&mut self) -> Option<&mut T> {
        let transport: &mut dyn std::any::Any = self.transport.as_deref_mut()?;
        transport.downcast_mut()
    }
}

/// The code of the room that the transport was opened for.
#[derive(Resource, Clone, Debug, Default)]
pub struct RoomCode(pub Option<String>);
