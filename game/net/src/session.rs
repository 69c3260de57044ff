//! What a driver can ask of one peer. Its parts make the decisions.

mod incoming;
mod outgoing;
mod parts;

use crate::context::context;
use crate::door;
use crate::host::Host;
use crate::mail::{self, Contact, MailError};
use crate::messages::Message;
use crate::replica::roster::Change;
use crate::role::RoleState;
use crate::timeline::sync::HostClock;
use crate::wire::to_postcard;
use crate::{
    Access, ClockControl, CommandError, Config, Counters, Departure, DrawTime, Game, LinkId,
    LinkInfo, LinkStats, LocalPlayer, Notice, Participant, PeerId, Request, RestoreError, Role,
    RoomCommand, RoomInfo, RoomKind, Route, Seat, Secret, Term, Tick, TickFate, TickRecord,
    Warnings,
};
use parts::Parts;
use std::collections::VecDeque;
use std::time::Duration;

/// One peer. It begins as the host of a log of its own, and finds its place as links come up.
pub struct Session<G: Game> {
    parts: Parts<G>,
}

/// Driving it.
impl<G: Game> Session<G> {
    /// `now` is a monotonic clock from any origin, which keeps running while the page is frozen.
    pub fn new(config: Config<G>, now: Duration) -> Self {
        Self {
            parts: Parts::new(config, now),
        }
    }

    /// Call again for a link that is up to change its route. Links past the 32nd are ignored.
    pub fn link_up(&mut self, link: LinkId, route: Route) {
        self.parts.mesh.link_up(link, route);
    }

    /// Call after [`Self::link_up`], before any packet.
    pub fn describe_link(&mut self, link: LinkId, info: LinkInfo) {
        self.parts.mesh.describe_link(link, info);
    }

    /// Its peer is not taken for dead until it has also been silent.
    pub fn link_down(&mut self, link: LinkId) {
        self.parts.mesh.link_down(link);
    }

    /// Anything may be passed: what is malformed is dropped, counted and [traced](Self::trace).
    pub fn receive(&mut self, link: LinkId, packet: &[u8], now: Duration) {
        self.parts.clock.advance(now);
        if self.parts.is_running()
            && let Err(cause) = incoming::on_packet(&mut self.parts, link, packet)
        {
            self.parts
                .journal
                .note_rejection(link, cause, self.parts.clock.now_ms);
        }
    }

    /// Call at least once a tick, after passing on the packets that have come. The more often it
    /// is called, the sooner packets are answered.
    pub fn update(&mut self, now: Duration) -> Vec<Request<G>> {
        self.elect(now);
        self.pace();
        self.record_inputs();
        while self.is_entry_due() {
            self.admit();
            self.append();
        }
        self.confirm();
        self.hand_over();
        let requests = self.predict();
        self.publish();
        self.send();
        requests
    }

    /// The answer to [`Request::Inspect`].
    pub fn inspect(&mut self, tick: Tick, state: &G::State) {
        let (has_peers, now_ms) = (
            self.parts.mesh.peers().next().is_some(),
            self.parts.clock.now_ms,
        );
        let checksum = self.parts.replica.inspect(tick, state, has_peers);
        if let Some(host) = self.parts.role.host() {
            checksum.inspect(|&checksum| host.send_checksum(checksum));
            let is_due = tick == self.parts.replica.log.confirmed() && host.is_keyframe_due(now_ms);
            if is_due && let Some(keyframe) = self.parts.replica.keyframe(state) {
                host.send_keyframe(tick, &to_postcard(&keyframe), now_ms);
            }
        } else if let Some(hosts) = checksum.and_then(|_| self.parts.replica.take_early_checksum())
        {
            incoming::on_checksum(&mut self.parts, hosts);
        }
    }

    pub fn poll_transmit(&mut self) -> Option<(LinkId, Vec<u8>)> {
        self.parts.mesh.poll_transmit()
    }

    pub fn poll_notice(&mut self) -> Option<Notice> {
        self.parts.journal.poll_notice()
    }

    /// Hands over if hosting, and says goodbye. Send what `poll_transmit` then gives.
    pub fn leave(&mut self, departure: Departure, now: Duration) {
        self.parts.clock.advance(now);
        self.parts.stop(departure, "we are leaving");
    }
}

/// The steps of [`Self::update`], for a driver that schedules them itself. Call them all, in its
/// order. Those of a host do nothing on any other peer.
impl<G: Game> Session<G> {
    /// Moves on to `now`, and takes up another role if what we hear calls for it.
    pub fn elect(&mut self, now: Duration) {
        self.parts.clock.advance(now);
        if self.parts.is_running() {
            self.parts
                .timeline
                .clocks
                .begin_update(self.parts.clock.now_ms);
            self.parts.review_access();
            if door::own_access(context!(self.parts)) == Access::Removed {
                self.parts.journal.notify(Notice::Removed);
                self.parts.stop(Departure::Closing, "we were removed");
            }
            self.parts.decide();
        }
    }

    /// As host: keeps the clock, and sets how long it waits for inputs.
    pub fn pace(&mut self) {
        if let Some(host) = self.parts.role.host() {
            host.pace(context!(self.parts), &mut self.parts.timeline.clocks);
        }
    }

    /// Moves our timeline on, and gives the controls that are held to the ticks that it passes.
    pub fn record_inputs(&mut self) {
        if self.parts.is_running() {
            (self.parts.timeline).advance(
                context!(self.parts),
                self.parts.is_host(),
                self.parts.role.bots(),
            );
        }
    }

    /// Whether we host, and the next entry has all its inputs or can wait no longer.
    pub fn is_entry_due(&self) -> bool {
        matches!(&self.parts.role, RoleState::Host(host) if host.is_entry_due(context!(self.parts), &self.parts.timeline))
    }

    /// As host: seats newcomers, drops the absent and takes commands, for the next entry.
    pub fn admit(&mut self) {
        if let Some(host) = self.parts.role.host() {
            host.admit(context!(self.parts), &mut self.parts.messages);
        }
    }

    /// As host: chooses each seat's input, and appends the next entry.
    pub fn append(&mut self) {
        if let Some(host) = self.parts.role.host() {
            let changes = host.admission.take_changes();
            for seat in changes.iter().filter_map(Change::taken_seat) {
                self.parts.timeline.inputs.clear_seat(seat);
            }
            let counters = &mut self.parts.journal.counters;
            let guessed = counters.inputs_guessed;
            let inputs = host.choose_inputs(
                context!(self.parts),
                &changes,
                &self.parts.timeline.inputs,
                counters,
            );
            let fate = if counters.inputs_guessed > guessed {
                TickFate::Filled
            } else {
                TickFate::Received
            };
            self.parts.replica.log.append(inputs, changes);
            (self.parts.timeline).note_entry(
                self.parts.replica.log.tip().tick,
                fate,
                self.parts.clock.now_ms,
            );
        }
    }

    /// As host: makes final the entries that another peer has too.
    pub fn confirm(&mut self) {
        if let Some(tick) = self
            .parts
            .role
            .host()
            .and_then(|it| it.confirmable(context!(self.parts)))
        {
            self.parts.replica.log.confirm(tick);
            self.parts.timeline.invalidate();
        }
    }

    /// As host: becomes a client of our successor, if that is the better host now.
    pub fn hand_over(&mut self) {
        if let Some((to, cause)) = self
            .parts
            .role
            .host()
            .and_then(|it| it.due_handover(context!(self.parts)))
        {
            self.parts.step_down(Some(to), None, cause);
        }
    }

    /// Reads what is newly confirmed, and guesses the rest. Carry out the requests after `send`.
    pub fn predict(&mut self) -> Vec<Request<G>> {
        if !self.parts.is_running() {
            return self.parts.timeline.last_requests();
        }
        let (roster, is_host) = (self.parts.replica.log.roster(), self.parts.is_host());
        let held = roster.held_by(self.parts.me.person).map(|(_, it)| it);
        (self.parts.messages).follow(held.filter(|it| it.peer == self.parts.me.id));
        if self.seat().is_some()
            && self.parts.messages.is_empty()
            && let Some(message) =
                (self.parts.me).next_update(roster, self.parts.replica.seen.match_under_way)
            && message
                .check(context!(self.parts).as_sender(), roster)
                .is_ok()
        {
            // The queue is empty, so it has room.
            let _ = self.parts.messages.push(message, &self.parts.clock);
        }
        if let Some(notice) = self.parts.me.watch_seat(roster) {
            self.parts.journal.notify(notice);
        }
        let mut requests = (self.parts.timeline).predict(
            context!(self.parts),
            is_host,
            &mut self.parts.journal.counters,
        );
        if (self.parts.role.host())
            .is_some_and(|host| host.is_keyframe_due(self.parts.clock.now_ms))
        {
            let tick = self.confirmed_tick();
            requests.push(Request::Inspect { tick });
        }
        self.parts.replica.log.trim();
        requests
    }

    /// As host: picks the entries and the pieces of keyframes that each client is due.
    pub fn publish(&mut self) {
        if let Some(host) = self.parts.role.host() {
            host.publish(context!(self.parts), &self.parts.timeline.clocks, false);
        }
    }

    /// Makes this update's packets, of our inputs, our status and what was published.
    pub fn send(&mut self) {
        outgoing::send(&mut self.parts);
    }
}

/// Playing.
impl<G: Game> Session<G> {
    /// Holds until it is set again. The stand-in for a silent player is ignored.
    pub fn set_input(&mut self, input: G::Input) {
        self.set_input_as(LocalPlayer::FIRST, input);
    }

    pub fn set_input_as(&mut self, player: LocalPlayer, input: G::Input) {
        self.parts.timeline.inputs.hold(player, input);
    }

    /// For a seat of [`Self::local_bots`].
    pub fn set_bot_input(&mut self, seat: Seat, input: G::Input) {
        self.parts.timeline.inputs.hold_for_bot(seat, input);
    }

    /// It reaches the log exactly once, whoever hosts by then, unless we first join another
    /// log or lose our seat.
    pub fn send_command(&mut self, command: G::Command) -> Result<(), CommandError> {
        self.send_command_as(LocalPlayer::FIRST, command)
    }

    /// A companion must have a seat first.
    pub fn send_command_as(
        &mut self,
        player: LocalPlayer,
        command: G::Command,
    ) -> Result<(), CommandError> {
        // A dedicated host has no player to speak for.
        if self.parts.me.is_dedicated() && G::permits(&command, false) {
            return Err(CommandError::NotPermitted);
        }
        self.send_message(Message::command_of(player, command))
    }

    /// Has a companion seated, in whatever log we follow, as soon as there is a seat. `None` frees
    /// it. After a reload, call it before the first update, and all come back on one tick.
    pub fn set_companion(
        &mut self,
        player: LocalPlayer,
        profile: Option<G::Profile>,
    ) -> Result<(), CommandError> {
        self.parts.me.set_companion(player, profile)
    }

    /// Nothing comes of it if every seat is taken or kept. During a match, only for whoever is in charge.
    pub fn add_bot(&mut self, profile: G::Profile) -> Result<(), CommandError> {
        self.send_message(Message::AddBot(profile))
    }

    /// Whoever is in charge may also free a seat that is kept for someone who is away.
    pub fn remove_bot(&mut self, seat: Seat) -> Result<(), CommandError> {
        self.send_message(Message::FreeSeat(seat))
    }

    /// The profile that the room knows us by. A rename within the game is a command.
    pub fn set_profile(&mut self, profile: G::Profile) {
        self.parts.me.set_profile(profile);
    }

    /// A hidden player keeps their seat with their controls let go, and a hidden host hands over.
    pub fn set_visible(&mut self, visible: bool) {
        if self.parts.me.set_visible(visible) {
            self.parts.mesh.set_news(true);
            self.parts.timeline.invalidate();
        }
    }

    /// While our fighter is out of play, draw confirmed ticks rather than predicted ones.
    pub fn set_spectating(&mut self, spectating: bool) {
        self.parts.timeline.set_spectating(spectating);
    }

    pub fn control_clock(&mut self, control: ClockControl) -> Result<(), CommandError> {
        self.parts.role.host().ok_or(CommandError::NotHost)?;
        self.parts
            .timeline
            .clocks
            .control(control, self.parts.clock.now_ms);
        Ok(())
    }

    fn send_message(&mut self, message: Message<G>) -> Result<(), CommandError> {
        #[cfg(feature = "simulation")]
        if self.parts.me.misbehaviour == Some(crate::Misbehaviour::SkipChecks) {
            return self.parts.messages.push(message, &self.parts.clock);
        }
        message.check(
            context!(self.parts).as_sender(),
            self.parts.replica.log.roster(),
        )?;
        self.parts.messages.push(message, &self.parts.clock)
    }
}

/// The room, which outlasts its sessions.
impl<G: Game> Session<G> {
    pub fn set_room_kind(&mut self, kind: RoomKind) {
        self.parts.me.set_room_kind(kind);
    }

    pub fn manage_room(&mut self, command: RoomCommand) -> Result<(), CommandError> {
        self.send_message(Message::Room(command))
    }

    pub fn room(&self) -> RoomInfo<G> {
        door::room_info(context!(self.parts))
    }

    /// The room and its match, for [`Self::restore_room`]. `state` is the last that was confirmed.
    /// `None` between a packet that confirms more and the next update.
    pub fn save_room(&self, state: &G::State) -> Option<Vec<u8>> {
        let is_current = self.confirmed_tick() == self.parts.replica.log.confirmed();
        is_current.then(|| self.parts.replica.save(state, &self.parts.me.remembered))?
    }

    /// Goes on from a saved room, as its host until a better copy is met. Call before any link comes up.
    pub fn restore_room(&mut self, saved: &[u8]) -> Result<(), RestoreError> {
        if self.parts.mesh.peers().next().is_some() || !self.parts.is_host() {
            return Err(RestoreError::TooLate);
        }
        let ((keyframe, connected), now_ms) =
            (self.parts.replica.restore(saved)?, self.parts.clock.now_ms);
        let clock = HostClock::reading(keyframe.tick.0.into(), now_ms, 1.0);
        self.parts.timeline.restart(clock, true, now_ms);
        self.parts.timeline.install(keyframe);
        self.parts
            .timeline
            .inputs
            .take_over_bots(&self.parts.replica.log);
        self.parts.role =
            RoleState::Host(Box::new(Host::restoring(context!(self.parts), &connected)));
        Ok(())
    }
}

/// Mail, which goes from peer to peer and is no part of the log.
impl<G: Game> Session<G> {
    /// Everyone else in the room whom we hear, but for dedicated hosts.
    pub fn contacts(&self) -> Vec<Contact> {
        let cx = context!(self.parts);
        let peers = mail::contacts(cx).filter(|_| self.parts.is_running());
        let contacts = peers.map(|it| Contact {
            peer: it.id,
            person: it.person,
        });
        contacts.collect()
    }

    /// It arrives once, and after all that was sent to that peer before it.
    pub fn send_mail(&mut self, to: PeerId, message: &[u8]) -> Result<(), MailError> {
        self.parts
            .mailboxes
            .queue(context!(self.parts), to, message)
    }

    /// The next message, and its sender.
    pub fn poll_mail(&mut self) -> Option<(PeerId, Vec<u8>)> {
        self.parts.mailboxes.poll()
    }
}

/// Reading it.
impl<G: Game> Session<G> {
    pub fn id(&self) -> PeerId {
        self.parts.me.id
    }

    pub fn role(&self) -> Role {
        self.parts.role.role()
    }

    /// The term that we host or follow. During an election, the one that is ending.
    pub fn term(&self) -> Term {
        self.parts.terms.current
    }

    /// As of the confirmed tick.
    pub fn seat(&self) -> Option<Seat> {
        context!(self.parts).seat()
    }

    /// Those of the first player and then of the companions, as of the confirmed tick.
    pub fn local_seats(&self) -> Vec<(LocalPlayer, Seat)> {
        context!(self.parts).local_seats()
    }

    pub fn local_player_in(&self, seat: Seat) -> Option<LocalPlayer> {
        Some(self.local_seats().iter().find(|it| it.1 == seat)?.0)
    }

    /// The bots that this peer must play: all of them on the host, none elsewhere.
    pub fn local_bots(&self) -> Vec<Seat> {
        self.parts.role.bots().collect()
    }

    pub fn confirmed_tick(&self) -> Tick {
        self.parts.timeline.predictor.confirmed()
    }

    pub fn predicted_tick(&self) -> Tick {
        self.parts.timeline.predictor.predicted()
    }

    pub fn draw_time(&self, now: Duration) -> DrawTime {
        self.parts.timeline.draw_time(self.parts.clock.ms_at(now))
    }

    /// Our estimate of the host's clock at the last update, in ticks.
    pub fn host_time(&self) -> f64 {
        self.parts.timeline.clocks.host.at(self.parts.clock.now_ms)
    }

    /// How long after a tick is played the host waits for its inputs.
    pub fn lead_ticks(&self) -> f32 {
        self.parts.timeline.clocks.lead_ticks as f32
    }

    pub fn input_delay_ticks(&self) -> u32 {
        self.parts.timeline.inputs.delay_ticks
    }

    /// The host's clock as a multiple of real time: 0 while paused.
    pub fn clock_speed(&self) -> f32 {
        self.parts.timeline.clocks.host.speed as f32
    }

    /// Store this, and pass it to each later session of the same person.
    pub fn secret_to_keep(&self) -> Secret {
        self.parts.me.secret
    }

    /// The seats in order, and then those who are with us but have none.
    pub fn participants(&self) -> Vec<Participant> {
        context!(self.parts).participants()
    }

    pub fn link_stats(&self) -> Vec<LinkStats> {
        context!(self.parts).link_stats()
    }

    pub fn warnings(&self) -> Warnings {
        self.parts
            .role
            .warnings(context!(self.parts), &self.parts.timeline)
    }

    pub fn counters(&self) -> Counters {
        self.parts.journal.counters
    }

    /// The last 240 ticks, oldest first.
    pub fn history(&self) -> &VecDeque<TickRecord> {
        &self.parts.timeline.history
    }

    /// The latest changes of role, and then of dropped packets, each with its cause. For people.
    pub fn trace(&self) -> Vec<String> {
        self.parts.journal.trace()
    }

    #[cfg(test)]
    pub(crate) fn remembered_peers(&self) -> usize {
        self.parts.mesh.peers().count()
    }
}

/// What the network simulator needs, and a player does not.
#[cfg(feature = "simulation")]
impl<G: Game> Session<G> {
    pub fn poll_election(&mut self) -> Option<crate::Election> {
        self.parts.journal.won.take()
    }

    /// Who would stand first if the host fell silent.
    pub fn first_successor(&self) -> Option<PeerId> {
        let roster = self.parts.replica.log.roster();
        Some(roster.person(*roster.succession.first()?)?.peer)
    }

    /// Makes this peer win elections without waiting for its voters' longer logs.
    pub fn plant_election_bug(&mut self) {
        self.misbehave(crate::Misbehaviour::IgnoreBetterLogs);
    }

    pub fn misbehave(&mut self, how: crate::Misbehaviour) {
        self.parts.me.misbehaviour = Some(how);
    }
}
