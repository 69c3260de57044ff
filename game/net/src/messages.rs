//! What a peer asks its host to put in the log.
//!
//! These are the protocol's reliable messages. Each rides every packet until the confirmed log
//! shows that it was dealt with, so it happens exactly once even if the host changes meanwhile.

use crate::clock::LocalClock;
use crate::replica::room::{MAX_PROFILE_BYTES, RoomChange};
use crate::replica::roster::{Person, Roster};
use crate::timing::DROP_MS;
use crate::wire::{Malformed, from_postcard, to_postcard};
use crate::{
    CommandError, Game, LocalPlayer, MAX_LOCAL_PLAYERS, PeerId, PersonId, RoomCommand, Seat,
};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

pub const MAX_MESSAGE_BYTES: usize = 200;
const MAX_WAITING: usize = 64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub enum Message<G: Game> {
    Command(G::Command),
    AddBot(G::Profile),
    /// A bot's, or one that is kept for someone who is away.
    FreeSeat(Seat),
    Room(RoomCommand),
    Profile(G::Profile),
    /// Someone's wins, and their profile in postcard, from our own copy of the room.
    Recall(PersonId, Vec<u8>, u32),
    /// Seats a companion of the sender's, or brings their profile up to date.
    Accompany(LocalPlayer, G::Profile),
    /// Frees a companion's seat.
    Part(LocalPlayer),
    CompanionCommand(LocalPlayer, G::Command),
}

/// Who sends a message, into what room.
#[derive(Clone, Copy)]
pub struct Sender {
    pub peer: PeerId,
    pub person: PersonId,
    pub host: PeerId,
    pub match_under_way: bool,
}

impl<G: Game> Message<G> {
    pub fn command_of(player: LocalPlayer, command: G::Command) -> Self {
        match player {
            LocalPlayer::FIRST => Self::Command(command),
            _ => Self::CompanionCommand(player, command),
        }
    }

    fn removes(&self) -> Option<PersonId> {
        match self {
            Self::Room(RoomCommand::Remove(person)) => Some(*person),
            _ => None,
        }
    }

    fn size_bytes(&self) -> usize {
        to_postcard(self).len()
    }

    /// The sender checks this to say why, and the host checks it again.
    pub fn check(&self, sender: Sender, roster: &Roster) -> Result<(), CommandError> {
        let room = &roster.room;
        let is_dedicated_host = sender.peer == sender.host && roster.seat_of(sender.peer).is_none();
        let in_charge = roster.in_charge(sender.host) == sender.peer || is_dedicated_host;
        let may_edit_bots = in_charge || !sender.match_under_way;
        let is_permitted = match *self {
            Self::Accompany(player, _) | Self::Part(player) | Self::CompanionCommand(player, _)
                if !player.is_companion() =>
            {
                return Err(CommandError::NoSuchPlayer);
            }
            Self::CompanionCommand(player, _) if roster.seat_on(sender.peer, player).is_none() => {
                return Err(CommandError::NoSuchPlayer);
            }
            Self::Accompany(player, ref profile) => {
                is_persons::<G>(profile) && !room.is_removed(sender.person.companion(player))
            }
            Self::Part(_) => true,
            Self::Command(ref command) | Self::CompanionCommand(_, ref command) => G::permits(
                command,
                in_charge || may_edit_bots && G::edits_bots(command),
            ),
            Self::AddBot(ref profile) => may_edit_bots && G::is_bot(profile),
            Self::FreeSeat(seat) => in_charge || may_edit_bots && roster.is_bot(seat),
            Self::Room(RoomCommand::Remove(person)) => {
                (in_charge || room.is_public)
                    && person != sender.person
                    && room.owner != Some(person)
            }
            Self::Room(RoomCommand::PassOwnership(person)) => {
                room.owner == Some(sender.person)
                    && !person.is_companion()
                    && room.member(person).is_some_and(|it| !it.is_removed)
            }
            Self::Room(ref command) if !RoomChange::Command(command.clone()).is_valid() => {
                return Err(CommandError::BadName);
            }
            Self::Room(_) => in_charge && !room.is_public,
            Self::Profile(ref profile) => is_persons::<G>(profile),
            Self::Recall(_, ref profile, _) => {
                !room.is_public && profile.len() <= MAX_PROFILE_BYTES
            }
        };
        match is_permitted {
            false => Err(CommandError::NotPermitted),
            true if self.size_bytes() > MAX_MESSAGE_BYTES => Err(CommandError::TooLarge),
            true => Ok(()),
        }
    }
}

pub fn is_persons<G: Game>(profile: &G::Profile) -> bool {
    !G::is_bot(profile) && to_postcard(profile).len() <= MAX_PROFILE_BYTES
}

/// Asks for a seat: the one that is kept for our key, or else any.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct SeatRequest<G: Game> {
    pub profile: G::Profile,
    /// It takes the room from a provisional owner.
    pub is_creator: bool,
    /// Those who are back with us, and take the seats that are kept for them on the same tick.
    pub companions: Vec<LocalPlayer>,
}

impl<G: Game> SeatRequest<G> {
    pub fn is_valid(&self) -> bool {
        is_persons::<G>(&self.profile) && self.companions.len() < MAX_LOCAL_PLAYERS
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub enum Proposal<G: Game> {
    Seat(SeatRequest<G>),
    /// Numbered from `first` on.
    Messages {
        first: u32,
        messages: Vec<Message<G>>,
    },
}

impl<G: Game> Proposal<G> {
    pub fn read(bytes: &[u8]) -> Result<Self, Malformed> {
        match from_postcard(bytes)? {
            Self::Seat(request) if !request.is_valid() => Err(Malformed(
                "it asks for a seat for a bot, or with too large a profile",
            )),
            proposal => Ok(proposal),
        }
    }
}

/// Our own messages that the log has not yet shown.
pub struct MessageQueue<G: Game> {
    /// The number of the last message that is no longer waiting.
    done: u32,
    waiting: VecDeque<Message<G>>,
    /// Whether the log had a seat for us, or kept one, when we last looked.
    has_seat: bool,
    removal_asked_ms: f64,
}

impl<G: Game> MessageQueue<G> {
    pub fn new() -> Self {
        Self {
            done: 0,
            waiting: VecDeque::new(),
            has_seat: false,
            removal_asked_ms: 0.0,
        }
    }

    pub fn push(&mut self, message: Message<G>, clock: &LocalClock) -> Result<(), CommandError> {
        if self.waiting.len() == MAX_WAITING {
            return Err(CommandError::TooManyWaiting);
        }
        if message.removes().is_some() {
            self.removal_asked_ms = clock.awake_ms;
        }
        self.waiting.push_back(message);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Whom we have lately asked to remove. If that is still not logged, the others do not take us
    /// to be in charge, and by shunning their host we would only cut ourselves off.
    pub fn removal(&self, clock: &LocalClock) -> Option<PersonId> {
        let is_recent = clock.awake_ms - self.removal_asked_ms < DROP_MS;
        (self.waiting.iter().find_map(Message::removes)).filter(|_| is_recent)
    }

    /// Each with its number.
    pub fn waiting(&self) -> impl Iterator<Item = (u32, &Message<G>)> {
        (self.done + 1..).zip(&self.waiting)
    }

    /// Lets go of those that the log has dealt with. Its count of them goes with our seat, so once
    /// that is lost, any that still wait may have been logged, and must not be sent again.
    pub fn follow(&mut self, seat: Option<&Person>) {
        let had_seat = std::mem::replace(&mut self.has_seat, seat.is_some());
        match seat {
            Some(seat) => while self.done < seat.messages_done && self.pop().is_some() {},
            None if had_seat => self.discard(),
            None => {}
        }
    }

    /// Their numbers are not used again.
    pub fn discard(&mut self) {
        while self.pop().is_some() {}
    }

    pub fn pop(&mut self) -> Option<Message<G>> {
        self.waiting.pop_front().inspect(|_| self.done += 1)
    }

    /// The oldest few.
    pub fn proposal(&self) -> Option<Proposal<G>> {
        let mut bytes = 0;
        let fitting = self.waiting.iter().take_while(|message| {
            bytes += message.size_bytes();
            bytes <= MAX_MESSAGE_BYTES
        });
        let (first, messages) = (self.done + 1, fitting.cloned().collect::<Vec<_>>());
        (!messages.is_empty()).then_some(Proposal::Messages { first, messages })
    }
}
