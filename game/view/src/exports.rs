//! The functions that `web/src/game.js` calls.

use std::cell::RefCell;
use std::time::Duration;

use bevy::app::PluginsState;
use bevy::prelude::*;
use moonspire_bridge::{Options, Outbox};
use wasm_bindgen::prelude::*;

use crate::app::build_app;

thread_local! {
    static APP: RefCell<App> = RefCell::new(App::empty());
}

/// Builds the app. `on_panic` is given the message of a panic, after which the module is dead.
#[wasm_bindgen]
pub fn start(options: &str, now_ms: f64, on_panic: js_sys::Function) -> Result<(), JsError> {
    report_panics_to(on_panic);
    let options: Options = serde_json::from_str(options)?;
    APP.set(build_app(options, duration(now_ms))?);
    Ok(())
}

fn duration(ms: f64) -> Duration {
    Duration::from_micros((ms * 1000.0) as u64)
}

fn report_panics_to(listener: js_sys::Function) {
    thread_local! {
        static LISTENER: RefCell<Option<js_sys::Function>> = const { RefCell::new(None) };
    }
    LISTENER.set(Some(listener));
    std::panic::set_hook(Box::new(|panic| {
        LISTENER.with_borrow(|listener| {
            if let Some(listener) = listener {
                // If the listener throws too, there is nobody left to tell.
                let _ = listener.call1(&JsValue::NULL, &panic.to_string().into());
            }
        });
    }));
}

/// Moves the match and its packets on to `now_ms`.
#[wasm_bindgen]
pub fn tick(now_ms: f64) {
    APP.with_borrow_mut(|app| moonspire_peer::tick(app.world_mut(), duration(now_ms)));
}

/// Makes one frame. The first two calls only finish setting up the plugins.
#[wasm_bindgen]
pub fn frame() {
    APP.with_borrow_mut(|app| match app.plugins_state() {
        PluginsState::Adding => {}
        PluginsState::Ready => app.finish(),
        PluginsState::Finished => app.cleanup(),
        PluginsState::Cleaned => app.update(),
    });
}

#[wasm_bindgen]
pub fn call(topic: &str, json: &str) -> Result<String, JsError> {
    APP.with_borrow_mut(|app| Ok(moonspire_bridge::call(app.world_mut(), topic, json)?))
}

#[wasm_bindgen(js_name = takeEvents)]
pub fn take_events() -> Option<String> {
    APP.with_borrow_mut(|app| app.world_mut().resource_mut::<Outbox>().take())
}
