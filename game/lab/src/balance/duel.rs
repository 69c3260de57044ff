//! Plays matches between two contenders, on the default settings.

use std::fmt;

use moonspire_sim::{
    Bot, BotKind, Command, EventKind, Frame, Input, Name, Phase, Seat, State, step,
};

use super::one_note::{Note, OneNote};

#[derive(Clone, Copy)]
pub(super) enum Contender {
    Bot(BotKind),
    OneNote(Note),
}

/// How the first contender of a pair did.
#[derive(Default)]
pub(super) struct Tally {
    pub wins: u32,
    pub input_changes: u64,
    /// Each round's length, draws included.
    pub round_ticks: Vec<u32>,
}

enum Brain {
    Bot(Box<Bot>),
    OneNote(OneNote),
}

/// Each match has fresh brains, so nothing learnt in one helps in the next, and the seats swap.
pub(super) fn play(pair: [Contender; 2], rounds: u32, seed: u64) -> Tally {
    let mut tally = Tally::default();
    let mut matches = 0;
    while tally.round_ticks.len() < rounds.max(1) as usize {
        let seats = [matches % 2, 1 - matches % 2].map(|index| Seat::ALL[index]);
        play_match(
            pair,
            seats,
            seed.rotate_left(32) ^ (matches as u64 * 2),
            &mut tally,
        );
        matches += 1;
    }
    tally
}

fn play_match(pair: [Contender; 2], seats: [Seat; 2], seed: u64, tally: &mut Tally) {
    let mut brains = [Brain::new(pair[0], seed), Brain::new(pair[1], seed ^ 1)];
    let mut state = State::new(seed);
    let join = Command::Join {
        name: Name::default(),
        bot: None,
    };
    let mut frame = Frame {
        commands: vec![
            (seats[0], join.clone()),
            (seats[1], join),
            (seats[0], Command::Start),
        ],
        ..Frame::default()
    };
    step(&mut state, &frame);
    frame.commands.clear();

    while state.phase.in_match() {
        let earlier = frame.inputs[seats[0]];
        for (brain, seat) in brains.iter_mut().zip(seats) {
            frame.inputs[seat] = brain.input(&state, seat);
        }
        let changed = state.phase == Phase::Round && frame.inputs[seats[0]] != earlier;
        tally.input_changes += u64::from(changed);
        let round_ticks = state.phase_ticks + 1;
        step(&mut state, &frame);
        for event in state.new_events() {
            if let EventKind::RoundEnded { winner } = event.kind {
                tally.wins += u32::from(winner == Some(seats[0]));
                tally.round_ticks.push(round_ticks);
            }
        }
    }
}

impl Brain {
    fn new(contender: Contender, seed: u64) -> Self {
        match contender {
            Contender::Bot(kind) => Self::Bot(Box::new(Bot::new(kind, seed))),
            Contender::OneNote(note) => Self::OneNote(OneNote::new(note)),
        }
    }

    fn input(&mut self, state: &State, seat: Seat) -> Input {
        match self {
            Self::Bot(bot) => bot.input(state, seat),
            Self::OneNote(player) => player.input(state, seat),
        }
    }
}

impl fmt::Display for Contender {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bot(kind) => write!(out, "{kind:?}"),
            Self::OneNote(note) => note.fmt(out),
        }
    }
}
