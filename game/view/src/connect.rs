//! The page's calls for getting into a room.

use bevy::prelude::*;
use moonspire_bridge::{Bridge, Outbox, Topic};
use moonspire_net::Route;
use moonspire_peer::transport::matchbox::{Destination, Matchbox, Status};
use moonspire_peer::transport::{Connection, RoomCode};
use moonspire_peer::{Net, PeerSet, PeerTick};
use serde::Deserialize;
use ts_rs::TS;

use crate::lobby::refusal;

const STATUS: Topic<Status> = Topic::new("connect.status");

pub(crate) fn plugin(app: &mut App) {
    app.on_call("connect.join", join)
        .add_topic(STATUS)
        .add_systems(PeerTick, tell_status.after(PeerSet::Send));
}

#[derive(Deserialize, TS)]
struct Join {
    service: String,
    #[serde(default)]
    fallbacks: Vec<String>,
    room: String,
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    hide_address: bool,
}

/// Answers with what went wrong, if anything did.
fn join(
    In(Join {
        service,
        fallbacks,
        room,
        hide_address,
    }): In<Join>,
    mut connection: NonSendMut<Connection>,
    mut code: ResMut<RoomCode>,
) -> Option<String> {
    code.0 = Some(room.clone());
    let joining = Matchbox::join(&Destination {
        service,
        fallbacks,
        room,
        hide_address,
        ..default()
    });
    refusal(joining.map(|transport| connection.open(transport)))
}

fn tell_status(
    mut connection: NonSendMut<Connection>,
    net: Res<Net>,
    mut outbox: ResMut<Outbox>,
    mut told: Local<Option<Status>>,
) {
    let Some(transport) = connection.transport::<Matchbox>() else {
        return;
    };
    let mut status = transport.status();
    // A missing path is no trouble while another player makes up for it.
    status.no_path.take_if(|_| {
        let links = net.link_stats();
        let forwarded = links.iter().filter(|it| it.route == Route::Forwarded);
        forwarded.count() >= transport.missing_paths().count()
    });
    if told.as_ref() != Some(&status) {
        outbox.emit(STATUS, told.insert(status));
    }
}
