//! Who is in which room. A room is only its members: it has no host to wait for.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use moonspire_signalling_protocol::{PeerId, Region};
use tokio::time::Instant;

use crate::RoomCode;
use crate::mailbox::{Event, Mailbox};
use crate::options::Limits;
use crate::refusal::Refusal;

/// Eight players, a dedicated host, people who wait for a seat, and sockets not yet known dead.
const MAX_MEMBERS: usize = 16;
const QUICK_PLAY_SEATS: usize = 8;
const MAX_ROOMS_LOOKED_UP: usize = 8;
/// How long quick play reserves a seat for someone it has sent to a room.
const RESERVATION_TIME: Duration = Duration::from_secs(15);

#[derive(Clone)]
pub struct Member {
    pub id: PeerId,
    pub mailbox: Arc<Mailbox>,
    /// It joined with a key, so it understands relayed packets.
    pub keyed: bool,
    /// A host with no player.
    pub dedicated: bool,
    /// It proved the operator's token.
    pub vouched: bool,
    /// It asks for strangers, whatever the room's code.
    pub public: bool,
}

pub struct Rooms {
    limits: Limits,
    members: HashMap<RoomCode, Vec<Member>>,
    /// Each public room, with the times at which its reservations expire.
    public: BTreeMap<RoomCode, VecDeque<Instant>>,
    sockets: usize,
    stopping: bool,
}

/// A public room that has space.
struct OpenRoom<'a> {
    code: &'a RoomCode,
    has_dedicated_host: bool,
    players: usize,
    reserved_seats: usize,
}

pub struct Counts {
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
        for other in members.iter().filter(|other| other.keyed && member.vouched) {
            other.mailbox.send(&Event::Vouched(member.id));
        }
        announce(members, &member, &Event::NewPeer(member.id));
        let takes_a_seat = earlier.is_none() && !member.dedicated;
        members.push(member);
        if self.is_public(code) {
            let reservations = self.public.entry(code.clone()).or_default();
            if takes_a_seat {
                reservations.pop_front();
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
        announce(members, &leaver, &Event::PeerLeft(leaver.id));
        if members.is_empty() {
            self.members.remove(code);
        }
        if !self.is_public(code) {
            self.public.remove(code);
        }
    }

    /// The rooms whose codes sound like this one, the same spelling first, with their sizes.
    pub fn look_up(&self, code: &RoomCode) -> Vec<(RoomCode, usize)> {
        let alike = self
            .members
            .iter()
            .filter(|(other, _)| other.sounds_like(code));
        let mut found: Vec<_> = alike
            .map(|(code, members)| (code.clone(), members.len()))
            .collect();
        found.sort_by_key(|(other, _)| (other != code, other.clone()));
        found.truncate(MAX_ROOMS_LOOKED_UP);
        found
    }

    fn open_rooms(&self) -> impl Iterator<Item = OpenRoom<'_>> {
        self.public.iter().filter_map(|(code, reservations)| {
            let members = self.members(code);
            let players = members.iter().filter(|member| !member.dedicated).count();
            let has_space =
                players + reservations.len() < QUICK_PLAY_SEATS && members.len() < MAX_MEMBERS;
            has_space.then_some(OpenRoom {
                code,
                has_dedicated_host: players < members.len(),
                players,
                reserved_seats: reservations.len(),
            })
        })
    }

    /// The public room with space that has the most players, and how many. It reserves nothing.
    pub fn busiest_open_room(&self) -> Option<(usize, RoomCode)> {
        let rooms = self.open_rooms().map(|room| (room.players, room.code));
        let (players, code) = rooms.max().filter(|&(players, _)| players > 0)?;
        Some((players, code.clone()))
    }

    /// A public room with space: one with a dedicated host if there is one, and then the fullest.
    /// A new one is in `region`.
    pub fn quick_play(
        &mut self,
        region: Option<&Region>,
        now: Instant,
    ) -> Result<RoomCode, Refusal> {
        self.sweep(now);
        let ranked = self.open_rooms().map(|room| {
            let taken_seats = room.players + room.reserved_seats;
            (room.has_dedicated_host, taken_seats, room.code)
        });
        let code = match ranked.max() {
            Some((.., code)) => RoomCode::clone(code),
            None if self.public.len().max(self.members.len()) >= self.limits.max_rooms as usize => {
                return Err(Refusal::TooManyRooms);
            }
            None => RoomCode::random_in(region, true),
        };
        let reservations = self.public.entry(code.clone()).or_default();
        reservations.push_back(now + RESERVATION_TIME);
        Ok(code)
    }

    /// Drops expired reservations, and forgets public rooms that are empty.
    pub fn sweep(&mut self, now: Instant) {
        self.public.retain(|code, reservations| {
            reservations.retain(|&until| until > now);
            !reservations.is_empty() || self.members.contains_key(code)
        });
    }

    pub fn stop(&mut self) {
        self.stopping = true;
        for member in self.members.values().flatten() {
            member.mailbox.end(Refusal::Stopping);
        }
    }

    pub fn counts(&self) -> Counts {
        Counts {
            sockets: self.sockets,
            rooms: self.members.len(),
            public_rooms: self.public.len(),
        }
    }
}

/// A stock client panics when it is told twice of one peer, so it hears of no peer that can reconnect.
fn announce(members: &[Member], subject: &Member, event: &Event) {
    for member in members.iter().filter(|other| other.keyed || !subject.keyed) {
        member.mailbox.send(event);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reservations_expire_and_leave_nothing_behind() {
        let mut rooms = Rooms::new(crate::Options::from_flags("").limits);
        let now = Instant::now();
        let codes: Vec<_> = (0..9)
            .map(|_| rooms.quick_play(None, now).unwrap())
            .collect();
        assert!(codes[..8].iter().all(|code| *code == codes[0]));
        assert_ne!(codes[8], codes[0]);
        assert_eq!(rooms.counts().public_rooms, 2);
        rooms.sweep(now + RESERVATION_TIME);
        assert_eq!(rooms.counts().public_rooms, 0);
    }
}
