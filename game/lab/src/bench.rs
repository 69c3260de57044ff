//! Native benchmarks of the whole game. Each report is a Markdown table.

pub mod soak;
pub mod tick;
