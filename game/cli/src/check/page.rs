//! Checks the page, and the headers that its largest file is served with.

use anyhow::{Context, Result, ensure};
use axum::http::header::{ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE};
use axum::http::{HeaderMap, Uri};
use moonspire_signalling::is_loopback;
use ureq::ResponseExt;
use url::Url;

use super::finding::Finding;

const SERVICE_TAG: &str = r#"name="moonspire-service""#;
const WASM_FILE: &str = "moonspire_bg.wasm";

pub struct Report {
    pub findings: Vec<Finding>,
    /// Where the page is, after any redirects.
    pub url: String,
    /// The services that it would use.
    pub services: Vec<String>,
}

pub fn check(http: &ureq::Agent, url: &str) -> Report {
    let mut report = Report {
        findings: Vec::new(),
        url: url.into(),
        services: vec![url.into()],
    };
    match load(http, &mut report) {
        Ok(headers) => {
            report.findings.push(Finding::ok(
                "page",
                format!("{} serves the game", report.url),
            ));
            report.findings.extend(check_headers(&report.url, &headers));
        }
        Err(error) => {
            let cure = match error.downcast_ref::<ureq::Error>() {
                _ if format!("{error:#}").contains("certificate") => {
                    "Browsers will refuse it too. Use `serve --domain NAME`, or renew the proxy's certificate."
                }
                Some(_) => {
                    "Start the server, point the name at it, and open its port in every firewall."
                }
                None => {
                    "Point the proxy at `moonspire serve` from a build that holds the page, or upload all of dist/web/."
                }
            };
            report.findings.push(Finding::failed("page", error, cure));
            report
                .findings
                .push(Finding::skipped("headers", "there is no page"));
        }
    }
    report
}

/// Gives the wasm module's headers.
fn load(http: &ureq::Agent, report: &mut Report) -> Result<HeaderMap> {
    let mut response = http.get(&report.url).call().context(report.url.clone())?;
    let page = Url::parse(&response.get_uri().to_string())?;
    ensure!(
        response.status().is_success(),
        "{page} answers {}",
        response.status()
    );
    let html = response.body_mut().read_to_string()?;
    let (_, tag) = html
        .split_once(SERVICE_TAG)
        .with_context(|| format!("{page} is not Moonspire's page"))?;
    let named = tag.split('"').nth(1).unwrap_or_default().split([',', ' ']);
    let named = named
        .filter(|it| !it.is_empty())
        .map(|it| format!("{}/", it.trim_end_matches('/')));
    let named: Vec<_> = named
        .map(|it| page.join(&it).map(String::from))
        .collect::<Result<_, _>>()?;
    report.url = page.join(".")?.into();
    report.services = if named.is_empty() {
        vec![report.url.clone()]
    } else {
        named
    };

    let script = main_script(&html).context("the page names no script of the game's")?;
    let wasm = page.join(script)?.join(WASM_FILE)?;
    let response = http
        .get(wasm.as_str())
        .header(ACCEPT_ENCODING, "br, gzip")
        .call()?;
    ensure!(
        response.status().is_success(),
        "{wasm} answers {}",
        response.status()
    );
    Ok(response.headers().clone())
}

fn check_headers(page: &str, wasm: &HeaderMap) -> Vec<Finding> {
    let header = |name| {
        wasm.get(name)
            .and_then(|it| it.to_str().ok())
            .unwrap_or_default()
    };
    let mut findings = Vec::new();
    if header(CONTENT_TYPE) != "application/wasm" {
        let detail = format!("the wasm module is served as {:?}", header(CONTENT_TYPE));
        findings.push(Finding::failed(
            "headers",
            detail,
            "Have the host serve .wasm as application/wasm.",
        ));
    }
    let mut warn = |detail, cure| findings.push(Finding::warning("headers", detail, cure));
    if header(CONTENT_ENCODING).is_empty() {
        warn(
            "the wasm module is not compressed, so it is four times the download",
            "Serve a release build's page, with its .br and .gz files, and pass Accept-Encoding on.",
        );
    }
    let caching = header(CACHE_CONTROL);
    if !caching.contains("max-age") || caching.contains("max-age=0") || caching.contains("no-") {
        warn(
            "the wasm module is not cached",
            "Send Cache-Control: max-age=31536000, immutable for everything in app-*/.",
        );
    }
    if page.starts_with("http:") && !is_local(page) {
        warn(
            "the page is on plain HTTP, where offline play and some gamepads are missing",
            "Use `serve --domain NAME` or `serve --share`.",
        );
    }
    if findings.is_empty() {
        findings.push(Finding::ok(
            "headers",
            "the wasm module has its type, is compressed, and is cached",
        ));
    }
    findings
}

pub fn is_local(url: &str) -> bool {
    url.parse::<Uri>()
        .is_ok_and(|url| url.host().is_some_and(is_loopback))
}

/// The address of the game's script, which is in the same directory as the wasm module.
fn main_script(html: &str) -> Option<&str> {
    html.split('"').find(|text| text.ends_with("main.js"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_real_page_names_the_script_that_the_check_looks_for() {
        assert!(super::main_script(include_str!("../../../../web/index.html")).is_some());
    }
}
