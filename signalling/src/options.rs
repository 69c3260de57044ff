//! The service's flags. Each has an environment variable.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;

use axum::http::HeaderName;
use clap::builder::BoolishValueParser;
use clap::value_parser;
use ipnet::IpNet;
use moonspire_signalling_protocol::{MAX_REGIONS, Region};

use crate::code::{MAX_REGION_NAME, is_region_name};
use crate::urls::{origin, stun_url, turn_url, web_url};

/// How to run the service, as command-line flags.
#[derive(clap::Args, Clone, Debug)]
pub struct Options {
    /// Where to listen; port 0 picks a free one [default: 127.0.0.1:3536, or $PORT on every address]
    #[arg(long, env = "MOONSPIRE_BIND", value_name = "ADDRESS:PORT")]
    pub bind: Option<SocketAddr>,
    /// Listen on every interface, and print the link for the local network
    #[arg(long, env = "MOONSPIRE_LAN", value_parser = BoolishValueParser::new())]
    pub lan: bool,
    /// The address at which players reach this service, when it is behind a proxy or tunnel
    #[arg(long, env = "MOONSPIRE_PUBLIC_URL", value_name = "URL", value_parser = web_url)]
    pub public_url: Option<String>,
    /// Carry no game packets for players who have no direct path
    #[arg(long, env = "MOONSPIRE_NO_RELAY", value_parser = BoolishValueParser::new())]
    pub(crate) no_relay: bool,
    /// Where to answer STUN [default: UDP, at the address and port of --bind]
    #[arg(long, env = "MOONSPIRE_STUN_BIND", value_name = "ADDRESS:PORT")]
    pub stun_bind: Option<SocketAddr>,
    /// Answer no STUN
    #[arg(long, env = "MOONSPIRE_NO_STUN", value_parser = BoolishValueParser::new())]
    pub no_stun: bool,
    /// Another STUN server for players to use, as stun:HOST:PORT
    #[arg(long, env = "MOONSPIRE_STUN", value_name = "URL", value_delimiter = ',', value_parser = stun_url)]
    pub stun: Vec<String>,
    /// A TURN server, as turn:HOST:PORT or turns:HOST:PORT
    #[arg(long, env = "MOONSPIRE_TURN", value_name = "URL", value_delimiter = ',', value_parser = turn_url)]
    #[arg(requires = "turn_secret_file")]
    pub(crate) turn: Vec<String>,
    /// A file that holds the TURN server's shared secret (coturn's static-auth-secret)
    #[arg(long, env = "MOONSPIRE_TURN_SECRET_FILE", value_name = "FILE")]
    pub(crate) turn_secret_file: Option<PathBuf>,
    /// A JSON list of more ICE servers, with their passwords. It is read again when it changes
    #[arg(long, env = "MOONSPIRE_ICE_FILE", value_name = "FILE")]
    pub(crate) ice_file: Option<PathBuf>,
    /// A file that holds a secret. The service vouches for a dedicated host that has the same one
    #[arg(long, env = "MOONSPIRE_HOST_TOKEN_FILE", value_name = "FILE")]
    pub(crate) host_token_file: Option<PathBuf>,
    /// An instance in another place. Give every instance the same list, itself included
    #[arg(long = "region", env = "MOONSPIRE_REGION", value_name = "NAME=URL", value_delimiter = ',', value_parser = region)]
    pub regions: Vec<Region>,
    /// A proxy whose X-Forwarded-For is believed: an address, or a network such as 10.0.0.0/8
    /// [default: 127.0.0.1,::1; with $PORT, every private network]
    #[arg(long, env = "MOONSPIRE_TRUST_PROXY", value_name = "NETWORK", value_delimiter = ',', value_parser = network)]
    pub(crate) trust_proxy: Vec<IpNet>,
    /// The header in which a trusted proxy names the player's address, if not X-Forwarded-For
    #[arg(long, env = "MOONSPIRE_CLIENT_IP_HEADER", value_name = "NAME")]
    pub(crate) client_ip_header: Option<HeaderName>,
    /// Every player comes through a platform's proxy or a tunnel.
    #[arg(skip)]
    pub behind_proxy: bool,
    /// Let only pages from this origin use the service, such as https://example.org [default: any]
    #[arg(long, env = "MOONSPIRE_ALLOW_ORIGIN", value_name = "ORIGIN", value_delimiter = ',', value_parser = origin)]
    pub(crate) allow_origin: Vec<String>,
    #[command(flatten)]
    pub(crate) limits: Limits,
}

impl Options {
    pub(crate) fn check_regions(&self) -> Result<(), String> {
        if self.regions.len() > MAX_REGIONS {
            return Err(format!("at most {MAX_REGIONS} may be listed"));
        }
        for (index, Region { name, url }) in self.regions.iter().enumerate() {
            let is_same = |other: &Region| other.name == *name || other.url == *url;
            if self.regions[..index].iter().any(is_same) {
                return Err(format!("{name}={url} repeats a name or an address"));
            }
        }
        Ok(())
    }

    #[cfg(test)]
    pub(crate) fn from_flags(flags: &str) -> Self {
        use clap::{Args, FromArgMatches};
        let command = Self::augment_args(clap::Command::new("").no_binary_name(true));
        Self::from_arg_matches(&command.get_matches_from(flags.split_whitespace())).unwrap()
    }
}

#[derive(clap::Args, Clone, Copy, Debug)]
#[command(next_help_heading = "Limits")]
pub(crate) struct Limits {
    /// WebSockets in all
    #[arg(
        long,
        env = "MOONSPIRE_MAX_SOCKETS",
        value_name = "N",
        default_value_t = 16_000
    )]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub max_sockets: u32,
    /// Rooms in all
    #[arg(
        long,
        env = "MOONSPIRE_MAX_ROOMS",
        value_name = "N",
        default_value_t = 10_000
    )]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub max_rooms: u32,
    /// WebSockets from one IPv4 address or IPv6 /64
    #[arg(
        long,
        env = "MOONSPIRE_MAX_SOCKETS_PER_ADDRESS",
        value_name = "N",
        default_value_t = 1024
    )]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub max_sockets_per_address: u32,
    /// Joins and API requests a second from one address, which may come 40 seconds' worth at once
    #[arg(
        long,
        env = "MOONSPIRE_MAX_REQUESTS_PER_SECOND",
        value_name = "N",
        default_value_t = 50
    )]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub max_requests_per_second: u32,
    /// KiB a second that one socket may send through the relay
    #[arg(
        long,
        env = "MOONSPIRE_MAX_RELAY_KIB_PER_SECOND",
        value_name = "N",
        default_value_t = 128
    )]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    pub max_relay_kib_per_second: u32,
    /// Seconds after which a silent socket is dropped; one that does not read gets a third of this
    #[arg(
        long,
        env = "MOONSPIRE_IDLE_SECONDS",
        value_name = "N",
        default_value_t = 45
    )]
    #[arg(value_parser = value_parser!(u32).range(1..=86_400))]
    pub idle_seconds: u32,
}

fn network(text: &str) -> Result<IpNet, String> {
    text.parse()
        .or_else(|_| text.parse::<IpAddr>().map(IpNet::from))
        .map_err(|_| "expected an address, or a network such as 10.0.0.0/8".into())
}

fn region(text: &str) -> Result<Region, String> {
    let (name, url) =
        (text.split_once('=')).ok_or("expected NAME=URL, such as eu=https://eu.example.org")?;
    let (name, url) = (name.trim().to_ascii_lowercase(), web_url(url.trim())?);
    match is_region_name(&name) {
        true => Ok(Region { name, url }),
        false => Err(format!(
            "a region's name is up to {MAX_REGION_NAME} letters, digits and hyphens between them, and not \"public\""
        )),
    }
}
