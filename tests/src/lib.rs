//! Whole-system tests of Moonspire.
