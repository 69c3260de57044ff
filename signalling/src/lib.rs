//! Rooms, WebRTC signalling and a packet relay, in matchbox's protocol.
