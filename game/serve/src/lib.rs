//! `moonspire serve`: the page and the store beside the signalling service, at home or in public.
//! This crate knows nothing of Bevy, so that `cargo xtask play` builds it quickly.

pub mod client;
mod domain;
mod output;
mod page;
mod share;
mod site;
pub mod store;

use std::process::ExitCode;

use anyhow::Result;
use moonspire_signalling::{Logging, Options, RoomCode, Server, stop_requested};

pub use page::Embedded;
use site::Site;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    site: site::Args,
    #[command(flatten)]
    share: share::Args,
    #[command(flatten)]
    domain: domain::Args,
    #[command(flatten)]
    service: Options,
    #[command(flatten)]
    logging: Logging,
}

/// Serves `page`, unless the flags name a directory.
pub fn run(args: Args, page: Embedded) -> Result<ExitCode> {
    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(serve(args, page));
    // Dropping it would wait for a request that is checking the tunnel.
    runtime.shutdown_background();
    outcome.map(|()| ExitCode::SUCCESS)
}

async fn serve(args: Args, page: Embedded) -> Result<()> {
    args.logging.start();
    let stop = stop_requested();
    let is_public = args.share.is_on() || args.domain.is_on();
    let site = Site::open(args.site, page, &args.service.regions, is_public)?;
    let announce = site.announce();
    // First polled once the service runs.
    let stop = async {
        announce.await;
        stop.await;
    };
    if args.share.is_on() {
        return share::serve(args.share, args.service, site, stop).await;
    }
    if args.domain.is_on() {
        return domain::serve(args.domain, args.service, site, stop).await;
    }
    let is_for_lan = args.service.lan;
    let mut server = Server::bind(args.service)?;
    let router = site.attach(&mut server, None)?;
    let mut text = format!("{}\n", server.url());
    if is_for_lan {
        text += &output::invite(server.url(), &RoomCode::random())?;
    }
    output::print(&text);
    server.run(router, stop).await;
    Ok(())
}
