//! The camera: free, locked on, shared, watching, or flown by hand.

mod blow;
mod choice;
mod crowd;
mod director;
mod fades;
mod fall;
mod lens;
#[cfg(test)]
mod measure;
mod rig;
mod scene;
mod shake;
mod shots;
mod solids;
#[cfg(test)]
mod tests;
mod view;

use bevy::prelude::*;
use moonspire_bridge::Bridge;
use moonspire_controls::{Controls, Preferences, Shortcut};
use moonspire_overlay::{Area, Overlay, Region};
use moonspire_sim::Seat;

use crate::lag::catch_up;
use crate::podium::Podium;
use crate::schedule::ViewSet;
use crate::stage::{Source, Stage};
pub use blow::BlowShot;
pub use choice::CameraChoice;
use director::{Director, Shot};
pub use fades::Fades;
use lens::Lens;
use rig::Rig;
use scene::Scene;
use shake::Shake;
pub use view::{MOON_HEADING, View};

/// How long the frame takes to follow the fight's region, when a card comes or goes.
const REFRAME_LAG_S: f32 = 0.2;

/// Whose fight the camera shows, and how, for the HUD and the controls.
#[derive(Resource, Clone, Debug, Default)]
pub struct Viewpoint {
    /// The seats that are played on this screen, or else the one that is being followed.
    pub seats: Vec<Seat>,
    /// The player has asked to fight with everyone in view.
    pub wants_overview: bool,
    /// The camera turns to stay behind a fighter.
    pub follows: bool,
    /// It has left the floor, to follow a fall.
    pub looks_away: bool,
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<View>()
        .init_resource::<CameraChoice>()
        .init_resource::<Director>()
        .init_resource::<Fades>()
        .init_resource::<Viewpoint>()
        .add_observer(|shortcut: On<Shortcut>, mut viewpoint: ResMut<Viewpoint>| {
            viewpoint.wants_overview ^= *shortcut == Shortcut::Overview;
        })
        .add_systems(Update, move_camera.in_set(ViewSet::Camera))
        .on_call("camera.choose", choose)
        .on_call("camera.save", save)
        .on_call("camera.restore", restore);
}

fn move_camera(
    stage: Res<Stage>,
    time: Res<Time<Real>>,
    choice: Res<CameraChoice>,
    controls: Res<Controls>,
    preferences: Res<Preferences>,
    overlay: Res<Overlay>,
    podium: Res<Podium>,
    mut director: ResMut<Director>,
    mut viewpoint: ResMut<Viewpoint>,
    mut view: ResMut<View>,
    mut fades: ResMut<Fades>,
    mut shake: Local<Shake>,
    mut clear: Local<Option<Area>>,
) {
    let fight = overlay.room(Region::Fight);
    let share = catch_up(time.delta_secs(), REFRAME_LAG_S);
    let clear = clear.get_or_insert(fight);
    (clear.min, clear.max) = (
        clear.min.lerp(fight.min, share),
        clear.max.lerp(fight.max, share),
    );
    let mut lens = Lens::uncovered(view.size);
    if !matches!(*choice, CameraChoice::Fixed { .. } | CameraChoice::Fly) {
        lens.clear = *clear;
    }
    let scene = Scene {
        state: &stage.current,
        feet: Seat::ALL.map(|seat| stage.feet(seat)),
        locals: &stage.locals,
        choice: *choice,
        input: controls.camera_input(*choice == CameraChoice::Fly),
        watched: controls.watched(),
        wants_overview: viewpoint.wants_overview,
        podium: podium.shot().map(|shot| (shot.centre, shot.half_size)),
        lens,
        reduced_motion: preferences.reduced_motion,
        jumped: stage.jumped && stage.source != Source::Live,
    };
    // A replay that runs fast would leave a camera on the wall clock behind.
    let seconds = match stage.source {
        Source::Replay => time.delta_secs().max(stage.delta_seconds),
        Source::Live | Source::KillCam => time.delta_secs(),
    };
    director.advance(&scene, seconds);
    *view = director.rig.view(scene.lens);
    fades.follow(&scene, &director, seconds);
    viewpoint.seats = director.seats(&scene);
    viewpoint.follows = director.follows();
    viewpoint.looks_away = matches!(director.shot, Shot::Fall(_)) && !choice.is_placed();

    if !preferences.reduced_motion && !matches!(*choice, CameraChoice::Fixed { .. }) {
        for event in &stage.events {
            shake.add(event, &view);
        }
        let offset = shake.offset(&view, time.delta_secs());
        view.eye += offset;
        view.target += offset;
    }
}

fn choose(In(wanted): In<CameraChoice>, mut choice: ResMut<CameraChoice>) {
    *choice = wanted;
}

fn save(_: In<()>, choice: Res<CameraChoice>, director: Res<Director>) -> (CameraChoice, Rig) {
    (*choice, director.rig)
}

fn restore(
    In(saved): In<(CameraChoice, Rig)>,
    mut choice: ResMut<CameraChoice>,
    mut director: ResMut<Director>,
) {
    (*choice, director.rig) = saved;
    director.uncut_for_s = 1.0;
}
