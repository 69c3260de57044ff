//! A room of simulated peers, run from their first meeting to their last agreement.

use super::chaos::Chaos;
use super::checker::{ElectionChecker, check_agreement, check_standings, lost_ticks, outcasts};
use super::driver::Outcome;
use super::game::SimulatedGame;
use super::measure::{Before, NodeMeasures};
use super::network::{Delivery, MILLISECOND, Micros, Network, Random, SECOND};
use super::node::Node;
use super::rogue::Rogue;
use super::{Fault, FaultKind, Report, Scenario, Trick};
use moonspire_net::{
    LinkId, LinkInfo, MAX_PACKET_BYTES, Notice, PeerId, Role, RoomKind, Route, Secret,
    TICKS_PER_SECOND, Term,
};
use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// For a whole network to come to one host and one state.
const PATIENCE: Micros = 30 * SECOND;
/// And to show that it stays so.
const SETTLED: Micros = SECOND;
const CHECK_INTERVAL: Micros = 100 * MILLISECOND;
const LONGEST_HANDSHAKE: Micros = 300 * MILLISECOND;
/// With a round trip, enough for the others to measure that peer 0 came first.
const HEAD_START: Micros = 100 * MILLISECOND;
const MAX_CLOCK_DRIFT: f64 = 300e-6;
/// A busy page runs less often than it asks to, though still once a tick.
const MAX_TIMER_SLACK: Micros = 10 * MILLISECOND;
/// A longer time between a peer's updates is its own stall, and no wait for the network.
const STALL: Micros = 100 * MILLISECOND;
const MAX_BROKEN: usize = 20;

pub struct World<G: SimulatedGame> {
    pub nodes: Vec<Node<G>>,
    pub(super) network: Network,
    pub(super) now: Micros,
    /// Who has been corrupted and not yet mended, and when.
    pub(super) drifts: Vec<(usize, Micros)>,
    /// A corrupt peer has hosted, so states may differ where logs do not.
    has_drift_spread: bool,
    scenario: Scenario,
    is_recorded: bool,
    random: Random,
    /// Second 0, once it has come.
    start: Option<Micros>,
    is_measuring: bool,
    measures: Vec<NodeMeasures>,
    migrations: Vec<Micros>,
    elections: ElectionChecker,
    lost_ticks: Vec<(usize, u64)>,
    /// The terms of the sides that lost a split.
    abandoned: BTreeSet<Option<Term>>,
    pub(super) report: Report,
    pub(super) rogue: Option<Rogue>,
    pub(super) last_fault: Micros,
}

impl<G: SimulatedGame> World<G> {
    pub fn new(scenario: &Scenario, is_recorded: bool) -> Self {
        let mut world = Self {
            nodes: Vec::new(),
            network: Network::new(scenario.seed, scenario.conditions),
            now: 0,
            drifts: Vec::new(),
            has_drift_spread: false,
            scenario: scenario.clone(),
            is_recorded,
            random: Random::new(scenario.seed, 3),
            start: None,
            is_measuring: false,
            measures: Vec::new(),
            migrations: Vec::new(),
            elections: ElectionChecker::default(),
            lost_ticks: Vec::new(),
            abandoned: BTreeSet::new(),
            report: Report::default(),
            rogue: None,
            last_fault: 0,
        };
        world.network.distances.uneven_seed =
            (scenario.chaos || scenario.uneven).then_some(scenario.seed);
        if scenario.chaos || scenario.disorder {
            world.network.disorder_percent = world.random.between(0.0, 5.0);
        }
        for fault in scenario.faults.iter().filter(|it| it.is_from_the_start()) {
            world.inject(&fault.kind);
        }
        world.join();
        world.nodes[0].session.set_room_kind(RoomKind::Created);
        let pairs = (0..scenario.players).flat_map(|a| (0..=a).map(move |b| (b, a + 1)));
        let longest_ms = (pairs.map(|(a, b)| world.network.rtt_ms(a, b))).fold(0.0, f64::max);
        world.run_until(HEAD_START + (longest_ms * 1000.0) as Micros);
        (1..scenario.players).for_each(|_| world.join());
        world
    }

    pub fn run(&mut self) -> Report {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| self.play())) {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied());
            self.violate(format!("it panicked: {}", text.unwrap_or_default()));
        }
        self.finish(self.start.unwrap_or(0))
    }

    fn play(&mut self) {
        self.settle("they never met", 0);
        let (start, seconds) = (self.now, f64::from(self.scenario.seconds));
        let time_of = |second: f64| start + (second * SECOND as f64) as Micros;
        let end = time_of(seconds);
        (self.start, self.is_measuring) = (Some(start), true);

        let mut listed = self.scenario.faults.clone();
        listed.retain(|fault| fault.second <= seconds);
        listed.sort_by(|a, b| a.second.total_cmp(&b.second));
        let mut listed = listed.into_iter().peekable();
        let mut chaos = self.scenario.chaos.then(|| Chaos::new(&self.scenario));
        loop {
            let drawn_at = chaos.as_ref().and_then(Chaos::next_second);
            if let Some(fault) = listed.next_if(|it| drawn_at.is_none_or(|at| it.second <= at)) {
                self.run_until(time_of(fault.second));
                self.strike(fault);
            } else if let Some((chaos, second)) = chaos.as_mut().zip(drawn_at) {
                self.run_until(time_of(second));
                for kind in chaos.draw(&self.living().collect::<Vec<_>>()) {
                    self.strike(Fault { second, kind });
                }
            } else {
                break;
            }
        }
        self.run_until(end);

        self.is_measuring = false;
        self.begin_fault(&FaultKind::Heal);
        self.network.conditions = self.scenario.conditions;
        for node in &mut self.nodes {
            node.next_update = node.next_update.min(end + node.period);
        }
        self.settle("after healing", SETTLED);
    }

    pub(super) fn living(&self) -> impl Iterator<Item = usize> {
        (0..self.nodes.len()).filter(|&index| self.nodes[index].is_alive)
    }

    pub(super) fn index_of(&self, id: PeerId) -> Option<usize> {
        (self.living()).find(|&index| self.nodes[index].session.id() == id)
    }

    fn strike(&mut self, fault: Fault) {
        self.report.faults.push(fault.clone());
        self.begin_fault(&fault.kind);
    }

    fn begin_fault(&mut self, kind: &FaultKind) {
        if let Some(rogue) = self.rogue.take() {
            self.end(rogue.index, None);
        }
        (self.nodes.iter_mut().filter(|node| node.is_alive)).for_each(Node::note_wins);
        self.inject(kind);
        self.last_fault = self.now;
    }

    pub(super) fn join(&mut self) {
        self.enter(Some(G::person(self.nodes.len())), None);
    }

    pub(super) fn enter(&mut self, player: Option<G::Profile>, kept_secret: Option<Secret>) {
        let (seed, index) = (self.scenario.seed, self.nodes.len());
        let mut node = Node::new(seed, index, player, kept_secret, self.is_recorded, self.now);
        if self.scenario.chaos || self.scenario.disorder {
            node.clock_rate += self.random.between(0.0, MAX_CLOCK_DRIFT);
            node.period += self.random.below(MAX_TIMER_SLACK);
            node.usual_period = node.period;
        }
        if let Some(bug) = self.scenario.plant_bug {
            node.session.misbehave(bug.misbehaviour);
        }
        for other in self.living().collect::<Vec<_>>() {
            let opened = self.now + self.random.below(LONGEST_HANDSHAKE);
            self.network.post(index, other, Delivery::LinkUp, opened);
            let opened = opened + self.random.below(LONGEST_HANDSHAKE / 10);
            self.network.post(other, index, Delivery::LinkUp, opened);
        }
        self.nodes.push(node);
        self.measures.push(NodeMeasures::default());
    }

    /// Runs until all have agreed for `span`, which must take less than [`PATIENCE`].
    fn settle(&mut self, when: &str, span: Micros) {
        let deadline = self.now + PATIENCE;
        let mut since = None;
        loop {
            self.run_until(self.now + CHECK_INTERVAL);
            let confirmed = self.host().map(|it| self.nodes[it].driver.confirmed_tick);
            let agreement =
                check_agreement(&self.nodes).and_then(|()| check_standings(&self.nodes));
            match (agreement, since) {
                (Err(why), _) if self.now >= deadline => {
                    let Some(outcasts) = outcasts(&self.nodes) else {
                        return self.violate(format!("{when}: {why}"));
                    };
                    self.report.outcasts += outcasts.len() as u64;
                    for peer in outcasts {
                        self.end(peer, None);
                    }
                    return self.settle(when, span);
                }
                (Err(_), _) => since = None,
                (Ok(()), _) if span == 0 => return,
                (Ok(()), None) => since = Some((self.now, confirmed)),
                (Ok(()), Some((time, _))) if self.now - time < span => {}
                (Ok(()), Some((_, tick))) if tick == confirmed => {
                    return self.violate(format!("{when}: the log does not grow"));
                }
                (Ok(()), Some(_)) => return,
            }
        }
    }

    fn run_until(&mut self, end: Micros) {
        if self.is_measuring {
            let share = (end - self.now) as f64 / SECOND as f64 / f64::from(self.scenario.seconds);
            self.report.mean_peers += share * self.living().count() as f64;
        }
        while let Some(index) = (self.living()).min_by_key(|&index| self.nodes[index].next_update)
            && self.nodes[index].next_update <= end
        {
            self.now = self.nodes[index].next_update;
            if let Err(why) = self.update(index) {
                self.violate(format!("peer {index}: {why}"));
            }
        }
        self.now = end;
    }

    fn violate(&mut self, what: String) {
        if self.report.broken.len() < MAX_BROKEN {
            let second = self
                .start
                .map_or(0.0, |start| (self.now - start) as f64 / 1e6);
            (self.report.broken).push(format!("at {second:.3} s, {what}"));
        }
    }

    fn update(&mut self, index: usize) -> Result<(), String> {
        let (now, node) = (self.now, &mut self.nodes[index]);
        let (clock, has_stalled) = (node.clock(now), now - node.last_update > STALL);
        node.next_update = now + node.period + node.random.below(MILLISECOND);
        let measures = &mut self.measures[index];
        // A page's timer can fire before the packets that waited out its stall are delivered.
        let is_timer_first =
            now - node.last_update > 2 * node.period + STALL && node.random.chance(50.0);
        while !is_timer_first && let Some((from, delivery)) = self.network.collect(index, now) {
            let link = LinkId(from as u32);
            match delivery {
                Delivery::LinkUp => {
                    node.session.link_up(link, Route::Direct);
                    let addresses = [index as u128, from as u128];
                    (node.session).describe_link(
                        link,
                        LinkInfo {
                            addresses,
                            is_vouched_for: false,
                        },
                    );
                }
                Delivery::LinkDown => node.session.link_down(link),
                Delivery::Packet(packet) => {
                    if self.is_measuring {
                        measures.traffic[usize::from(node.is_host())].bytes_down +=
                            packet.len() as u64;
                    }
                    node.session.receive(link, &packet, clock);
                }
            }
        }

        let (input, counters, tick) = (node.input, node.session.counters(), node.driver.tick);
        if let Some(rogue) = self.rogue.as_ref().filter(|it| it.index == index) {
            rogue.act(node);
        }
        // Commands end with the faults, or new wins could hide lost ones.
        node.play(self.is_measuring, &self.scenario.setup, now);
        let requests = node.session.update(clock);
        let outcome = node.driver.carry_out(requests, &mut node.session)?;
        node.driver.check_draw_time(node.session.draw_time(clock))?;
        if has_stalled || !node.has_joined {
            measures.waiting_since = None;
        }
        if self.is_measuring {
            measures.input_changes += u64::from(node.input != input);
            measures.note(node, &Before { counters, tick }, &outcome, now);
            if self.is_recorded {
                let new_ticks = node.driver.tick.since(tick) as usize;
                node.script
                    .extend(std::iter::repeat_n(node.input, new_ticks));
            }
        }
        node.last_update = now;
        let is_seated = node.session.seat().is_some() && !outcome.installed;
        node.seated_at = is_seated.then(|| node.seated_at.unwrap_or(now));
        self.send_for(index);
        self.watch(index, &outcome)
    }

    pub(super) fn send_for(&mut self, index: usize) {
        while let Some((link, mut packet)) = self.nodes[index].session.poll_transmit() {
            if let Some(rogue) = &self.rogue
                && (rogue.index, rogue.trick) == (index, Trick::Pose)
            {
                let Some(hello) = self.nodes[rogue.victim].hellos.get(&link) else {
                    continue;
                };
                packet.clone_from(hello);
            } else if packet.starts_with(b"Moon") {
                self.nodes[index].hellos.insert(link, packet.clone());
            }
            if packet.len() > MAX_PACKET_BYTES {
                self.violate(format!("peer {index} sent {} bytes", packet.len()));
            }
            if self.is_measuring {
                let role = usize::from(self.nodes[index].is_host());
                self.measures[index].traffic[role].bytes_up += packet.len() as u64;
            }
            if self.nodes[link.0 as usize].is_alive {
                self.network.send(index, link.0 as usize, packet, self.now);
            }
        }
    }

    /// Checks and notes what one peer's update means for the room.
    fn watch(&mut self, index: usize, outcome: &Outcome<G>) -> Result<(), String> {
        let host = self.index_of(self.nodes[index].session.term().host);
        let has_drifted = self.drifts.iter().any(|drift| drift.0 == index);
        if has_drifted && self.nodes[index].is_host() {
            // Whatever the host has is right, and the others will be repaired to it.
            self.drifts.retain(|drift| drift.0 != index);
            (self.nodes[index].driver.is_corrupt, self.has_drift_spread) = (false, true);
        }
        if outcome.installed && self.nodes[index].has_joined && self.start.is_some() {
            self.report.keyframes += 1;
            let lost = host.map_or(0, |host| lost_ticks(&self.nodes[index], &self.nodes[host]));
            self.lost_ticks.push((index, lost));
            if lost > 0 && !self.has_drift_spread {
                self.abandoned.insert(self.nodes[index].confirmed_in);
            }
            let mended = self.drifts.extract_if(.., |drift| drift.0 == index);
            (self.report.repairs_ms).extend(mended.map(|drift| (self.now - drift.1) / MILLISECOND));
        }
        if let Some(host) = host.filter(|&host| host != index && self.nodes[host].is_host()) {
            if self.is_measuring && self.nodes[index].has_joined {
                self.note_clock_error(index, host);
            }
            if outcome.installed {
                (self.nodes[index].has_joined, self.nodes[host].has_joined) = (true, true);
            }
        }
        if outcome.confirmed_ticks > 0 {
            self.nodes[index].confirmed_in = Some(self.nodes[index].session.term());
        }
        let election = self.nodes[index].session.poll_election();
        if let Some(election) = &election {
            self.report.elections += 1;
            self.elections.add(&self.nodes, index, election);
        }

        if let Some(rogue) = self.rogue.as_mut().filter(|it| it.index != index) {
            rogue.check(&self.nodes[index], &self.nodes[rogue.index])?;
        }

        while let Some(notice) = self.nodes[index].session.poll_notice() {
            match notice {
                Notice::Removed if self.nodes[index].is_persistent => {
                    self.report.removals += 1;
                    self.reload(index);
                }
                Notice::NewHost { you: true, .. } if self.is_measuring => {
                    self.migrations.push(self.now);
                    self.report.handovers += u64::from(election.is_none());
                }
                Notice::Desync { tick } if !has_drifted && !self.has_drift_spread => {
                    return Err(format!("it raised a false alarm at tick {}", tick.0));
                }
                _ => {}
            }
        }
        let node = &mut self.nodes[index];
        node.is_alive &= node.session.role() != Role::Stopped;
        match node.session.counters().malformed_packets {
            0 if self.has_drift_spread => Ok(()),
            0 => self.elections.check(index, node),
            _ => {
                let mut trace = node.session.trace();
                trace.retain(|line| line.contains("malformed"));
                Err(format!("it took an honest packet for malformed: {trace:?}"))
            }
        }
    }

    fn note_clock_error(&mut self, index: usize, host: usize) {
        let ms_per_tick = 1000.0 / f64::from(TICKS_PER_SECOND);
        let host = &self.nodes[host];
        let since_ms = (self.now - host.last_update) as f64 / MILLISECOND as f64;
        let behind_ticks = host.session.host_time() - self.nodes[index].session.host_time();
        let worst_ms = &mut self.measures[index].clock_error_ms;
        *worst_ms = worst_ms.max((behind_ticks * ms_per_tick + since_ms).abs());
    }

    fn finish(&mut self, start: Micros) -> Report {
        let mut report = std::mem::take(&mut self.report);
        report.add_measures(&self.measures, start);
        let peers = self.nodes.iter().zip(&self.measures);
        report.peers = peers.map(super::PeerReport::new).collect();
        report.command = self.scenario.command();
        report.violations = report.broken.len();
        (report.votes, report.votes_checked) = (self.elections.votes, self.elections.votes_checked);
        report.splits_healed = self.abandoned.len() as u64;
        report.final_peers = self.living().count();
        report.final_host = self.host();
        if let Some(host) = report.final_host {
            report.confirmed_ticks = self.nodes[host].driver.confirmed_tick.0;
            report.final_lead_ticks = self.nodes[host].session.lead_ticks();
        }
        for node in &self.nodes {
            report.forwarded_packets += node.session.counters().forwarded_packets;
            report.desyncs += node.session.counters().desyncs;
            let seat = node.session.seat().filter(|_| node.is_alive);
            report.final_seats.push(seat.map(|seat| seat.0));
            report.final_companions += seat.map_or(0, |_| node.session.local_seats().len() - 1);
        }
        let of_survivors = (self.lost_ticks.iter()).filter(|lost| self.nodes[lost.0].is_alive);
        report.lost_ticks = of_survivors.map(|lost| lost.1).sum();
        let longest_wait = |&time: &Micros| {
            let waits = self.measures.iter().map(|it| it.longest_wait(time));
            waits.max().unwrap_or(0).div_ceil(MILLISECOND)
        };
        report.migration_gaps_ms = self.migrations.iter().map(longest_wait).collect();
        report
    }
}
