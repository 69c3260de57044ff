//! The signalling service beside `matchbox_server`, under the same waves of stock clients.

use std::fs;
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::client::Client;
use crate::shell::{self, command};

const MATCHBOX_VERSION: &str = "0.15.0";
const ROOMS: usize = 2500;
const ROOM_SIZE: usize = 4;
const SOCKETS: usize = ROOMS * ROOM_SIZE;
const WAVES: usize = 11;
/// Joins under way at once: enough to keep a server busy, and less than any listen queue.
const IN_FLIGHT: usize = 50;
/// The most that memory may grow from the first half of the waves to the second, and be called flat.
const MAX_MEMORY_GROWTH: f64 = 1.05;
const PROC_TICKS_PER_SECOND: f64 = 100.0;

struct Wave {
    joins_per_second: f64,
    cpu_us_per_join: f64,
    /// With every socket held.
    resident_mib: f64,
}

struct Server {
    name: String,
    child: Child,
    address: SocketAddr,
    route: &'static str,
    waves: Vec<Wave>,
}

pub fn run() -> Result<()> {
    ensure!(
        cfg!(target_os = "linux"),
        "this reads /proc, so it needs Linux"
    );
    let open_files = rlimit::increase_nofile_limit(u64::MAX)?;
    ensure!(
        open_files > SOCKETS as u64 + 100,
        "a process may open {open_files} files, and this needs over {SOCKETS}; raise `ulimit -Hn`"
    );
    let mut servers = [start_ours()?, start_matchbox()?];
    for wave in 0..WAVES {
        eprintln!("Wave {} of {WAVES}", wave + 1);
        // They take turns, so that a busy spell on the machine falls on both.
        for server in &mut servers {
            let figures = server.wave(wave).with_context(|| server.name.clone())?;
            server.waves.push(figures);
        }
    }

    println!("{SOCKETS} sockets in {ROOMS} rooms, {WAVES} waves; medians, but for memory.\n");
    println!("| Server | Joins a second | CPU a join (µs) | Most memory (MiB) | Growth |");
    println!("| --- | --- | --- | --- | --- |");
    let [ours, theirs] = servers.each_ref().map(|server| {
        let joins = server.median(|wave| wave.joins_per_second);
        let cpu = server.median(|wave| wave.cpu_us_per_join);
        let memory = most_mib(&server.waves);
        let growth = memory / most_mib(&server.waves[..WAVES / 2]);
        let (name, percent) = (&server.name, (growth - 1.0) * 100.0);
        println!("| {name} | {joins:.0} | {cpu:.0} | {memory:.1} | {percent:.1}% |");
        [joins, cpu, memory, growth]
    });
    let [joins, cpu, memory, _] = std::array::from_fn(|at| ours[at] / theirs[at]);
    println!("| Ratio | {joins:.2} | {cpu:.2} | {memory:.3} | |");
    ensure!(
        joins >= 1.0,
        "the service joins slower than matchbox_server"
    );
    ensure!(
        memory <= 1.0,
        "the service needs more memory than matchbox_server"
    );
    ensure!(
        ours[3] <= MAX_MEMORY_GROWTH,
        "the service's memory grows from wave to wave"
    );
    Ok(())
}

fn most_mib(waves: &[Wave]) -> f64 {
    waves
        .iter()
        .map(|wave| wave.resident_mib)
        .fold(0.0, f64::max)
}

fn start_ours() -> Result<Server> {
    shell::run(&mut command(
        "cargo build --release --package moonspire-signalling",
    ))?;
    let mut program = Command::new(shell::target_dir().join("release/moonspire-signalling"));
    // Every client has the same address here. The limits are still counted, only never reached.
    let flags = "--max-sockets-per-address 20000 --max-requests-per-second 100000 --log off --bind";
    program.args(flags.split(' '));
    Server::start("moonspire-signalling".into(), program, "/ws/")
}

fn start_matchbox() -> Result<Server> {
    let root = shell::target_dir().join("matchbox_server");
    let file = root.join("bin/matchbox_server");
    if !file.is_file() {
        let install = format!("cargo install matchbox_server --version {MATCHBOX_VERSION} --root");
        shell::run(command(&install).arg(root))?;
    }
    let mut program = Command::new(file);
    program.env("RUST_LOG", "off");
    Server::start(format!("matchbox_server {MATCHBOX_VERSION}"), program, "/")
}

impl Server {
    /// `program` takes the address to listen on as its next argument.
    fn start(name: String, mut program: Command, route: &'static str) -> Result<Self> {
        let address = TcpListener::bind("127.0.0.1:0")?.local_addr()?;
        program.arg(address.to_string()).stdout(Stdio::null());
        let mut server = Self {
            name,
            child: program.spawn()?,
            address,
            route,
            waves: Vec::new(),
        };
        while TcpStream::connect(address).is_err() {
            if let Some(status) = server.child.try_wait()? {
                bail!("{} did not start ({status})", server.name);
            }
            sleep(Duration::from_millis(20));
        }
        Ok(server)
    }

    /// Fills fresh rooms, checks that every member heard of the later ones, and empties them.
    fn wave(&self, wave: usize) -> Result<Wave> {
        let (started, cpu_before) = (Instant::now(), self.cpu_seconds()?);
        let mut clients: Vec<Client> = Vec::with_capacity(SOCKETS);
        for index in 0..SOCKETS + IN_FLIGHT {
            if index < SOCKETS {
                let path = format!("{}room-{wave}-{}", self.route, index % ROOMS);
                clients.push(Client::dial(self.address, &path)?);
            }
            if let Some(oldest) = index.checked_sub(IN_FLIGHT) {
                clients[oldest].wait_for("IdAssigned", 1)?;
            }
        }
        let joins_per_second = SOCKETS as f64 / started.elapsed().as_secs_f64();
        for (index, client) in clients.iter_mut().enumerate() {
            client.wait_for("NewPeer", ROOM_SIZE - 1 - index / ROOMS)?;
        }
        let figures = Wave {
            joins_per_second,
            cpu_us_per_join: (self.cpu_seconds()? - cpu_before) * 1e6 / SOCKETS as f64,
            resident_mib: self.resident_mib()?,
        };
        clients.iter_mut().try_for_each(Client::say_goodbye)?;
        clients.into_iter().for_each(Client::wait_for_end);
        Ok(figures)
    }

    fn cpu_seconds(&self) -> Result<f64> {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.child.id()))?;
        let (_, after_name) = stat.rsplit_once(") ").context("/proc gave no status")?;
        let user_and_system = after_name.split(' ').skip(11).take(2);
        let ticks: Result<f64, _> = user_and_system.map(str::parse::<f64>).sum();
        Ok(ticks? / PROC_TICKS_PER_SECOND)
    }

    fn resident_mib(&self) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id()))?;
        let kib = status
            .split_whitespace()
            .skip_while(|word| *word != "VmRSS:")
            .nth(1);
        Ok(kib.context("/proc gave no VmRSS")?.parse::<f64>()? / 1024.0)
    }

    fn median(&self, figure: fn(&Wave) -> f64) -> f64 {
        let mut figures: Vec<_> = self.waves.iter().map(figure).collect();
        figures.sort_by(f64::total_cmp);
        figures[figures.len() / 2]
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
