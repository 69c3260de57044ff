//! The session. So far it plays as a room of one.

use crate::*;
use std::{collections::VecDeque, time::Duration};

pub struct Session<G: Game> {
    id: PeerId,
    started: Duration,
    now: Duration,
    tick: Option<Tick>,
    seat: Option<Seat>,
    bots: [bool; MAX_SEATS],
    next: Frame<G>,
    history: VecDeque<TickRecord>,
}

#[allow(unused_variables)]
impl<G: Game> Session<G> {
    /// `now` is a monotonic clock from any origin, which keeps running while the page is frozen.
    pub fn new(config: Config<G>, now: Duration) -> Self {
        let seat = config.player.as_ref().map(|_| Seat(0));
        let events = config
            .player
            .into_iter()
            .map(|p| (Seat(0), SeatEvent::Joined(p)))
            .collect();
        let next = Frame {
            inputs: Default::default(),
            events,
        };
        let (id, bots, history) = (PeerId(1), [false; MAX_SEATS], VecDeque::new());
        Self {
            id,
            started: now,
            now,
            tick: None,
            seat,
            bots,
            next,
            history,
        }
    }

    /// Call again for a link that is up to change its route.
    pub fn link_up(&mut self, link: LinkId, route: Route) {}
    pub fn link_down(&mut self, link: LinkId) {}
    pub fn receive(&mut self, link: LinkId, packet: &[u8], now: Duration) {}
    pub fn poll_transmit(&mut self) -> Option<(LinkId, Vec<u8>)> {
        None
    }
    pub fn poll_notice(&mut self) -> Option<Notice> {
        None
    }

    pub fn update(&mut self, now: Duration) -> Vec<Request<G>> {
        self.now = now;
        let mut requests = Vec::new();
        let mut tick = self.tick.unwrap_or_else(|| {
            requests.push(Request::Save { tick: Tick(0) });
            Tick(0)
        });
        while f64::from(tick.0 + 1) <= self.host_time() {
            tick = tick + 1;
            requests.push(Request::Advance {
                tick,
                frame: self.next.clone(),
            });
            requests.push(Request::Save { tick });
            requests.push(Request::Confirm {
                tick,
                frame: self.next.clone(),
            });
            self.next.events.clear();
        }
        self.tick = Some(tick);
        requests
    }

    /// The answer to [`Request::Inspect`].
    pub fn inspect(&mut self, tick: Tick, state: &G::State) {}

    /// Holds until it is set again.
    pub fn set_input(&mut self, input: G::Input) {
        if let Some(seat) = self.seat {
            self.next.inputs[seat.index()] = input;
        }
    }
    /// The bots that this peer must play: all of them on the host, none elsewhere.
    pub fn local_bots(&self) -> Vec<Seat> {
        Seat::all().filter(|s| self.bots[s.index()]).collect()
    }
    pub fn set_bot_input(&mut self, seat: Seat, input: G::Input) {
        self.next.inputs[seat.index()] = input;
    }
    pub fn send_command(&mut self, command: G::Command) -> Result<(), OrderError> {
        self.next
            .events
            .extend(self.seat.map(|seat| (seat, SeatEvent::Command(command))));
        Ok(())
    }
    pub fn add_bot(&mut self, profile: G::Profile) -> Result<(), OrderError> {
        if let Some(seat) = Seat::all().find(|&s| Some(s) != self.seat && !self.bots[s.index()]) {
            self.bots[seat.index()] = true;
            self.next.events.push((seat, SeatEvent::Joined(profile)));
        }
        Ok(())
    }
    pub fn remove_bot(&mut self, seat: Seat) -> Result<(), OrderError> {
        if self.bots.get_mut(seat.index()).is_some_and(std::mem::take) {
            self.next.events.push((seat, SeatEvent::Left));
        }
        Ok(())
    }
    /// The profile for any later join. A rename within the game is a command.
    pub fn set_profile(&mut self, profile: G::Profile) {}
    pub fn set_visible(&mut self, visible: bool) {}
    /// While our fighter is out of play, draw confirmed ticks rather than predicted ones.
    pub fn set_spectating(&mut self, spectating: bool) {}
    pub fn control_clock(&mut self, control: ClockControl) -> Result<(), OrderError> {
        Ok(())
    }
    /// Hands over if hosting, and says goodbye. Send what `poll_transmit` then gives.
    pub fn leave(&mut self, departure: Departure, now: Duration) {}

    pub fn id(&self) -> PeerId {
        self.id
    }
    pub fn role(&self) -> Role {
        Role::Host
    }
    pub fn term(&self) -> Term {
        Term {
            number: 1,
            host: self.id,
        }
    }
    pub fn seat(&self) -> Option<Seat> {
        self.seat
    }
    pub fn confirmed_tick(&self) -> Tick {
        self.tick.unwrap_or_default()
    }
    pub fn predicted_tick(&self) -> Tick {
        self.confirmed_tick()
    }
    pub fn draw_time(&self, now: Duration) -> DrawTime {
        let to = self.predicted_tick();
        let clock = now.saturating_sub(self.started).as_secs_f64() * 60.0;
        DrawTime {
            from: to - 1,
            to,
            fraction: (clock - f64::from(to.0)).clamp(0.0, 1.0) as f32,
        }
    }
    /// The host's clock at the last update, in ticks, as we reckon it.
    pub fn host_time(&self) -> f64 {
        self.now.saturating_sub(self.started).as_secs_f64() * 60.0
    }
    pub fn lead_ticks(&self) -> f32 {
        0.0
    }
    pub fn input_delay_ticks(&self) -> u32 {
        0
    }
    /// The host's clock as a multiple of real time: 0 while paused.
    pub fn clock_speed(&self) -> f32 {
        1.0
    }
    /// Store this whenever it changes, and pass it to the session that follows a reload.
    pub fn secret_to_keep(&self) -> Secret {
        [0; 16]
    }
    pub fn participants(&self) -> Vec<Participant> {
        Vec::new()
    }
    pub fn link_stats(&self) -> Vec<LinkStats> {
        Vec::new()
    }
    pub fn warnings(&self) -> Warnings {
        Warnings::default()
    }
    pub fn counters(&self) -> Counters {
        Counters::default()
    }
    /// The last 240 ticks, oldest first.
    pub fn history(&self) -> &VecDeque<TickRecord> {
        &self.history
    }
}
