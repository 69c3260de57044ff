//! The service's HTTP routes.

use std::sync::Arc;
use std::time::SystemTime;

use axum::extract::rejection::PathRejection;
use axum::extract::ws::WebSocketUpgrade;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{Path, Request, State};
use axum::http::{HeaderMap, HeaderValue, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use moonspire_signalling_protocol::{HOST_TOKEN_HEADER, PeerId, Region};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tokio::time::Instant;

use crate::RoomCode;
use crate::addresses::{ClientAddress, Resource};
use crate::listener::PeerAddress;
use crate::refusal::Refusal;
use crate::rooms::Member;
use crate::service::Service;
use crate::socket::{self, Admission};
use crate::urls::requested_host;

/// Most of a socket's memory, and it grows for the rare message that is larger.
const READ_BUFFER_BYTES: usize = 1024;
const MAX_MESSAGE_BYTES: usize = 16 << 10;
const KEY_LENGTHS: std::ops::RangeInclusive<usize> = 16..=64;

type Shared = State<Arc<Service>>;
type CodeInPath = Result<Path<String>, PathRejection>;

pub fn router(service: Arc<Service>, more_api: Router) -> Router {
    Router::new()
        .route("/api/rooms", post(new_room))
        .route("/api/rooms/{*code}", get(look_up))
        .route("/api/quick-play", post(quick_play).get(busiest_open_room))
        .route("/api/ice", get(ice))
        .route("/api/regions", get(regions))
        .merge(more_api.with_state(()))
        .route_layer(middleware::from_fn_with_state(service.clone(), guard_api))
        .route("/ws/{*code}", get(join))
        .route("/health", get(async || "ok\n"))
        .route("/metrics", get(metrics))
        .with_state(service)
}

/// The region that the client takes this instance for. Every instance has the same list, so it
/// does not know which of them it is.
fn asked_region<'a>(service: &'a Service, uri: &Uri) -> Option<&'a Region> {
    let name = parameter(uri, "region")?;
    service.options.regions.iter().find(|it| it.name == name)
}

async fn new_room(State(service): Shared, uri: Uri) -> Json<Value> {
    let code = RoomCode::random_in(asked_region(&service, &uri), false);
    Json(json!({ "code": code.as_str() }))
}

async fn look_up(State(service): Shared, code: CodeInPath) -> Result<Json<Value>, Refusal> {
    let code = room_code(code).inspect_err(|&why| service.metrics.count_refusal(why))?;
    let found = service.rooms.lock().look_up(&code).into_iter();
    let rooms = found.map(|(code, members)| json!({ "code": code.as_str(), "members": members }));
    Ok(Json(json!({ "rooms": rooms.collect::<Value>() })))
}

async fn quick_play(State(service): Shared, uri: Uri) -> Result<Json<Value>, Refusal> {
    let region = asked_region(&service, &uri);
    let found = service.rooms.lock().quick_play(region, Instant::now());
    let code = found.inspect_err(|&why| service.metrics.count_refusal(why))?;
    Ok(Json(json!({ "code": code.as_str() })))
}

async fn busiest_open_room(State(service): Shared) -> Json<Value> {
    Json(match service.rooms.lock().busiest_open_room() {
        Some((players, code)) => json!({ "code": code.as_str(), "players": players }),
        None => json!({ "code": null, "players": 0 }),
    })
}

async fn ice(State(service): Shared, headers: HeaderMap) -> Json<Value> {
    service.ice.reload_file();
    let host = requested_host(&headers);
    Json(json!({ "iceServers": service.ice.servers(host.as_deref(), SystemTime::now()) }))
}

async fn regions(State(service): Shared) -> Json<Value> {
    Json(json!({ "regions": service.options.regions }))
}

async fn metrics(State(service): Shared) -> impl IntoResponse {
    let counts = service.rooms.lock().counts();
    let kind = [(header::CONTENT_TYPE, "text/plain; version=0.0.4")];
    (kind, service.metrics.to_text(counts))
}

/// CORS lets any origin read the answer, so that a page which is refused can say why.
async fn guard_api(State(service): Shared, mut request: Request, next: Next) -> Response {
    let mut response = match check(&service, &request) {
        Ok(address) => {
            request.extensions_mut().insert(address);
            next.run(request).await
        }
        Err(why) => {
            service.metrics.count_refusal(why);
            why.into_response()
        }
    };
    let headers = response.headers_mut();
    let any = HeaderValue::from_static("*");
    headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, any);
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}

/// Counts the request against its sender, and checks which site it is from.
fn check(service: &Service, request: &Request) -> Result<Option<ClientAddress>, Refusal> {
    let (options, headers) = (&service.options, request.headers());
    let PeerAddress(peer) = *request.extensions().get().expect("the listener adds it");
    let address = service.proxies.client(peer, headers);
    if let Some(address) = address {
        service.addresses.count_request(address)?;
    }
    // Only browsers send an origin, and only they can be made to connect by another's page.
    let is_foreign = |origin: &HeaderValue| !options.allow_origin.iter().any(|ours| ours == origin);
    if !options.allow_origin.is_empty() && headers.get(header::ORIGIN).is_some_and(is_foreign) {
        return Err(Refusal::ForeignOrigin);
    }
    Ok(address)
}

async fn join(
    State(service): Shared,
    code: CodeInPath,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
    request: Request,
) -> Response {
    let admission = admit(&service, code, &request);
    // A page cannot read why an upgrade failed, so our own client is told in a close frame.
    let is_ours = parameter(request.uri(), "key").is_some();
    match upgrade {
        Ok(upgrade) if admission.is_ok() || is_ours => upgrade
            .read_buffer_size(READ_BUFFER_BYTES)
            .max_frame_size(MAX_MESSAGE_BYTES)
            .max_message_size(MAX_MESSAGE_BYTES)
            .on_upgrade(|socket| socket::run(socket, service, admission)),
        _ => {
            let why = admission.err().unwrap_or(Refusal::NotWebSocket);
            service.metrics.count_refusal(why);
            why.into_response()
        }
    }
}

fn admit(service: &Service, code: CodeInPath, request: &Request) -> Result<Admission, Refusal> {
    let address = check(service, request)?;
    let room = room_code(code)?;
    let key = parameter(request.uri(), "key");
    let id = match key {
        Some(key) if KEY_LENGTHS.contains(&key.len()) => id_for_key(&room, key),
        Some(_) => return Err(Refusal::MalformedKey),
        None => PeerId(uuid::Uuid::new_v4()),
    };
    let proof = request.headers().get(HOST_TOKEN_HEADER);
    let is_accepted = |proof: &HeaderValue| {
        service
            .host_token
            .as_ref()
            .is_some_and(|token| token.accepts(proof.as_bytes()))
    };
    if !proof.is_none_or(is_accepted) {
        return Err(Refusal::WrongHostToken);
    }
    service.rooms.lock().may_join(&room, id)?;
    let permit = address.map(|address| service.addresses.acquire(address, Resource::Socket));
    Ok(Admission {
        room,
        member: Member {
            id,
            mailbox: Default::default(),
            keyed: key.is_some(),
            dedicated: parameter(request.uri(), "dedicated").is_some(),
            vouched: proof.is_some(),
            public: parameter(request.uri(), "public").is_some(),
        },
        host: key.and_then(|_| requested_host(request.headers())),
        _permit: permit.transpose()?,
    })
}

fn room_code(code: CodeInPath) -> Result<RoomCode, Refusal> {
    let code = code.ok().and_then(|Path(code)| code.parse().ok());
    code.ok_or(Refusal::MalformedCode)
}

/// The same after a reconnection or a restart, and nobody without the key can take it.
fn id_for_key(room: &RoomCode, key: &str) -> PeerId {
    let digest = Sha256::digest(format!("{room}/{key}"));
    let bytes = std::array::from_fn(|index| digest[index]);
    PeerId(uuid::Builder::from_custom_bytes(bytes).into_uuid())
}

/// The value of a query parameter, which is empty if it has none.
fn parameter<'a>(uri: &'a Uri, name: &str) -> Option<&'a str> {
    let pairs = uri.query()?.split('&');
    pairs
        .map(|pair| pair.split_once('=').unwrap_or((pair, "")))
        .find_map(|(key, value)| (key == name).then_some(value))
}
