//! Runs the tests across NATs and proxies.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::{bundle, shell, test};

/// Each program that the tests run, and its Debian package.
const PROGRAMS: [(&str, &str); 7] = [
    ("ip", "iproute2"),
    ("nft", "nftables"),
    ("nginx", "nginx"),
    ("nsenter", "util-linux"),
    ("openssl", "openssl"),
    ("pebble", "pebble"),
    ("turnserver", "coturn"),
];

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "network namespaces need Linux");
    for (program, package) in PROGRAMS {
        let is_in_sbin = Path::new("/usr/sbin").join(program).is_file();
        ensure!(
            is_in_sbin || shell::find_program(program).is_some(),
            "{program} is missing; on Debian, `apt-get install {package}`"
        );
    }
    let page = bundle::build_for_browsers(false)?;
    test::node_tests(Path::new("tests/networks"), &page)
}
