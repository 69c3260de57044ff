//! Answers STUN binding requests (RFC 8489), which tell a player their public address.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IoSliceMut};
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use quinn_udp::{RecvMeta, Transmit, UdpSocketState};
use tokio::io::Interest;
use tokio::net::UdpSocket;
use tokio::time::Instant;

use crate::addresses::ClientAddress;
use crate::bind::bind_udp;
use crate::bucket::{Bucket, Rate};
use crate::service::Service;

const HEADER_BYTES: usize = 20;
const BINDING_REQUEST: [u8; 2] = [0x00, 0x01];
const BINDING_SUCCESS: [u8; 2] = [0x01, 0x01];
const XOR_MAPPED_ADDRESS: [u8; 2] = [0x00, 0x20];
const MAGIC_COOKIE: [u8; 4] = [0x21, 0x12, 0xa4, 0x42];

/// Enough for a household in full rooms, and too little to be worth reflecting at a victim.
const ANSWERS_TO_ONE_ADDRESS: Rate = Rate {
    per_second: 100.0,
    burst_seconds: 5.0,
};
/// A sender's address can be forged, so addresses share a fixed number of buckets.
const BUCKETS: usize = 4096;

/// Answers from the address that was asked. On a machine with several, a plain socket may answer from
/// another, which the player's router drops.
pub struct Socket {
    udp: UdpSocket,
    state: UdpSocketState,
}

impl Socket {
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let udp = bind_udp(address)?;
        let state = UdpSocketState::new((&udp).into())?;
        Ok(Self { udp, state })
    }

    pub fn local_addr(&self) -> io::Result<SocketAddr> {
        self.udp.local_addr()
    }

    async fn receive(&self, buffer: &mut [u8]) -> io::Result<RecvMeta> {
        let (mut buffers, mut meta) = ([IoSliceMut::new(buffer)], [RecvMeta::default()]);
        let receive = || self.state.recv((&self.udp).into(), &mut buffers, &mut meta);
        self.udp.async_io(Interest::READABLE, receive).await?;
        Ok(meta[0])
    }

    fn reply(&self, request: &RecvMeta, contents: &[u8]) -> io::Result<()> {
        let transmit = Transmit {
            destination: request.addr,
            src_ip: request.dst_ip,
            contents,
            ecn: None,
            segment_size: None,
        };
        self.state.try_send((&self.udp).into(), &transmit)
    }
}

pub async fn serve(socket: Socket, service: Arc<Service>) {
    let hasher = RandomState::new();
    let mut buckets = vec![Bucket::full(Instant::now()); BUCKETS];
    let mut buffer = [0; 1500];
    loop {
        let Ok(meta) = socket.receive(&mut buffer).await else {
            continue;
        };
        let bucket = hasher.hash_one(ClientAddress::from(meta.addr.ip())) as usize % BUCKETS;
        // The system may join several datagrams from one sender.
        let requests = buffer[..meta.len.min(buffer.len())].chunks(meta.stride.max(1));
        for answer in requests.filter_map(|request| answer(request, meta.addr)) {
            if buckets[bucket].take(1, ANSWERS_TO_ONE_ADDRESS, Instant::now())
                && socket.reply(&meta, &answer).is_ok()
            {
                service.metrics.stun_answers.add(1);
            }
        }
    }
}

fn answer(request: &[u8], sender: SocketAddr) -> Option<Vec<u8>> {
    let (header, attributes) = request.split_first_chunk::<HEADER_BYTES>()?;
    let length = usize::from(u16::from_be_bytes([header[2], header[3]]));
    if header[..2] != BINDING_REQUEST || header[4..8] != MAGIC_COOKIE || length != attributes.len()
    {
        return None;
    }
    // The cookie and the transaction id, which are both echoed and the mask for the address.
    let mask = &header[4..];
    let (family, address) = match sender.ip().to_canonical() {
        IpAddr::V4(address) => (1, address.octets().to_vec()),
        IpAddr::V6(address) => (2, address.octets().to_vec()),
    };
    let value_bytes = 4 + address.len() as u16;
    let mut answer = BINDING_SUCCESS.to_vec();
    answer.extend((4 + value_bytes).to_be_bytes());
    answer.extend(mask);
    answer.extend(XOR_MAPPED_ADDRESS);
    answer.extend(value_bytes.to_be_bytes());
    answer.extend([0, family]);
    for field in [&sender.port().to_be_bytes()[..], &address] {
        answer.extend(field.iter().zip(mask).map(|(byte, mask)| byte ^ mask));
    }
    Some(answer)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const REQUEST: &[u8] = b"\x00\x01\x00\x00\x21\x12\xa4\x42\0\0\0\0\0\0\0\0\0\0\0\xff";

    #[test]
    fn the_answer_holds_the_senders_address_under_the_mask() {
        let four = answer(REQUEST, "[::ffff:192.0.2.1]:32853".parse().unwrap()).unwrap();
        assert_eq!(four[..4], [1, 1, 0, 12]);
        assert_eq!(four[4..20], REQUEST[4..]);
        assert_eq!(four[20..], *b"\0\x20\0\x08\0\x01\xa1\x47\xe1\x12\xa6\x43");

        let six = answer(REQUEST, "[2001:db8::1]:32853".parse().unwrap()).unwrap();
        assert_eq!(six[20..32], *b"\0\x20\0\x14\0\x02\xa1\x47\x01\x13\xa9\xfa");
        assert_eq!((six.len(), six[43]), (44, 0xfe));
    }

    proptest! {
        #[test]
        fn a_damaged_request_gets_no_answer(at in 0..8usize, flip in 1..=255u8, cut in 0..20usize) {
            let sender = "192.0.2.1:1".parse().unwrap();
            let mut request = REQUEST.to_vec();
            request[at] ^= flip;
            prop_assert_eq!(answer(&request, sender), None);
            prop_assert_eq!(answer(&REQUEST[..cut], sender), None);
        }
    }
}
