//! Hosting one term: deciding the log's next entry, and telling the clients.

pub mod admission;
mod confirmation;
mod follower;
pub mod meeting;
pub mod succession;

use crate::context::Context;
use crate::mesh::peer::Peer;
use crate::messages::{MessageQueue, Proposal};
use crate::placement::{self, Placement};
use crate::replica::log::Log;
use crate::replica::room::RoomChange;
use crate::replica::roster::{Change, Occupant, Roster};
use crate::timeline::Timeline;
use crate::timeline::clocks::Clocks;
use crate::timeline::inputs::Inputs;
use crate::timing::{DOUBT_MS, DROP_MS, PRESENT_TICKS, REPEAT_TICKS, SILENCE_MS};
use crate::wire::{Downstream, Payload, Stance, Upstream};
use crate::{
    Access, Counters, Game, MAX_SEATS, PeerId, PersonId, RoomCommand, RoomKind, Seat, Term, Tick,
};
use admission::Admission;
use confirmation::Confirmation;
use follower::Follower;
use std::collections::BTreeMap;

const TICKS_PER_PACKET: u32 = 2;
const HIDDEN_TICKS_PER_PACKET: u32 = 6;
/// A term begins with a packet every tick, so that losing the first costs little.
const OPENING_MS: f64 = 100.0;
/// Hidden peers get the full rate for this long, so that they too see a change of host through.
const NEW_TERM_MS: f64 = 1000.0;
const SUCCESSION_INTERVAL_TICKS: u32 = 15;

type Followers<G> = BTreeMap<PeerId, Follower<G>>;

pub struct Host<G: Game> {
    pub admission: Admission<G>,
    since_ms: f64,
    replaced: Option<Term>,
    was_elected: bool,
    first_tick: Tick,
    followers: Followers<G>,
    placement: Placement,
    confirmation: Confirmation,
    /// What each client is to be sent in this update: entries, and a piece of a keyframe.
    published: BTreeMap<PeerId, [Option<Downstream>; 2]>,
    /// The end of the log when we last thought of handing over.
    considered_at: Tick,
    /// After a stall our timer can fire before the packets that waited for us are delivered, so the
    /// log sits out one update.
    awaits_backlog: bool,
}

impl<G: Game> Host<G> {
    pub fn new(log: &Log<G>, now_ms: f64) -> Self {
        let first_tick = log.tip().tick + 1;
        Self {
            admission: Admission::new(log.roster().clone(), first_tick),
            since_ms: now_ms,
            replaced: None,
            was_elected: false,
            first_tick,
            followers: BTreeMap::new(),
            placement: Placement::default(),
            confirmation: Confirmation::new(0.0),
            published: BTreeMap::new(),
            considered_at: Tick(0),
            awaits_backlog: false,
        }
    }

    /// Of a restored room. Those who were `connected` when it was saved are not, but we are back.
    pub fn restoring(cx: &Context<G>, connected: &[(Seat, PersonId)]) -> Self {
        let mut host = Self::new(cx.log, cx.clock.now_ms);
        let is_ours = |it: PersonId| it == cx.me.person || it.accompanies(cx.me.person);
        for &(seat, _) in connected.iter().filter(|it| !is_ours(it.1)) {
            host.admission.change(Change::Dropped(seat));
        }
        host
    }

    /// Begins `term` in place of the current one.
    pub fn replacing(cx: &Context<G>, term: Term, was_elected: bool, lead_ticks: f64) -> Self {
        let mut host = Self::new(cx.log, cx.clock.now_ms);
        (host.replaced, host.was_elected) = (Some(cx.terms.current), was_elected);
        host.confirmation = Confirmation::new(cx.clock.awake_ms);
        host.admission.change(Change::Term(term));
        #[cfg(feature = "simulation")]
        crate::rogue::forget_messages(&mut host.admission, cx);
        // Streaming starts on a guess at where each log ends, which saves a round trip.
        let people = cx.log.roster().people().map(|(_, person)| person);
        for person in people.filter(|person| person.connected && person.peer != cx.me.id) {
            let (peer, ours) = (cx.mesh.peer(person.peer), cx.log.tip().tick);
            let guess = match peer.and_then(Peer::stance) {
                Some(Stance::Promised { tip, .. }) => tip.tick.min(ours),
                _ => ours,
            };
            let heard_ms = peer.map_or(cx.clock.awake_ms, |peer| peer.heard_ms);
            (host.followers).insert(person.peer, Follower::new(guess, lead_ticks, heard_ms));
        }
        host
    }

    pub fn on_upstream(
        &mut self,
        cx: &Context<G>,
        sender: PeerId,
        upstream: &Upstream,
        proposal: Option<Proposal<G>>,
        inputs_through: Option<Tick>,
    ) {
        if let Some(survey) = upstream.survey {
            self.placement.note(sender, survey);
        }
        let new = || Follower::new(upstream.tip, 0.0, 0.0);
        let follower = self.followers.entry(sender).or_insert_with(new);
        follower.on_upstream(
            upstream,
            proposal,
            inputs_through,
            cx.log.tip().tick,
            cx.clock.awake_ms,
        );
    }

    /// Whether `id` is a visible client whom we have heard within `span_ms`.
    fn is_playing(&self, cx: &Context<G>, id: PeerId, span_ms: f64) -> bool {
        let is_heard = |follower: &Follower<G>| cx.clock.awake_ms - follower.heard_ms < span_ms;
        self.followers.get(&id).is_some_and(is_heard) && cx.is_visible(id)
    }

    pub fn pace(&mut self, cx: &Context<G>, clocks: &mut Clocks) {
        let players = self.followers.iter().filter(|(id, _)| {
            self.is_playing(cx, **id, SILENCE_MS) && self.admission.roster.seat_of(**id).is_some()
        });
        let need_ticks = players.fold(0.0, |most, (_, follower)| follower.need_ticks.max(most));
        clocks.pace(need_ticks, cx.log.tip().tick, cx.clock.now_ms);
        self.awaits_backlog =
            cx.clock.woke_within(1.0) && !self.followers.is_empty() && !self.awaits_backlog;
    }

    /// An entry is due as soon as its inputs are all in, and at its deadline without them.
    pub fn is_entry_due(&self, cx: &Context<G>, timeline: &Timeline<G>) -> bool {
        let (tick, now_ms) = (cx.log.tip().tick + 1, cx.clock.now_ms);
        let is_played = f64::from(tick.0) <= timeline.clocks.host.at(now_ms);
        // The entries that a winner foresaw must not go out without the one that names its term.
        let is_overdue =
            tick <= timeline.clocks.deadline(now_ms) || self.was_elected && tick == self.first_tick;
        !self.awaits_backlog
            && tick <= Tick::LAST
            && (is_overdue || is_played && self.has_every_input(cx, &timeline.inputs))
    }

    fn has_every_input(&self, cx: &Context<G>, inputs: &Inputs<G>) -> bool {
        let tick = cx.log.tip().tick + 1;
        (inputs.complete(tick, cx.log, &self.admission.roster, cx.me.id)).is_some()
    }

    /// Gathers everything but the inputs for the next entry.
    pub fn admit(&mut self, cx: &Context<G>, own_messages: &mut MessageQueue<G>) {
        self.admission.count_wins(cx.seen);
        self.drop_the_absent(cx);
        let tick = cx.log.tip().tick + 1;
        if tick.0.is_multiple_of(SUCCESSION_INTERVAL_TICKS) {
            self.review_succession(cx);
        }
        let admission = &mut self.admission;
        if let Some(change) = due_room_change(cx, &admission.roster, self.replaced.is_none()) {
            admission.change_room(change);
        }
        if admission.roster.seat_of(cx.me.id).is_none()
            && let Some(request) = cx.me.seat_request()
        {
            admission.admit(cx.me.id, cx.me.person, &request, |id| {
                cx.live_peer(id).is_some()
            });
        }
        if !cx.me.is_dedicated() {
            admission.log_messages(cx.as_sender(), own_messages.waiting(), || true);
        } else if let Some(message) = own_messages.pop() {
            // A dedicated host has no seat for the log to acknowledge its messages in.
            admission.carry_out(Seat(0), cx.as_sender(), &message);
        }
        for (&id, follower) in &mut self.followers {
            if let Some(peer) = cx.mesh.peer(id) {
                follower.propose(cx, peer, admission);
            }
        }
    }

    fn review_succession(&mut self, cx: &Context<G>) {
        self.placement.review(cx);
        let seat_of = |peer: &Peer| self.admission.roster.seat_of(peer.id);
        let successors = succession::successors(self, cx).into_iter();
        let seats: Vec<_> = successors.filter_map(seat_of).collect();
        if seats != self.admission.roster.succession {
            self.admission.change(Change::Succession(seats));
        }
    }

    fn drop_the_absent(&mut self, cx: &Context<G>) {
        let stance_of = |id: PeerId| cx.mesh.peer(id).and_then(Peer::stance);
        self.followers.retain(|&id, follower| {
            let is_gone =
                (cx.mesh.peer(id)).is_some_and(|it| it.is_gone() || it.access != Access::Admitted);
            !is_gone && cx.clock.awake_ms - follower.heard_ms < DROP_MS
        });
        for seat in Seat::all() {
            let person = self.admission.roster.person(seat);
            let Some(person) = person.filter(|each| each.peer != cx.me.id) else {
                continue;
            };
            if stance_of(person.peer) == Some(Stance::Gone { for_good: true }) {
                self.admission.free(seat);
            } else if person.connected && !self.followers.contains_key(&person.peer) {
                self.admission.change(Change::Dropped(seat));
            }
        }
    }

    /// The next entry's inputs. It counts those that it has to guess.
    pub fn choose_inputs(
        &mut self,
        cx: &Context<G>,
        changes: &[Change<G>],
        inputs: &Inputs<G>,
        counters: &mut Counters,
    ) -> [G::Input; MAX_SEATS] {
        let tick = cx.log.tip().tick + 1;
        if !changes.is_empty() || !self.has_every_input(cx, inputs) {
            self.confirmation.note_unforeseeable(tick);
        }
        std::array::from_fn(|index| {
            let seat = Seat(index as u8);
            let (known, from) = (inputs.of(seat), self.admission.inputs_from[index]);
            let last = match changes.iter().any(|it| it.taken_seat() == Some(seat)) {
                true => G::Input::default(),
                false => cx.log.last().inputs[index],
            };
            let person = match self.admission.roster.seats[index] {
                Occupant::Nobody => return G::Input::default(),
                Occupant::Bot => return known.get(tick).unwrap_or(last),
                Occupant::Person(person) if !person.connected => return G::silent(last),
                Occupant::Person(person) if person.peer == cx.me.id => {
                    let own = inputs.own(person.person.local_player());
                    return own.get(tick).unwrap_or(last);
                }
                Occupant::Person(person) => person,
            };
            let Some((made_for, input)) = known.newest(from.max(tick - REPEAT_TICKS), tick) else {
                let is_silent = tick.since(from) >= REPEAT_TICKS;
                return if is_silent { G::silent(last) } else { last };
            };
            if self.is_playing(cx, person.peer, DOUBT_MS) {
                counters.inputs_due += 1;
                counters.inputs_guessed += u64::from(made_for != tick);
            }
            input
        })
    }

    /// How far the log has newly become final.
    pub fn confirmable(&mut self, cx: &Context<G>) -> Option<Tick> {
        if self.awaits_backlog {
            return None;
        }
        (self.confirmation).advance(cx, &self.followers, self.replaced)
    }

    /// With `is_last`, every client is sent the log whether it is due or not, and no keyframe.
    pub fn publish(&mut self, cx: &Context<G>, clocks: &Clocks, is_last: bool) {
        let (now_ms, tip) = (cx.clock.now_ms, cx.log.tip().tick);
        let is_far = placement::is_far(cx);
        let stamp = || Downstream {
            term_low_bits: cx.terms.current.number as u8,
            clock: clocks.host.at(now_ms),
            speed: clocks.host.speed,
            lead_ticks: clocks.lead_ticks,
            is_far,
            allowance_ms: cx.clock.allowance_ms,
            inputs_through: None,
            checksum: None,
            payload: Payload::Nothing,
        };
        for peer in cx.mesh.linked_peers() {
            let Some(follower) = self.followers.get_mut(&peer.id) else {
                continue;
            };
            let every_ticks = match now_ms - self.since_ms {
                ..OPENING_MS => 1,
                age_ms if age_ms < NEW_TERM_MS || peer.fitness().visible => TICKS_PER_PACKET,
                _ => HIDDEN_TICKS_PER_PACKET,
            };
            let is_due = is_last || follower.is_due_entries(every_ticks, tip, now_ms);
            let entries = is_due.then(|| follower.entries(stamp(), cx.log, now_ms));
            let piece = follower.piece(stamp(), now_ms).filter(|_| !is_last);
            if entries.is_some() || piece.is_some() {
                self.published.insert(peer.id, [entries, piece]);
            }
        }
    }

    pub fn take_published(&mut self) -> BTreeMap<PeerId, [Option<Downstream>; 2]> {
        std::mem::take(&mut self.published)
    }

    pub fn send_checksum(&mut self, checksum: (Tick, u32)) {
        (self.followers.values_mut()).for_each(|follower| follower.send_checksum(checksum));
    }

    pub fn is_keyframe_due(&self, now_ms: f64) -> bool {
        (self.followers.values()).any(|follower| follower.due_keyframe(now_ms).is_some())
    }

    pub fn send_keyframe(&mut self, tick: Tick, bytes: &[u8], now_ms: f64) {
        (self.followers.values_mut()).for_each(|it| it.send_keyframe(tick, bytes, now_ms));
    }

    /// Whom to hand over to now, and why.
    pub fn due_handover(&mut self, cx: &Context<G>) -> Option<(PeerId, &'static str)> {
        let tip = cx.log.tip().tick;
        let is_due = tip != self.considered_at || !cx.me.visible;
        if !is_due || !succession::may_hand_over(self, cx) {
            return None;
        }
        self.considered_at = tip;
        succession::better_host(self, cx)
    }
}

fn due_room_change<G: Game>(
    cx: &Context<G>,
    roster: &Roster,
    began_it: bool,
) -> Option<RoomChange> {
    let (room, tip) = (&roster.room, cx.log.tip().tick);
    let present = roster
        .people()
        .filter(|(_, it)| it.connected && tip.since(it.since) >= PRESENT_TICKS);
    let is_owned = room.owner.is_some() && !room.is_provisional;
    // A room that friends have played in stays private, whatever a later host says.
    if cx.me.room_kind == RoomKind::Public && !room.is_public && !room.is_established {
        Some(RoomChange::MadePublic)
    } else if cx.me.room_kind == RoomKind::Created && room.is_provisional {
        Some(RoomChange::Command(RoomCommand::PassOwnership(
            cx.me.person,
        )))
    } else if cx.me.is_dedicated() && began_it && !room.is_server(cx.me.person) {
        Some(RoomChange::Server(cx.me.person))
    } else if !room.is_established && (is_owned || cx.seen.match_under_way) && present.count() > 1 {
        Some(RoomChange::Established)
    } else {
        None
    }
}
