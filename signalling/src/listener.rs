//! Accepts connections, and drops those that are too many, or too slow to ask or to read.

use std::io::{self, IoSlice};
use std::net::IpAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use axum::Router;
use axum::http::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Sleep, sleep};
use tower_service::Service as _;

use crate::addresses::{Held, Permit, is_proxy};
use crate::refusal::Refusal;
use crate::server::Service;

const MAX_HEADER_BYTES: usize = 32 << 10;
const PAUSE_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(100);

/// The other end of the TCP connection, as an extension of each request.
#[derive(Clone, Copy)]
pub struct PeerAddress(pub IpAddr);

pub async fn serve(listener: TcpListener, router: Router, service: Arc<Service>) {
    let mut was_failing = false;
    loop {
        let accepted = listener.accept().await;
        let is_failing = accepted.is_err();
        match accepted {
            Ok((stream, peer)) => on_connection(stream, peer.ip(), &router, &service),
            Err(error) => {
                // Most likely out of file descriptors, which lasts until a connection ends.
                if !was_failing {
                    tracing::warn!(%error, "cannot accept a connection");
                }
                sleep(PAUSE_AFTER_FAILED_ACCEPT).await;
            }
        }
        was_failing = is_failing;
    }
}

fn on_connection(stream: TcpStream, peer: IpAddr, router: &Router, service: &Arc<Service>) {
    let permit = (!is_proxy(peer, &service.options.trust_proxy))
        .then(|| service.addresses.hold(peer.into(), Held::Connection));
    let permit = match permit.transpose() {
        Ok(permit) => permit,
        Err(why) => return service.metrics.count_refusal(why),
    };
    // A relayed packet must not wait for the one before it to be acknowledged.
    let _ = stream.set_nodelay(true);
    let stream = Watched {
        stream,
        stalled: None,
        service: service.clone(),
        _permit: permit,
    };
    let router = router.clone();
    let answer = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(PeerAddress(peer));
        router.clone().call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(service.slow_limit())
        .max_buf_size(MAX_HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), answer)
        .with_upgrades();
    tokio::spawn(connection);
}

/// A stream whose writes fail once the other end has taken nothing for too long.
struct Watched {
    stream: TcpStream,
    stalled: Option<Pin<Box<Sleep>>>,
    service: Arc<Service>,
    _permit: Option<Permit>,
}

impl Watched {
    fn watch(
        &mut self,
        written: Poll<io::Result<usize>>,
        context: &mut Context,
    ) -> Poll<io::Result<usize>> {
        if written.is_ready() {
            self.stalled = None;
            return written;
        }
        let limit = self.service.slow_limit();
        let stalled = self.stalled.get_or_insert_with(|| Box::pin(sleep(limit)));
        stalled.as_mut().poll(context).map(|()| {
            self.service.metrics.count_refusal(Refusal::Slow);
            Err(io::ErrorKind::TimedOut.into())
        })
    }
}

impl AsyncRead for Watched {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(context, buffer)
    }
}

impl AsyncWrite for Watched {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write(context, bytes);
        self.watch(written, context)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        pieces: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write_vectored(context, pieces);
        self.watch(written, context)
    }

    /// Without this, hyper copies the whole wasm module for each download.
    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
