//! The fights that the references are made of. They wait for things to happen, and count few
//! ticks, so that they still show every move after the numbers have been tuned.

mod matches;
mod melee;
mod moves;

use moonspire_replay::{Recording, Replay};
use moonspire_sim::{Bot, BotKind, Command, Frame, Input, MAX_FIGHTERS, Seat, State};

pub use matches::duel;
pub use melee::melee;

const ONE: Seat = Seat::ALL[0];
const TWO: Seat = Seat::ALL[1];
/// What has not happened by then will not, and the check of coverage names it.
const PATIENCE_TICKS: u32 = 3600;

pub fn all() -> [(&'static str, Replay); 6] {
    [
        ("footwork", moves::footwork()),
        ("attacks", moves::attacks()),
        ("throws", moves::throws()),
        ("duel", duel()),
        ("room", matches::room()),
        ("brawl", matches::brawl()),
    ]
}

struct Scene {
    recording: Recording,
    next: Frame,
    bots: [Option<Bot>; MAX_FIGHTERS],
}

impl Scene {
    /// Sparring, with a person in each of the first two seats.
    fn new(seed: u64) -> Self {
        let mut scene = Self {
            recording: Recording::new(&State::new(seed)),
            next: Frame::default(),
            bots: Default::default(),
        };
        scene.join(ONE, None);
        scene.join(TWO, None);
        scene.wait(1);
        scene
    }

    fn state(&self) -> &State {
        self.recording.state()
    }

    fn input(&mut self, seat: Seat) -> &mut Input {
        &mut self.next.inputs[seat]
    }

    fn command(&mut self, seat: Seat, command: Command) {
        self.next.commands.push((seat, command));
    }

    fn tune(&mut self, name: &str, value: f32) {
        self.command(
            ONE,
            Command::Tune {
                name: name.into(),
                value,
            },
        );
    }

    fn join(&mut self, seat: Seat, bot: Option<BotKind>) {
        self.command(
            seat,
            Command::Join {
                name: "".into(),
                bot,
            },
        );
        self.bots[seat] = bot.map(|kind| Bot::new(kind, seat.index() as u64));
    }

    fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            for seat in Seat::ALL {
                if let Some(bot) = &mut self.bots[seat] {
                    self.next.inputs[seat] = bot.input(self.recording.state(), seat);
                }
            }
            self.recording.play(&self.next);
            self.next.commands.clear();
        }
    }

    fn until(&mut self, holds: impl Fn(&State) -> bool) {
        for _ in 0..PATIENCE_TICKS {
            self.wait(1);
            if holds(self.state()) {
                return;
            }
        }
    }

    /// Starts a match, and forgets the sparring before it, as a player's replay does.
    fn record_only_the_match(&mut self) {
        self.command(ONE, Command::Start);
        self.until(|state| state.opening().is_some());
        self.recording = Recording::new(self.state());
    }
}
