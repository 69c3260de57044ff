//! Experiments on the shipping code: virtual networks, bot tournaments and benchmarks.
//!
//! Shared by the `moonspire` program, the task runner and the tests. The game never depends on it.

pub mod balance;
pub mod bench;
mod memory;
pub mod netbench;
pub mod netsim;
pub mod replay;
pub mod room;
