//! What the page tells the game as it starts.

use std::collections::BTreeMap;
use std::time::Duration;

use bevy::app::TaskPoolPlugin;
use bevy::prelude::*;
use bevy::time::TimePlugin;
use moonspire_peer::PeerPlugin;
use moonspire_peer::game::Profile;
use moonspire_peer::transport::{Shaping, ShapingError};
use serde::Deserialize;

#[derive(Resource, Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Options {
    /// The player's name, as typed.
    pub name: String,
    /// The secret that reclaims this player's seat, in hex, if the browser kept one.
    pub seat_secret: Option<String>,
    /// The switches in the page's address.
    pub query: BTreeMap<String, String>,
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("In the link, {0}.")]
    Shaping(#[from] ShapingError),
    #[error("This browser gives no random numbers: {0}.")]
    NoEntropy(String),
}

impl Options {
    /// The whole game, for a clock that reads `now`.
    pub fn into_app(self, now: Duration) -> Result<App, StartError> {
        let mut peer = PeerPlugin::new(Some(Profile::person(&self.name)), now)
            .map_err(|cause| StartError::NoEntropy(cause.to_string()))?;
        // A damaged secret only costs the old seat.
        peer.kept_secret = (self.seat_secret.as_deref())
            .and_then(|hex| u128::from_str_radix(hex, 16).ok())
            .map(u128::to_be_bytes);
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, peer));
        app.insert_resource(self.shaping()?).insert_resource(self);
        app.add_plugins(crate::plugin);
        Ok(app)
    }

    fn shaping(&self) -> Result<Shaping, ShapingError> {
        let number =
            |name| (self.switch(name)).map_or(0.0, |text| text.parse().unwrap_or(f32::NAN));
        Shaping {
            lag_ms: number("lag"),
            jitter_ms: number("jitter"),
            loss_percent: number("loss"),
        }
        .checked()
    }

    pub fn switch(&self, name: &str) -> Option<&str> {
        self.query.get(name).map(String::as_str)
    }

    /// False under `render=off`, which runs everything but the drawing.
    pub fn draws(&self) -> bool {
        self.switch("render") != Some("off")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_switches(switches: &[(&str, &str)]) -> Options {
        let query = switches
            .iter()
            .map(|&(name, value)| (name.into(), value.into()));
        Options {
            query: query.collect(),
            ..default()
        }
    }

    #[test]
    fn the_shaper_is_set_from_the_link() {
        let shaping = with_switches(&[("lag", "200"), ("loss", "2.5")])
            .shaping()
            .unwrap();
        assert_eq!(
            shaping,
            Shaping {
                lag_ms: 200.0,
                jitter_ms: 0.0,
                loss_percent: 2.5
            }
        );
    }

    #[test]
    fn a_switch_that_is_no_number_is_named() {
        let error = with_switches(&[("jitter", "lots")])
            .into_app(Duration::ZERO)
            .unwrap_err();
        assert_eq!(
            error.to_string(),
            "In the link, jitter must be a number from 0 to 5000."
        );
    }
}
