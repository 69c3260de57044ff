//! The page's calls for getting into a room.

use bevy::prelude::*;
use moonspire_peer::transport::matchbox::{Destination, Matchbox, Status};
use moonspire_peer::transport::{Connection, RoomCode};
use moonspire_peer::{PeerSet, PeerTick};
use serde::Deserialize;

use crate::shell::{OnCall, Outbox};

pub(crate) fn plugin(app: &mut App) {
    app.on_call("connect.join", join)
        .add_systems(PeerTick, tell_status.after(PeerSet::Send));
}

#[derive(Deserialize)]
struct Join {
    service: String,
    room: String,
}

/// Answers with what went wrong, if anything did.
fn join(
    In(Join { service, room }): In<Join>,
    mut connection: NonSendMut<Connection>,
    mut code: ResMut<RoomCode>,
) -> Option<String> {
    code.0 = Some(room.clone());
    let joining = Matchbox::join(&Destination {
        service,
        room,
        dedicated: false,
        public: false,
    });
    let opened = joining.map(|transport| connection.open(transport));
    opened.err().map(|cause| cause.to_string())
}

fn tell_status(
    mut connection: NonSendMut<Connection>,
    mut outbox: ResMut<Outbox>,
    mut told: Local<Option<Status>>,
) {
    let status = connection.transport::<Matchbox>().map(|it| it.status());
    if status != *told {
        outbox.emit("connect.status", &status);
        *told = status;
    }
}
