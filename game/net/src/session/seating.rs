//! Seats and orders: what the host logs besides inputs, and our own claim to a seat.

use super::host::Host;
use super::{Part, Session};
use crate::orders::{Application, MAX_ORDER_BYTES, Order, Petition};
use crate::roster::{Change, SecretHash, derive};
use crate::status::Stance;
use crate::timing::DROP_MS;
use crate::wire::{MAX_CHANGES_BYTES, to_postcard};
use crate::{Game, Notice, PeerId, Seat, Secret, Tick};

const SUCCESSION_INTERVAL_TICKS: u32 = 15;
/// What an order or an application adds to an entry besides itself, with room to spare.
const CHANGE_OVERHEAD_BYTES: usize = 80;

pub(super) struct Secrets {
    entropy: [u8; 32],
    drawn: u64,
    first: Secret,
    pub current: Secret,
    /// Takes over once a host has been shown `current`.
    next: Secret,
    next_hash: SecretHash,
}

impl Secrets {
    pub fn new(entropy: [u8; 32], kept: Option<Secret>) -> Self {
        let (first, next) = (kept.unwrap_or(derive(&entropy, 1)), derive(&entropy, 2));
        Self {
            entropy,
            drawn: 2,
            first,
            current: first,
            next,
            next_hash: SecretHash::of(&next),
        }
    }

    fn move_on(&mut self) {
        self.drawn += 1;
        self.current = std::mem::replace(&mut self.next, derive(&self.entropy, self.drawn));
        self.next_hash = SecretHash::of(&self.next);
    }
}

impl<G: Game> Host<G> {
    fn change(&mut self, change: Change<G>, tick: Tick) {
        if let Change::Seated(seat, ..) | Change::Reclaimed(seat, ..) | Change::BotSeated(seat, _) =
            change
        {
            self.inputs_from[seat.index()] = tick;
        }
        self.roster.apply(&change, tick);
        self.changes.push(change);
    }

    fn has_room(&self) -> bool {
        let room_bytes = MAX_CHANGES_BYTES - MAX_ORDER_BYTES - CHANGE_OVERHEAD_BYTES;
        self.changes.is_empty() || to_postcard(&self.changes).len() <= room_bytes
    }

    fn admit(&mut self, peer: PeerId, application: &Application<G>, tick: Tick) {
        if self.roster.seat_of(peer).is_some() || !self.has_room() {
            return;
        }
        let hashes = application.secrets.each_ref().map(SecretHash::of);
        let theirs = (self.roster.people().find(|(_, each)| each.peer == peer))
            .or_else(|| (self.roster.people()).find(|(_, each)| hashes.contains(&each.secret)));
        let next = application.next_secret;
        if let Some((seat, _)) = theirs {
            self.change(Change::Reclaimed(seat, peer, next), tick);
        } else if let Some(seat) = self.vacate(true, tick) {
            let profile = application.profile.clone();
            self.change(Change::Seated(seat, peer, next, profile), tick);
        }
    }

    fn vacate(&mut self, for_person: bool, tick: Tick) -> Option<Seat> {
        let seat = self.roster.vacancy(for_person)?;
        if self.roster.is_bot(seat) || self.roster.person(seat).is_some() {
            self.change(Change::Freed(seat), tick);
        }
        Some(seat)
    }

    fn carry_out(&mut self, seat: Seat, order: &Order<G>, tick: Tick) {
        match order {
            Order::Command(command) => self.change(Change::Command(seat, command.clone()), tick),
            Order::AddBot(profile) => {
                if let Some(seat) = self.vacate(false, tick) {
                    self.change(Change::BotSeated(seat, profile.clone()), tick);
                }
            }
            Order::RemoveBot(bot) if self.roster.is_bot(*bot) => {
                self.change(Change::Freed(*bot), tick);
            }
            Order::RemoveBot(_) => {}
        }
    }

    /// Logs those of a player's orders that are new, for as long as `may` allows. One that is not
    /// permitted is skipped: its sender may have been in charge when it gave it.
    fn obey<'a>(
        &mut self,
        peer: PeerId,
        in_charge: bool,
        orders: impl Iterator<Item = (u32, &'a Order<G>)>,
        tick: Tick,
        mut may: impl FnMut() -> bool,
    ) {
        let Some(seat) = self.roster.seat_of(peer) else {
            return;
        };
        let done = self.roster.person(seat).map_or(0, |each| each.orders_done);
        let mut through = done;
        for (number, order) in orders.filter(|(number, _)| *number > done) {
            if !self.has_room() || !may() {
                break;
            }
            if order.check(in_charge).is_ok() {
                self.carry_out(seat, order, tick);
            }
            through = number;
        }
        if through != done {
            self.change(Change::OrdersDone(seat, through), tick);
        }
    }

    fn hear_petitions(&mut self, own_id: PeerId, tick: Tick, now_ms: f64) {
        let mut followers = std::mem::take(&mut self.followers);
        for (&id, follower) in &mut followers {
            match &follower.petition.take() {
                Some(Petition::Seat(application)) => self.admit(id, application, tick),
                Some(Petition::Orders { first, orders }) => {
                    let numbered = (*first..=u32::MAX).zip(orders);
                    let in_charge = self.roster.in_charge(own_id) == id;
                    let may = || follower.orders.take(now_ms);
                    self.obey(id, in_charge, numbered, tick, may);
                }
                None => {}
            }
        }
        self.followers = followers;
    }
}

impl<G: Game> Session<G> {
    /// Everything but the inputs for the entry at `tick`.
    pub(super) fn gather_changes(&mut self, tick: Tick) -> Vec<Change<G>> {
        self.drop_the_absent(tick);
        if tick.0.is_multiple_of(SUCCESSION_INTERVAL_TICKS) {
            self.name_successors(tick);
        }
        self.seat_ourselves(tick);
        let Part::Host(host) = &mut self.part else {
            return Vec::new();
        };
        if self.profile.is_some() {
            host.obey(self.id, true, self.orders.waiting(), tick, || true);
        } else {
            // A dedicated host has no seat for the log to acknowledge its orders in.
            let first = self.orders.waiting().next();
            if let Some((number, order)) = first {
                host.carry_out(Seat(0), order, tick);
                self.orders.acknowledge(number);
            }
        }
        host.hear_petitions(self.id, tick, self.pulse.now_ms);

        for change in &host.changes {
            if let Change::Seated(seat, ..)
            | Change::Reclaimed(seat, ..)
            | Change::BotSeated(seat, _) = *change
            {
                self.tracks[seat.index()].clear();
                self.local.adopt_bot(seat, G::Input::default());
            }
        }
        std::mem::take(&mut host.changes)
    }

    fn drop_the_absent(&mut self, tick: Tick) {
        let Part::Host(host) = &mut self.part else {
            return;
        };
        let stance_of = |id: PeerId| self.peers.get(&id).and_then(|peer| peer.stance());
        host.followers.retain(|&id, follower| {
            let is_gone = matches!(stance_of(id), Some(Stance::Gone { .. }));
            !is_gone && self.pulse.awake_ms - follower.heard_ms < DROP_MS
        });
        for seat in Seat::all() {
            let Some(person) = host.roster.person(seat).filter(|each| each.peer != self.id) else {
                continue;
            };
            if stance_of(person.peer) == Some(Stance::Gone { for_good: true }) {
                host.change(Change::Freed(seat), tick);
            } else if person.connected && !host.followers.contains_key(&person.peer) {
                host.change(Change::Dropped(seat), tick);
            }
        }
    }

    fn name_successors(&mut self, tick: Tick) {
        let Part::Host(host) = &self.part else {
            return;
        };
        let seats: Vec<_> = (self.successors(host).iter())
            .filter_map(|peer| host.roster.seat_of(peer.id))
            .collect();
        if let Part::Host(host) = &mut self.part
            && seats != host.roster.succession
        {
            host.change(Change::Succession(seats), tick);
        }
    }

    fn seat_ourselves(&mut self, tick: Tick) {
        if matches!(&self.part, Part::Host(host) if host.roster.seat_of(self.id).is_none())
            && let Some(mut application) = self.application()
            && let Part::Host(host) = &mut self.part
        {
            // Nobody else has seen our secret, so it is still good for the room that we left.
            application.next_secret = SecretHash::of(&self.secrets.current);
            host.admit(self.id, &application, tick);
        }
    }

    pub(super) fn application(&self) -> Option<Application<G>> {
        let application = Application {
            profile: self.profile.clone()?,
            secrets: [self.secrets.current, self.secrets.first],
            next_secret: self.secrets.next_hash,
        };
        application.is_valid().then_some(application)
    }

    /// Reads from the confirmed roster what has become of our application and our orders.
    pub(super) fn watch_own_seat(&mut self) {
        let roster = self.log.roster();
        match self.seat().and_then(|seat| roster.person(seat)) {
            Some(person) => {
                self.orders.acknowledge(person.orders_done);
                if person.secret == self.secrets.next_hash {
                    self.secrets.move_on();
                }
                self.told_room_is_full = false;
            }
            None if self.profile.is_some() && roster.vacancy(true).is_none() => {
                let hash = SecretHash::of(&self.secrets.current);
                let has_seat_waiting = roster.people().any(|(_, person)| person.secret == hash);
                if !has_seat_waiting && !std::mem::replace(&mut self.told_room_is_full, true) {
                    self.notify(Notice::RoomFull);
                }
            }
            None => {}
        }
    }
}
