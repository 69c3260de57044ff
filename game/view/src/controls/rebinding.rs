//! The calls through which the page's menu shows and changes the action map.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde_json::{Value, json};

use super::bindings::{Bindings, Change, DEFAULTS, Slot};
use super::{Controls, Verb};
use crate::shell::OnCall;

/// Stored changes that mean nothing to this build. They may to a newer one, so they are stored again.
#[derive(Resource, Default)]
struct Unusable(Vec<Value>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Unusable>()
        .on_call("controls.map", map)
        .on_call("controls.bind", bind)
        .on_call("controls.restore", restore);
}

fn name(verb: Verb) -> &'static str {
    let row = DEFAULTS.iter().find(|row| row.0 == verb);
    row.map_or("", |row| row.1)
}

fn map(_: In<()>, controls: Res<Controls>) -> Vec<Value> {
    let rows = DEFAULTS.iter().filter(|row| row.0 != Verb::Menu);
    rows.map(|&(verb, name, _)| {
        let label = |slot| {
            Some((
                slot,
                controls
                    .hardware
                    .label(controls.bindings.control(verb, slot)?),
            ))
        };
        let labels: BTreeMap<_, _> = Slot::ALL.into_iter().filter_map(label).collect();
        json!({ "verb": verb, "name": name, "labels": labels })
    })
    .collect()
}

/// Answers with what to store and a sentence about it, or with an error.
fn bind(In(change): In<Change>, mut controls: ResMut<Controls>, unusable: Res<Unusable>) -> Value {
    let (verb, control) = (change.verb, change.control.clone());
    let from = control
        .as_ref()
        .and_then(|control| controls.bindings.find(control));
    let displaced = match controls.bindings.apply(change) {
        Ok(displaced) => displaced,
        Err(error) => return json!({ "error": error.to_string() }),
    };
    let says = |verb, control: Option<&str>| match control {
        Some(control) => format!(
            "“{}” is now {}.",
            name(verb),
            controls.hardware.label(control)
        ),
        None => format!("“{}” has one control fewer.", name(verb)),
    };
    let mut sentence = says(verb, control.as_deref());
    if let Some((other, slot)) = from.filter(|_| displaced.is_some()) {
        sentence = format!(
            "{sentence} {}",
            says(other, controls.bindings.control(other, slot))
        );
    }
    let mut changes = unusable.0.clone();
    changes.extend(
        controls
            .bindings
            .changes()
            .iter()
            .map(|change| json!(change)),
    );
    json!({ "changes": changes, "sentence": sentence })
}

fn restore(
    In(stored): In<Vec<Value>>,
    mut controls: ResMut<Controls>,
    mut unusable: ResMut<Unusable>,
) {
    (controls.bindings, unusable.0) = Bindings::restore(&stored);
}
