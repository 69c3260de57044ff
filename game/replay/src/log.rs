//! Frames, kept as their changes.

use moonspire_sim::{Command, Frame, Input, MAX_FIGHTERS, Seat};
use postcard::ser_flavors::Size;

pub(crate) type Inputs = [Input; MAX_FIGHTERS];
pub(crate) type TimedCommand = (u32, Seat, Command);

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Log {
    pub ticks: u32,
    /// Each seat's new inputs, by rising tick. Before its first, a seat's input is the default.
    pub changes: [Vec<(u32, Input)>; MAX_FIGHTERS],
    commands: Vec<TimedCommand>,
    command_bytes: usize,
}

impl Log {
    pub fn push(&mut self, frame: &Frame) {
        self.push_inputs(&frame.inputs);
        for (seat, command) in &frame.commands {
            self.push_command((self.ticks, *seat, command.clone()));
        }
    }

    pub fn push_inputs(&mut self, inputs: &Inputs) {
        self.ticks += 1;
        for (changes, &input) in self.changes.iter_mut().zip(inputs) {
            if input != changes.last().map_or_else(Input::default, |last| last.1) {
                changes.push((self.ticks, input));
            }
        }
    }

    /// Its tick may not be before the last command's.
    pub fn push_command(&mut self, command: TimedCommand) {
        self.command_bytes += stored_size(&command);
        self.commands.push(command);
    }

    pub fn truncate(&mut self, ticks: u32) {
        self.ticks = ticks;
        for changes in &mut self.changes {
            changes.truncate(changes.partition_point(|change| change.0 <= ticks));
        }
        let dropped = self.commands.drain(self.commands_through(ticks)..);
        self.command_bytes -= dropped.map(|command| stored_size(&command)).sum::<usize>();
    }

    pub fn inputs(&self, tick: u32) -> Inputs {
        self.changes.each_ref().map(|changes| {
            let so_far = &changes[..changes.partition_point(|change| change.0 <= tick)];
            so_far.last().map_or_else(Input::default, |last| last.1)
        })
    }

    pub fn frame(&self, tick: u32) -> Frame {
        let commands = self.commands_between(tick.saturating_sub(1), tick).iter();
        Frame {
            inputs: self.inputs(tick),
            commands: commands
                .map(|(_, seat, command)| (*seat, command.clone()))
                .collect(),
        }
    }

    pub fn commands(&self) -> &[TimedCommand] {
        &self.commands
    }

    pub fn commands_between(&self, after: u32, through: u32) -> &[TimedCommand] {
        &self.commands[self.commands_through(after)..self.commands_through(through)]
    }

    pub fn command_bytes(&self) -> usize {
        self.command_bytes
    }

    fn commands_through(&self, tick: u32) -> usize {
        self.commands.partition_point(|command| command.0 <= tick)
    }
}

fn stored_size(command: &TimedCommand) -> usize {
    postcard::serialize_with_flavor(command, Size::default()).expect("a command is plain data")
}
