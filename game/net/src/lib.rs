//! The peer-to-peer protocol that keeps one log of inputs through changes of host.
