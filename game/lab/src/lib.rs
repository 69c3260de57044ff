//! Virtual networks, tournaments and benchmarks for Moonspire.
