//! Which program opens the tunnel.

use std::env;
use std::net::SocketAddr;

use anyhow::{Result, bail};

use super::process::Invocation;

const SHELL: &str = if cfg!(windows) {
    "cmd /C"
} else {
    "/bin/sh -c"
};

pub struct Provider {
    pub command: Invocation,
    /// Ends the sentence "The tunnel is".
    pub description: &'static str,
    /// What to try if it does not open.
    pub advice: &'static str,
}

impl Provider {
    pub fn choose(shell_command: Option<String>, local: SocketAddr) -> Result<Self> {
        let port = local.port();
        let words = |line: String| Invocation {
            words: line.split_whitespace().map(String::from).collect(),
            port,
        };
        let provider = if let Some(line) = shell_command {
            let mut command = words(SHELL.into());
            command
                .words
                .push(line.replace("{port}", &port.to_string()));
            Self {
                command,
                description: "the one that --share-command opens",
                advice: "The command must keep running, ask no questions, and print its link, \
                    unless --public-url gives that",
            }
        } else if is_installed("cloudflared") {
            // A config.yml left from a named tunnel would override --url.
            let nothing = if cfg!(windows) { "NUL" } else { "/dev/null" };
            Self {
                command: words(format!(
                    "cloudflared tunnel --config {nothing} --no-autoupdate --url http://{local}"
                )),
                description: "Cloudflare's trycloudflare.com, through cloudflared, and can read what it carries",
                advice: "cloudflared needs outgoing port 7844. --share-command names another tunnel",
            }
        } else if is_installed("ssh") {
            // `nokey` needs no account or key. Nobody is there to answer a question.
            let options = "-T -o BatchMode=yes -o ForwardAgent=no \
                -o StrictHostKeyChecking=accept-new -o ExitOnForwardFailure=yes -o ConnectTimeout=20 \
                -o ServerAliveInterval=15";
            Self {
                command: words(format!("ssh {options} -R 80:{local} nokey@localhost.run")),
                description: "localhost.run, through ssh, and can read what it carries",
                advice: "ssh needs outgoing port 22. Install cloudflared, or name another tunnel \
                    with --share-command",
            }
        } else {
            bail!(
                "--share needs cloudflared or ssh, and neither is installed; install one, or give --share-command"
            );
        };
        Ok(provider)
    }
}

fn is_installed(program: &str) -> bool {
    let file = format!("{program}{}", env::consts::EXE_SUFFIX);
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path).any(|dir| dir.join(&file).is_file())
}
