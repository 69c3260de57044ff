//! The ways in which something can be drawn. `game/webgl/src/recipes.rs` gives each its shader.

use moonspire_scene::Shape;
use serde::Serialize;
use ts_rs::TS;

use crate::quality::Detail;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub enum Material {
    Floor,
    /// The middle of the floor, at the detail that has no time to look for the inlay everywhere.
    Inlay,
    Masonry,
    Pillar,
    Cloth,
    Land,
    Sea,
    Dome,
    Star,
    Moon,
    Cloud,
    Figure,
    Outline,
    Trail,
    Line,
    Overlay,
    PillarShadow,
    FigureShadow,
    Bare,
    #[serde(untagged)]
    Sprite(Shape),
}

impl Material {
    /// All that the game is drawn with, the most noticeable first.
    pub fn all_for(detail: Detail) -> Vec<Self> {
        use Material::*;
        let world = [Floor, Pillar, Dome, Moon, Sea, Land, Cloud, Cloth, Star];
        let own: &[Self] = match detail {
            Detail::Flat => &[Inlay],
            Detail::Plain => &[Masonry, Outline, PillarShadow],
            Detail::Fine => &[
                Masonry,
                Outline,
                PillarShadow,
                FigureShadow,
                Sprite(Shape::Mist),
            ],
        };
        let sprites = Shape::ALL.into_iter().filter(|shape| *shape != Shape::Mist);
        let effects = Vec::from_iter(sprites.map(Sprite).chain([Trail, Line]));
        [&[Figure, Overlay], own, &world, &effects].concat()
    }

    /// Whether the first picture goes without it: it shows only once something has happened, or is
    /// decoration on a device that takes a tenth of a second to compile each.
    pub fn can_wait(self, detail: Detail) -> bool {
        use Material::*;
        use Shape::*;
        match self {
            Trail | Line | Sprite(Ring | Mark | Pebble | Puff | Spark | Burst) => true,
            Sea | Moon | Cloth | Land | Star | Cloud | Sprite(_) => detail == Detail::Flat,
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_picture_at_the_lowest_quality_waits_for_only_six_materials() {
        use Material::*;
        let mut needed = Material::all_for(Detail::Flat);
        needed.retain(|material| !material.can_wait(Detail::Flat));
        assert_eq!(needed, [Figure, Overlay, Inlay, Floor, Pillar, Dome]);
    }
}
