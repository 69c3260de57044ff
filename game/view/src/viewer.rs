//! Puts the past on the stage: a replay that was opened, or the killing blow again.
//!
//! The live match goes on behind either. `web/src/replays/` has the controls.

mod calls;
mod inputs;
mod keeping;
mod kill_cam;
#[cfg(test)]
mod tests;
mod watch;

use std::time::Duration;

use bevy::prelude::*;
use moonspire_peer::{Confirmed, FrameConfirmed, Net, Now};
use moonspire_sim::TICKS_PER_SECOND;
use serde::Serialize;

use crate::ViewSet;
use crate::camera::{CameraChoice, View};
use crate::controls::Controls;
use crate::scene::{Source, Stage};
use crate::shell::Outbox;
use kill_cam::KillCam;
use watch::Watch;

/// A longer frame is a hidden tab or a hitch, and nobody wants to miss what it covered.
const LONGEST_FRAME: Duration = Duration::from_millis(500);

/// The replay that is open, if one is.
#[derive(Resource, Default)]
struct Viewer(Option<Watch>);

/// What the page is told as "replay.mode".
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Mode {
    Watching,
    /// A fighter has been taken over.
    Playing,
    KillCam,
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Viewer>()
        .add_plugins((calls::plugin, keeping::plugin, kill_cam::plugin))
        .add_observer(tell_of_live_match)
        .add_systems(Update, direct.in_set(ViewSet::Source))
        .add_systems(Update, inputs::paint.in_set(ViewSet::Hud));
}

#[derive(Default)]
struct Direction {
    last_frame: Duration,
    mode: Option<Mode>,
    live_camera: CameraChoice,
}

fn direct(
    mut viewer: ResMut<Viewer>,
    mut kill_cam: ResMut<KillCam>,
    mut stage: ResMut<Stage>,
    mut camera: ResMut<CameraChoice>,
    mut outbox: ResMut<Outbox>,
    mut direction: Local<Direction>,
    controls: Res<Controls>,
    view: Res<View>,
    now: Res<Now>,
) {
    let elapsed = now.saturating_sub(std::mem::replace(&mut direction.last_frame, now.0));
    let ticks = elapsed.min(LONGEST_FRAME).as_secs_f32() * TICKS_PER_SECOND as f32;
    if direction.mode.is_none() {
        direction.live_camera = *camera;
    }
    let mode = if let Some(watch) = &mut viewer.0 {
        watch.hands = controls.replay_input;
        if let Some(interruption) = watch.advance(ticks) {
            outbox.emit("replay.notice", &interruption.to_string());
        }
        *camera = watch.show(&mut stage);
        Some(if watch.taken_over().is_some() {
            Mode::Playing
        } else {
            Mode::Watching
        })
    } else if let Some(clip) = kill_cam.advance(ticks) {
        *camera = clip.show(&mut stage, &view);
        Some(Mode::KillCam)
    } else {
        None
    };
    if mode == direction.mode {
        return;
    }
    if mode.is_none() {
        (stage.source, *camera) = (Source::Live, direction.live_camera);
    }
    direction.mode = mode;
    outbox.emit("replay.mode", &mode);
}

fn tell_of_live_match(
    _: On<FrameConfirmed>,
    viewer: Res<Viewer>,
    state: Res<Confirmed>,
    net: Res<Net>,
    mut outbox: ResMut<Outbox>,
) {
    if viewer.0.is_some() && net.seat().is_some() && state.opening().is_some() {
        outbox.emit("replay.match_started", &());
    }
}
