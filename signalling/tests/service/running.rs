use std::fs;
use std::net::{TcpListener, UdpSocket};

use serde_json::json;

use crate::support::{Service, failure, soon};

const BINDING_REQUEST: &[u8] = b"\x00\x01\x00\x00\x21\x12\xa4\x42transaction!";

#[tokio::test]
async fn by_default_the_only_ice_server_is_its_own_stun_and_that_answers() {
    let service = Service::start("");
    let ice = service.json("GET /api/ice").await;
    let url = ice["iceServers"][0]["urls"][0].as_str().unwrap();
    assert_eq!(ice, json!({ "iceServers": [{ "urls": [url] }] }));
    let port: u16 = url
        .strip_prefix("stun:127.0.0.1:")
        .unwrap()
        .parse()
        .unwrap();

    let socket = tokio::net::UdpSocket::bind("127.0.0.1:0").await.unwrap();
    socket.connect(("127.0.0.1", port)).await.unwrap();
    socket.send(b"not STUN").await.unwrap();
    socket.send(BINDING_REQUEST).await.unwrap();
    let mut answer = [0; 64];
    assert_eq!(soon(socket.recv(&mut answer)).await.unwrap(), 32);
    let seen_port = u16::from_be_bytes([answer[26], answer[27]]) ^ 0x2112;
    assert_eq!(seen_port, socket.local_addr().unwrap().port());
}

/// A NAT or firewall drops an answer from any other address, as a connected socket does.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn on_every_address_stun_answers_from_the_one_that_was_asked() {
    for every in [
        "0.0.0.0:0".parse().unwrap(),
        moonspire_signalling::every_address(0),
    ] {
        let service = Service::start(&format!("--stun-bind {every}"));
        let ice = service.json("GET /api/ice").await;
        let url = ice["iceServers"][0]["urls"][0].as_str().unwrap();
        let socket = tokio::net::UdpSocket::bind("127.0.0.1:0").await.unwrap();
        socket
            .connect(url.replace("stun:127.0.0.1", "127.0.0.2"))
            .await
            .unwrap();
        socket.send(BINDING_REQUEST).await.unwrap();
        assert_eq!(soon(socket.recv(&mut [0; 64])).await.unwrap(), 32);
    }
}

#[tokio::test]
async fn configured_servers_are_handed_out_and_the_secret_is_not() {
    let file = std::env::temp_dir().join(format!("moonspire-turn-{}", std::process::id()));
    fs::write(&file, "open sesame\n").unwrap();
    let service = Service::start(&format!(
        "--no-stun --stun stun:a.test --turn turn:b.test,turns:b.test --turn-secret-file {}",
        file.display()
    ));
    let ice = service.json("GET /api/ice").await["iceServers"].take();
    assert_eq!(ice[0], json!({ "urls": ["stun:a.test"] }));
    assert_eq!(ice[1]["urls"], json!(["turn:b.test", "turns:b.test"]));
    assert!(ice[1]["credential"].is_string() && !ice.to_string().contains("sesame"));
    let welcome = service.join_as("our-den", "a").await.welcome;
    assert_eq!(welcome["ice"][1]["urls"], ice[1]["urls"]);

    fs::write(&file, "\n").unwrap();
    let (_, message) = failure(&format!("--turn-secret-file {}", file.display()));
    assert!(message.contains("the file is empty"), "{message}");
    fs::remove_file(file).unwrap();
    assert!(
        failure("--turn turn:b.test")
            .1
            .contains("--turn-secret-file")
    );
}

#[test]
fn a_turn_secret_file_that_is_too_long_for_a_secret_is_refused() {
    let file = std::env::temp_dir().join(format!("moonspire-long-{}", std::process::id()));
    // Blank, so that a service with no bound still exits, with another message.
    fs::write(&file, " ".repeat(4097)).unwrap();
    let (_, message) = failure(&format!("--turn-secret-file {}", file.display()));
    assert!(message.contains("it is over 4096 bytes"), "{message}");
    fs::remove_file(file).unwrap();
}

#[tokio::test]
async fn stun_on_loopback_is_not_handed_to_players_who_come_through_a_proxy() {
    let free = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap();
    let mut service = Service::start(&format!("--bind {free} --public-url https://duel.test"));
    service.address = free.to_string();
    for _ in 0..2 {
        assert_eq!(
            service.json("GET /api/ice").await,
            json!({ "iceServers": [] })
        );
    }
    assert_eq!(service.log().matches("--stun-bind").count(), 1);
}

#[test]
fn a_port_in_use_is_named() {
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let cases = [
        ("TCP", "--bind", tcp.local_addr().unwrap()),
        ("UDP", "--stun-bind", udp.local_addr().unwrap()),
    ];
    for (protocol, flag, address) in cases {
        let port = address.port();
        let sentence = format!(
            "error: {protocol} port {port} is already in use; stop what uses it, or choose another with {flag}\n"
        );
        assert_eq!(failure(&format!("{flag} {address}")), (Some(1), sentence));
    }
}

#[cfg(unix)]
#[tokio::test]
async fn on_sigterm_it_says_goodbye_and_exits_cleanly_with_a_log_in_json() {
    let mut service = Service::start("--log-json");
    assert_eq!(service.http("GET /health", &[]).await.0, 200);
    let mut client = service.join("secret-den").await;
    let kill = format!("kill -TERM {}", service.child.id());
    let mut shell = std::process::Command::new("sh");
    assert!(shell.args(["-c", &kill]).status().unwrap().success());
    let goodbye = (4503, "The service is stopping.".into());
    assert_eq!(client.ending().await, goodbye);
    drop(client);
    assert_eq!(service.child.wait().unwrap().code(), Some(0));

    let log = std::io::read_to_string(service.child.stderr.take().unwrap()).unwrap();
    let parse = |line| serde_json::from_str::<serde_json::Value>(line).unwrap();
    let messages: Vec<_> = log
        .lines()
        .map(|line| parse(line)["message"].take())
        .collect();
    assert_eq!(messages, ["listening", "stopping"]);
    assert!(!log.contains("secret-den"));
}
