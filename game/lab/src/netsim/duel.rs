//! The real game, played by its own bots.

use super::node::Node;
use super::subject::Subject;
use moonspire_net::{Frame, Seat};
use moonspire_peer::game::{Moonspire, Profile, sim_frame, sim_seat};
use moonspire_replay::Recorder;
use moonspire_sim::{Bot, BotKind, Command, EventKind, Input, Phase, State};
use std::cmp::Reverse;

const RESULTS_SHOWN_TICKS: u32 = 120;

impl Subject for Moonspire {
    type Brain = Bot;
    type Tape = Recorder;

    fn first_state(seed: u64) -> State {
        State::new(seed)
    }

    fn step(state: &mut State, frame: &Frame<Self>) {
        moonspire_sim::step(state, &sim_frame(frame));
    }

    fn corrupt(state: &mut State) {
        state.seed ^= 1;
    }

    fn person(peer: usize) -> Profile {
        Profile::person(&format!("Peer {peer}"))
    }

    fn bot() -> Profile {
        Profile::bot(BotKind::Medium)
    }

    fn brain(seed: u64, _peer: usize) -> Bot {
        Bot::new(BotKind::Medium, seed)
    }

    fn think(brain: &mut Bot, state: &State, seat: Seat) -> Input {
        brain.input(state, sim_seat(seat))
    }

    fn command(_brain: &mut Bot, state: &State, hosts: bool) -> Option<Command> {
        let is_idle = match state.phase {
            Phase::Sparring => true,
            Phase::Results { .. } => state.phase_ticks > RESULTS_SHOWN_TICKS,
            _ => false,
        };
        (hosts && is_idle).then_some(Command::Start)
    }

    fn hits(state: &State, seat: Seat) -> Vec<(u32, usize)> {
        let hits = state.events.iter().filter_map(|event| match event.kind {
            EventKind::Hit {
                attacker, victim, ..
            } if attacker == sim_seat(seat) => Some((event.tick, victim.index())),
            _ => None,
        });
        hits.collect()
    }

    fn tape(recorder: &mut Recorder, frame: Option<&Frame<Self>>, state: &State) {
        match frame {
            Some(frame) => recorder.record(&sim_frame(frame), state),
            None => recorder.install(state),
        }
    }
}

/// The best copy of the first match: one with no gaps, and then the longest.
pub fn first_match(nodes: &mut [Node<Moonspire>]) -> Option<Vec<u8>> {
    let firsts = nodes.iter_mut().filter_map(|node| {
        let recorder = node.driver.tape.as_mut()?;
        (recorder.take_ended()).or_else(|| recorder.match_under_way().cloned())
    });
    let best = firsts.min_by_key(|recording| {
        let (start, gaps) = (recording.start().tick, recording.replay().gap_count());
        (start, gaps, Reverse(recording.ticks()))
    });
    Some(best?.replay().to_bytes())
}
