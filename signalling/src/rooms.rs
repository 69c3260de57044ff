//! Who is in which room. A room is only its members: it has no host to wait for.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{Message, Utf8Bytes};
use matchbox_protocol::PeerId;
use tokio::time::Instant;

use crate::RoomCode;
use crate::mailbox::Mailbox;
use crate::options::Limits;
use crate::protocol::{Event, to_text};
use crate::refusal::Refusal;

/// Eight players, a dedicated host, people who wait for a seat, and sockets not yet known dead.
const MAX_MEMBERS: usize = 16;
const QUICK_PLAY_SEATS: usize = 8;
/// How long quick play keeps a place for someone it has sent to a room.
const PLACE_KEPT: Duration = Duration::from_secs(15);

pub struct Member {
    pub id: PeerId,
    pub mailbox: Arc<Mailbox>,
    /// It joined with a key, so it understands relayed packets.
    pub keyed: bool,
    /// A host with no player.
    pub dedicated: bool,
    /// It asks for strangers, whatever the room's code.
    pub public: bool,
}

pub struct Rooms {
    limits: Limits,
    members: HashMap<RoomCode, Vec<Member>>,
    /// Each public room, with the times at which the places kept in it lapse.
    public: BTreeMap<RoomCode, VecDeque<Instant>>,
    sockets: usize,
    stopping: bool,
}

pub struct Census {
    pub sockets: usize,
    pub rooms: usize,
    pub public_rooms: usize,
}

impl Rooms {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            members: HashMap::new(),
            public: BTreeMap::new(),
            sockets: 0,
            stopping: false,
        }
    }

    pub fn members(&self, code: &RoomCode) -> &[Member] {
        self.members.get(code).map_or(&[], Vec::as_slice)
    }

    pub fn is_public(&self, code: &RoomCode) -> bool {
        code.is_public() || self.members(code).iter().any(|member| member.public)
    }

    pub fn may_join(&self, code: &RoomCode, id: PeerId) -> Result<(), Refusal> {
        let members = self.members(code);
        if self.stopping {
            Err(Refusal::Stopping)
        } else if members.iter().any(|member| member.id == id) {
            Ok(())
        } else if members.len() >= MAX_MEMBERS {
            Err(Refusal::RoomFull)
        } else if self.sockets >= self.limits.max_sockets as usize {
            Err(Refusal::TooManySockets)
        } else if members.is_empty() && self.members.len() >= self.limits.max_rooms as usize {
            Err(Refusal::TooManyRooms)
        } else {
            Ok(())
        }
    }

    /// Adds a member, in place of any with the same id, and tells the others.
    pub fn join(&mut self, code: &RoomCode, member: Member) -> Result<(), Refusal> {
        self.may_join(code, member.id)?;
        let members = self.members.entry(code.clone()).or_default();
        let earlier = members.iter().position(|other| other.id == member.id);
        match earlier {
            Some(index) => members.remove(index).mailbox.end(Refusal::Replaced),
            None => self.sockets += 1,
        }
        // A stock client panics when it is told twice of one peer.
        let listeners = members.iter().filter(|other| other.keyed || !member.keyed);
        announce(listeners, &Event::NewPeer(member.id));
        let takes_a_place = earlier.is_none() && !member.dedicated;
        members.push(member);
        if self.is_public(code) {
            let kept = self.public.entry(code.clone()).or_default();
            if takes_a_place {
                kept.pop_front();
            }
        }
        Ok(())
    }

    /// Removes the member with this mailbox, unless a newer socket has replaced it.
    pub fn leave(&mut self, code: &RoomCode, mailbox: &Arc<Mailbox>) {
        let Some(members) = self.members.get_mut(code) else {
            return;
        };
        let is_leaver = |member: &Member| Arc::ptr_eq(&member.mailbox, mailbox);
        let Some(index) = members.iter().position(is_leaver) else {
            return;
        };
        let leaver = members.remove(index);
        self.sockets -= 1;
        let listeners = members.iter().filter(|other| other.keyed || !leaver.keyed);
        announce(listeners, &Event::PeerLeft(leaver.id));
        if members.is_empty() {
            self.members.remove(code);
        }
        if !self.is_public(code) {
            self.public.remove(code);
        }
    }

    /// A public room with space: one with a dedicated host if there is one, and then the fullest.
    pub fn quick_play(&mut self, now: Instant) -> Result<RoomCode, Refusal> {
        self.sweep(now);
        let with_space = self.public.iter().filter_map(|(code, kept)| {
            let members = self.members(code);
            let hosts = members.iter().filter(|member| member.dedicated).count();
            let people = members.len() - hosts + kept.len();
            let has_space = people < QUICK_PLAY_SEATS && members.len() < MAX_MEMBERS;
            has_space.then_some((hosts > 0, people, code))
        });
        let code = match with_space.max() {
            Some((.., code)) => code.clone(),
            None if self.public.len().max(self.members.len()) >= self.limits.max_rooms as usize => {
                return Err(Refusal::TooManyRooms);
            }
            None => RoomCode::random_public(),
        };
        let kept = self.public.entry(code.clone()).or_default();
        kept.push_back(now + PLACE_KEPT);
        Ok(code)
    }

    /// Frees the places that nobody came for, and forgets public rooms that are empty.
    pub fn sweep(&mut self, now: Instant) {
        self.public.retain(|code, kept| {
            kept.retain(|&until| until > now);
            !kept.is_empty() || self.members.contains_key(code)
        });
    }

    pub fn stop(&mut self) {
        self.stopping = true;
        for member in self.members.values().flatten() {
            member.mailbox.end(Refusal::Stopping);
        }
    }

    pub fn census(&self) -> Census {
        Census {
            sockets: self.sockets,
            rooms: self.members.len(),
            public_rooms: self.public.len(),
        }
    }
}

fn announce<'a>(listeners: impl Iterator<Item = &'a Member>, event: &Event) {
    let mut text: Option<Utf8Bytes> = None;
    for listener in listeners {
        let text = text.get_or_insert_with(|| to_text(event).into());
        listener.mailbox.tell(Message::Text(text.clone()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_that_nobody_came_for_lapse_and_leave_nothing_behind() {
        #[derive(clap::Parser)]
        struct Defaults {
            #[command(flatten)]
            limits: Limits,
        }
        let mut rooms = Rooms::new(<Defaults as clap::Parser>::parse_from([""]).limits);
        let now = Instant::now();
        let codes: Vec<_> = (0..9).map(|_| rooms.quick_play(now).unwrap()).collect();
        assert!(codes[..8].iter().all(|code| *code == codes[0]));
        assert_ne!(codes[8], codes[0]);
        assert_eq!(rooms.census().public_rooms, 2);
        rooms.sweep(now + PLACE_KEPT);
        assert_eq!(rooms.census().public_rooms, 0);
    }
}
