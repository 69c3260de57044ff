//! `serve --share`: keeps a tunnel open, and says at which link it answers.

mod links;
mod process;
mod provider;

use std::convert::Infallible;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use axum::routing::get;
use clap::builder::{BoolishValueParser, NonEmptyStringValueParser};
use moonspire_signalling::{Options, RoomCode, Server};
use tokio::sync::watch;
use tokio::time::{Instant, sleep};

use crate::site::Site;
use crate::{client, output};
use links::{Prober, links_in};
use process::Process;
use provider::Provider;

/// Free, and needs no account. The tunnel carries no UDP, so our own STUN is out of reach.
const PUBLIC_STUN: &str = "stun:stun.cloudflare.com:3478";
const PROBE_ROUTE: &str = "api/tunnel";
const PROBE_TIMEOUT: Duration = Duration::from_secs(5);
const PROBE_PERIOD: Duration = Duration::from_millis(500);
const PROBE_PERIOD_ONCE_OPEN: Duration = Duration::from_secs(20);
/// Lets the rest of a list of links arrive before the first is probed.
const MORE_LINKS_WAIT: Duration = Duration::from_millis(100);
const OPEN_TIMEOUT: Duration = Duration::from_secs(60);
/// Long, since a tunnel that reconnects by itself keeps its link, and a restarted one may not.
const DEAD_AFTER: Duration = Duration::from_secs(120);
const FIRST_RESTART: Duration = Duration::from_secs(1);
const SLOWEST_RESTART: Duration = Duration::from_secs(60);
const MAX_CANDIDATES: usize = 8;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Open a tunnel, and print a link that works from anywhere. Uses cloudflared if it is
    /// installed, or else ssh to localhost.run, and Cloudflare's STUN server unless --stun is given
    #[arg(long, env = "MOONSPIRE_SHARE", value_parser = BoolishValueParser::new())]
    share: bool,
    /// Share through this shell command, which prints its link. {port} and $PORT are the local port
    #[arg(long, env = "MOONSPIRE_SHARE_COMMAND", value_name = "COMMAND")]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    share_command: Option<String>,
}

impl Args {
    pub fn is_on(&self) -> bool {
        self.share || self.share_command.is_some()
    }
}

pub async fn serve(
    args: Args,
    mut options: Options,
    site: Site,
    stop: impl Future<Output = ()>,
) -> Result<()> {
    if options.stun.is_empty() && !options.no_stun {
        options.stun.push(PUBLIC_STUN.into());
    }
    options.no_stun |= options.stun_bind.is_none();
    options.behind_proxy = true;
    let (stun, fixed_link) = (options.stun.join(" and "), options.public_url.clone());
    let mut server = Server::bind(options)?;
    let page = site.attach(&mut server, None)?;
    let local = match server.address() {
        any if any.ip().is_unspecified() => (Ipv4Addr::LOCALHOST, any.port()).into(),
        address => address,
    };
    let provider = Provider::choose(args.share_command, local)?;
    let mut third_parties = format!("The tunnel is {}.", provider.description);
    if !stun.is_empty() {
        third_parties += &format!(" Players' browsers ask {stun} for their own address.");
    }
    tracing::info!("opening a tunnel. {third_parties}");

    // Only this run knows it, so no other server's answer can pass for ours.
    let token = RoomCode::random().to_string();
    let prober = Prober::new(client::http(PROBE_TIMEOUT), PROBE_ROUTE, token.clone());
    let page = page.route(&format!("/{PROBE_ROUTE}"), get(token));
    let mut tunnel = Tunnel {
        provider,
        prober,
        local,
        fixed_link,
        third_parties,
        room: RoomCode::random(),
        process: None,
        printed_link: None,
    };
    let mut outcome = Ok(());
    let stop = async {
        tokio::select! {
            () = stop => {}
            Err(error) = tunnel.keep_open() => outcome = Err(error),
        }
    };
    server.run(page, stop).await;
    if let Some(process) = tunnel.process {
        process.stop().await;
    }
    outcome
}

struct Tunnel {
    provider: Provider,
    prober: Prober,
    local: SocketAddr,
    /// From `--public-url`, for a tunnel that does not print its link.
    fixed_link: Option<String>,
    third_parties: String,
    /// The same under every link, so that players on the old link and the new one meet.
    room: RoomCode,
    process: Option<Process>,
    printed_link: Option<String>,
}

/// How one run of the tunnel's program ended.
struct Ending {
    cause: String,
    answered_at: Option<Instant>,
}

impl Tunnel {
    /// Fails if the first run gives no link. After that it restarts the tunnel for ever.
    async fn keep_open(&mut self) -> Result<Infallible> {
        let mut pause = FIRST_RESTART;
        loop {
            let Ending {
                mut cause,
                answered_at,
            } = self.run_once().await?;
            if let Some(process) = self.process.take() {
                cause += &format!(". Its last output: {}", process.last_output());
                process.stop().await;
            }
            if self.printed_link.is_none() {
                return Err(anyhow!("the tunnel {cause}. {}", self.provider.advice));
            }
            if answered_at.is_some_and(|at| at.elapsed() > SLOWEST_RESTART) {
                pause = FIRST_RESTART;
            }
            tracing::warn!("restarting the tunnel in {} s. It {cause}", pause.as_secs());
            sleep(pause).await;
            pause = (pause * 2).min(SLOWEST_RESTART);
        }
    }

    async fn run_once(&mut self) -> Result<Ending> {
        let process = Process::start(&self.provider.command);
        let process = self
            .process
            .insert(process.context("cannot start the tunnel")?);
        let (candidates, mut probed) = watch::channel(Vec::from_iter(self.fixed_link.clone()));
        let read = async {
            while let Some(line) = process.next_line().await {
                tracing::debug!(line, "the tunnel says");
                // A provider may give a running tunnel a new name, so the newest comes first.
                for link in links_in(&line, self.local).filter(|_| self.fixed_link.is_none()) {
                    candidates.send_modify(|all| {
                        all.retain(|other| *other != link);
                        all.insert(0, link);
                        all.sort_by_key(|link| !link.starts_with("https:"));
                        all.truncate(MAX_CANDIDATES);
                    });
                }
            }
            format!("ended ({})", process.exit_status().await)
        };

        let mut answered_at = None;
        let probe = async {
            let mut deadline = Instant::now() + OPEN_TIMEOUT;
            loop {
                let links = probed.borrow_and_update().clone();
                let period = match self.prober.first_that_answers(links).await {
                    Ok(link) => {
                        if answered_at.is_none() || self.printed_link.as_ref() != Some(&link) {
                            let before = self.printed_link.replace(link.clone());
                            output::print(&announcement(
                                before,
                                &link,
                                &self.room,
                                &self.third_parties,
                            )?);
                        }
                        // One lost probe must not bring an older link back.
                        candidates.send_if_modified(|all| {
                            let older = all.iter().position(|it| *it == link).map(|at| at + 1);
                            all.truncate(older.unwrap_or(MAX_CANDIDATES));
                            false
                        });
                        answered_at.get_or_insert(Instant::now());
                        deadline = Instant::now() + DEAD_AFTER;
                        PROBE_PERIOD_ONCE_OPEN
                    }
                    Err(cause) if Instant::now() > deadline => return anyhow::Ok(cause),
                    Err(_) => PROBE_PERIOD,
                };
                if let Ok(Ok(())) = tokio::time::timeout(period, probed.changed()).await {
                    sleep(MORE_LINKS_WAIT).await;
                }
            }
        };
        let cause = tokio::select! {
            cause = read => cause,
            cause = probe => cause?,
        };
        Ok(Ending { cause, answered_at })
    }
}

fn announcement(
    before: Option<String>,
    link: &str,
    room: &RoomCode,
    third_parties: &str,
) -> Result<String> {
    let invite = output::invite(link, room)?;
    Ok(match before {
        None => format!(
            "{link}\n{invite}{third_parties}\nThe link works until you stop this with Ctrl-C.\n"
        ),
        Some(before) if before == link => "\nThe tunnel is back, with the same link.\n".into(),
        Some(_) => {
            format!("\nThe link changed to {link}\nSend your friends the new invite.\n{invite}")
        }
    })
}

#[cfg(unix)]
#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Write};
    use std::net::TcpListener;

    use super::*;

    /// Why a tunnel that keeps running is given up, and after how many seconds.
    async fn give_up_on(link: Option<String>) -> (String, u64) {
        let local = (Ipv4Addr::LOCALHOST, 0).into();
        let mut tunnel = Tunnel {
            provider: Provider::choose(Some("read line".into()), local).unwrap(),
            prober: Prober::new(client::http(PROBE_TIMEOUT), PROBE_ROUTE, "token".into()),
            local,
            printed_link: link.clone(),
            fixed_link: link,
            third_parties: String::new(),
            room: RoomCode::random(),
            process: None,
        };
        let started = Instant::now();
        let cause = tunnel.run_once().await.unwrap().cause;
        (cause, started.elapsed().as_secs())
    }

    #[tokio::test(start_paused = true)]
    async fn a_tunnel_that_prints_no_link_is_given_a_minute() {
        assert_eq!(give_up_on(None).await, ("printed no link".into(), 60));
    }

    #[tokio::test(start_paused = true)]
    async fn a_tunnel_that_stops_answering_is_given_two_minutes() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let link = format!("http://{}/", listener.local_addr().unwrap());
        std::thread::spawn(move || {
            let (mut stream, _) = listener.accept().unwrap();
            let request = BufReader::new(&stream).lines().map(Result::unwrap);
            request.take_while(|line| !line.is_empty()).for_each(drop);
            stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\ntoken")
        });
        let (cause, seconds) = give_up_on(Some(link.clone())).await;
        assert!(
            cause.starts_with(&format!("does not answer at {link}")),
            "{cause}"
        );
        assert_eq!(seconds, 120);
    }
}
