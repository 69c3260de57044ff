//! The rules of Moonspire, as a deterministic function of inputs.
