//! The STUN and TURN servers that players are told of.

use std::io;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::OnceLock;
use std::time::{Duration, SystemTime};

use axum::http::Uri;
use base64::prelude::*;
use hmac::{Hmac, KeyInit, Mac};
use moonspire_signalling_protocol::IceServer;
use parking_lot::Mutex;

use crate::ice_file::IceFile;
use crate::options::Options;
use crate::small_file::{self, MAX_SECRET_BYTES};
use crate::start_error::StartError;
use crate::urls::is_loopback;

const CREDENTIAL_LIFE: Duration = Duration::from_secs(60 * 60);
/// A socket is sent new credentials this often, so that a late handshake never uses old ones.
pub const CREDENTIAL_RENEWAL: Duration = Duration::from_secs(10 * 60);

#[derive(Default)]
pub struct Ice {
    public_host: Option<String>,
    own_stun: Option<SocketAddr>,
    stun: Vec<String>,
    turn: Vec<String>,
    turn_secret: Vec<u8>,
    file: Option<Mutex<IceFile>>,
    warned_of_loopback: OnceLock<()>,
}

impl Ice {
    pub fn new(options: &Options, own_stun: Option<SocketAddr>) -> Result<Self, StartError> {
        let host_of = |url: &str| Some(url.parse::<Uri>().ok()?.host()?.to_owned());
        let secret = options.turn_secret_file.as_deref().map(read_turn_secret);
        let file = options.ice_file.clone().map(IceFile::open);
        Ok(Self {
            public_host: options.public_url.as_deref().and_then(host_of),
            own_stun,
            stun: options.stun.clone(),
            turn: options.turn.clone(),
            turn_secret: secret.transpose()?.unwrap_or_default(),
            file: file.transpose()?.map(Mutex::new),
            warned_of_loopback: OnceLock::new(),
        })
    }

    pub fn reload_file(&self) {
        self.file.iter().for_each(|file| file.lock().reload());
    }

    /// Changes when the servers in the file do.
    pub fn version(&self) -> u32 {
        self.file.as_ref().map_or(0, |file| file.lock().version())
    }

    /// `host` is the name by which the player knows this service.
    pub fn servers(&self, host: Option<&str>, now: SystemTime) -> Vec<IceServer> {
        let own = self.own_stun_url(host);
        let stun = IceServer {
            urls: own.into_iter().chain(self.stun.iter().cloned()).collect(),
            ..Default::default()
        };
        let turn = (!self.turn.is_empty()).then(|| self.turn_server(now));
        let stun = (!stun.urls.is_empty()).then_some(stun);
        let from_file = self
            .file
            .iter()
            .flat_map(|file| file.lock().servers().to_vec());
        stun.into_iter().chain(turn).chain(from_file).collect()
    }

    fn own_stun_url(&self, host: Option<&str>) -> Option<String> {
        let (host, address) = self.public_host.as_deref().or(host).zip(self.own_stun)?;
        if address.ip().is_loopback() && !is_loopback(host) {
            self.warned_of_loopback.get_or_init(|| {
                tracing::warn!(
                    "STUN listens on {address}, which players at {host} cannot reach, so they are \
                     not told of it. Add --stun-bind [::]:{}, or --stun with another server",
                    address.port()
                );
            });
            return None;
        }
        Some(format!("stun:{host}:{}", address.port()))
    }

    /// The scheme of coturn's `use-auth-secret`: the name holds the expiry, and the password signs it.
    fn turn_server(&self, now: SystemTime) -> IceServer {
        let expiry = (now + CREDENTIAL_LIFE).duration_since(SystemTime::UNIX_EPOCH);
        // A name each, so that coturn's quota for a user is a quota for a player.
        let player = uuid::Uuid::new_v4().as_fields().0;
        let username = format!("{}:{player:08x}", expiry.unwrap_or_default().as_secs());
        IceServer {
            urls: self.turn.clone(),
            credential: Some(sign(&self.turn_secret, &username)),
            username: Some(username),
        }
    }
}

fn read_turn_secret(file: &Path) -> Result<Vec<u8>, StartError> {
    let bytes = small_file::read(file, MAX_SECRET_BYTES);
    let secret = bytes.and_then(|bytes| match bytes.trim_ascii() {
        [] => Err(io::Error::other("the file is empty")),
        secret => Ok(secret.to_vec()),
    });
    let file = file.into();
    secret.map_err(|cause| StartError::TurnSecret { file, cause })
}

fn sign(secret: &[u8], username: &str) -> String {
    let mut mac = Hmac::<sha1::Sha1>::new_from_slice(secret).expect("HMAC takes any key");
    mac.update(username.as_bytes());
    BASE64_STANDARD.encode(mac.finalize().into_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turn_credential_is_the_signature_of_a_name_that_expires_in_an_hour() {
        // printf 4600:ab | openssl dgst -sha1 -hmac secret -binary | base64
        assert_eq!(sign(b"secret", "4600:ab"), "/4bV2+UwahJz4tx9xLJChCYGxoM=");
        let ice = Ice {
            turn: vec!["turn:a.test".into()],
            turn_secret: b"secret".into(),
            ..Default::default()
        };
        let now = SystemTime::UNIX_EPOCH + Duration::from_secs(1000);
        let [server] = &ice.servers(Some("a.test"), now)[..] else {
            panic!("expected the TURN server alone");
        };
        let username = server.username.as_deref().unwrap();
        assert!(username.starts_with("4600:"));
        assert_eq!(server.credential, Some(sign(b"secret", username)));
    }
}
