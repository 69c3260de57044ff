//! Packets over matchbox WebRTC data channels.
