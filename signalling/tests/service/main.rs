//! The service as its clients see it: the real program, on loopback.

mod limits;
mod relay;
mod rooms;
mod running;
mod stock;
mod support;
