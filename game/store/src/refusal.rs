//! Every reason for which the store does not do as it is asked.

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use moonspire_replay::{Mismatch, ReadError};

use crate::checker::MAX_MINUTES;
use crate::routes::MAX_UPLOAD_BYTES;

const RETRY_AFTER_SECONDS: u64 = 5;

/// Each sentence is shown to players. A source is for the operator alone.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("This server keeps no replays.")]
    NoStore,
    #[error("The store cannot read this: {0}.")]
    Unreadable(ReadError),
    #[error("The replay does not verify: {0}.")]
    DoesNotVerify(Mismatch),
    #[error("The replay could not be played.")]
    Unplayable,
    #[error("The replay is too large: the store takes up to {} KiB.", MAX_UPLOAD_BYTES >> 10)]
    TooLarge,
    #[error("The replay is too long: the store takes up to {MAX_MINUTES} minutes.")]
    TooLong,
    #[error("The replay takes too long to check.")]
    TooSlowToCheck,
    #[error("The upload did not arrive whole and in time.")]
    BrokenUpload,
    #[error("Too many replays have come from your network address. Wait {wait_seconds} s.")]
    TooOften { wait_seconds: u64 },
    #[error("The store is busy with other replays. Try again in a moment.")]
    Busy,
    #[error("The store is full.")]
    Full,
    #[error("The key must be 16 to 64 characters, sent as \"Authorization: Bearer KEY\".")]
    MalformedKey,
    #[error("Only those who shared this replay can take it down.")]
    NotTheirs,
    #[error("There is no such replay here. It may have been taken down.")]
    NotFound,
    #[error("Whoever runs this server has taken this replay down.")]
    Blocked,
    #[error("Another replay is stored under the same id.")]
    Collision,
    #[error("The stored replay is damaged. Sharing it again repairs it.")]
    Damaged,
    #[error("This replay was stored by a newer Moonspire.")]
    NewerLayout,
    #[error("The store cannot be reached.")]
    Unreachable(#[from] object_store::Error),
}

// Not `#[from]`, which would also make these the source, and so print them twice.
impl From<ReadError> for Refusal {
    fn from(error: ReadError) -> Self {
        Self::Unreadable(error)
    }
}

impl From<Mismatch> for Refusal {
    fn from(mismatch: Mismatch) -> Self {
        Self::DoesNotVerify(mismatch)
    }
}

impl Refusal {
    pub fn status(&self) -> StatusCode {
        use Refusal::*;
        match self {
            Unreadable(_) | MalformedKey | BrokenUpload => StatusCode::BAD_REQUEST,
            Full | NotTheirs => StatusCode::FORBIDDEN,
            NoStore | NotFound => StatusCode::NOT_FOUND,
            Collision => StatusCode::CONFLICT,
            Blocked => StatusCode::GONE,
            TooLarge | TooLong | TooSlowToCheck => StatusCode::PAYLOAD_TOO_LARGE,
            DoesNotVerify(_) | Unplayable => StatusCode::UNPROCESSABLE_ENTITY,
            TooOften { .. } | Busy => StatusCode::TOO_MANY_REQUESTS,
            Damaged | NewerLayout => StatusCode::INTERNAL_SERVER_ERROR,
            Unreachable(_) => StatusCode::SERVICE_UNAVAILABLE,
        }
    }

    /// Tells the operator of those that only they can mend.
    pub fn log(&self) {
        match self {
            Self::Unreachable(cause) => tracing::warn!("the replay store failed: {cause}"),
            Self::Full => tracing::warn!("the replay store is full: raise --store-quota-mib"),
            _ => {}
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        self.log();
        let wait_seconds = match self {
            Self::TooOften { wait_seconds } => Some(wait_seconds),
            Self::Busy | Self::Unreachable(_) => Some(RETRY_AFTER_SECONDS),
            _ => None,
        };
        let retry = wait_seconds.map(|seconds| [(header::RETRY_AFTER, seconds.to_string())]);
        let body = serde_json::json!({ "error": self.to_string() });
        (self.status(), retry, Json(body)).into_response()
    }
}
