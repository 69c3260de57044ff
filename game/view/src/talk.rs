//! Carries the page's chat, emotes and voice signalling between peers. See `web/src/talk/`.

use std::time::Duration;

use bevy::prelude::*;
use moonspire_bridge::{Bridge, Outbox, Topic};
use moonspire_net::{PeerId, PersonId};
use moonspire_peer::game::sim_seat;
use moonspire_peer::transport::Connection;
use moonspire_peer::transport::matchbox::{Ice, Matchbox};
use moonspire_peer::{Net, Now, PeerSet, PeerTick};
use moonspire_sim::Seat;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::lobby::refusal;

const COMPANY: Topic<Company> = Topic::new("talk.company");
const MAIL: Topic<Letter> = Topic::new("talk.mail");
const REFRESH_PERIOD: Duration = Duration::from_millis(100);

pub(crate) fn plugin(app: &mut App) {
    app.add_topic(COMPANY)
        .add_topic(MAIL)
        .add_systems(PeerTick, tell.after(PeerSet::Simulate))
        .on_call("talk.send", send)
        .on_call("talk.filter", filter);
}

/// Whom this page can talk to, and how.
#[derive(PartialEq, Serialize, TS)]
struct Company {
    id: String,
    seats: Vec<Seat>,
    contacts: Vec<ContactView>,
    /// `None` outside a room.
    ice: Option<Ice>,
}

#[derive(PartialEq, Serialize, TS)]
struct ContactView {
    id: String,
    person: PersonId,
    seats: Vec<Seat>,
}

#[derive(Serialize, Deserialize, TS)]
struct Letter {
    /// Its sender or its reader.
    contact: String,
    text: String,
}

/// As text, since a JavaScript number would round it.
fn hex(peer: PeerId) -> String {
    format!("{:016x}", peer.0)
}

fn company(net: &Net, connection: &mut Connection) -> Company {
    let participants = net.participants();
    let seats_of = |peer| {
        let own = participants.iter().filter(|it| it.peer == Some(peer));
        own.filter_map(|it| it.seat.map(sim_seat)).collect()
    };
    let contacts = net.contacts().into_iter().map(|it| ContactView {
        id: hex(it.peer),
        person: it.person,
        seats: seats_of(it.peer),
    });
    Company {
        id: hex(net.id()),
        seats: seats_of(net.id()),
        contacts: contacts.collect(),
        ice: (connection.transport::<Matchbox>()).map(|it| it.ice().clone()),
    }
}

/// The page hears of a contact before any mail from it.
fn tell(
    (mut net, mut connection, now): (ResMut<Net>, NonSendMut<Connection>, Res<Now>),
    mut outbox: ResMut<Outbox>,
    mut due: Local<Duration>,
    mut told: Local<Option<Company>>,
) {
    let mail: Vec<_> = std::iter::from_fn(|| net.poll_mail()).collect();
    if now.0 < *due && mail.is_empty() {
        return;
    }
    *due = now.0 + REFRESH_PERIOD;
    let company = company(&net, &mut connection);
    if told.as_ref() != Some(&company) {
        outbox.emit(COMPANY, told.insert(company));
    }
    for (sender, bytes) in mail {
        if let Ok(text) = String::from_utf8(bytes) {
            let contact = hex(sender);
            outbox.emit(MAIL, &Letter { contact, text });
        }
    }
}

/// Answers with why it was refused, if it was.
fn send(In(Letter { contact, text }): In<Letter>, mut net: ResMut<Net>) -> Option<String> {
    let Ok(peer) = u64::from_str_radix(&contact, 16) else {
        return Some("that is no contact's id".into());
    };
    refusal(net.send_mail(PeerId(peer), text.as_bytes()))
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "snake_case")]
enum CallSignal {
    Description(String),
    Candidate(String),
}

/// What may be sent of it, if anything, by a player who may be hiding their address.
fn filter(In(signal): In<CallSignal>, mut connection: NonSendMut<Connection>) -> Option<String> {
    let policy = connection.transport::<Matchbox>()?.ice().policy;
    match signal {
        CallSignal::Description(sdp) => Some(policy.filter_description(sdp)),
        CallSignal::Candidate(text) => policy.filter_candidate(text),
    }
}
