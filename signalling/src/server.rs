//! Starting and stopping the service.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};

use crate::bind::bind_tcp;
use crate::host_token::HostToken;
use crate::ice::Ice;
use crate::lan::lan_address;
use crate::listener::{self, Handshake, Site};
use crate::service::Service;
use crate::start_error::StartError;
use crate::urls::origin;
use crate::{Options, platform, routes, stun};

pub const DEFAULT_PORT: u16 = 3536;
const SWEEP_PERIOD: Duration = Duration::from_secs(10);
const ICE_FILE_PERIOD: Duration = Duration::from_millis(500);
const STOP_WAIT: Duration = Duration::from_secs(2);
const STOP_POLL_PERIOD: Duration = Duration::from_millis(20);

/// The service, listening but not yet answering.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    handshake: Option<Handshake>,
    other_ports: Vec<(TcpListener, Site)>,
    more_api: Router,
    stun: Option<stun::Socket>,
    service: Arc<Service>,
    url: String,
}

impl Server {
    /// Must be called in a Tokio runtime.
    pub fn bind(mut options: Options) -> Result<Self, StartError> {
        options.check_regions().map_err(StartError::Regions)?;
        platform::apply_defaults(&mut options)?;
        if !options.allow_origin.is_empty() {
            // Any region's page may need any other region.
            let origins = options.regions.iter().flat_map(|it| origin(&it.url));
            options.allow_origin.extend(origins);
        }
        let host_token = options
            .host_token_file
            .as_deref()
            .map(HostToken::read)
            .transpose()?;
        let default_ip = if options.lan {
            Ipv4Addr::UNSPECIFIED
        } else {
            Ipv4Addr::LOCALHOST
        };
        let wanted = options.bind.unwrap_or((default_ip, DEFAULT_PORT).into());
        let (listener, address) =
            bind_tcp(wanted).map_err(StartError::cannot_bind("TCP", wanted, "--bind"))?;
        let stun = bind_stun(&options, wanted, address)?;
        let ice = Ice::new(
            &options,
            stun.as_ref().and_then(|socket| socket.local_addr().ok()),
        )?;
        let url = match &options.public_url {
            Some(url) => url.clone(),
            None => format!("http://{}/", reachable(address, options.lan)?),
        };
        Ok(Self {
            listener,
            address,
            handshake: None,
            other_ports: Vec::new(),
            more_api: Router::new(),
            stun,
            service: Service::new(options, ice, host_token),
            url,
        })
    }

    /// Where players reach it. Ends in a slash.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// The address that the operator or the platform gave, if either did.
    pub fn public_url(&self) -> Option<&str> {
        self.service.options.public_url.as_deref()
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn set_handshake(&mut self, handshake: Handshake) {
        self.handshake = Some(handshake);
    }

    /// Serves `routes` under the API's limits on requests and origins. Each request has an
    /// `Option<ClientAddress>` as an extension, which is `None` if a proxy hides it.
    pub fn add_api(&mut self, routes: Router) {
        self.more_api = std::mem::take(&mut self.more_api).merge(routes);
    }

    /// Serves `router` alone on another port, under the same limits. `flag` chooses the address.
    pub fn add_port(
        &mut self,
        address: SocketAddr,
        flag: &'static str,
        router: Router,
    ) -> Result<(), StartError> {
        let (listener, _) =
            bind_tcp(address).map_err(StartError::cannot_bind("TCP", address, flag))?;
        let handshake = None;
        self.other_ports
            .push((listener, Site { router, handshake }));
        Ok(())
    }

    /// Answers until `stop` resolves, then closes every socket. `page` gets the requests
    /// that are not the service's.
    pub async fn run(self, page: Router, stop: impl Future<Output = ()>) {
        let service = self.service;
        // Many systems start a process with room for a thousand sockets, and allow far more.
        let open_files = rlimit::increase_nofile_limit(u64::MAX).ok();
        let show = |address: io::Result<SocketAddr>| address.ok().map(tracing::field::display);
        tracing::info!(
            http = show(self.listener.local_addr()),
            stun = self.stun.as_ref().and_then(|stun| show(stun.local_addr())),
            relay = !service.options.no_relay,
            open_files,
            "listening"
        );

        // Giving it its state now builds each route once, rather than for every request.
        let router = routes::router(service.clone(), self.more_api);
        let router = router.merge(page).with_state(());
        let mut tasks = JoinSet::new();
        let handshake = self.handshake;
        let main_port = (self.listener, Site { router, handshake });
        for (listener, site) in self.other_ports.into_iter().chain([main_port]) {
            tasks.spawn(listener::serve(listener, site, service.clone()));
        }
        if service.options.ice_file.is_some() {
            tasks.spawn(watch_ice_file(service.clone()));
        }
        tasks.spawn(sweep(service.clone()));
        if let Some(socket) = self.stun {
            tasks.spawn(stun::serve(socket, service.clone()));
        }
        stop.await;

        tasks.shutdown().await;
        let sockets = service.rooms.lock().counts().sockets;
        tracing::info!(sockets, "stopping");
        service.rooms.lock().stop();
        // Each connection holds the service, so the count falls to one when the last has ended.
        let deadline = Instant::now() + STOP_WAIT;
        while Arc::strong_count(&service) > 1 && Instant::now() < deadline {
            sleep(STOP_POLL_PERIOD).await;
        }
    }
}

async fn sweep(service: Arc<Service>) {
    loop {
        sleep(SWEEP_PERIOD).await;
        service.addresses.sweep(Instant::now());
        service.rooms.lock().sweep(Instant::now());
    }
}

async fn watch_ice_file(service: Arc<Service>) {
    loop {
        sleep(ICE_FILE_PERIOD).await;
        service.ice.reload_file();
    }
}

fn bind_stun(
    options: &Options,
    wanted: SocketAddr,
    http: SocketAddr,
) -> Result<Option<stun::Socket>, StartError> {
    if options.no_stun {
        return Ok(None);
    }
    let address = options.stun_bind.unwrap_or(http);
    let mut socket = stun::Socket::bind(address);
    if socket.is_err() && options.stun_bind.is_none() && wanted.port() == 0 {
        socket = stun::Socket::bind(wanted);
    }
    socket
        .map(Some)
        .map_err(StartError::cannot_bind("UDP", address, "--stun-bind"))
}

/// An address that a browser can open, for one that may mean "every interface".
fn reachable(bound: SocketAddr, on_lan: bool) -> Result<SocketAddr, StartError> {
    let ip = match bound.ip() {
        ip if !ip.is_unspecified() => ip,
        ip if on_lan => lan_address(ip.is_ipv6()).ok_or(StartError::NoLanAddress)?,
        _ => Ipv4Addr::LOCALHOST.into(),
    };
    Ok((ip, bound.port()).into())
}
