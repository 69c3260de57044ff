//! Records the confirmed log.

use bevy::prelude::*;
use moonspire_replay::Recorder;

use crate::{Confirmed, FrameConfirmed, StateInstalled};

/// This peer's replays: the one being made, and ended matches until they are taken.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Recordings(Recorder);

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Recordings>()
        .add_observer(record)
        .add_observer(install);
}

fn record(entry: On<FrameConfirmed>, state: Res<Confirmed>, mut recordings: ResMut<Recordings>) {
    recordings.record(&entry.frame, &state);
}

fn install(_: On<StateInstalled>, state: Res<Confirmed>, mut recordings: ResMut<Recordings>) {
    recordings.install(&state);
}
