//! Our own timeline: making inputs on it, hinting them, and guessing everyone else's.

use super::{Part, Session};
use crate::timing::{MAX_LEAD_TICKS, MAX_PREDICTION_TICKS, TICK_MS};
use crate::track::Track;
use crate::wire::{Hint, MAX_RUN_TICKS, Packet};
use crate::{DrawTime, Frame, Game, MAX_SEATS, Request, Seat, Tick, TickFate, TickRecord};
use std::time::Duration;

const HINT_COPIES: u8 = 2;
const HINT_INTERVAL_TICKS: u32 = 6;
/// Long enough that each change is in a periodic hint as well as its own two.
const HINT_TICKS: u32 = 9;
const MAX_INPUT_DELAY_TICKS: u32 = 45;
const MAX_EXTRAPOLATION_TICKS: u32 = 6;
/// With [`MAX_PREDICTION_TICKS`], this keeps what is drawn within [`crate::SNAPSHOT_DEPTH`].
const MAX_DRAW_BEHIND_TICKS: u32 = 45;
const HISTORY_TICKS: usize = 240;

/// The controls of one fighter that we play.
struct Controls<G: Game> {
    held: G::Input,
    recorded: G::Input,
    hint_copies_left: u8,
    hinted_through: Tick,
}

impl<G: Game> Controls<G> {
    fn new(input: G::Input) -> Self {
        Self {
            held: input,
            recorded: input,
            hint_copies_left: 0,
            hinted_through: Tick(0),
        }
    }

    /// A change goes on the newest tick: the others have already predicted those before it.
    fn record(&mut self, track: &mut Track<G>, first: Tick, last: Tick, input: G::Input) {
        (first.0..last.0).for_each(|tick| track.set(Tick(tick), self.recorded));
        track.set(last, input);
        if std::mem::replace(&mut self.recorded, input) != input {
            self.hint_copies_left = HINT_COPIES;
        }
    }

    fn due_hint(&mut self, track: &Track<G>, seat: Seat, through: Tick) -> Option<Hint> {
        let unhinted = through.0.abs_diff(self.hinted_through.0);
        if self.hint_copies_left == 0 && unhinted < HINT_INTERVAL_TICKS {
            return None;
        }
        self.hint_copies_left = self.hint_copies_left.saturating_sub(1);
        self.hinted_through = through;
        let run = track.run(through - HINT_TICKS, through)?;
        Some(Hint { seat, through, run })
    }
}

pub(super) struct LocalInputs<G: Game> {
    /// Our own player's, kept whether or not we have a seat.
    pub track: Track<G>,
    /// The last tick that has been given an input.
    pub through: Tick,
    pub delay_ticks: u32,
    own: Controls<G>,
    bots: [Controls<G>; MAX_SEATS],
}

impl<G: Game> LocalInputs<G> {
    pub fn new() -> Self {
        Self {
            track: Track::new(),
            through: Tick(0),
            delay_ticks: 0,
            own: Controls::new(G::Input::default()),
            bots: std::array::from_fn(|_| Controls::new(G::Input::default())),
        }
    }

    pub fn adopt_bot(&mut self, seat: Seat, input: G::Input) {
        self.bots[seat.index()] = Controls::new(input);
    }
}

impl<G: Game> Session<G> {
    /// Holds until it is set again. The stand-in for a silent player is ignored.
    pub fn set_input(&mut self, input: G::Input) {
        if !G::is_silent(input) {
            self.local.own.held = input;
        }
    }

    /// For a seat of [`Self::local_bots`].
    pub fn set_bot_input(&mut self, seat: Seat, input: G::Input) {
        if let Some(bot) = self.local.bots.get_mut(seat.index())
            && !G::is_silent(input)
        {
            bot.held = input;
        }
    }

    /// The bots that this peer must play: all of them on the host, none elsewhere.
    pub fn local_bots(&self) -> Vec<Seat> {
        let is_ours = |&seat: &Seat| match &self.part {
            Part::Host(host) => host.roster.is_bot(seat),
            _ => false,
        };
        Seat::all().filter(is_ours).collect()
    }

    fn timeline_target(&self) -> f64 {
        let is_playing = self.visible && !self.is_host();
        let need_ticks = if is_playing { self.need_ticks } else { 0.0 };
        self.host_time() + self.lead_ticks.max(need_ticks.min(MAX_LEAD_TICKS))
    }

    /// After a keyframe from a log whose clock may have nothing to do with ours.
    pub(super) fn restart_timeline(&mut self, is_foreign: bool) {
        self.updated_ms = self.pulse.now_ms;
        let target = self.timeline_target();
        if is_foreign || (target - self.timeline.ticks).abs() > MAX_LEAD_TICKS {
            self.timeline.ticks = target;
            self.forget_inputs();
        }
    }

    fn forget_inputs(&mut self) {
        self.tracks.iter_mut().for_each(Track::clear);
        self.local.track.clear();
        self.local.through = self.local_tick() - 1;
    }

    /// Moves our clock on, gives each tick that it passes an input, and says how many that was.
    pub(super) fn advance_timeline(&mut self, elapsed_ms: f64) -> u32 {
        let (before, speed, host_time) = (self.local_tick(), self.clock.speed, self.host_time());
        (self.timeline).advance(elapsed_ms, speed, self.timeline_target());
        if self.is_host() {
            self.timeline.ticks = self.timeline.ticks.max(host_time);
        }
        let confirmed = f64::from(self.predictor.confirmed().0);
        (self.spectator).advance(elapsed_ms, speed, host_time, confirmed);
        self.must_predict |= self.local_tick() != before;

        self.choose_input_delay();
        let last = self.local_tick() + self.local.delay_ticks;
        if self.local.through > last + MAX_INPUT_DELAY_TICKS {
            self.forget_inputs();
        }
        let first = self.local.through.max(last - MAX_RUN_TICKS) + 1;
        if first <= last {
            let bots = self.local_bots();
            let local = &mut self.local;
            let held = match self.visible {
                true => local.own.held,
                false => G::neutral(local.own.held),
            };
            local.own.record(&mut local.track, first, last, held);
            for seat in bots {
                let bot = &mut local.bots[seat.index()];
                bot.record(&mut self.tracks[seat.index()], first, last, bot.held);
            }
            local.through = last;
        }
        self.local_tick().since(before)
    }

    /// What the shared lead does not cover is ours alone to bear.
    fn choose_input_delay(&mut self) {
        let wanted = if self.is_host() || !self.visible {
            0.0
        } else {
            (self.need_ticks - MAX_LEAD_TICKS).max(0.0) + self.pulse.usual_gap_ms() / TICK_MS
        };
        let wanted = (wanted.ceil() as u32).min(MAX_INPUT_DELAY_TICKS);
        if wanted + 1 != self.local.delay_ticks || wanted == 0 {
            self.local.delay_ticks = wanted;
        }
    }

    pub(super) fn due_hints(&mut self) -> Option<Packet> {
        let (seat, bots) = (self.seat(), self.local_bots());
        let (through, local) = (self.local.through, &mut self.local);
        let own = seat.and_then(|seat| local.own.due_hint(&local.track, seat, through));
        let bots = bots.into_iter().filter_map(|seat| {
            local.bots[seat.index()].due_hint(&self.tracks[seat.index()], seat, through)
        });
        let hints: Vec<_> = own.into_iter().chain(bots).take(MAX_SEATS).collect();
        (!hints.is_empty()).then_some(Packet::Hints(hints))
    }

    pub(super) fn predict(&mut self, ticked: u32) -> Vec<Request<G>> {
        if !std::mem::take(&mut self.must_predict) {
            return Vec::new();
        }
        let confirmed = self.log.confirmed();
        let furthest = confirmed + MAX_PREDICTION_TICKS;
        // Nobody is looking at a hidden page, but a host's bots are.
        let is_watched = self.visible || self.is_host();
        let wanted = match is_watched {
            true => self.local_tick().max(confirmed),
            false => confirmed,
        };
        if !self.pulse.woke_within(1.0) {
            self.counters.stalled_ticks += u64::from(ticked.min(wanted.since(furthest)));
        }

        let frames = self.frames(self.predictor.confirmed(), wanted.min(furthest));
        let (requests, replayed_ticks) = self.predictor.play(frames, confirmed);
        if replayed_ticks > 0 {
            self.counters.rollbacks += 1;
            self.counters.resimulated_ticks += u64::from(replayed_ticks);
            if let Some(record) = self.history.back_mut() {
                record.rollback_ticks = record.rollback_ticks.max(replayed_ticks);
            }
        }
        requests
    }

    /// The log from `after` on, and then our best guess at it.
    fn frames(&self, after: Tick, through: Tick) -> Vec<Frame<G>> {
        let mut inputs = self.log.last().inputs;
        let own_seat = self.seat();
        let tracks: [_; MAX_SEATS] = std::array::from_fn(|index| match own_seat {
            Some(seat) if seat.index() == index => Some(&self.local.track),
            // The host cannot hear this player, so it does not help that we can.
            _ if G::is_silent(inputs[index]) => None,
            _ => Some(&self.tracks[index]),
        });
        let frame_at = |tick| {
            if let Some(entry) = self.log.get(tick) {
                return entry.frame();
            }
            for (input, track) in inputs.iter_mut().zip(tracks) {
                *input = track.and_then(|track| track.get(tick)).unwrap_or(*input);
            }
            let events = Vec::new();
            Frame { inputs, events }
        };
        (after.0 + 1..=through.0).map(Tick).map(frame_at).collect()
    }

    /// While our fighter is out of play, draw confirmed ticks rather than predicted ones.
    pub fn set_spectating(&mut self, spectating: bool) {
        if spectating && !self.spectating {
            let drawn = self.timeline.ticks - 1.0;
            self.spectator.easing_ticks = (drawn - self.spectator.timeline.ticks).clamp(0.0, 30.0);
        }
        self.spectating = spectating;
    }

    pub fn draw_time(&self, now: Duration) -> DrawTime {
        let since_update_ms = (self.pulse.ms_at(now) - self.updated_ms).max(0.0);
        let since_update = self.clock.speed * since_update_ms / TICK_MS;
        let (confirmed, newest) = (self.predictor.confirmed(), self.predictor.predicted());
        let ticks = if self.spectating {
            let furthest = f64::from((confirmed + MAX_EXTRAPOLATION_TICKS).0);
            let easing = (self.spectator.easing_ticks - since_update / 2.0).max(0.0);
            (self.spectator.timeline.ticks + since_update).min(furthest) + easing
        } else {
            self.timeline.ticks + since_update - 1.0
        };
        let oldest = (confirmed - MAX_DRAW_BEHIND_TICKS).max(self.predictor.floor());
        let ticks = ticks.clamp(oldest.0.into(), newest.0.into());
        let from = Tick(ticks as u32);
        DrawTime {
            from,
            to: (from + 1).min(newest),
            fraction: ticks.fract() as f32,
        }
    }

    pub(super) fn record_tick(&mut self, tick: Tick, fate: TickFate) {
        if self.history.len() == HISTORY_TICKS {
            self.history.pop_front();
        }
        while self.history.back().is_some_and(|last| last.tick >= tick) {
            self.history.pop_back();
        }
        self.history.push_back(TickRecord {
            tick,
            fate,
            host_ahead_ticks: (self.host_time() - f64::from(tick.0)) as f32,
            local_ahead_ticks: (self.timeline.ticks - f64::from(tick.0)) as f32,
            rollback_ticks: 0,
        });
        self.must_predict = true;
    }

    /// As host: inputs have come for the ticks past `after`, some of which may have been guessed.
    pub(super) fn note_late_inputs(&mut self, after: Tick, through: Tick) {
        let records = self.history.iter_mut().rev();
        for record in records.take_while(|record| record.tick > after) {
            if record.fate == TickFate::Filled && record.tick <= through {
                record.fate = TickFate::Late;
            }
        }
    }
}
