//! `moonspire check`: meets a deployment as a player does, and says what to do about each failure.

mod finding;
mod ice;
mod page;
mod service;
mod stream;

use std::io::{Write, stdout};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use moonspire_serve::client;
use moonspire_signalling::web_url;

use finding::{Finding, Outcome};

const HTTP_TIMEOUT: Duration = Duration::from_secs(15);

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The address that players open. An invite link works too
    #[arg(value_parser = page_url)]
    url: String,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn page_url(text: &str) -> Result<String, String> {
    let address = text.trim().split(['?', '#']).next().unwrap_or_default();
    let address = address.strip_suffix("index.html").unwrap_or(address);
    if address.contains("://") {
        return web_url(address);
    }
    let url = web_url(&format!("https://{address}"))?;
    match page::is_local(&url) {
        true => web_url(&format!("http://{address}")),
        false => Ok(url),
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let http = client::http(HTTP_TIMEOUT);
    let page::Report {
        mut findings,
        url,
        services,
    } = page::check(&http, &args.url);
    let mut lists = services.iter().map(|url| client::regions(&http, url));
    let regions = lists.find_map(Result::ok).unwrap_or_default();
    if regions.is_empty() {
        findings.extend(
            services
                .iter()
                .flat_map(|service| service::check(service, &url, &[])),
        );
    }
    for region in &regions {
        let found = service::check(&region.url, &url, &regions).into_iter();
        let region = Some(region.name.clone());
        findings.extend(found.map(|finding| Finding {
            region: region.clone(),
            ..finding
        }));
    }

    let ok = findings.iter().all(|it| it.status != Outcome::Failed);
    let text = match args.json {
        true => format!(
            "{}\n",
            serde_json::json!({ "url": args.url, "ok": ok, "checks": findings })
        ),
        false => findings.iter().map(Finding::to_string).collect(),
    };
    stdout().write_all(text.as_bytes())?;
    Ok(if ok {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}
