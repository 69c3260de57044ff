//! What a room keeps between visits: its people, who may join, and the copy that the page stores.

use base64::prelude::*;
use bevy::prelude::*;
use moonspire_bridge::Bridge;
use moonspire_net::{Access, PersonId, RestoreError, RoomCommand, RoomInfo, RoomKind, ServerTrust};
use moonspire_peer::game::Moonspire;
use moonspire_peer::{Confirmed, Net};
use moonspire_sim::Name;
use serde::Serialize;
use ts_rs::TS;

use super::refusal;

pub(super) fn plugin(app: &mut App) {
    app.on_call(
        "room.kind",
        |In(kind): In<RoomKind>, mut net: ResMut<Net>| net.set_room_kind(kind),
    )
    .on_call("room.manage", manage)
    .on_call("room.save", save)
    .on_call("room.restore", restore);
}

/// Answers with why it was refused, if it was.
fn manage(In(command): In<RoomCommand>, mut net: ResMut<Net>) -> Option<String> {
    refusal(net.manage_room(command))
}

fn save(_: In<()>, net: Res<Net>, state: Res<Confirmed>) -> Option<String> {
    net.save_room(&state).map(|it| BASE64_STANDARD.encode(it))
}

#[derive(Serialize, TS)]
struct NotRestored {
    cause: String,
    /// A later version saved it, so it must not be replaced.
    is_newer: bool,
}

fn restore(In(saved): In<String>, mut net: ResMut<Net>) -> Option<NotRestored> {
    let bytes = BASE64_STANDARD.decode(saved).or(Err(RestoreError::Damaged));
    let error = bytes.and_then(|bytes| net.restore_room(&bytes)).err()?;
    Some(NotRestored {
        cause: error.to_string(),
        is_newer: matches!(error, RestoreError::Newer(_)),
    })
}

#[derive(Debug, PartialEq, Serialize, TS)]
pub(super) struct RoomDetails {
    name: String,
    is_public: bool,
    ask_to_join: bool,
    access: Access,
    /// Everyone who has played here, the most wins first.
    people: Vec<PersonView>,
    at_the_door: Vec<Visitor>,
    /// Why a dedicated host has the room, if one does.
    server: Option<ServerTrust>,
    server_offers: Vec<PersonId>,
}

#[derive(Debug, PartialEq, Serialize, TS)]
struct PersonView {
    person: PersonId,
    name: Name,
    you: bool,
    owner: bool,
    companion: bool,
    wins: u32,
    removed: bool,
    /// In a public room, how many have voted to remove them, and whether this player has.
    votes: u8,
    your_vote: bool,
}

#[derive(Debug, PartialEq, Serialize, TS)]
struct Visitor {
    person: PersonId,
    name: Name,
}

impl From<RoomInfo<Moonspire>> for RoomDetails {
    fn from(mut room: RoomInfo<Moonspire>) -> Self {
        room.people.sort_by_key(|it| std::cmp::Reverse(it.wins));
        let people = room.people.into_iter().map(|it| PersonView {
            person: it.person,
            name: it.profile.name,
            you: it.person == room.you,
            owner: Some(it.person) == room.owner,
            companion: it.person.is_companion(),
            wins: it.wins,
            removed: it.is_removed,
            votes: it.votes_against.len() as u8,
            your_vote: it.votes_against.contains(&room.you),
        });
        let visitors = room
            .at_the_door
            .into_iter()
            .map(|(person, profile)| Visitor {
                person,
                name: profile.name,
            });
        Self {
            name: room.name,
            is_public: room.is_public,
            ask_to_join: room.ask_to_join,
            access: room.access,
            people: people.collect(),
            at_the_door: visitors.collect(),
            server: room.server,
            server_offers: room.server_offers,
        }
    }
}
