//! Our protocol beside ggrs's.
