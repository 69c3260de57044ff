//! Checks one instance of the service, by putting two players in a fresh room.

use anyhow::{Context, Result, anyhow, bail, ensure};
use axum::http::header::ORIGIN;
use moonspire_signalling::RoomCode;
use moonspire_signalling_protocol::{
    Event, IceServer, PeerId, REFUSAL_CODE_BASE, Region, encode_packet,
};
use serde::de::IgnoredAny;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};
use url::Url;

use super::finding::{Finding, Outcome};
use super::ice;
use super::stream::{Stream, connect};

/// Bounds the wait on a server that keeps sending something else.
const MAX_MESSAGES: usize = 8;
const FOREIGN_ORIGIN_CODE: u16 = REFUSAL_CODE_BASE + 403;
const PACKET: &[u8] = b"check";

/// `regions` is the list that the instance should have.
pub fn check(service: &str, page: &str, regions: &[Region]) -> Vec<Finding> {
    if page.starts_with("https:") && service.starts_with("http:") {
        let detail = format!("a page on HTTPS may not use {service}");
        return unreachable(detail, "Serve the service over HTTPS too.");
    }
    let room = RoomCode::random();
    let join = |key| Player::join(service, page, &room, key);
    let mut players = match join("moonspire-check-1")
        .and_then(|a| Ok([a, join("moonspire-check-2")?]))
    {
        Ok(players) => players,
        Err(error) => {
            let cure = match error.downcast_ref() {
                Some(Refusal(FOREIGN_ORIGIN_CODE, _)) => "Add the page's origin to --allow-origin.",
                Some(_) => "Raise the limit, which `moonspire serve --help` lists.",
                None if error.is::<NoUpgrade>() => {
                    "Have the proxy pass /ws/ on to the service, over HTTP/1.1, with the Upgrade and Connection headers."
                }
                None => {
                    "Start the service, point the name at it, and open its port in every firewall."
                }
            };
            return unreachable(format!("{service}: {error:#}"), cure);
        }
    };
    let mut findings = vec![match players[1].peers.contains(&players[0].id) {
        true => Finding::ok("websocket", format!("two players met at {service}")),
        false => Finding::failed(
            "websocket",
            format!("two players with one code did not meet at {service}"),
            "Run one instance at each address, or have the proxy hash on the room's code.",
        ),
    }];
    if players[0].regions != regions {
        let cure = "Give every instance the same --region flags, in the same order.";
        findings.push(Finding::failed(
            "regions",
            "its list of regions differs",
            cure,
        ));
    }
    let relay = players[0].relay.then(|| relay_packet(&mut players));
    let servers = ice::check(&players[0].ice);
    let has_turn = servers
        .iter()
        .any(|it| it.name == "turn" && it.status == Outcome::Ok);
    findings.extend(servers);
    findings.push(match relay {
        Some(Ok(())) => Finding::ok("relay", "it carried a packet"),
        Some(Err(error)) => Finding::failed(
            "relay",
            error.context("a packet did not arrive"),
            "Have the proxy pass binary WebSocket messages on at once, to the room's one instance.",
        ),
        None if has_turn => Finding::skipped("relay", "it is off, and TURN takes its place"),
        None => Finding::warning(
            "relay",
            "it is off, so players on strict networks cannot play",
            "Drop --no-relay, or add TURN.",
        ),
    });
    findings
}

fn unreachable(detail: String, cure: &'static str) -> Vec<Finding> {
    let skipped =
        ["stun", "turn", "relay"].map(|name| Finding::skipped(name, "it needs the WebSocket"));
    [Finding::failed("websocket", detail, cure)]
        .into_iter()
        .chain(skipped)
        .collect()
}

fn relay_packet([sender, receiver]: &mut [Player; 2]) -> Result<()> {
    sender
        .socket
        .send(encode_packet(receiver.id, PACKET).into())?;
    let received = read(&mut receiver.socket, |it| {
        it.is_binary().then(|| it.into_data())
    })?;
    ensure!(
        received == encode_packet(sender.id, PACKET),
        "another came in its place"
    );
    Ok(())
}

#[derive(Debug, thiserror::Error)]
#[error("{1}")]
struct Refusal(u16, String);

#[derive(Debug, thiserror::Error)]
#[error("no WebSocket opened: {0}")]
struct NoUpgrade(String);

type Socket = WebSocket<Box<dyn Stream>>;

struct Player {
    socket: Socket,
    id: PeerId,
    peers: Vec<PeerId>,
    relay: bool,
    ice: Vec<IceServer>,
    regions: Vec<Region>,
}

impl Player {
    fn join(service: &str, page: &str, room: &RoomCode, key: &str) -> Result<Self> {
        let url = Url::parse(&format!(
            "{}ws/{room}?key={key}",
            service.replacen("http", "ws", 1)
        ))?;
        let (host, port) = url
            .host_str()
            .zip(url.port_or_known_default())
            .context("it has no host")?;
        let stream = connect(host, port, url.scheme() == "wss")?;
        let mut request = url.as_str().into_client_request()?;
        let origin = Url::parse(page)?.origin().ascii_serialization();
        request.headers_mut().insert(ORIGIN, origin.parse()?);
        let (mut socket, _) =
            tungstenite::client(request, stream).map_err(|error| match error {
                tungstenite::HandshakeError::Failure(tungstenite::Error::Io(error)) => {
                    anyhow!(error)
                }
                error => NoUpgrade(error.to_string()).into(),
            })?;

        let parse = |it: Message| serde_json::from_slice::<Event<IgnoredAny>>(&it.into_data()).ok();
        let (
            Event::IdAssigned(id),
            Event::Welcome {
                peers,
                relay,
                ice,
                regions,
                ..
            },
        ) = (read(&mut socket, parse)?, read(&mut socket, parse)?)
        else {
            bail!("it is not Moonspire's service");
        };
        Ok(Self {
            socket,
            id,
            peers,
            relay,
            ice,
            regions,
        })
    }
}

/// What `take` makes of the first message that it accepts.
fn read<T>(socket: &mut Socket, take: impl Fn(Message) -> Option<T>) -> Result<T> {
    for _ in 0..MAX_MESSAGES {
        match socket.read().context("no message came")? {
            Message::Close(Some(frame)) => {
                bail!(Refusal(frame.code.into(), frame.reason.to_string()))
            }
            message => match take(message) {
                Some(taken) => return Ok(taken),
                None => continue,
            },
        }
    }
    bail!("it is not Moonspire's service")
}
