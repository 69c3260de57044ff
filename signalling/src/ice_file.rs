//! ICE servers from a file, which another program may replace while the service runs.

use std::path::{Path, PathBuf};

use moonspire_signalling_protocol::IceServer;
use serde::Deserialize;
use serde_json::Value;

use crate::small_file;
use crate::start_error::StartError;
use crate::urls::{is_stun_url, turn_url};

const MAX_BYTES: u64 = 16 << 10;
/// Browsers refuse a longer list.
const MAX_URLS: usize = 24;

pub struct IceFile {
    path: PathBuf,
    /// The last that could be used.
    servers: Vec<IceServer>,
    /// How often they have changed.
    version: u32,
    last_error: Option<String>,
}

impl IceFile {
    pub fn open(path: PathBuf) -> Result<Self, StartError> {
        match read(&path) {
            Ok(servers) => Ok(Self {
                path,
                servers,
                version: 0,
                last_error: None,
            }),
            Err(cause) => Err(StartError::IceFile { file: path, cause }),
        }
    }

    pub fn servers(&self) -> &[IceServer] {
        &self.servers
    }

    pub fn version(&self) -> u32 {
        self.version
    }

    /// A file that is missing, half written or wrong changes nothing.
    pub fn reload(&mut self) {
        let (file, outcome) = (self.path.display(), read(&self.path));
        let last_error = std::mem::replace(&mut self.last_error, outcome.clone().err());
        match outcome {
            Ok(servers) if servers != self.servers => {
                tracing::info!(%file, servers = servers.len(), "the ICE servers changed");
                self.servers = servers;
                self.version += 1;
            }
            Err(cause) if self.last_error != last_error => {
                tracing::warn!(%file, cause, "keeping the ICE servers that the file held before");
            }
            _ => {}
        }
    }
}

fn read(path: &Path) -> Result<Vec<IceServer>, String> {
    let bytes = small_file::read(path, MAX_BYTES).map_err(|cause| cause.to_string())?;
    // This follows a byte order mark, which PowerShell and some editors write.
    parse(&encoding_rs::UTF_8.decode(&bytes).0)
}

#[derive(Deserialize)]
struct Entry {
    urls: Option<OneOrMany<String>>,
    url: Option<String>,
    username: Option<String>,
    credential: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum OneOrMany<T> {
    Many(Vec<T>),
    One(T),
}

impl<T> OneOrMany<T> {
    fn into_vec(self) -> Vec<T> {
        match self {
            Self::Many(all) => all,
            Self::One(one) => vec![one],
        }
    }
}

/// Takes a list as `RTCPeerConnection` does, or the whole answer of a provider's API.
fn parse(text: &str) -> Result<Vec<IceServer>, String> {
    let json: Value = serde_json::from_str(text).map_err(|cause| format!("not JSON: {cause}"))?;
    let list = json.get("iceServers").or(json.get("ice_servers"));
    // serde's own message could quote a password.
    let entries = OneOrMany::<Entry>::deserialize(list.unwrap_or(&json)).map_err(|_| {
        r#"expected a list such as [{"urls": "turn:HOST", "username": "...", "credential": "..."}]"#
    })?;
    let servers = entries.into_vec().into_iter().map(check);
    let servers: Vec<_> = servers.collect::<Result<_, _>>()?;
    match servers.iter().flat_map(|server| &server.urls).count() {
        0..=MAX_URLS => Ok(servers),
        count => Err(format!("{count} addresses are more than {MAX_URLS}")),
    }
}

/// A browser refuses every server if one is wrong.
fn check(entry: Entry) -> Result<IceServer, String> {
    let urls = entry.urls.map(OneOrMany::into_vec);
    let urls = urls.unwrap_or(entry.url.into_iter().collect());
    if urls.is_empty() {
        return Err("a server has no \"urls\"".into());
    }
    let is_given = |text: &Option<String>| text.as_ref().is_some_and(|text| !text.is_empty());
    for url in urls.iter().filter(|url| !is_stun_url(url)) {
        turn_url(url).map_err(|_| format!("{url:?} is not a stun: or turn: address"))?;
        if !is_given(&entry.username) || !is_given(&entry.credential) {
            return Err(format!("{url} needs a \"username\" and a \"credential\""));
        }
    }
    Ok(IceServer {
        urls,
        username: entry.username,
        credential: entry.credential,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_reads_the_same_in_each_shape_that_providers_answer_with() {
        let expected = [IceServer {
            urls: vec!["turn:a.test:80?transport=tcp".into()],
            username: Some("u".into()),
            credential: Some("p".into()),
        }];
        let shapes = [
            r#"[{"urls": [URL], LOGIN}]"#,
            r#"[{"urls": URL, LOGIN}]"#,
            r#"{"iceServers": [{"urls": [URL], LOGIN}]}"#,
            r#"{"iceServers": {"urls": [URL], LOGIN}}"#,
            r#"{"ttl": "86400", "ice_servers": [{"url": URL, "urls": URL, LOGIN}]}"#,
            r#"[{"url": URL, LOGIN}]"#,
        ];
        for shape in shapes {
            let text = shape.replace("URL", r#""turn:a.test:80?transport=tcp""#);
            let text = text.replace("LOGIN", r#""username": "u", "credential": "p""#);
            assert_eq!(parse(&text).as_deref(), Ok(&expected[..]), "{shape}");
        }
        assert_eq!(parse("[]"), Ok(Vec::new()));
    }

    #[test]
    fn what_a_browser_would_refuse_is_refused_with_its_cause() {
        let too_many = serde_json::json!([{ "urls": vec!["stun:a.test"; 25] }]).to_string();
        let cases = [
            ("[{", "not JSON"),
            (r#""secret""#, "expected a list"),
            (r#"{"error": "bad token"}"#, "no \"urls\""),
            (r#"[{"urls": "https://a.test"}]"#, "not a stun: or turn:"),
            (
                r#"[{"urls": "turn:a.test", "username": "u"}]"#,
                "credential",
            ),
            (&too_many, "25 addresses"),
        ];
        for (text, cause) in cases {
            assert!(parse(text).unwrap_err().contains(cause), "{text}");
        }
    }
}
