//! A Moonspire peer: Bevy plugins without a window.
