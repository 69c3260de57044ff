//! All that belongs to one graphics context. When the context is lost, a new one of these is made.

use bevy::platform::time::Instant;
use bevy::prelude::World;
use moonspire_bridge::Outbox;
use moonspire_overlay::Overlay;
use moonspire_render::{
    Detail, Governor, Material, Picture, Quality, Readiness, RenderState, RenderStatus,
    SHADER_ERROR,
};
use moonspire_scene::View;
use moonspire_sim::Site;
use moonspire_sim::glam::UVec2;
use web_sys::WebGlSync;

use crate::Gl;
use crate::buffers::Buffers;
use crate::canvas::Canvas;
use crate::passes::DrawList;
use crate::pipelines::Pipelines;
use crate::record::{self, Frame};
use crate::targets::Targets;
use crate::textures::Textures;

/// How long each frame may spend compiling behind the loading bar, before it lets the bar move.
const WARMING_MS: u128 = 150;
/// How long the loading screen takes to fade. Compiling would stall the fade, so the rest waits.
const LOADING_FADE_MS: u128 = 700;
const BARE_QUALITY: Quality = Quality::Low;

pub struct Renderer {
    canvas: Canvas,
    most_side: u32,
    buffers: Buffers,
    textures: Textures,
    pipelines: [Pipelines; Detail::ALL.len()],
    targets: Option<Targets>,
    draws: DrawList,
    /// `None` until some quality's materials are compiled.
    quality: Option<Quality>,
    /// Passed once the GPU has finished a whole picture.
    first_picture: Option<WebGlSync>,
    /// When the page was first told so.
    ready_at: Option<Instant>,
    /// What the shadow map shows, while nothing that moves is in it.
    still_shadows: Option<(Site, [f32; 16], [f32; 4])>,
    bare: bool,
}

impl Renderer {
    /// Starts on the materials of `quality`. `None` if the context is lost.
    pub fn new(canvas: Canvas, quality: Quality, bare: bool) -> Option<Self> {
        let gl = &canvas.gl;
        let most_side = gl.get_parameter(Gl::MAX_RENDERBUFFER_SIZE).ok()?.as_f64()? as u32;
        let quality = if bare { BARE_QUALITY } else { quality };
        let materials = |detail| match bare {
            true => vec![Material::Bare],
            false => Material::all_for(detail),
        };
        let mut pipelines = Detail::ALL.map(|detail| Pipelines::new(detail, materials(detail)));
        pipelines[quality.detail() as usize].start_ahead(gl);
        record::set_up(gl);
        Some(Self {
            most_side,
            buffers: Buffers::new(gl)?,
            textures: Textures::new(gl)?,
            pipelines,
            targets: None,
            draws: DrawList::default(),
            quality: None,
            first_picture: None,
            ready_at: None,
            still_shadows: None,
            bare,
            canvas,
        })
    }

    /// Draws this frame's picture, and leaves an account of it in the world.
    pub fn draw(&mut self, world: &mut World) {
        self.draws.clear();
        let governor = world.resource::<Governor>();
        let wanted = match governor.exact {
            _ if self.bare => BARE_QUALITY,
            Some((quality, _)) => quality,
            None => governor.quality,
        };
        self.compile(wanted, &mut world.resource_mut::<Outbox>());
        let quality = self.quality.unwrap_or(wanted);
        let (size, detail) = (self.pixels(world), quality.detail());
        self.resize(size, detail);

        let (picture, overlay) = (world.resource::<Picture>(), world.resource::<Overlay>());
        if self.quality.is_some() {
            self.list_draws(picture, overlay, detail);
        }
        let mut uniforms = picture.uniforms;
        uniforms.pixels = size.as_vec2().into();
        let (gl, pipelines) = (&self.canvas.gl, &self.pipelines[detail as usize]);
        self.buffers.upload(gl, &uniforms, picture, overlay);
        self.textures.update_atlas(gl, &overlay.atlas);
        if let Some(targets) = &self.targets {
            let buffers = &self.buffers;
            Frame {
                gl,
                pipelines,
                buffers,
            }
            .draw(&self.draws, &self.textures, targets);
        }

        *world.resource_mut::<RenderStatus>() = RenderStatus {
            health: RenderState {
                progress: pipelines.progress(),
                state: self.readiness(),
                error: None,
            },
            width: size.x,
            height: size.y,
            draws: self.draws.calls(),
            pipelines: self.pipelines.iter().map(Pipelines::count).sum(),
            quality,
        };
    }

    fn readiness(&mut self) -> Readiness {
        let gl = &self.canvas.gl;
        match (&self.first_picture, self.ready_at) {
            (None, _) if self.quality.is_some() => {
                self.first_picture = gl.fence_sync(Gl::SYNC_GPU_COMMANDS_COMPLETE, 0);
                gl.flush();
            }
            (Some(fence), None)
                if gl.get_sync_parameter(fence, Gl::SYNC_STATUS) == Gl::SIGNALED =>
            {
                self.ready_at = Some(Instant::now());
            }
            _ => {}
        }
        self.ready_at
            .map_or(Readiness::Warming, |_| Readiness::Ready)
    }

    fn pixels(&self, world: &World) -> UVec2 {
        let (governor, css) = (world.resource::<Governor>(), world.resource::<View>().size);
        let ratio = web_sys::window().map_or(1.0, |window| window.device_pixel_ratio() as f32);
        match self.quality {
            None => UVec2::splat(16),
            Some(_) if let Some((_, pixels)) = governor.exact => pixels,
            Some(_) if self.bare => Quality::High.resolution(css, 1.0, self.most_side),
            Some(quality) => {
                (governor.pixels_for(quality, css)).resolution(css, ratio, self.most_side)
            }
        }
    }

    /// Works toward `wanted`. During play that is one material a frame, while the old quality draws.
    fn compile(&mut self, wanted: Quality, outbox: &mut Outbox) {
        let is_on_show = self
            .ready_at
            .is_some_and(|at| at.elapsed().as_millis() > LOADING_FADE_MS);
        let keeps_detail = self.quality.map(Quality::detail) == Some(wanted.detail());
        let pipelines = &mut self.pipelines[wanted.detail() as usize];
        if pipelines.is_complete() || (keeps_detail && !is_on_show) {
            self.quality = Some(wanted);
            return;
        }
        let started = Instant::now();
        while let Some(outcome) = pipelines.compile_next(&self.canvas.gl) {
            match outcome {
                Ok(material) if keeps_detail || self.quality.is_none() => {
                    self.draws.warm_up(material)
                }
                Ok(_) => {}
                Err(error) => outbox.emit(SHADER_ERROR, &error),
            }
            if self.quality.is_none() && pipelines.can_draw() {
                self.quality = Some(wanted);
            }
            if self.quality.is_some() || started.elapsed().as_millis() > WARMING_MS {
                break;
            }
        }
    }

    fn resize(&mut self, size: UVec2, detail: Detail) {
        if self
            .targets
            .as_ref()
            .is_some_and(|old| (old.size, old.detail) == (size, detail))
        {
            return;
        }
        self.canvas.resize(size);
        self.targets = Targets::new(&self.canvas.gl, size, detail);
    }

    fn list_draws(&mut self, picture: &Picture, overlay: &Overlay, detail: Detail) {
        let fine = detail == Detail::Fine;
        if self.bare {
            return self.draws.bare(&self.buffers);
        }
        let Picture { rim, uniforms, .. } = picture;
        // Once the obstacles are gone, the crumbling changes no shadow.
        let crumbling = if rim.shows_obstacles() {
            uniforms.rim
        } else {
            [0.0; 4]
        };
        let shadows = (!fine).then_some((rim.site, uniforms.world_to_shadow, crumbling));
        let is_stale = shadows != self.still_shadows;
        if detail == Detail::Flat {
            self.still_shadows = None;
        } else if fine || is_stale {
            self.draws.casters(&self.buffers, picture, fine);
            self.still_shadows = shadows;
        }
        self.draws.world(&self.buffers, picture, overlay, detail);
    }
}
