//! The mesh on a pretend network, in virtual time.
