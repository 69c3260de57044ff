//! What a Moonspire player sees, hears and presses.
