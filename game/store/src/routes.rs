//! The store's HTTP routes.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, BodyDataStream};
use axum::extract::{Path, State};
use axum::http::header::*;
use axum::response::IntoResponse;
use axum::routing::{any, get, post};
use axum::{Extension, Json, Router};
use futures::StreamExt;
use moonspire_signalling::ClientAddress;
use serde_json::{Value, json};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use crate::{Id, Key, PublicUrl, Refusal, Store};

pub const MAX_UPLOAD_BYTES: usize = 1 << 20;
/// Being received, checked or written. It bounds the memory that they take.
const MAX_UPLOADS: usize = 128;
const MAX_UPLOAD_TIME: Duration = Duration::from_secs(20);
const MAX_DISCARD_TIME: Duration = Duration::from_secs(2);

struct Api {
    store: Arc<Store>,
    url: PublicUrl,
    uploads: Semaphore,
}

/// For [`moonspire_signalling::Server::add_api`]. With no store, each says so.
pub fn routes(store: Option<Arc<Store>>, url: PublicUrl) -> Router {
    const ALL: &str = "/api/replays";
    const ONE: &str = "/api/replays/{id}";
    let Some(store) = store else {
        let refuse = any(async |body: Body| {
            discard(body.into_data_stream());
            Refusal::NoStore
        });
        return Router::new().route(ALL, refuse.clone()).route(ONE, refuse);
    };
    let uploads = Semaphore::new(MAX_UPLOADS);
    Router::new()
        .route(ALL, post(upload).options(preflight))
        .route(ONE, get(download).delete(take_down).options(preflight))
        .with_state(Arc::new(Api {
            store,
            url,
            uploads,
        }))
}

async fn upload(
    State(api): State<Arc<Api>>,
    Extension(from): Extension<Option<ClientAddress>>,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Value>, Refusal> {
    uncancelled(async move {
        let mut body = body.into_data_stream();
        let received = async {
            api.store.admit(from)?;
            let permit = api.uploads.try_acquire().map_err(|_| Refusal::Busy)?;
            let key = key_in(&headers).unwrap_or_else(|| Ok(Key::random()))?;
            let file = timeout(MAX_UPLOAD_TIME, receive(&mut body)).await;
            Ok((permit, key, file.map_err(|_| Refusal::BrokenUpload)??))
        };
        let received: Result<_, Refusal> = received.await;
        let (_permit, key, file) = received.inspect_err(|_| discard(body))?;
        let (id, summary) = api.store.add(file, &key, from).await?;
        Ok(Json(json!({
            "id": id.to_string(),
            "url": format!("{}r/{id}", api.url.for_request(&headers)),
            "title": summary.title(),
            "key": key.to_string(),
        })))
    })
    .await
}

async fn download(
    State(api): State<Arc<Api>>,
    Path(id): Path<String>,
) -> Result<impl IntoResponse, Refusal> {
    let id = id_in(&id)?;
    let file = api.store.find(id).await?.file;
    let name = format!("attachment; filename=\"{id}.moonspire\"");
    let kind = [
        (CONTENT_TYPE, "application/octet-stream"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    Ok((kind, [(CONTENT_DISPOSITION, name)], file))
}

async fn take_down(
    State(api): State<Arc<Api>>,
    Path(id): Path<String>,
    headers: HeaderMap,
) -> Result<Json<Value>, Refusal> {
    let (id, key) = (id_in(&id)?, key_in(&headers).ok_or(Refusal::NotTheirs)??);
    let is_gone = uncancelled(async move { api.store.take_down(id, &key).await });
    Ok(Json(json!({ "gone": is_gone.await? })))
}

/// Lets a page on a static host use this store.
async fn preflight() -> impl IntoResponse {
    [
        (ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, DELETE"),
        (ACCESS_CONTROL_ALLOW_HEADERS, "authorization, content-type"),
    ]
}

/// A handler is dropped when its client hangs up, which must not stop a write half way.
async fn uncancelled<T: Send + 'static>(
    work: impl Future<Output = Result<T, Refusal>> + Send + 'static,
) -> Result<T, Refusal> {
    tokio::spawn(work).await.unwrap_or(Err(Refusal::Busy))
}

async fn receive(body: &mut BodyDataStream) -> Result<Vec<u8>, Refusal> {
    if axum::body::HttpBody::size_hint(body).lower() > MAX_UPLOAD_BYTES as u64 {
        return Err(Refusal::TooLarge);
    }
    let mut file = Vec::new();
    while let Some(piece) = body.next().await {
        file.extend(piece.map_err(|_| Refusal::BrokenUpload)?);
        if file.len() > MAX_UPLOAD_BYTES {
            return Err(Refusal::TooLarge);
        }
    }
    Ok(file)
}

/// Reads the rest of a refused upload. Otherwise the connection is reset before the client reads why.
fn discard(mut body: BodyDataStream) {
    let read_all = async move { while let Some(Ok(_)) = body.next().await {} };
    tokio::spawn(timeout(MAX_DISCARD_TIME, read_all));
}

fn id_in(text: &str) -> Result<Id, Refusal> {
    Ok(Id::at_start_of(text).ok_or(Refusal::NotFound)?.0)
}

/// Any other kind of authorisation is meant for a proxy in front.
fn key_in(headers: &HeaderMap) -> Option<Result<Key, Refusal>> {
    let (scheme, key) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    (scheme.eq_ignore_ascii_case("bearer")).then(|| key.trim().parse())
}
