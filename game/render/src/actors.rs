//! The fighters, swords and pots of one frame: all that is drawn in the fighters' own material.

use std::ops::Range;

use bevy::prelude::{Query, Res, ResMut};
use bytemuck::{Pod, Zeroable};
use moonspire_scene::{
    Ambient, Environment, Extras, Fades, Figure, MAX_JOINTS, MOST_ORNAMENTS, Ornament,
    OrnamentModel, Stage, View, loose_swords, ribbon,
};
use moonspire_sim::glam::{Mat4, Vec3, Vec4};
use moonspire_sim::{BLADE_LENGTH, MAX_FIGHTERS, POT_COUNT, POT_RADIUS};

use crate::groups::LONGEST_STEP_M;
use crate::picture::Picture;
use crate::quality::Detail;
use crate::status::RenderStatus;

/// Three rows for each joint of each fighter, and for each sword, pot and ornament. They fit the 16 KB
/// uniform block that every WebGL2 device has.
pub const JOINT_ROWS: usize = 3 * (MAX_FIGHTERS * (MAX_JOINTS + 2) + POT_COUNT + MOST_ORNAMENTS);
const _: () = assert!(JOINT_ROWS * 16 <= 16 * 1024);
/// From the middle of a fighter, or the hilt of a sword, to its farthest point.
const ACTOR_REACH_M: f32 = 1.8;
/// The way to the light on the podium, and its strength.
const FOOTLIGHTS: Vec4 = Vec4::new(0.42, 0.34, 0.84, 0.8);
const CLOSE_UP_M: f32 = 9.0;
const MOST_CLOSE_UPS: usize = 2;

/// One fighter, sword or pot. Mirrors the end of `ActorVertex` in common.wgsl.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Actor {
    main: [f32; 4],
    trim: [f32; 4],
    fire: [f32; 4],
    first_joint: u32,
    /// How far it has faded for the camera.
    faded: f32,
}

#[derive(Default)]
pub struct Actors {
    /// The fighters, then the swords, then the pots, then the ornaments.
    pub instances: Vec<Actor>,
    /// The crest of each fighter, the nearest first.
    pub helmets: Vec<usize>,
    /// How many of them are so near that a coarse model would show.
    pub close_ups: u32,
    pub swords: Range<u32>,
    pub pots: Range<u32>,
    /// The model of each ornament.
    pub ornaments: Vec<OrnamentModel>,
    pub joint_rows: Vec<[f32; 4]>,
}

pub(crate) fn compose(
    picture: ResMut<Picture>,
    stage: Res<Stage>,
    view: Res<View>,
    fades: Res<Fades>,
    night: Res<Environment>,
    figures: Query<&Figure>,
    extras: Res<Extras>,
    status: Res<RenderStatus>,
) {
    let picture = picture.into_inner();
    let (swords, pots) = (loose_swords(&stage), pots(&stage));
    let figures = Vec::from_iter(figures.iter().filter(|figure| figure.dissolve < 1.0));
    let everyone = Vec::from_iter(figures.iter().copied().chain(&extras.figures));
    let is_fine = status.quality.detail() == Detail::Fine;
    // At the finest detail, what is off the screen may cast a shadow onto it.
    let shows = |centre| is_fine || view.may_show(centre, ACTOR_REACH_M);
    let mut cast = Cast {
        actors: Actors::default(),
        picture,
        fades: &fades,
        footlights: extras.has_footlights.then_some(FOOTLIGHTS),
    };
    cast.add_all(&everyone, &swords, &pots, view.eye, shows);
    for ornament in &extras.ornaments {
        cast.add_ornament(ornament);
    }
    picture.actors = cast.actors;

    let mut ambient = Ambient {
        seconds: picture.seconds as f32,
        wind: night.wind,
        is_fine,
        sprites: &mut picture.sprites,
    };
    mark_the_floor(&mut ambient, &figures, &swords, &pots);

    picture.trails.clear();
    for figure in figures {
        for trail in [&figure.trail, &figure.swirl] {
            picture.trails.extend(ribbon(trail, figure.look.main.rgb()));
        }
    }
}

/// Model to world for each pot.
fn pots(stage: &Stage) -> Vec<Mat4> {
    let pairs = stage.previous.pots.iter().zip(&stage.current.pots);
    let placed = pairs.filter_map(|(before, now)| {
        let now = now.as_ref()?;
        // One that has been put back for a new round does not fly there.
        let before = before
            .filter(|before| before.position.distance(now.position) < LONGEST_STEP_M)
            .unwrap_or(*now);
        Some(Mat4::from_rotation_translation(
            before.rotation.lerp(now.rotation, stage.blend),
            before.position.lerp(now.position, stage.blend),
        ))
    });
    placed.collect()
}

fn mark_the_floor(ambient: &mut Ambient, figures: &[&Figure], swords: &[Mat4], pots: &[Mat4]) {
    for figure in figures {
        ambient.drop_shadow(figure.centre, 0.66, figure.dissolve);
    }
    for pot in pots {
        ambient.drop_shadow(pot.w_axis.truncate(), POT_RADIUS * 1.4, 0.0);
    }
    for sword in swords {
        let middle = sword.transform_point3(Vec3::Y * BLADE_LENGTH / 2.0);
        ambient.drop_shadow(middle, 0.4, 0.5);
        if middle.y.abs() < 0.3 {
            ambient.loose_sword(middle);
        }
    }
}

/// The actors so far, and what lights and fades them.
struct Cast<'a> {
    actors: Actors,
    picture: &'a Picture,
    fades: &'a Fades,
    footlights: Option<Vec4>,
}

impl Cast<'_> {
    fn add_all(
        &mut self,
        figures: &[&Figure],
        swords: &[Mat4],
        pots: &[Mat4],
        eye: Vec3,
        shows: impl Fn(Vec3) -> bool,
    ) {
        let metres = |figure: &Figure| figure.centre.distance(eye);
        let mut fighters: Vec<_> = figures.iter().filter(|it| shows(it.centre)).collect();
        fighters.sort_unstable_by(|one, other| metres(one).total_cmp(&metres(other)));
        let nearest = fighters.iter().take(MOST_CLOSE_UPS);
        self.actors.close_ups = nearest.filter(|it| metres(it) < CLOSE_UP_M).count() as u32;
        for figure in fighters {
            self.actors.helmets.push(figure.look.helmet);
            self.add(Some(figure), figure.centre, &figure.joints);
        }
        let held = figures.iter().filter_map(|&it| Some((Some(it), it.sword?)));
        let loose = swords.iter().map(|sword| (None, *sword));
        let is_shown = |model: &Mat4| shows(model.w_axis.truncate());
        for (owner, sword) in held.chain(loose).filter(|(_, sword)| is_shown(sword)) {
            self.add(owner, sword.w_axis.truncate(), &[sword]);
        }
        self.actors.swords = self.actors.helmets.len() as u32..self.count();
        for pot in pots.iter().filter(|pot| is_shown(pot)) {
            self.add(None, pot.w_axis.truncate(), &[*pot]);
        }
        self.actors.pots = self.actors.swords.end..self.count();
    }

    fn count(&self) -> u32 {
        self.actors.instances.len() as u32
    }

    fn add_ornament(&mut self, ornament: &Ornament) {
        let tints = [ornament.main, ornament.trim].map(|colour| colour.linear().extend(0.0));
        self.actors.ornaments.push(ornament.model);
        self.push(
            tints,
            0.0,
            ornament.place.w_axis.truncate(),
            &[ornament.place],
        );
    }

    fn add(&mut self, figure: Option<&Figure>, centre: Vec3, joints: &[Mat4]) {
        let tints = match figure {
            Some(figure) => [
                figure.look.main.linear().extend(figure.flash),
                figure.look.trim.linear().extend(figure.dissolve),
            ],
            None => [Vec4::new(0.5, 0.5, 0.5, 0.0), Vec4::new(0.8, 0.7, 0.4, 0.0)],
        };
        let faded = figure.map_or(0.0, |figure| self.fades.fighters[figure.seat]);
        self.push(tints, faded, centre, joints);
    }

    fn push(&mut self, [main, trim]: [Vec4; 2], faded: f32, centre: Vec3, joints: &[Mat4]) {
        self.actors.instances.push(Actor {
            main: main.into(),
            trim: trim.into(),
            fire: (self
                .footlights
                .unwrap_or_else(|| self.picture.firelight(centre)))
            .into(),
            first_joint: self.actors.joint_rows.len() as u32 / 3,
            faded,
        });
        for joint in joints {
            let rows = joint.transpose().to_cols_array_2d();
            self.actors.joint_rows.extend(&rows[..3]);
        }
    }
}
