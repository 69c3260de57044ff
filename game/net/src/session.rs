//! One peer's part in the protocol. Each submodule is one of its concerns.

mod controls;
mod election;
mod follow;
mod host;
mod meeting;
mod play;
#[cfg(feature = "simulation")]
pub mod probe;
mod queries;
mod receive;
mod repair;
mod seating;
mod send;
mod succession;

use crate::clock::{HostClock, SpectatorClock, Timeline};
use crate::log::Log;
use crate::orders::Orders;
use crate::peer::{Link, Peer};
use crate::predictor::Predictor;
use crate::pulse::Pulse;
use crate::roster::derive;
use crate::status::{Handover, Lineage};
use crate::track::Track;
use crate::wire::{Codec, Fields};
use crate::{
    Config, Counters, Game, LinkId, MAX_SEATS, Notice, PeerId, Request, Term, Tick, TickRecord,
};
use follow::Uplink;
use host::Host;
use play::LocalInputs;
use repair::Repairs;
use seating::Secrets;
use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

/// The oldest notices and packets make way if a driver does not collect them.
const MAX_NOTICES: usize = 64;
const MAX_OUTBOX_PACKETS: usize = 512;

enum Part<G: Game> {
    Host(Box<Host<G>>),
    Follower,
    Candidate { bid: Term, since_ms: f64 },
    Voter { bid: Term },
    Stopped { for_good: bool },
}

/// One peer. It begins as the host of a log of its own, and finds its place as links come up.
pub struct Session<G: Game> {
    id: PeerId,
    /// `None` on a dedicated host.
    profile: Option<G::Profile>,
    secrets: Secrets,
    entered_at_unix_ms: u64,
    visible: bool,
    spectating: bool,
    pulse: Pulse,
    updated_ms: f64,

    links: BTreeMap<LinkId, Link>,
    peers: BTreeMap<PeerId, Peer>,
    outbox: VecDeque<(LinkId, Vec<u8>)>,
    /// When we last sent what goes out once a tick.
    beat_ms: f64,
    /// Somebody's stance has changed, so statuses should not wait for the next tick.
    has_news: bool,

    part: Part<G>,
    /// The term that we host, follow, or last followed.
    term: Term,
    /// The highest that we have seen among our kin.
    highest_term_number: u32,
    /// The highest that we have hosted or stood for. No term may have two logs.
    own_term_number: u32,
    /// The last term that the user was told of.
    announced_term: Term,
    uplink: Uplink,
    /// Our own, for as long as it is worth repeating.
    handover: Option<(Handover, f64)>,

    log: Log<G>,
    orders: Orders<G>,
    repairs: Repairs,
    match_under_way: bool,
    told_room_is_full: bool,

    clock: HostClock,
    /// The speed that a paused clock goes back to.
    resume_speed: f64,
    lead_ticks: f64,
    /// The lead that our own inputs need.
    need_ticks: f64,
    timeline: Timeline,
    spectator: SpectatorClock,
    local: LocalInputs<G>,
    /// What we know of the inputs for each seat but our own.
    tracks: [Track<G>; MAX_SEATS],
    predictor: Predictor<G>,
    /// The log or a track may have changed since the predictor last ran.
    must_predict: bool,

    history: VecDeque<TickRecord>,
    counters: Counters,
    notices: VecDeque<Notice>,
    #[cfg(feature = "simulation")]
    probe: probe::Probe,
}

impl<G: Game> Session<G> {
    const CODEC: Codec = Codec {
        rules_version: G::RULES_VERSION,
        fields: Fields(G::INPUT_FIELD_BITS),
    };

    /// `now` is a monotonic clock from any origin, which keeps running while the page is frozen.
    pub fn new(config: Config<G>, now: Duration) -> Self {
        let names = u128::from_le_bytes(derive(&config.entropy, 0));
        let id = PeerId(names as u64);
        let term = Term {
            number: 1,
            host: id,
        };
        let log = Log::found(Lineage((names >> 64) as u32), term);
        Self {
            id,
            profile: config.player,
            secrets: Secrets::new(config.entropy, config.kept_secret),
            entered_at_unix_ms: config.entered_at_unix_ms,
            visible: true,
            spectating: false,
            pulse: Pulse::new(now),
            updated_ms: 0.0,
            links: BTreeMap::new(),
            peers: BTreeMap::new(),
            outbox: VecDeque::new(),
            beat_ms: 0.0,
            has_news: false,
            part: Part::Host(Box::new(Host::new(&log, None, 0.0))),
            term,
            highest_term_number: term.number,
            own_term_number: term.number,
            announced_term: term,
            uplink: Uplink::new(0.0),
            handover: None,
            log,
            orders: Orders::new(),
            repairs: Repairs::default(),
            match_under_way: false,
            told_room_is_full: false,
            clock: HostClock::reading(0.0, 0.0, 1.0),
            resume_speed: 1.0,
            lead_ticks: 0.0,
            need_ticks: 0.0,
            timeline: Timeline::default(),
            spectator: SpectatorClock::default(),
            local: LocalInputs::new(),
            tracks: std::array::from_fn(|_| Track::new()),
            predictor: Predictor::new(),
            must_predict: true,
            history: VecDeque::new(),
            counters: Counters::default(),
            notices: VecDeque::new(),
            #[cfg(feature = "simulation")]
            probe: probe::Probe::default(),
        }
    }

    /// Call at least once a tick, after passing on the packets that have come. The more often it
    /// is called, the sooner packets are answered.
    pub fn update(&mut self, now: Duration) -> Vec<Request<G>> {
        self.pulse.advance(now);
        if matches!(self.part, Part::Stopped { .. }) {
            return Vec::new();
        }
        let elapsed_ms = self.pulse.now_ms - self.updated_ms;
        self.updated_ms = self.pulse.now_ms;

        self.steer();
        self.keep_host_time(elapsed_ms);
        let ticked = self.advance_timeline(elapsed_ms);
        self.extend_log();
        self.consider_handover();
        self.watch_own_seat();
        let mut requests = self.predict(ticked);
        if self.is_keyframe_wanted() {
            let tick = self.predictor.confirmed();
            requests.push(Request::Inspect { tick });
        }
        self.log.trim();
        self.transmit(ticked > 0);
        requests
    }

    pub fn poll_transmit(&mut self) -> Option<(LinkId, Vec<u8>)> {
        self.outbox.pop_front()
    }

    pub fn poll_notice(&mut self) -> Option<Notice> {
        self.notices.pop_front()
    }

    /// Takes up another part, if what we hear from the others calls for it.
    fn steer(&mut self) {
        if self.has_news {
            self.note_terms();
        }
        match self.part {
            Part::Host(_) => self.meet_other_hosts(),
            Part::Follower => self.steer_follower(),
            Part::Candidate { bid, since_ms } => self.steer_candidate(bid, since_ms),
            Part::Voter { bid } => self.steer_voter(bid),
            Part::Stopped { .. } => {}
        }
    }

    fn take_part(&mut self, part: Part<G>) {
        self.log.discard_unconfirmed();
        self.part = part;
        self.has_news = true;
        self.must_predict = true;
    }

    fn notify(&mut self, notice: Notice) {
        if self.notices.len() == MAX_NOTICES {
            self.notices.pop_front();
        }
        self.notices.push_back(notice);
    }

    fn announce_host(&mut self) {
        if std::mem::replace(&mut self.announced_term, self.term) != self.term {
            self.notify(Notice::NewHost {
                term: self.term,
                seat: self.log.roster().seat_of(self.term.host),
                you: self.term.host == self.id,
            });
        }
    }

    fn is_host(&self) -> bool {
        matches!(self.part, Part::Host(_))
    }

    /// As of the confirmed tick.
    fn in_charge(&self) -> PeerId {
        self.log.roster().in_charge(self.term.host)
    }

    /// The live peers whose logs began as ours did.
    fn kin(&self) -> impl Iterator<Item = &Peer> {
        let peers = self.peers.values();
        peers.filter(|peer| peer.is_live(&self.pulse) && peer.is_of(self.log.lineage))
    }

    fn local_tick(&self) -> Tick {
        Tick(self.timeline.ticks as u32)
    }
}
