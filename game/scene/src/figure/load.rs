//! Reads the glTF files in `assets/`, which are compiled into the program.

use std::collections::BTreeMap;

use gltf::{Gltf, Primitive};
use moonspire_sim::glam::{Mat4, Vec3};

use super::look::LOOKS;
use super::mesh::{FigureVertex, Mesh, Meshes};
use super::skeleton::{CREST_ROOT, JOINT_NAMES, Skeleton};

const FIGHTER: &[u8] = include_bytes!("../../../../assets/fighter.glb");
const CRESTS: &[u8] = include_bytes!("../../../../assets/crests.glb");
const SWORD: &[u8] = include_bytes!("../../../../assets/sword.glb");
const COARSE: &[u8] = include_bytes!("../../../../assets/coarse.glb");

#[derive(Debug, thiserror::Error)]
enum ModelError {
    #[error("a model is not valid glTF: {0}")]
    Gltf(#[from] gltf::Error),
    #[error("a model has no {0}")]
    Missing(&'static str),
    #[error("a model's joints are not those listed in figure/skeleton.rs")]
    WrongJoints,
    #[error("the mesh {0} has more than 65,536 vertices")]
    TooLarge(&'static str),
}

impl Meshes {
    pub fn full() -> Self {
        let mut meshes = shipped(read_apart(FIGHTER));
        let rest = [&mut meshes.body, &mut meshes.sword];
        meshes.crests.iter_mut().chain(rest).for_each(weld_outline);
        meshes
    }

    /// In fewer triangles, with one joint to a vertex and no outline.
    pub fn coarse() -> Self {
        shipped(parse(COARSE).and_then(|file| read_meshes(&file, &file, &file)))
    }
}

pub(super) fn skeleton() -> Skeleton {
    let bind = shipped(parse(FIGHTER).and_then(|file| read_joints(&file)));
    let crests = shipped(parse(CRESTS).and_then(|file| read_crests(&file)));
    let crest_tips = crests.map(|it| outermost(&it, bind[CREST_ROOT]));
    Skeleton { bind, crest_tips }
}

/// The points of a mesh that lie farthest in each of 26 directions, as offsets from `centre`.
fn outermost(mesh: &Mesh, centre: Vec3) -> Vec<Vec3> {
    let farthest = |way: u8| {
        let way = Vec3::from([way % 3, way / 3 % 3, way / 9].map(f32::from)) - 1.0;
        let points = (mesh.vertices.iter()).map(|vertex| Vec3::from(vertex.position) - centre);
        points.max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)))
    };
    (0..27).filter_map(farthest).collect()
}

/// Only a broken build can make this panic, and the tests read every model.
fn shipped<T>(read: Result<T, ModelError>) -> T {
    read.unwrap_or_else(|error| panic!("assets/: {error}"))
}

fn parse(file: &[u8]) -> Result<Gltf, ModelError> {
    Ok(Gltf::from_slice(file)?)
}

/// The full models, of which each kind has a file to itself.
fn read_apart(fighter: &[u8]) -> Result<Meshes, ModelError> {
    read_meshes(&parse(fighter)?, &parse(CRESTS)?, &parse(SWORD)?)
}

fn read_meshes(fighter: &Gltf, crests: &Gltf, sword: &Gltf) -> Result<Meshes, ModelError> {
    Ok(Meshes {
        body: read_mesh(fighter, "Body")?,
        crests: read_crests(crests)?,
        sword: read_mesh(sword, "Sword")?,
    })
}

fn read_crests(file: &Gltf) -> Result<[Mesh; 8], ModelError> {
    read_joints(file)?;
    let mut crests: [Mesh; 8] = Default::default();
    for (mesh, look) in crests.iter_mut().zip(LOOKS) {
        *mesh = read_mesh(file, look.crest_name)?;
    }
    Ok(crests)
}

fn read_joints(file: &Gltf) -> Result<[Vec3; JOINT_NAMES.len()], ModelError> {
    let skin = file.skins().next().ok_or(ModelError::Missing("skin"))?;
    let names = skin.joints().map(|joint| joint.name());
    if !names.eq(JOINT_NAMES.map(Some)) {
        return Err(ModelError::WrongJoints);
    }
    let places: Vec<Vec3> = skin
        .reader(|_| file.blob.as_deref())
        .read_inverse_bind_matrices()
        .ok_or(ModelError::Missing("bind pose"))?
        .map(|unbind| -Mat4::from_cols_array_2d(&unbind).w_axis.truncate())
        .collect();
    places.try_into().map_err(|_| ModelError::WrongJoints)
}

fn read_mesh(file: &Gltf, name: &'static str) -> Result<Mesh, ModelError> {
    let source = file.meshes().find(|mesh| mesh.name() == Some(name));
    let mut mesh = Mesh::default();
    for primitive in source.ok_or(ModelError::Missing(name))?.primitives() {
        let reader = primitive.reader(|_| file.blob.as_deref());
        let indices = reader.read_indices();
        for index in indices.ok_or(ModelError::Missing("indices"))?.into_u32() {
            let index = u16::try_from(mesh.vertices.len() + index as usize);
            mesh.indices
                .push(index.map_err(|_| ModelError::TooLarge(name))?);
        }
        let positions = reader.read_positions();
        let positions = positions.ok_or(ModelError::Missing("positions"))?;
        let normals = reader.read_normals();
        let normals = normals.ok_or(ModelError::Missing("normals"))?;
        let mut joints = reader.read_joints(0).map(|joints| joints.into_u16());
        let mut weights = reader.read_weights(0).map(|weights| weights.into_f32());
        let surface = surface(&primitive);
        for (position, normal) in positions.zip(normals) {
            let joints = joints.as_mut().and_then(Iterator::next);
            let weights = weights.as_mut().and_then(Iterator::next);
            mesh.vertices.push(FigureVertex {
                position,
                normal,
                joints: joints.unwrap_or_default().map(|joint| joint as u8),
                weights: weights.unwrap_or([1.0, 0.0, 0.0, 0.0]),
                ..surface
            });
        }
    }
    Ok(mesh)
}

/// What a material gives its vertices. Until it is welded, `outline` only says whether to have one.
fn surface(primitive: &Primitive) -> FigureVertex {
    let material = primitive.material();
    let name = material.name().unwrap_or_default();
    let surface = material.pbr_metallic_roughness();
    let colour = Vec3::from_slice(&surface.base_color_factor());
    let emitted = Vec3::from(material.emissive_factor()).max_element();
    let (main, trim) = (name.starts_with("main"), name.starts_with("trim"));
    FigureVertex {
        colour: if main || trim { Vec3::ONE } else { colour }.into(),
        paint: [
            f32::from(main),
            f32::from(trim),
            emitted / colour.max_element().max(1e-3),
            1.0 - surface.roughness_factor(),
        ],
        outline: [f32::from(!name.ends_with("inlay")); 3],
        ..FigureVertex::default()
    }
}

/// Gives all the vertices at one place the same push, so that the outline has no cracks.
fn weld_outline(mesh: &mut Mesh) {
    let place =
        |vertex: &FigureVertex| vertex.position.map(|value| (value * 4096.0).round() as i32);
    let mut pushes = BTreeMap::<_, Vec3>::new();
    for triangle in mesh.indices.chunks_exact(3) {
        for corner in 0..3 {
            let around = |step: usize| &mesh.vertices[usize::from(triangle[(corner + step) % 3])];
            let edge = |step| Vec3::from(around(step).position) - Vec3::from(around(0).position);
            if let Some(normal) = edge(1).cross(edge(2)).try_normalize() {
                let share = edge(1).angle_between(edge(2)) * around(0).outline[0];
                *pushes.entry(place(around(0))).or_default() += normal * share;
            }
        }
    }
    for vertex in &mut mesh.vertices {
        let push = pushes.get(&place(vertex)).copied().unwrap_or_default();
        vertex.outline = push.normalize_or_zero().into();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_models_total_under_300_kilobytes() {
        assert!(FIGHTER.len() + CRESTS.len() + SWORD.len() + COARSE.len() < 300_000);
    }

    #[test]
    fn the_coarse_models_fill_the_same_space_with_under_half_the_triangles() {
        let all = |meshes: Meshes| [meshes.body, meshes.sword].into_iter().chain(meshes.crests);
        let corners = |mesh: &Mesh| {
            let points = || mesh.vertices.iter().map(|it| Vec3::from(it.position));
            [Vec3::min, Vec3::max].map(|pick| points().reduce(pick).unwrap())
        };
        let (mut kept, mut whole) = (0, 0);
        for (coarse, full) in all(Meshes::coarse()).zip(all(Meshes::full())) {
            for (near, exact) in corners(&coarse).into_iter().zip(corners(&full)) {
                assert!(near.abs_diff_eq(exact, 0.07), "{near} for {exact}");
            }
            assert!(coarse.vertices.iter().all(|it| it.weights[0] == 1.0));
            (kept, whole) = (kept + coarse.indices.len(), whole + full.indices.len());
        }
        assert!(kept * 2 < whole, "{kept} of {whole}");
    }

    #[test]
    fn a_wrong_or_damaged_model_is_refused_with_the_cause() {
        let error = |fighter| read_apart(fighter).unwrap_err().to_string();
        assert_eq!(error(SWORD), "a model has no Body");
        assert!(error(&FIGHTER[..1000]).starts_with("a model is not valid glTF"));
    }
}
