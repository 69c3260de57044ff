//! Moonspire's replay files and links.
