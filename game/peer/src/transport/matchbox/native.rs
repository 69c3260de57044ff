//! Sockets and channels outside a browser, run by a thread of their own.

use std::io;

use futures::{SinkExt, StreamExt};
use matchbox_socket::RtcIceServerConfig;
use moonspire_signalling_protocol::{HOST_TOKEN_HEADER, IceServer};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::mpsc::{Receiver, Sender, channel};
use tokio::task::JoinHandle;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{Error, Message};

use super::channel::MatchboxChannel;
use super::network::{Channel, Closed, Frame, Network, Socket};

const QUEUED_FRAMES: usize = 1024;

/// A panic in matchbox ends only its task, and so only that one handshake.
pub struct Native {
    runtime: Option<Runtime>,
    host_proof: Option<String>,
}

impl Native {
    pub fn start(host_proof: Option<String>) -> io::Result<Self> {
        let mut builder = Builder::new_multi_thread();
        let runtime = Some(builder.worker_threads(1).enable_all().build()?);
        Ok(Self {
            runtime,
            host_proof,
        })
    }

    fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) -> Option<JoinHandle<()>> {
        self.runtime.as_ref().map(|runtime| runtime.spawn(task))
    }
}

impl Drop for Native {
    fn drop(&mut self) {
        // Dropping it plainly would wait for a slow DNS lookup, and panic inside another runtime.
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}

impl Network for Native {
    fn dial(&self, url: &str) -> Box<dyn Socket> {
        let (outgoing, to_send) = channel(QUEUED_FRAMES);
        let (received, incoming) = channel(QUEUED_FRAMES);
        let (url, host_proof) = (url.to_owned(), self.host_proof.clone());
        let task = self.spawn(async move {
            let closed = run_socket(&url, host_proof, to_send, &received).await;
            let closed = closed.unwrap_or_else(|error| Closed {
                code: 0,
                reason: match error {
                    Error::Io(error) => error.to_string(),
                    error => error.to_string(),
                },
            });
            let _ = received.send(Err(closed)).await;
        });
        Box::new(NativeSocket {
            outgoing,
            incoming,
            task,
        })
    }

    fn channel(
        &self,
        offers: bool,
        ice: &[IceServer],
        turn_only: bool,
    ) -> Option<Box<dyn Channel>> {
        // matchbox has no relay-only ICE policy, and its connectivity checks would show our address.
        if turn_only {
            return None;
        }
        let (channel, task) = MatchboxChannel::new(offers, one_entry(ice));
        self.spawn(task);
        Some(Box::new(channel))
    }
}

/// matchbox takes a single entry, so one password, and natively speaks only UDP.
fn one_entry(servers: &[IceServer]) -> RtcIceServerConfig {
    let is_udp = |url: &&String| !url.starts_with("turns:") && !url.ends_with("=tcp");
    let usable = servers
        .iter()
        .filter(|it| it.urls.iter().any(|url| is_udp(&url)));
    let turn = usable.clone().find(|server| server.username.is_some());
    let username = turn.and_then(|server| server.username.clone());
    let same_login = usable.filter(|it| it.username.is_none() || it.username == username);
    RtcIceServerConfig {
        urls: same_login
            .flat_map(|it| &it.urls)
            .filter(is_udp)
            .cloned()
            .collect(),
        username,
        credential: turn.and_then(|server| server.credential.clone()),
    }
}

struct NativeSocket {
    outgoing: Sender<Frame>,
    incoming: Receiver<Result<Frame, Closed>>,
    task: Option<JoinHandle<()>>,
}

impl Socket for NativeSocket {
    fn poll(&mut self) -> Option<Result<Frame, Closed>> {
        self.incoming.try_recv().ok()
    }

    fn send(&mut self, frame: Frame) {
        let _ = self.outgoing.try_send(frame);
    }
}

impl Drop for NativeSocket {
    fn drop(&mut self) {
        self.task.iter().for_each(JoinHandle::abort);
    }
}

async fn run_socket(
    url: &str,
    host_proof: Option<String>,
    mut to_send: Receiver<Frame>,
    received: &Sender<Result<Frame, Closed>>,
) -> Result<Closed, Error> {
    let mut request = url.into_client_request()?;
    if let Some(proof) = host_proof {
        request
            .headers_mut()
            .insert(HOST_TOKEN_HEADER, proof.parse()?);
    }
    let without_nagle = true;
    let (mut socket, _) =
        tokio_tungstenite::connect_async_with_config(request, None, without_nagle).await?;
    loop {
        let message = tokio::select! {
            message = socket.next() => message.ok_or(Error::ConnectionClosed)??,
            Some(frame) = to_send.recv() => {
                socket.send(match frame {
                    Frame::Text(text) => text.into(),
                    Frame::Binary(bytes) => bytes.into(),
                }).await?;
                continue;
            }
        };
        let frame = match message {
            Message::Text(text) => Frame::Text(text.to_string()),
            Message::Binary(bytes) => Frame::Binary(bytes.into()),
            Message::Close(Some(frame)) => {
                return Ok(Closed {
                    code: frame.code.into(),
                    reason: frame.reason.to_string(),
                });
            }
            _ => continue,
        };
        let _ = received.send(Ok(frame)).await;
    }
}
