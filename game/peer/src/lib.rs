//! A Moonspire peer: Bevy plugins without a window.

pub mod game;
pub mod recording;
pub mod transport;

pub fn plugin(app: &mut bevy::app::App) {
    app.add_plugins(recording::plugin);
}
