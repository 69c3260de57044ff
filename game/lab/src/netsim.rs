//! A seeded virtual network.
