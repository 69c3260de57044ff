//! The whole view on a clock that tests move, driven through the same calls as the page makes.

mod camera;
mod controls;
mod couch;
mod hud;
mod lesson;
mod lobby;
mod party;
mod rest;
mod sound;
mod tab;
mod talk;
mod viewer;

use moonspire_bridge::Options;
use moonspire_view::build_app;

/// `cargo xtask test lint` runs this before `tsc`, which checks the page against the file.
#[test]
fn typescript_is_written_for_every_topic() {
    let mut app = build_app(Options::default(), Default::default()).unwrap();
    let types = app
        .world_mut()
        .remove_resource::<moonspire_bridge::TypeScript>();
    let text = types.unwrap().declarations();
    assert!(text.contains(r#""lobby.view": { value: null, answer: RoomView };"#));
    assert!(text.contains(r#""render.state": RenderState;"#));
    assert!(
        text.contains("type BotKind = "),
        "a type that only a field names"
    );
    std::fs::write("../../web/bridge.d.ts", text).unwrap();
}
