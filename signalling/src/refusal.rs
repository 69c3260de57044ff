//! Every reason for which the service turns a client away or ends its socket.

use axum::Json;
use axum::extract::ws::CloseFrame;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

const RETRY_AFTER_SECONDS: &str = "5";

/// Each sentence is shown to players, and must fit the 123 bytes of a close frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Refusal {
    #[error("A room code is 4 to 64 letters, digits and hyphens.")]
    MalformedCode,
    #[error("The key must be 16 to 64 characters long.")]
    MalformedKey,
    #[error("This address takes WebSocket connections only.")]
    NotWebSocket,
    #[error("This service does not serve pages from that site.")]
    ForeignOrigin,
    #[error("This service has no host token, or another one.")]
    WrongHostToken,
    #[error("This room is full.")]
    RoomFull,
    #[error("The service has as many rooms as it allows.")]
    TooManyRooms,
    #[error("The service has as many players as it allows.")]
    TooManySockets,
    #[error("Too many players are connected from your network address.")]
    TooManyFromAddress,
    #[error("Too many requests have come from your network address. Wait a few seconds.")]
    TooManyRequests,
    #[error("Signals were sent faster than the service allows.")]
    TooManySignals,
    #[error("A message was larger than the service allows, or broken.")]
    BadFrame,
    #[error("A message was not in matchbox's protocol.")]
    MalformedMessage,
    #[error("The connection was silent for too long.")]
    Idle,
    #[error("The connection did not keep up with its messages.")]
    Slow,
    #[error("The same player connected again.")]
    Replaced,
    #[error("The service is stopping.")]
    Stopping,
}

impl Refusal {
    fn status(self) -> StatusCode {
        use Refusal::*;
        match self {
            MalformedCode | MalformedKey | MalformedMessage => StatusCode::BAD_REQUEST,
            NotWebSocket => StatusCode::UPGRADE_REQUIRED,
            WrongHostToken => StatusCode::UNAUTHORIZED,
            ForeignOrigin => StatusCode::FORBIDDEN,
            Idle | Slow => StatusCode::REQUEST_TIMEOUT,
            RoomFull => StatusCode::CONFLICT,
            Replaced => StatusCode::GONE,
            BadFrame => StatusCode::PAYLOAD_TOO_LARGE,
            TooManyFromAddress | TooManyRequests | TooManySignals => StatusCode::TOO_MANY_REQUESTS,
            TooManyRooms | TooManySockets | Stopping => StatusCode::SERVICE_UNAVAILABLE,
        }
    }

    pub fn close_frame(self) -> CloseFrame {
        CloseFrame {
            code: moonspire_signalling_protocol::REFUSAL_CODE_BASE + self.status().as_u16(),
            reason: self.to_string().into(),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = self.status();
        let is_temporary = status == StatusCode::TOO_MANY_REQUESTS || status.is_server_error();
        let retry = is_temporary.then_some([(header::RETRY_AFTER, RETRY_AFTER_SECONDS)]);
        let body = serde_json::json!({ "error": self.to_string() });
        (status, retry, Json(body)).into_response()
    }
}
