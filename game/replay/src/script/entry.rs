//! One line of a script's log: what a seat changes on a tick.

use moonspire_sim::{
    Button, Command, Frame, Gait, Input, Presses, RulesVersion, Seat, Stick, Stored,
};
use serde::{Deserialize, Deserializer, Serialize};

use super::error::ScriptError;
use crate::log::Log;

/// Whatever it leaves out stays as it was.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entry {
    tick: u32,
    seat: Seat,
    #[serde(skip_serializing_if = "Option::is_none")]
    command: Option<Command>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gait: Option<Gait>,
    #[serde(skip_serializing_if = "Option::is_none")]
    direction: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    press: Option<Button>,
    /// The press counters outright, for a change that is not one press.
    #[serde(skip_serializing_if = "Option::is_none")]
    counters: Option<Presses>,
    #[serde(skip_serializing_if = "Option::is_none")]
    throw_held: Option<bool>,
    /// `null` lets go of the target.
    #[serde(
        default,
        deserialize_with = "present",
        skip_serializing_if = "Option::is_none"
    )]
    target: Option<Option<Seat>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    absent: Option<bool>,
}

fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Option<Seat>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}

impl Entry {
    fn change(tick: u32, seat: Seat, old: Input, new: Input) -> Self {
        fn changed<T: PartialEq>(old: T, new: T) -> Option<T> {
            (old != new).then_some(new)
        }
        let stick = changed(old.stick, new.stick);
        let press = Button::ALL.into_iter().find(|&button| {
            let mut pressed = old;
            pressed.press(button);
            pressed.presses == new.presses
        });
        Self {
            tick,
            seat,
            command: None,
            gait: stick.map(Stick::gait),
            direction: stick
                .filter(|&stick| stick != Stick::STILL)
                .map(Stick::direction_index),
            press,
            counters: changed(old.presses, new.presses).filter(|_| press.is_none()),
            throw_held: changed(old.throw_held, new.throw_held),
            target: changed(old.target, new.target),
            absent: changed(old.absent, new.absent),
        }
    }

    fn check(&self, ticks: u32, rules: RulesVersion) -> Result<(), String> {
        check_tick(self.tick, ticks)?;
        if let Some(command) = &self.command
            && !can_store(rules, command)
        {
            let rules = rules.number();
            return Err(format!(
                "rules {rules} lack its command, or one of its settings"
            ));
        }
        match self.direction {
            Some(direction) if direction >= Stick::DIRECTIONS => {
                Err(format!("a direction must be from 0 to 31, not {direction}"))
            }
            _ => Ok(()),
        }
    }

    fn apply(self, frame: &mut Frame) {
        frame
            .commands
            .extend(self.command.map(|command| (self.seat, command)));
        let input = &mut frame.inputs[self.seat];
        let sets_off = self.direction.is_some() && input.stick == Stick::STILL;
        let gait = self.gait.unwrap_or(if sets_off {
            Gait::Run
        } else {
            input.stick.gait()
        });
        *input = Input {
            stick: Stick::from_parts(
                self.direction.unwrap_or(input.stick.direction_index()),
                gait,
            ),
            presses: self.counters.unwrap_or(input.presses),
            throw_held: self.throw_held.unwrap_or(input.throw_held),
            target: self.target.unwrap_or(input.target),
            absent: self.absent.unwrap_or(input.absent),
        };
        if let Some(button) = self.press {
            input.press(button);
        }
    }
}

/// Whether a file under `rules` would give `command` back as it is.
fn can_store(rules: RulesVersion, command: &Command) -> bool {
    let mut bytes = Vec::new();
    command.write(rules, &mut bytes);
    Command::read(rules, &mut bytes.as_slice()).as_ref() == Ok(command)
}

pub(super) fn check_tick(tick: u32, ticks: u32) -> Result<(), String> {
    if (1..=ticks).contains(&tick) {
        return Ok(());
    }
    Err(format!(
        "a tick must be from 1 to \"ticks\", which is {ticks}"
    ))
}

/// JSON has no NaN or infinity. The rules ignore a command that holds one, and the largest number too.
fn with_finite_numbers(mut command: Command) -> Command {
    let numbers = match &mut command {
        Command::Tune { value, .. } => vec![value],
        Command::Place { x, z, facing, .. } => vec![x, z, facing],
        _ => Vec::new(),
    };
    for number in numbers.into_iter().filter(|number| !number.is_finite()) {
        *number = f32::MAX;
    }
    command
}

pub(super) fn entries(log: &Log) -> Vec<Entry> {
    let command = |(tick, seat, command): &(u32, Seat, Command)| Entry {
        command: Some(with_finite_numbers(command.clone())),
        ..Entry::change(*tick, *seat, Input::default(), Input::default())
    };
    let mut entries: Vec<Entry> = log.commands().iter().map(command).collect();
    for seat in Seat::ALL {
        let mut old = Input::default();
        for &(tick, new) in &log.changes[seat] {
            entries.push(Entry::change(tick, seat, old, new));
            old = new;
        }
    }
    entries.sort_by_key(|entry| entry.tick);
    entries
}

/// Entries may come in any order of ticks. Those of one tick apply in the order given.
pub(super) fn log(
    mut entries: Vec<Entry>,
    ticks: u32,
    rules: RulesVersion,
) -> Result<Log, ScriptError> {
    for (index, entry) in entries.iter().enumerate() {
        let (number, tick) = (index + 1, entry.tick);
        let invalid =
            |cause| ScriptError::Invalid(format!("log entry {number}, at tick {tick}: {cause}"));
        entry.check(ticks, rules).map_err(invalid)?;
    }
    entries.sort_by_key(|entry| entry.tick);
    let mut entries = entries.into_iter().peekable();
    let (mut log, mut frame) = (Log::default(), Frame::default());
    for tick in 1..=ticks {
        frame.commands.clear();
        while let Some(entry) = entries.next_if(|entry| entry.tick == tick) {
            entry.apply(&mut frame);
        }
        log.push(&frame);
    }
    Ok(log)
}
