//! `serve --domain`: HTTPS, with a certificate that is got, kept and renewed over ACME.

use std::fs::{self, DirBuilder};
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::Router;
use axum::http::Uri;
use axum::response::Redirect;
use futures::{FutureExt, StreamExt};
use moonspire_signalling::{DEFAULT_PORT, Handshake, Options, Server, Stream, every_address};
use rustls_acme::acme::{ACME_TLS_ALPN_NAME, LETS_ENCRYPT_PRODUCTION_DIRECTORY};
use rustls_acme::caches::DirCache;
use rustls_acme::{AcmeConfig, AcmeState, EventError, EventOk, OrderError};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::pki_types::DnsName;

use crate::site::Site;
use crate::{client, output};

const HTTP_PORT: u16 = 80;
const HTTPS_PORT: u16 = 443;
/// Doubled after each refusal. Let's Encrypt allows a name five failed validations an hour.
const FIRST_PAUSE: Duration = Duration::from_secs(60);
const LONGEST_PAUSE: Duration = Duration::from_secs(60 * 60);

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Serve HTTPS for this name, on port 443 of every address, with a certificate from Let's
    /// Encrypt. Using it agrees to that authority's terms
    #[arg(long, env = "MOONSPIRE_DOMAIN", value_name = "NAME", value_parser = domain_name)]
    #[arg(conflicts_with_all = ["share", "share_command", "lan"])]
    domain: Option<String>,
    /// Another certificate authority's ACME directory
    #[arg(
        long,
        env = "MOONSPIRE_ACME_DIRECTORY",
        value_name = "URL",
        requires = "domain"
    )]
    acme_directory: Option<Uri>,
    /// Where to keep the certificate and its keys [default: ~/.moonspire/certificates]
    #[arg(long, env = "MOONSPIRE_CERT_DIR", value_name = "DIR")]
    cert_dir: Option<PathBuf>,
    /// Where to redirect HTTP to HTTPS [default: port 80, at the address of --bind]
    #[arg(
        long,
        env = "MOONSPIRE_HTTP_BIND",
        value_name = "ADDRESS:PORT",
        requires = "domain"
    )]
    http_bind: Option<SocketAddr>,
}

impl Args {
    pub fn is_on(&self) -> bool {
        self.domain.is_some()
    }
}

fn domain_name(text: &str) -> Result<String, &'static str> {
    let name = text.strip_prefix("https://").unwrap_or(text);
    let name = name.trim_end_matches(['/', '.']).to_ascii_lowercase();
    match DnsName::try_from(name.as_str()).is_ok() && name.parse::<IpAddr>().is_err() {
        true => Ok(name),
        false => Err("expected a name such as duel.example.org, with no port or path"),
    }
}

pub async fn serve(
    args: Args,
    mut options: Options,
    site: Site,
    stop: impl Future<Output = ()>,
) -> Result<()> {
    let domain = args.domain.context("--domain is missing")?;
    let default_dir = || Some(std::env::home_dir()?.join(".moonspire/certificates"));
    let dir = args.cert_dir.or_else(default_dir);
    let dir = dir.context("this user has no home directory; give --cert-dir")?;
    // A subdirectory, which can be made private even if others may read the one that was given.
    let dir = dir.join("acme");
    prepare_directory(&dir).with_context(|| {
        format!(
            "cannot keep certificates in {}; choose another with --cert-dir",
            dir.display()
        )
    })?;

    if options.bind.is_none() {
        options.bind = Some(every_address(HTTPS_PORT));
        options.stun_bind.get_or_insert(every_address(DEFAULT_PORT));
    }
    let public_url = options.public_url.clone();
    let mut server = Server::bind(options)?;
    let url = public_url.unwrap_or(match server.address().port() {
        HTTPS_PORT => format!("https://{domain}/"),
        port => format!("https://{domain}:{port}/"),
    });
    let page = site.attach(&mut server, Some(&url))?;
    let http = args
        .http_bind
        .unwrap_or((server.address().ip(), HTTP_PORT).into());
    match server.add_port(http, "--http-bind", redirect_to(url.clone())) {
        // The certificate needs only the HTTPS port.
        Err(error) if args.http_bind.is_none() => tracing::warn!("HTTP is not redirected: {error}"),
        outcome => outcome?,
    }

    let directory = args.acme_directory.map(|url| url.to_string());
    let directory = directory.unwrap_or(LETS_ENCRYPT_PRODUCTION_DIRECTORY.into());
    tracing::info!(domain, authority = directory, kept_in = %dir.display(), "managing a certificate");
    let acme = AcmeConfig::new_with_client_config([&domain], client::tls_config()?);
    let acme = acme.directory(&directory).cache(DirCache::new(dir)).state();
    server.set_handshake(tls_handshake(&acme)?);
    tokio::select! {
        () = server.run(page, stop) => {}
        () = keep_certificate(acme, &domain, &directory, url) => {}
    }
    Ok(())
}

/// Without a place to keep it, every start would ask for a new certificate, and soon be refused.
fn prepare_directory(dir: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(dir)?;
    let probe = dir.join(format!("writable-{}", std::process::id()));
    fs::write(&probe, "")?;
    fs::remove_file(probe)
}

fn redirect_to(url: String) -> Router {
    Router::new().fallback(async move |uri: Uri| {
        let rest = uri.path_and_query().map_or("", |rest| rest.as_str());
        Redirect::permanent(&format!("{url}{}", rest.trim_start_matches('/')))
    })
}

/// The authority validates the name with a handshake of its own, which the resolver answers.
fn tls_handshake(acme: &AcmeState<io::Error>) -> Result<Handshake> {
    let mut config = ServerConfig::builder_with_provider(client::crypto())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_cert_resolver(acme.resolver());
    config.alpn_protocols = vec![b"http/1.1".into(), ACME_TLS_ALPN_NAME.into()];
    let acceptor = TlsAcceptor::from(Arc::new(config));
    Ok(Arc::new(move |stream| {
        let accepted = acceptor.accept(stream);
        async { Ok(Box::new(accepted.await?) as Box<dyn Stream>) }.boxed()
    }))
}

/// Prints `url` once there is a certificate. A failure is retried rather than fatal, since a
/// supervisor that restarted the program would soon use up the authority's allowance.
async fn keep_certificate(
    mut acme: AcmeState<io::Error>,
    domain: &str,
    directory: &str,
    url: String,
) {
    let (mut unprinted, mut pause) = (Some(url), FIRST_PAUSE);
    while let Some(event) = acme.next().await {
        match event {
            Ok(EventOk::DeployedCachedCert) => {
                tracing::info!("using the certificate that was kept")
            }
            // The link waits until the certificate is kept.
            Ok(EventOk::DeployedNewCert | EventOk::AccountCacheStore) => continue,
            Ok(EventOk::CertCacheStore) => {
                pause = FIRST_PAUSE;
                tracing::info!("got a new certificate");
            }
            Err(EventError::CertCacheStore(cause)) => {
                tracing::error!("got a new certificate, but cannot keep it: {cause}");
            }
            Err(EventError::Order(OrderError::BadAuth(auth))) => {
                let problems = auth
                    .challenges
                    .into_iter()
                    .filter_map(|it| it.error?.detail);
                tracing::error!(
                    "no certificate: the authority could not validate {domain}: {}. Point every A and \
                     AAAA record of the name at this machine, and open TCP port {HTTPS_PORT} with no \
                     proxy before it. The next try is in {} s",
                    problems.collect::<Vec<_>>().join("; "),
                    pause.as_secs(),
                );
                tokio::time::sleep(pause).await;
                pause = (pause * 2).min(LONGEST_PAUSE);
                continue;
            }
            // Routine in ACME, and the next try has a fresh nonce.
            Err(cause) if cause.to_string().contains("badNonce") => continue,
            Err(cause) => {
                let cause = match cause {
                    EventError::Order(OrderError::BadOrder(order)) => {
                        let detail = order.error.and_then(|problem| problem.detail);
                        detail.unwrap_or("it gave up on the order".into())
                    }
                    cause => cause.to_string(),
                };
                tracing::error!(
                    "no certificate from {directory}, which will be asked again: {cause}"
                );
                continue;
            }
        }
        if let Some(url) = unprinted.take() {
            output::print(&format!("{url}\n"));
        }
    }
}
