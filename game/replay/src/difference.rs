//! Names the fields in which two states differ.

use std::fmt;

use moonspire_sim::State;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// One field that holds another value than it should.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Difference {
    /// The way to the field, such as `fighters[1].position[0]`.
    pub field: String,
    pub expected: String,
    pub found: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "{} is {}, not {}",
            self.field, self.found, self.expected
        )
    }
}

/// Every field that differs, in the order of their names.
pub fn differences(expected: &State, found: &State) -> Vec<Difference> {
    let fields = |state| serde_json::to_value(state).expect("a state is plain data");
    let mut differences = Vec::new();
    compare("", &fields(expected), &fields(found), &mut differences);
    differences
}

fn compare(path: &str, expected: &Value, found: &Value, differences: &mut Vec<Difference>) {
    match (expected, found) {
        (Value::Object(expected), Value::Object(found)) if expected.keys().eq(found.keys()) => {
            for (name, value) in expected {
                compare(&format!("{path}.{name}"), value, &found[name], differences);
            }
        }
        (Value::Array(expected), Value::Array(found)) => {
            for index in 0..expected.len().max(found.len()) {
                let [expected, found] =
                    [expected, found].map(|items| items.get(index).unwrap_or(&Value::Null));
                compare(&format!("{path}[{index}]"), expected, found, differences);
            }
        }
        _ => {
            // Compared as text, because -0.0 equals 0.0 and yet has other bits.
            let (expected, found) = (text(expected), text(found));
            if expected != found {
                differences.push(Difference {
                    field: path.trim_start_matches('.').to_owned(),
                    expected,
                    found,
                });
            }
        }
    }
}

/// JSON widens the rules' floats, which would double their digits.
fn text(value: &Value) -> String {
    match value.as_f64().filter(|_| value.is_f64()) {
        Some(number) => format!("{:?}", number as f32),
        None => value.to_string(),
    }
}
