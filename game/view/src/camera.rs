//! The camera: free, locked on, watching, or flown by hand.

mod choice;
mod director;
mod fades;
mod rig;
mod shake;
mod shots;
#[cfg(test)]
mod tests;
mod view;

use bevy::prelude::*;
use moonspire_sim::glam::Vec3;
use moonspire_sim::{Fighter, Seat, State};

use crate::ViewSet;
use crate::controls::Preferences;
use crate::scene::{Source, Stage};
use crate::shell::OnCall;
pub use choice::CameraChoice;
pub(crate) use director::Steering;
use director::{Director, Scene};
pub use fades::Fades;
use rig::{Lens, Rig};
use shake::Shake;
pub(crate) use shots::Flight;
pub use view::{MOON_HEADING, View};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<View>()
        .init_resource::<CameraChoice>()
        .init_resource::<Director>()
        .init_resource::<Steering>()
        .init_resource::<Fades>()
        .add_systems(Update, film.in_set(ViewSet::Camera))
        .on_call("camera.choose", choose)
        .on_call("camera.save", save)
        .on_call("camera.restore", restore);
}

/// Where a seat's fighter stands at the moment shown.
pub(crate) fn feet_on(stage: &Stage, seat: Seat) -> Option<Vec3> {
    const LONGEST_STRIDE_M: f32 = 2.0;
    let now = stage.current.fighter(seat)?.position;
    let before = stage.previous.fighter(seat).map(|fighter| fighter.position);
    let before = before.filter(|before| before.distance(now) < LONGEST_STRIDE_M);
    Some(before.unwrap_or(now).lerp(now, stage.blend))
}

/// The nearest loose sword, for a fighter who has none.
pub(crate) fn sword_to_fetch(state: &State, fighter: &Fighter) -> Option<Vec3> {
    let swords = state
        .swords
        .iter()
        .flatten()
        .map(|sword| sword.body.position);
    let gap = |at: &Vec3| at.distance(fighter.position);
    let in_reach = swords.filter(|at| !fighter.armed && at.y > -1.0);
    in_reach.min_by(|a, b| gap(a).total_cmp(&gap(b)))
}

fn film(
    stage: Res<Stage>,
    time: Res<Time<Real>>,
    choice: Res<CameraChoice>,
    steering: Res<Steering>,
    preferences: Res<Preferences>,
    mut director: ResMut<Director>,
    mut view: ResMut<View>,
    mut fades: ResMut<Fades>,
    mut shake: Local<Shake>,
) {
    let scene = Scene {
        state: &stage.current,
        feet: Seat::ALL.map(|seat| feet_on(&stage, seat)),
        seat: stage.seat,
        choice: *choice,
        steering: *steering,
        lens: Lens { size: view.size },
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
    // A camera that is placed by hand may be meant to show anyone.
    let is_placed = matches!(
        *choice,
        CameraChoice::Fixed { .. } | CameraChoice::Fly | CameraChoice::Orbit { .. }
    );
    let bystanders = if is_placed { default() } else { scene.feet };
    *fades = Fades::seen_from(view.eye, &director.cast(&scene), bystanders);

    if !preferences.reduced_motion && !matches!(*choice, CameraChoice::Fixed { .. }) {
        for event in &stage.events {
            shake.feel(event, &view);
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
