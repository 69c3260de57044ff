//! The rules, as the protocol sees them.
