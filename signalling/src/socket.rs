//! One member's WebSocket, from joining a room to leaving it.

use std::collections::VecDeque;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use futures::SinkExt;
use matchbox_protocol::{JsonPeerRequest, PeerId};
use tokio::time::{Instant, sleep_until, timeout};
use uuid::Uuid;

use crate::addresses::Permit;
use crate::bucket::{Bucket, Rate};
use crate::ice::CREDENTIAL_RENEWAL;
use crate::mailbox::{Mailbox, payload_bytes};
use crate::protocol::{Event, Extra, MAX_PACKET_BYTES, to_text};
use crate::refusal::Refusal;
use crate::rooms::Member;
use crate::server::Service;
use crate::{RoomCode, lock};

/// In bytes. The burst covers a handshake with everyone in a full room.
const SIGNAL_RATE: Rate = Rate {
    per_second: 32.0 * 1024.0,
    burst_seconds: 8.0,
};
const RELAY_BURST_SECONDS: f64 = 4.0;
/// A small message costs this much, which makes each limit on bytes a limit on messages too.
const LEAST_CHARGE_BYTES: usize = 128;
const GOODBYE_WAIT: Duration = Duration::from_secs(1);

/// A request to join that has passed the checks.
pub struct Admission {
    pub room: RoomCode,
    pub member: Member,
    /// The name by which the client knows this service.
    pub host: Option<String>,
    pub permit: Permit,
}

/// Leaves the room when dropped.
struct Session {
    service: Arc<Service>,
    room: RoomCode,
    id: PeerId,
    keyed: bool,
    mailbox: Arc<Mailbox>,
    host: Option<String>,
    signals: Bucket,
    packets: Bucket,
    ice_sent_at: Instant,
    _permit: Permit,
}

/// Serves the socket until it ends.
pub async fn run(
    mut socket: WebSocket,
    service: Arc<Service>,
    admission: Result<Admission, Refusal>,
) {
    let ending = match admission.and_then(|admission| Session::join(&service, admission)) {
        Ok(mut session) => session.converse(&mut socket).await,
        Err(why) => Err(why),
    };
    let goodbye = async {
        if let Err(why) = ending {
            service.metrics.count_refusal(why);
            socket.send(Message::Close(Some(why.close_frame()))).await?;
        }
        // Closing with unread data resets the connection, which can lose the reason.
        while socket.recv().await.transpose()?.is_some() {}
        Ok::<(), axum::Error>(())
    };
    let _ = timeout(GOODBYE_WAIT, goodbye).await;
}

impl Session {
    fn join(service: &Arc<Service>, admission: Admission) -> Result<Self, Refusal> {
        let now = Instant::now();
        let session = Self {
            service: service.clone(),
            room: admission.room,
            id: admission.member.id,
            keyed: admission.member.keyed,
            mailbox: admission.member.mailbox.clone(),
            host: admission.host,
            signals: Bucket::full(now),
            packets: Bucket::full(now),
            ice_sent_at: now,
            _permit: admission.permit,
        };
        session
            .mailbox
            .tell(to_text(&Event::IdAssigned(session.id)));
        let ice = session
            .keyed
            .then(|| service.ice_servers(session.host.as_deref()));

        // One lock for both, so that no news of the room comes before the welcome.
        let mut rooms = lock(&service.rooms);
        let joined = rooms.join(&session.room, admission.member);
        if let (Ok(()), Some(ice)) = (joined, ice) {
            let ids = rooms.members(&session.room).iter().map(|member| member.id);
            session.mailbox.tell(to_text(&Extra::Welcome {
                peers: ids.filter(|&id| id != session.id).collect(),
                relay: !service.options.no_relay,
                public: rooms.is_public(&session.room),
                ice,
            }));
        }
        drop(rooms);
        joined?;
        service.metrics.joins.add(1);
        tracing::debug!(peer = %session.id, "joined");
        Ok(session)
    }

    /// `Ok` when the client ended the conversation.
    async fn converse(&mut self, socket: &mut WebSocket) -> Result<(), Refusal> {
        let idle_limit = self.service.idle_limit();
        let mut heard_at = Instant::now();
        // Moved on only when it fires, since most sockets are heard from long before that.
        let mut idle = pin!(sleep_until(heard_at + idle_limit));
        loop {
            tokio::select! {
                biased;
                waiting = self.mailbox.take() => {
                    if send_all(socket, waiting?).await.is_err() {
                        return Ok(());
                    }
                }
                message = socket.recv() => match message {
                    None | Some(Ok(Message::Close(_))) => return Ok(()),
                    Some(Ok(message)) => {
                        heard_at = Instant::now();
                        self.on_message(message, heard_at)?;
                    }
                    Some(Err(error)) if is_hang_up(&error) => return Ok(()),
                    Some(Err(_)) => return Err(Refusal::BadFrame),
                },
                () = &mut idle => {
                    if heard_at.elapsed() >= idle_limit {
                        return Err(Refusal::Idle);
                    }
                    idle.as_mut().reset(heard_at + idle_limit);
                }
            }
        }
    }

    fn on_message(&mut self, message: Message, now: Instant) -> Result<(), Refusal> {
        let charge = payload_bytes(&message).max(LEAST_CHARGE_BYTES);
        if let Message::Binary(bytes) = &message {
            let kib = self.service.options.limits.max_relay_kib_per_second;
            let rate = Rate {
                per_second: f64::from(kib) * 1024.0,
                burst_seconds: RELAY_BURST_SECONDS,
            };
            if !self.packets.take(charge, rate, now) || self.relay(bytes).is_none() {
                self.service.metrics.dropped_packets.add(1);
            }
            return Ok(());
        }
        if !self.signals.take(charge, SIGNAL_RATE, now) {
            return Err(Refusal::TooManySignals);
        }
        if let Message::Text(text) = message {
            match text.parse().map_err(|_| Refusal::MalformedMessage)? {
                JsonPeerRequest::Signal { receiver, data } => self.on_signal(receiver, data),
                JsonPeerRequest::KeepAlive => self.on_keep_alive(now),
            }
        }
        Ok(())
    }

    fn on_signal(&self, receiver: PeerId, data: serde_json::Value) {
        let sender = self.id;
        let text = to_text(&Event::Signal { sender, data });
        if self.pass_to(receiver, |member| member.mailbox.pass_signal(text)) {
            self.service.metrics.signals.add(1);
        } else {
            self.service.metrics.dropped_signals.add(1);
        }
    }

    fn on_keep_alive(&mut self, now: Instant) {
        if !self.keyed {
            return;
        }
        self.mailbox.tell(to_text(&Extra::KeepAlive));
        if now - self.ice_sent_at >= CREDENTIAL_RENEWAL {
            self.ice_sent_at = now;
            let ice = self.service.ice_servers(self.host.as_deref());
            self.mailbox.tell(to_text(&Extra::Ice(ice)));
        }
    }

    fn relay(&self, message: &[u8]) -> Option<()> {
        let (receiver, payload) = message.split_first_chunk()?;
        if self.service.options.no_relay || payload.len() > MAX_PACKET_BYTES {
            return None;
        }
        let packet = [self.id.0.as_bytes(), payload].concat();
        let pass = |member: &Member| member.keyed && member.mailbox.pass_packet(packet);
        self.pass_to(PeerId(Uuid::from_bytes(*receiver)), pass)
            .then(|| {
                self.service.metrics.relayed_packets.add(1);
                self.service.metrics.relayed_bytes.add(payload.len());
            })
    }

    /// The only way to another member, and it looks in the sender's room alone.
    fn pass_to(&self, receiver: PeerId, pass: impl FnOnce(&Member) -> bool) -> bool {
        let rooms = lock(&self.service.rooms);
        let mut members = rooms.members(&self.room).iter();
        let receiver = members.find(|member| member.id == receiver && member.id != self.id);
        receiver.is_some_and(pass)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        lock(&self.service.rooms).leave(&self.room, &self.mailbox);
        tracing::debug!(peer = %self.id, "left");
    }
}

/// A client that stops reading fails this, by the listener's limit on a stalled write.
async fn send_all(socket: &mut WebSocket, messages: VecDeque<Message>) -> Result<(), axum::Error> {
    for message in messages {
        socket.feed(message).await?;
    }
    socket.flush().await
}

fn is_hang_up(error: &axum::Error) -> bool {
    use tungstenite::error::{Error, ProtocolError::ResetWithoutClosingHandshake};
    let cause = std::error::Error::source(error).and_then(|cause| cause.downcast_ref());
    matches!(
        cause,
        Some(Error::Io(_) | Error::Protocol(ResetWithoutClosingHandshake))
    )
}
