//! Finds the address at which the local network reaches this machine.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use socket2::{Domain, Socket, Type};

/// How interfaces' names start. A VPN may hold the default route, and friends at home are not in it.
const VPNS: [&str; 4] = ["tailscale", "tun", "utun", "wg"];
const VIRTUAL_NETWORKS: [&str; 6] = ["br-", "docker", "vEthernet", "vboxnet", "virbr", "vmnet"];

/// This machine's address on the local network. With `or_ipv6` that may be an IPv6 one.
pub fn lan_address(or_ipv6: bool) -> Option<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    let addresses = interfaces.iter().map(|it| (it.name.as_str(), it.ip()));
    // These ranges are kept for documentation, so only a default route leads to them.
    let ipv4 = source_address_for(Ipv4Addr::new(203, 0, 113, 1).into());
    let ipv6 = || source_address_for(Ipv6Addr::new(0x3fff, 0, 0, 0, 0, 0, 0, 1).into());
    best_lan_address(addresses, ipv4).or_else(|| or_ipv6.then(ipv6)?)
}

/// Connecting a UDP socket consults the routing table, and sends nothing.
fn source_address_for(destination: IpAddr) -> Option<IpAddr> {
    let destination = SocketAddr::new(destination, 9);
    let socket = Socket::new(Domain::for_address(destination), Type::DGRAM, None).ok()?;
    socket.connect(&destination.into()).ok()?;
    Some(socket.local_addr().ok()?.as_socket()?.ip())
}

/// The default route's address, or else the one most likely to be on a home network.
fn best_lan_address<'a>(
    addresses: impl Iterator<Item = (&'a str, IpAddr)>,
    default_route: Option<IpAddr>,
) -> Option<IpAddr> {
    let ranked = addresses.filter_map(|(name, address)| match address {
        IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local() => {
            let is_one_of = |kinds: &[&str]| kinds.iter().any(|kind| name.starts_with(kind));
            let is_default = default_route == Some(address);
            let is_virtual = is_one_of(&VIRTUAL_NETWORKS);
            Some((
                !is_one_of(&VPNS),
                is_default,
                !is_virtual,
                ip.is_private(),
                address,
            ))
        }
        _ => None,
    });
    ranked.max().map(|(.., address)| address)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lan_address_is_the_default_routes_unless_that_is_a_vpn() {
        let ip = |text: &str| text.parse::<IpAddr>().unwrap();
        let machine = [
            ("lo", ip("127.0.0.1")),
            ("eth0", ip("192.168.1.5")),
            ("wlan0", ip("10.0.0.7")),
            ("vboxnet0", ip("192.168.56.1")),
            ("wg0", ip("192.168.200.2")),
        ];
        let cases = [
            (Some("192.168.1.5"), "192.168.1.5"),
            (Some("10.0.0.7"), "10.0.0.7"),
            (Some("192.168.200.2"), "192.168.1.5"),
            (None, "192.168.1.5"),
        ];
        for (default_route, expected) in cases {
            let best = best_lan_address(machine.into_iter(), default_route.map(ip));
            assert_eq!(best, Some(ip(expected)), "{default_route:?}");
        }
    }
}
