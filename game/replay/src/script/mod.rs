//! Replays as JSON, for people and tests to read and write.

mod editors;
mod entry;
mod error;
mod start;

use std::collections::BTreeMap;

use moonspire_sim::{RULES_VERSION, RulesVersion};
use serde::{Deserialize, Serialize};

use crate::limits::{Limit, MAX_COMMAND_BYTES, MAX_JSON_BYTES, MAX_STATES, MAX_TICKS};
use crate::replay::StoredState;
use crate::{Ending, FORMAT_VERSION, Outcome, Replay, link};
use entry::{Entry, check_tick};
pub use error::ScriptError;
use start::{Start, read_state};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Script {
    format: Option<u32>,
    rules: Option<u32>,
    ticks: u32,
    start: Start,
    #[serde(default)]
    log: Vec<Entry>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    gaps: BTreeMap<u32, String>,
    /// Without it, all that it would hold is worked out by playing the log.
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<StatedResult>,
}

/// Checksums are hex and states are base64url, since editors round large numbers and lose `-0.0`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StatedResult {
    outcome: Outcome,
    checksum: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    checksums: BTreeMap<u32, String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    key_steps: BTreeMap<u32, String>,
}

/// Read first, so that newer JSON gets an error about its version, not about its new fields.
#[derive(Deserialize)]
struct Versions {
    format: Option<u32>,
    rules: Option<u32>,
}

impl Replay {
    /// JSON from which [`Self::from_json`] builds this very replay. Each log entry has one line.
    pub fn to_json(&self) -> String {
        let states = |states: &BTreeMap<u32, StoredState>| {
            states
                .iter()
                .map(|(tick, state)| (*tick, link::to_text(state.bytes())))
                .collect()
        };
        let script = Script {
            format: Some(FORMAT_VERSION.into()),
            rules: Some(self.start.rules.number().into()),
            ticks: self.ticks(),
            start: Start::of(&self.start),
            log: Vec::new(),
            gaps: states(&self.gaps),
            result: self
                .ending
                .map(|Ending { outcome, checksum }| StatedResult {
                    outcome,
                    checksum: format!("{checksum:016x}"),
                    checksums: self
                        .checksums
                        .iter()
                        .map(|(tick, sum)| (*tick, format!("{sum:08x}")))
                        .collect(),
                    key_steps: states(&self.key_steps),
                }),
        };
        let line = |entry| {
            format!(
                "\n    {}",
                serde_json::to_string(&entry).expect("an entry is plain data")
            )
        };
        let lines: Vec<String> = entry::entries(&self.log).into_iter().map(line).collect();
        let json = serde_json::to_string_pretty(&script).expect("a script is plain data") + "\n";
        let log = format!("\n  \"log\": [{}\n  ]", lines.join(","));
        editors::escape_unless_nfc(json.replacen("\n  \"log\": []", &log, 1))
    }

    /// Builds a replay from JSON in any Unicode encoding. A stated result is kept, right or wrong.
    pub fn from_json(file: &[u8]) -> Result<Self, ScriptError> {
        if file.len() > MAX_JSON_BYTES {
            return Err(Limit::JsonSize.into());
        }
        let json = editors::standard_json(file)?;
        let rules = parse::<Versions>(&json)?.check()?;
        let script: Script = parse(&json)?;
        if script.ticks > MAX_TICKS {
            return Err(Limit::Length.into());
        }
        let mut replay = Self::starting_at(script.start.state(rules)?);
        replay.log = entry::log(script.log, script.ticks, replay.start.rules)?;
        if replay.log.command_bytes() > MAX_COMMAND_BYTES {
            return Err(Limit::Commands.into());
        }
        replay.gaps = by_tick("gaps", script.gaps, script.ticks, stored_state)?;
        match script.result {
            Some(result) => replay.set_result(result)?,
            None => replay = replay.recorded_again(0..script.ticks),
        }
        if replay.stored_states() > MAX_STATES {
            return Err(Limit::States.into());
        }
        Ok(replay)
    }

    fn set_result(&mut self, result: StatedResult) -> Result<(), ScriptError> {
        let not_hex = |digits| format!("it must be {digits} hex digits");
        let checksum = u64::from_str_radix(&result.checksum, 16)
            .map_err(|_| ScriptError::Invalid(format!("result.checksum: {}", not_hex(16))))?;
        self.ending = Some(Ending {
            outcome: result.outcome,
            checksum,
        });
        self.checksums = by_tick("result.checksums", result.checksums, self.ticks(), |text| {
            u32::from_str_radix(text, 16).map_err(|_| not_hex(8))
        })?;
        self.key_steps = by_tick(
            "result.key_steps",
            result.key_steps,
            self.ticks(),
            stored_state,
        )?;
        Ok(())
    }
}

impl Versions {
    /// The rules to play by: the newest, unless the script names others.
    fn check(self) -> Result<RulesVersion, ScriptError> {
        for (what, found, ours) in [
            ("format", self.format, FORMAT_VERSION.into()),
            ("rules", self.rules, RULES_VERSION.into()),
        ] {
            if let Some(found) = found.filter(|found| !(1..=ours).contains(found)) {
                return Err(ScriptError::OtherVersion { what, found, ours });
            }
        }
        Ok(self.rules.and_then(RulesVersion::new).unwrap_or_default())
    }
}

fn parse<'a, T: Deserialize<'a>>(json: &'a [u8]) -> Result<T, ScriptError> {
    serde_json::from_slice(json).map_err(|error| {
        if error.is_eof() {
            ScriptError::Cut(error)
        } else {
            ScriptError::Json(error)
        }
    })
}

fn by_tick<T>(
    field: &str,
    texts: BTreeMap<u32, String>,
    ticks: u32,
    read: impl Fn(&str) -> Result<T, String>,
) -> Result<BTreeMap<u32, T>, ScriptError> {
    let entry = |(tick, text): (u32, String)| {
        let value = check_tick(tick, ticks).and_then(|()| read(&text));
        value
            .map(|value| (tick, value))
            .map_err(|cause| ScriptError::Invalid(format!("{field}, at tick {tick}: {cause}")))
    };
    texts.into_iter().map(entry).collect()
}

fn stored_state(text: &str) -> Result<StoredState, String> {
    read_state(text).map(|state| StoredState::of(&state))
}
