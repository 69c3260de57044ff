//! Defaults for a hosting platform, which sets `PORT` and passes on HTTP through a proxy, but no UDP.

use std::env;
use std::net::Ipv4Addr;

use axum::http::HeaderName;

use crate::bind::every_address;
use crate::options::Options;
use crate::start_error::StartError;
use crate::urls::web_url;

/// A variable that only one platform sets, and the header in which its proxy names the client. These
/// proxies end `X-Forwarded-For` with a public address of their own.
const CLIENT_HEADERS: [(&str, &str); 2] = [
    ("FLY_APP_NAME", "fly-client-ip"),
    ("RENDER", "cf-connecting-ip"),
];

/// Fills in what the flags leave open. With `--bind`, or without `PORT`, it changes nothing.
pub fn apply_defaults(options: &mut Options) -> Result<(), StartError> {
    let Some(text) = variable("PORT").filter(|_| options.bind.is_none()) else {
        return Ok(());
    };
    let port = text.trim().parse().map_err(|_| StartError::BadPort(text))?;
    if options.lan {
        options.bind = Some((Ipv4Addr::UNSPECIFIED, port).into());
        return Ok(());
    }
    options.bind = Some(every_address(port));
    options.behind_proxy = true;
    options.no_stun |= options.stun_bind.is_none();
    let platform = CLIENT_HEADERS
        .iter()
        .find(|(name, _)| variable(name).is_some());
    let header = platform.map(|(_, header)| HeaderName::from_static(header));
    options.client_ip_header = options.client_ip_header.take().or(header);
    let url = variable("RENDER_EXTERNAL_URL").and_then(|url| web_url(&url).ok());
    options.public_url = options.public_url.take().or(url);

    let has_others = !options.stun.is_empty() || !options.turn.is_empty();
    if options.no_stun && !has_others && options.ice_file.is_none() {
        tracing::warn!(
            "PORT is set, as on a platform that passes on no UDP, so players get no STUN server and \
             those in different homes play through the relay. For direct paths add --stun \
             stun:HOST:PORT, or --stun-bind [::]:3536 if UDP does reach this machine"
        );
    }
    Ok(())
}

fn variable(name: &str) -> Option<String> {
    let value = env::var_os(name).filter(|value| !value.is_empty())?;
    Some(value.to_string_lossy().into())
}
