//! The one value that holds the colours and the wind of the sky over the arena.

mod skies;
mod torches;

use bevy::prelude::{App, In, IntoScheduleConfigs, Res, ResMut, Resource, Update};
use moonspire_bridge::Bridge;
use moonspire_controls::Preferences;
use moonspire_overlay::Colour;
use moonspire_sim::Sky;
use moonspire_sim::glam::Vec3;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::camera::MOON_HEADING;
use crate::schedule::ViewSet;
use crate::stage::Stage;
use skies::PALETTE;
pub use torches::Torch;

/// The weather and the palette.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Environment {
    sky: Sky,
    /// Metres a second, the way that it blows. It is level.
    pub wind: Vec3,
    pub weather: Weather,
    moon_elevation_degrees: f32,
    pub moon_radius_degrees: f32,
    /// Higher than the moon itself, whose true shadows would cover the whole floor.
    light_elevation_degrees: f32,
    pub fog_per_km: f32,
    pub torch_reach_m: f32,
    /// From 0 to 1, as are the next two.
    pub starlight: f32,
    pub aurora: f32,
    /// How much lies on ledges and on the land, and how far the sea has frozen.
    pub snow: f32,
    pub colours: [Colour; PALETTE.len()],
}

/// What is in the air.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weather {
    Clear,
    Leaves,
    /// With motes of dust in the light.
    Doves,
    Snow,
}

impl Environment {
    pub fn toward_moon(&self) -> Vec3 {
        raised(MOON_HEADING, self.moon_elevation_degrees)
    }

    /// A little to one side of the moon, so that shadows fall slantwise in the opening view.
    pub fn toward_light(&self) -> Vec3 {
        raised(MOON_HEADING.rotate_y(-0.3), self.light_elevation_degrees)
    }

    /// Between the haze and the lit side of a cloud.
    pub fn mist(&self) -> Vec3 {
        let [_, _, _, near_haze, _, _, _, cloud_lit, ..] = self.colours;
        near_haze.mixed(cloud_lit, 0.42).rgb()
    }

    /// Each number, with its name, least and most.
    fn numbers(&mut self) -> [(&'static str, &mut f32, f32, f32); 10] {
        let (moon, radius) = (
            &mut self.moon_elevation_degrees,
            &mut self.moon_radius_degrees,
        );
        let light = &mut self.light_elevation_degrees;
        [
            ("wind_x", &mut self.wind.x, -20.0, 20.0),
            ("wind_z", &mut self.wind.z, -20.0, 20.0),
            ("moon_elevation_degrees", moon, 0.0, 80.0),
            ("moon_radius_degrees", radius, 0.5, 20.0),
            ("light_elevation_degrees", light, 10.0, 80.0),
            ("fog_per_km", &mut self.fog_per_km, 0.0, 10.0),
            ("torch_reach_m", &mut self.torch_reach_m, 1.0, 14.0),
            ("starlight", &mut self.starlight, 0.0, 1.0),
            ("aurora", &mut self.aurora, 0.0, 1.0),
            ("snow", &mut self.snow, 0.0, 1.0),
        ]
    }

    fn knobs(mut self) -> Vec<EnvironmentKnob> {
        let colours = PALETTE.iter().zip(self.colours);
        let colours = colours.map(|((name, _), colour)| EnvironmentKnob {
            name,
            value: colour.css().into(),
            least: 0.0,
            most: 1.0,
        });
        let numbers = self
            .numbers()
            .map(|(name, value, least, most)| EnvironmentKnob {
                name,
                value: (*value).into(),
                least,
                most,
            });
        numbers.into_iter().chain(colours).collect()
    }

    /// `None` if there is no such knob, or the value is not of its kind.
    fn set(&mut self, KnobValue { name, value }: &KnobValue) -> Option<()> {
        if let Some(index) = PALETTE.iter().position(|(each, _)| each == name) {
            let hex = value.as_str()?.strip_prefix('#');
            let digits = hex.filter(|hex| hex.len() == 6)?;
            self.colours[index] = Colour::hex(u32::from_str_radix(digits, 16).ok()?);
        } else {
            let mut numbers = self.numbers().into_iter();
            let (_, number, least, most) = numbers.find(|(each, ..)| each == name)?;
            *number = (value.as_f64()? as f32).clamp(least, most);
        }
        Some(())
    }
}

fn raised(heading: Vec3, degrees: f32) -> Vec3 {
    let (sin, cos) = degrees.to_radians().sin_cos();
    heading * cos + Vec3::Y * sin
}

#[derive(Serialize, TS)]
struct EnvironmentKnob {
    name: &'static str,
    #[ts(type = "number | string")]
    value: serde_json::Value,
    least: f32,
    most: f32,
}

#[derive(Deserialize, TS)]
struct KnobValue {
    name: String,
    #[ts(type = "number | string")]
    value: serde_json::Value,
}

pub(crate) fn plugin(app: &mut App) {
    let knobs = |_: In<()>, shown: Res<Environment>| shown.knobs();
    let set = |In(new): In<KnobValue>, mut shown: ResMut<Environment>| shown.set(&new).is_some();
    let reset = |_: In<()>, mut shown: ResMut<Environment>| *shown = Environment::of(shown.sky);
    app.insert_resource(Environment::of(Sky::Moonlit))
        .add_systems(Update, follow_the_arena.in_set(ViewSet::Scene))
        .on_call("environment.knobs", knobs)
        .on_call("environment.set", set)
        .on_call("environment.reset", reset);
}

fn follow_the_arena(
    mut shown: ResMut<Environment>,
    stage: Res<Stage>,
    preferences: Res<Preferences>,
) {
    let own = Environment::of(stage.current.arena.plan().sky);
    // The debug menu's edits last as long as their sky.
    if shown.sky != own.sky {
        *shown = own;
    }
    shown.weather = match preferences.reduced_motion {
        true => Weather::Clear,
        false => own.weather,
    };
}

#[cfg(test)]
mod tests {
    use super::*;
    use moonspire_bridge::call;
    use moonspire_sim::{Arena, Site, State};

    #[test]
    fn a_knob_takes_only_values_of_its_own_kind_and_range() {
        let mut app = App::new();
        app.add_plugins(plugin);
        let mut set = |json| call(app.world_mut(), "environment.set", json).unwrap();
        assert_eq!(set(r##"{"name":"sea","value":"#ff0080"}"##), "true");
        assert_eq!(set(r#"{"name":"wind_x","value":1e300}"#), "true");
        assert_eq!(set(r#"{"name":"sea","value":3}"#), "false");
        assert_eq!(set(r#"{"name":"rain","value":3}"#), "false");

        let knobs = call(app.world_mut(), "environment.knobs", "null").unwrap();
        assert!(knobs.contains(r##""name":"sea","value":"#ff0080""##));
        assert!(knobs.contains(r#""name":"wind_x","value":20.0"#));
        call(app.world_mut(), "environment.reset", "null").unwrap();
        assert_eq!(
            *app.world().resource::<Environment>(),
            Environment::of(Sky::Moonlit)
        );
    }

    #[test]
    fn the_sky_follows_the_arena_and_reduced_motion_clears_the_air() {
        let mut state = State::new(0);
        state.arena = Arena::new(Site::Deck, false);
        let mut app = App::new();
        app.add_plugins(plugin)
            .insert_resource(Stage::of(state.into()))
            .init_resource::<Preferences>()
            .update();
        let shown = *app.world().resource::<Environment>();
        assert_eq!((shown.sky, shown.weather), (Sky::Aurora, Weather::Snow));
        app.world_mut().resource_mut::<Preferences>().reduced_motion = true;
        app.update();
        assert_eq!(
            app.world().resource::<Environment>().weather,
            Weather::Clear
        );
    }
}
