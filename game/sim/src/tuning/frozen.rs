//! The table that stored states are written against. Once its rules version is released it never
//! changes: `table.rs` does, and states then carry the differences.

pub(super) const RULES_1: &[(&str, f32)] = &[];
