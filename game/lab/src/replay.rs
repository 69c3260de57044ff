//! Replay benchmarks.
