//! Says what is to be heard, and where. The page makes the sounds and plays them: `web/src/sound/`.

mod cues;
mod loops;
#[cfg(test)]
mod tests;

use bevy::prelude::{App, In, IntoScheduleConfigs, Res, ResMut, Resource, Update};
use moonspire_sim::glam::Vec3;
use serde::Serialize;

use crate::ViewSet;
use crate::camera::View;
use crate::figure::Figures;
use crate::render::{Environment, NIGHT};
use crate::scene::{Source, Stage};
use crate::shell::{OnCall, Outbox};

/// The listener stands this far from what the camera looks at toward the camera, so that the
/// fight is near and still has a left and a right.
const TOWARD_THE_CAMERA: f32 = 0.45;
/// With no cue to play, the listener and the loops are sent on one frame in this many.
const FRAMES_BETWEEN_UPDATES: u8 = 4;
const KILL_CAM_SPEED: f32 = 0.7;

/// A sound, by its name in `web/src/sound/recipes.js`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
struct Cue {
    name: &'static str,
    /// Tells apart loops of the same name.
    id: usize,
    volume: f32,
    /// `None` for what is heard the same everywhere.
    at: Option<Vec3>,
}

impl Cue {
    fn new(name: &'static str, at: impl Into<Option<Vec3>>) -> Self {
        Self {
            name,
            id: 0,
            volume: 1.0,
            at: at.into(),
        }
    }

    fn volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }
}

#[derive(Serialize)]
struct Soundscape {
    listener: Listener,
    cues: Vec<Cue>,
    loops: Vec<Cue>,
    speed: f32,
}

#[derive(Serialize)]
struct Listener {
    at: Vec3,
    right: Vec3,
}

#[derive(Resource, Default)]
struct Hearing {
    /// Whether the page is playing sound. Until it is, nothing is sent.
    listening: bool,
    frames_until_update: u8,
    room: cues::Room,
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Hearing>()
        .on_call(
            "sound.listen",
            |In(listening): In<bool>, mut hearing: ResMut<Hearing>| {
                hearing.listening = listening;
            },
        )
        .add_systems(Update, send_soundscape.in_set(ViewSet::Effects));
}

fn send_soundscape(
    mut hearing: ResMut<Hearing>,
    stage: Res<Stage>,
    view: Res<View>,
    figures: Res<Figures>,
    environment: Option<Res<Environment>>,
    mut outbox: ResMut<Outbox>,
) {
    let mut cues = hearing.room.changes(&stage);
    if !hearing.listening {
        return;
    }
    cues.extend(
        stage
            .events
            .iter()
            .filter_map(|event| cues::of_event(event, &stage)),
    );
    cues.extend(cues::footsteps(&figures, &stage));
    hearing.frames_until_update = hearing.frames_until_update.saturating_sub(1);
    if cues.is_empty() && hearing.frames_until_update > 0 {
        return;
    }
    hearing.frames_until_update = FRAMES_BETWEEN_UPDATES;

    let ear = view.target.lerp(view.eye, TOWARD_THE_CAMERA);
    let wind = environment.map_or(NIGHT.wind, |night| night.wind);
    let in_kill_cam = stage.source == Source::KillCam;
    let soundscape = Soundscape {
        listener: Listener {
            at: ear,
            right: view.right(),
        },
        cues,
        loops: loops::sounding(&stage, ear, Vec3::new(wind.x, 0.0, wind.y)),
        speed: if in_kill_cam { KILL_CAM_SPEED } else { 1.0 },
    };
    outbox.emit("sound.scape", &soundscape);
}
