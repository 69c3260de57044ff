//! What the page's replay controls ask of the game. `web/src/replays/types.js` names the answers.

use bevy::prelude::*;
use moonspire_replay::{Mark, ReadError, Replay, Tally, link};
use moonspire_sim::{Name, Seat, State};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Viewer;
use super::watch::{Control, Watch};
use crate::figure::Look;
use crate::shell::OnCall;

pub(super) fn plugin(app: &mut App) {
    app.on_call("replay.open", open)
        .on_call("replay.close", |_: In<()>, mut viewer: ResMut<Viewer>| {
            viewer.0 = None
        })
        .on_call("replay.control", control)
        .on_call("replay.status", status)
        .on_call("replay.standing", standing)
        .on_call("replay.report", report)
        .on_call("replay.file", file)
        .on_call("replay.link", make_link);
}

fn read(text: &str) -> Result<(Replay, Option<ReadError>), ReadError> {
    Replay::salvage(&link::file_in(&link::from_text(text)))
}

fn sentence(error: &ReadError) -> String {
    let mut text = match error {
        // A byte offset is of no use to a player.
        ReadError::Corrupt { .. } => error.to_string().split(": ").take(1).collect(),
        _ => error.to_string(),
    };
    text[..1].make_ascii_uppercase();
    text + "."
}

/// Takes a link, or a file in base64url.
fn open(In(text): In<String>, mut viewer: ResMut<Viewer>) -> Value {
    match read(&text) {
        Ok((replay, damage)) => {
            viewer.0 = Some(Watch::new(replay));
            json!({ "damage": damage.map(|damage| sentence(&damage) + " It plays as far as that.") })
        }
        Err(error) => json!({ "error": sentence(&error) }),
    }
}

fn control(In(control): In<Control>, mut viewer: ResMut<Viewer>) {
    if let Some(watch) = &mut viewer.0 {
        watch.control(control);
    }
}

#[derive(Serialize)]
struct Status {
    tick: u32,
    ticks: u32,
    playing: bool,
    speed: f32,
    fighters: Vec<Named>,
    taken_over: Option<Seat>,
    surveyed_ticks: u32,
}

#[derive(Serialize)]
struct Named {
    seat: Seat,
    name: Name,
    css: String,
}

fn named(state: &State) -> impl Iterator<Item = Named> {
    state.seated_players().map(|(seat, player)| Named {
        seat,
        name: player.name.clone(),
        css: Look::of(seat.index()).css(),
    })
}

fn status(_: In<()>, viewer: Res<Viewer>) -> Option<Status> {
    let watch = viewer.0.as_ref()?;
    Some(Status {
        tick: watch.tick(),
        ticks: watch.playback.replay().ticks(),
        playing: watch.playing,
        speed: watch.speed,
        fighters: named(watch.playback.state()).collect(),
        taken_over: watch.taken_over(),
        surveyed_ticks: watch.playback.survey().ticks,
    })
}

/// Those who can be taken over now.
fn standing(_: In<()>, viewer: Res<Viewer>) -> Option<Vec<Named>> {
    let state = viewer.0.as_ref()?.playback.state();
    let lives = |named: &Named| {
        state
            .fighter(named.seat)
            .is_some_and(|fighter| fighter.alive)
    };
    Some(named(state).filter(lives).collect())
}

#[derive(Serialize)]
struct Report {
    marks: Vec<Mark>,
    fighters: Vec<Column>,
}

#[derive(Serialize)]
struct Column {
    #[serde(flatten)]
    tally: Tally,
    css: String,
}

fn report(_: In<()>, viewer: Res<Viewer>) -> Option<Report> {
    let survey = viewer.0.as_ref()?.playback.survey();
    let column = |tally: &Tally| Column {
        tally: tally.clone(),
        css: Look::of(tally.seat).css(),
    };
    Some(Report {
        marks: survey.marks.clone(),
        fighters: survey.fighters.iter().map(column).collect(),
    })
}

fn file(_: In<()>, viewer: Res<Viewer>) -> Option<String> {
    Some(link::to_text(
        &viewer.0.as_ref()?.playback.replay().to_bytes(),
    ))
}

#[derive(Deserialize)]
struct LinkRequest {
    page: String,
    file: String,
}

fn make_link(In(request): In<LinkRequest>) -> Value {
    match read(&request.file) {
        Ok((replay, _)) => {
            json!({ "link": link::to_link(&request.page, &replay.stripped().to_bytes()) })
        }
        Err(error) => json!({ "error": sentence(&error) }),
    }
}
