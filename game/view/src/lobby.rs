//! What the page's lobby shows of the room, and what it may ask of it.

mod choices;
mod people;
mod qr;
mod room;
mod wishes;

use std::time::Duration;

use bevy::prelude::*;
use moonspire_bridge::{Bridge, Outbox, Topic};
use moonspire_peer::game::{Profile, net_seat};
use moonspire_peer::{Confirmed, Net, Now, PeerSet, PeerTick};
use moonspire_sim::{BotKind, Command, Seat, Variant};

use room::RoomView;
pub(crate) use wishes::Wishes;

const CHANGED: Topic<RoomView> = Topic::new("lobby.changed");
/// For pings, which change all the time, and for whatever changes while the match's clock is stopped.
const REFRESH_PERIOD: Duration = Duration::from_millis(100);

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((people::plugin, wishes::plugin))
        .add_topic(CHANGED)
        .add_systems(PeerTick, tell_of_changes.after(PeerSet::Simulate))
        .on_call("lobby.choices", choices::choices)
        .on_call("lobby.view", view)
        .on_call("lobby.command", command)
        .on_call("lobby.variant", play_variant)
        .on_call("lobby.add_bot", add_bot)
        .on_call("lobby.remove_bot", remove_bot)
        .on_call("lobby.qr_code", |In(text): In<String>| qr::code(&text));
}

/// The confirmed state, so that no result is ever shown and then taken back.
fn view(In(()): In<()>, net: Res<Net>, state: Res<Confirmed>) -> RoomView {
    let (participants, locals) = (net.participants(), net.local_seats());
    RoomView::new(&state, &participants, &locals, net.room(), net.warnings())
}

/// Runs with the match, because a hidden tab's own timers may fire only once a minute. The page hears
/// of each confirmed tick at once, or a key would act on a room that the picture has left behind.
fn tell_of_changes(
    (net, state, now): (Res<Net>, Res<Confirmed>, Res<Now>),
    mut outbox: ResMut<Outbox>,
    mut due: Local<Duration>,
    mut told: Local<Option<RoomView>>,
) {
    let is_due = now.0 >= *due;
    if !is_due && !state.is_changed() {
        return;
    }
    let mut view = view(In(()), net, state);
    if is_due {
        *due = now.0 + REFRESH_PERIOD;
    } else if let Some(told) = &*told {
        view.keep_pings(told);
    }
    if told.as_ref() != Some(&view) {
        outbox.emit(CHANGED, told.insert(view));
    }
}

/// Why a call was refused, if it was.
pub(crate) fn refusal(outcome: Result<(), impl ToString>) -> Option<String> {
    outcome.err().map(|error| error.to_string())
}

fn command(In(command): In<Command>, mut net: ResMut<Net>) -> Option<String> {
    if let Command::Rename(name) = &command {
        // Otherwise the old name would come back on joining another room.
        net.set_profile(Profile::person(name));
    }
    match command {
        // That command alone restores the rules' frozen defaults, which may differ from Classic.
        Command::ResetTuning => play_variant(In(Variant::Classic), net),
        command => refusal(net.send_command(command)),
    }
}

fn play_variant(In(variant): In<Variant>, mut net: ResMut<Net>) -> Option<String> {
    let mut commands = variant.commands().into_iter();
    refusal(commands.try_for_each(|it| net.send_command(it)))
}

fn add_bot(In(kind): In<BotKind>, mut net: ResMut<Net>) -> Option<String> {
    refusal(net.add_bot(Profile::bot(kind)))
}

fn remove_bot(In(seat): In<Seat>, mut net: ResMut<Net>) -> Option<String> {
    refusal(net.remove_bot(net_seat(seat)))
}
