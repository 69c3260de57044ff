use std::process::{Command, Stdio};

use futures::{FutureExt, StreamExt};
use matchbox_socket::{Packet, PeerState, RtcIceServerConfig, WebRtcSocket};

use crate::support::{PROGRAM, Service, soon};

const SET_UP: &str = "ip link set lo up && ip link add lan type veth peer name nowhere \
    && ip address add 192.0.2.1/24 dev lan && ip link set nowhere up && ip link set lan up \
    && ip route add default via 192.0.2.254";

/// WebRTC ignores loopback and listens on every real interface. So where the system allows it, this
/// runs the test again in a network namespace, from which nothing can leave.
fn passed_in_a_namespace() -> bool {
    let unshare = |script: &str| {
        let mut command = Command::new("unshare");
        command.args(["--net", "--map-root-user", "sh", "-c", script, "sh"]);
        command.env("MOONSPIRE_NAMESPACE", "1");
        command
    };
    let is_possible = || {
        unshare(SET_UP)
            .stderr(Stdio::null())
            .status()
            .is_ok_and(|end| end.success())
    };
    if std::env::var_os("MOONSPIRE_NAMESPACE").is_some() || !is_possible() {
        return false;
    }
    let mut again = unshare(&format!("{SET_UP} && exec \"$@\""));
    // A shell may drop a variable with a hyphen in its name.
    again.args([
        "env",
        &format!("{PROGRAM}={}", std::env::var(PROGRAM).unwrap()),
    ]);
    let again = again.arg(std::env::current_exe().unwrap()).arg("stock::");
    let report = String::from_utf8(again.output().unwrap().stdout).unwrap();
    assert!(report.contains("1 passed; 0 failed"), "{report}");
    true
}

#[tokio::test]
async fn two_stock_matchbox_clients_meet_and_exchange_a_packet() {
    if passed_in_a_namespace() {
        return;
    }
    let service = Service::start("");
    let url = format!(
        "ws://{}/ws/{}",
        service.address,
        service.code("rooms").await
    );
    let [mut first, mut second] = [(); 2].map(|()| {
        let (socket, message_loop) = WebRtcSocket::builder(&url)
            .ice_server(RtcIceServerConfig {
                urls: vec![format!("stun:{}", service.address)],
                username: None,
                credential: None,
            })
            .add_reliable_channel()
            .build();
        tokio::spawn(message_loop.map(drop));
        socket
    });
    let (peer, state) = soon(first.next()).await.unwrap();
    assert_eq!(state, PeerState::Connected);
    soon(second.next()).await.unwrap();
    first.channel_mut(0).send(Packet::from("en garde"), peer);
    let (sender, packet) = soon(second.channel_mut(0).next()).await.unwrap();
    assert_eq!((Some(sender), packet), (first.id(), "en garde".into()));
}
