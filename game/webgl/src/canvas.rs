//! The page's canvas and its context.

use std::cell::Cell;
use std::rc::Rc;

use moonspire_sim::glam::UVec2;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::Gl;

#[derive(Clone)]
pub struct Canvas {
    element: HtmlCanvasElement,
    pub gl: Gl,
    was_lost: Rc<Cell<bool>>,
}

impl Canvas {
    pub fn find() -> Option<Self> {
        let element = web_sys::window()?.document()?.get_element_by_id("game")?;
        let element: HtmlCanvasElement = element.dyn_into().ok()?;
        // The first request fixes the options. The canvas is only ever copied to, whole and opaque.
        let options = r#"{"alpha":false,"antialias":false,"depth":false,"stencil":false}"#;
        let options = js_sys::JSON::parse(options).ok()?;
        let context = element
            .get_context_with_context_options("webgl2", &options)
            .ok()??;
        let was_lost = Rc::new(Cell::new(false));
        let flag = was_lost.clone();
        let on_loss = Closure::<dyn Fn(web_sys::Event)>::new(move |event: web_sys::Event| {
            flag.set(true);
            // Unless its loss is cancelled, a context is never given back.
            event.prevent_default();
        });
        element
            .add_event_listener_with_callback(
                "webglcontextlost",
                on_loss.into_js_value().unchecked_ref(),
            )
            .ok()?;
        Some(Self {
            element,
            gl: context.dyn_into().ok()?,
            was_lost,
        })
    }

    /// Whether the context has been lost since the last call, even if it is back by now.
    pub fn take_loss(&self) -> bool {
        self.was_lost.take()
    }

    pub fn resize(&self, pixels: UVec2) {
        self.element.set_width(pixels.x);
        self.element.set_height(pixels.y);
    }

    pub fn draws_in_software(&self) -> bool {
        const UNMASKED_RENDERER: u32 = 0x9246;
        let extension = self.gl.get_extension("WEBGL_debug_renderer_info");
        let read = |_| self.gl.get_parameter(UNMASKED_RENDERER).ok();
        let name = extension.ok().flatten().and_then(read);
        let name = name.and_then(|it| it.as_string()).unwrap_or_default();
        let software = ["SwiftShader", "llvmpipe", "Basic Render"];
        software.iter().any(|each| name.contains(each))
    }
}
