//! The list of draws that makes a frame, and the recording of it.

use std::ops::Range;

use moonspire_sim::glam::UVec2;

use super::buffers::{Buffers, Run};
use super::materials::{Geometry, Material, Surface};
use super::pipelines::Pipelines;
use crate::effects::Shape;
use crate::render::picture::Picture;
use crate::render::quality::Quality;

const STARS: u32 = 2400;

/// One draw call.
pub struct Draw {
    material: Material,
    /// Indices for a mesh, and otherwise vertices.
    elements: Range<u32>,
    instances: Range<u32>,
    /// Where its part of the frame's stream starts.
    offset: u64,
}

#[derive(Default)]
pub struct DrawList {
    pub shadows: Vec<Draw>,
    pub picture: Vec<Draw>,
    /// The share of the screen, from the top, in which the sea may show.
    pub beyond_floor: f32,
}

impl DrawList {
    pub fn clear(&mut self) {
        self.shadows.clear();
        self.picture.clear();
        self.beyond_floor = 1.0;
    }

    pub fn calls(&self) -> u32 {
        (self.shadows.len() + self.picture.len()) as u32
    }

    pub fn triangles(&self) -> u32 {
        let each =
            |draw: &Draw| (draw.elements.len() as u32).div_ceil(3) * draw.instances.len() as u32;
        self.shadows.iter().chain(&self.picture).map(each).sum()
    }

    /// Draws next to nothing with a material. Many drivers finish compiling only at the first draw.
    pub fn rehearse(&mut self, material: Material) {
        self.add(material, 0..3, 0..1, 0);
    }

    pub fn bare(&mut self, buffers: &Buffers) {
        self.once(Material::Bare, buffers.parts.bare.clone());
    }

    pub fn casters(&mut self, buffers: &Buffers, picture: &Picture, with_actors: bool) {
        // Even with nothing left to cast a shadow, the map must be cleared.
        let [first, .., last] = &buffers.parts.pillars;
        let end = if picture.rim.shows_pillars() {
            last.end
        } else {
            first.start + 3
        };
        self.once(Material::PillarShadow, first.start..end);
        if with_actors {
            self.actors(Material::FigureShadow, buffers, picture);
        }
    }

    /// Solids go from near to far, so that few pixels are shaded twice; then veils from far to near.
    pub fn world(&mut self, buffers: &Buffers, picture: &Picture, quality: Quality) {
        let (parts, runs, rim, sight) =
            (&buffers.parts, &buffers.runs, &picture.rim, &picture.sight);
        self.beyond_floor = sight.beyond_floor;
        self.actors(Material::Figure, buffers, picture);
        if quality > Quality::Lowest {
            self.actors(Material::Outline, buffers, picture);
        }
        if rim.shows_pillars() {
            self.once(Material::Cloth, parts.cloth.clone());
            if quality > Quality::Lowest {
                self.once(Material::Cloth, parts.grass.clone());
            }
        }
        let pillars: Vec<_> = sight.pillars.into_iter().zip(&parts.pillars).collect();
        for row in pillars
            .split(|(is_seen, _)| !is_seen)
            .filter(|row| !row.is_empty())
        {
            self.once(Material::Pillar, row[0].1.start..row[row.len() - 1].1.end);
        }
        self.once(Material::Floor, parts.flagstones(rim.floor()));
        if rim.pit_radius > 0.0 {
            self.once(
                Material::Masonry,
                parts.blocks(rim.pit_radius..rim.pit_radius + 1.0),
            );
            self.once(Material::Masonry, parts.pit.clone());
        }
        if sight.shaft {
            self.once(Material::Masonry, parts.blocks(rim.edge()));
            self.once(Material::Masonry, parts.shaft.clone());
        }
        self.once(Material::Land, parts.land.clone());
        self.once(Material::Sea, parts.sea.clone());
        self.once(Material::Dome, 0..4);
        self.once(
            Material::Star,
            0..6 * if quality.is_fine() { STARS } else { STARS / 3 },
        );
        self.once(Material::Moon, 0..4);
        self.once(Material::Cloud, parts.clouds.clone());
        for (shape, run) in Shape::ALL.into_iter().zip(runs.sprites) {
            if shape == Shape::Glow {
                self.streamed(Material::Trail, runs.trails);
            }
            self.streamed(Material::Sprite(shape), run);
        }
        self.streamed(Material::Line, runs.lines);
        self.streamed(Material::Overlay, runs.overlay);
    }

    fn actors(&mut self, material: Material, buffers: &Buffers, picture: &Picture) {
        let (models, offset) = (&buffers.models, buffers.runs.actors.offset);
        self.add(
            material,
            models.body.clone(),
            0..picture.seats.len() as u32,
            offset,
        );
        for (index, seat) in (0..).zip(&picture.seats) {
            self.add(
                material,
                models.crests[*seat].clone(),
                index..index + 1,
                offset,
            );
        }
        self.add(
            material,
            models.sword.clone(),
            picture.swords.clone(),
            offset,
        );
        self.add(material, models.pot.clone(), picture.pots.clone(), offset);
    }

    fn once(&mut self, material: Material, elements: Range<u32>) {
        self.add(material, elements, 0..1, 0);
    }

    fn streamed(&mut self, material: Material, run: Run) {
        self.add(material, 0..run.count, 0..1, run.offset);
    }

    fn add(
        &mut self,
        material: Material,
        elements: Range<u32>,
        instances: Range<u32>,
        offset: u64,
    ) {
        if !elements.is_empty() && !instances.is_empty() {
            let casts = material.recipe().surface == Surface::Caster;
            let pass = if casts {
                &mut self.shadows
            } else {
                &mut self.picture
            };
            pass.push(Draw {
                material,
                elements,
                instances,
                offset,
            });
        }
    }
}

/// `trim` gives the size of the target, and the rows of it that the sea and the land are kept to.
pub fn record(
    pass: &mut wgpu::RenderPass,
    draws: &[Draw],
    pipelines: &Pipelines,
    buffers: &Buffers,
    trim: Option<(UVec2, u32)>,
) {
    for run in draws.chunk_by(|one, next| one.material == next.material) {
        let Some(pipeline) = pipelines.get(run[0].material) else {
            continue;
        };
        pass.set_pipeline(pipeline);
        if let Some((size, rows)) = trim {
            match run[0].material {
                Material::Land => pass.set_scissor_rect(0, 0, size.x, rows),
                Material::Dome => pass.set_scissor_rect(0, 0, size.x, size.y),
                _ => {}
            }
        }
        let geometry = run[0].material.recipe().geometry;
        let mesh = match geometry {
            Geometry::Scenery => Some(&buffers.scenery),
            Geometry::Actors => Some(&buffers.actors),
            _ => None,
        };
        if let Some(mesh) = mesh {
            pass.set_vertex_buffer(0, mesh.vertices.slice(..));
            pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
        }
        if !matches!(
            geometry,
            Geometry::Scenery | Geometry::Quad | Geometry::Triangles
        ) {
            pass.set_vertex_buffer(mesh.is_some().into(), buffers.stream.slice(run[0].offset..));
        }
        for draw in run {
            match mesh {
                Some(_) => pass.draw_indexed(draw.elements.clone(), 0, draw.instances.clone()),
                None => pass.draw(draw.elements.clone(), draw.instances.clone()),
            }
        }
    }
}
