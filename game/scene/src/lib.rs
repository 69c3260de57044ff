//! What a player sees and hears of a match, as plain data. Knows nothing of the GPU.
//!
//! Each frame two states and a blend are put on the [`Stage`]. The camera, the figures, the effects,
//! the HUD and the sound follow from that alone, in the order of [`ViewSet`].

mod camera;
mod effects;
mod environment;
mod figure;
mod hud;
mod lag;
mod lesson;
mod podium;
mod rng;
mod schedule;
mod sound;
mod splashes;
mod stage;
mod studio;
mod talk;
mod threats;

use bevy::prelude::{App, IntoScheduleConfigs, Update};
use moonspire_bridge::Options;

pub use camera::{BlowShot, CameraChoice, Fades, MOON_HEADING, View, Viewpoint};
pub use effects::{Ambient, Effects, RibbonVertex, Shape, Sprite, Sprites, ribbon};
pub use environment::{Environment, Torch};
pub use figure::{
    Extras, Figure, FigureVertex, LOOKS, Look, MAX_JOINTS, MOST_ORNAMENTS, Mesh, Meshes, Ornament,
    OrnamentModel, Skeleton, TeamLook, loose_swords,
};
pub use hud::TagAreas;
pub use lesson::{Lesson, Step};
pub use podium::Podium;
pub use rng::Rng;
pub use schedule::ViewSet;
pub use stage::{Source, Stage};
pub use studio::Studio;
pub use talk::Talk;

/// Needs a peer, the controls, the overlay and the page's [`Options`].
pub fn plugin(app: &mut App) {
    use ViewSet::*;
    let order = (Source, Scene, Camera, Pose, Effects, UnderHud, Hud, Draw).chain();
    app.configure_sets(Update, order).add_plugins((
        stage::plugin,
        environment::plugin,
        camera::plugin,
        figure::plugin,
        podium::plugin,
        splashes::plugin,
        sound::plugin,
        hud::plugin,
        lesson::plugin,
        talk::plugin,
    ));
    if app.world().resource::<Options>().draws() {
        app.add_plugins((studio::plugin, effects::plugin));
    }
}
