//! `moonspire serve` and `moonspire host`, run as a user runs them.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

fn moonspire(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_moonspire"));
    command.args(args.split_whitespace());
    command
}

/// A small page, served until this is dropped.
struct Site {
    dir: PathBuf,
    server: Child,
    address: String,
}

impl Site {
    fn serve(name: &str) -> Self {
        let dir = std::env::temp_dir().join(format!("moonspire-{name}-{}", std::process::id()));
        fs::create_dir_all(dir.join("page/app-1")).unwrap();
        let files = [
            ("private.txt", "private"),
            ("page/.hidden", "private"),
            ("page/index.html", "index"),
            ("page/app-1/game.wasm", "plain"),
            ("page/app-1/game.wasm.br", "brotli"),
            ("page/app-1/game.wasm.gz", "gzip"),
        ];
        for (path, text) in files {
            fs::write(dir.join(path), text).unwrap();
        }
        let mut server = moonspire("serve --bind 127.0.0.1:0 --log off --page");
        server.arg(dir.join("page")).stdout(Stdio::piped());
        let mut server = server.spawn().unwrap();
        let mut url = String::new();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        output.read_line(&mut url).unwrap();
        let address = url.split('/').nth(2).unwrap().into();
        Self {
            dir,
            server,
            address,
        }
    }

    /// The head and the body.
    fn get(&self, path: &str, header: &str) -> (String, String) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let request = format!("GET {path} HTTP/1.1\r\nConnection: close\r\n{header}\r\n\r\n");
        stream.write_all(request.as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        (head.into(), body.into())
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
        let _ = fs::remove_dir_all(&self.dir);
    }
}

#[test]
fn a_hashed_file_goes_out_in_the_best_encoding_that_is_accepted_and_is_cached_for_good() {
    let site = Site::serve("encodings");
    let cases = [
        ("gzip, deflate, br", "brotli", Some("br")),
        ("br;q=0, GZIP;q=0.5", "gzip", Some("gzip")),
        ("identity", "plain", None),
    ];
    for (accepted, expected, encoding) in cases {
        let (head, body) = site.get("/app-1/game.wasm", &format!("Accept-Encoding: {accepted}"));
        let sent = head
            .lines()
            .find_map(|line| line.strip_prefix("content-encoding: "));
        assert_eq!((body.as_str(), sent), (expected, encoding));
        for header in ["application/wasm", "immutable", "vary: Accept-Encoding"] {
            assert!(head.contains(header), "{head}");
        }
    }
}

#[test]
fn the_entry_page_has_a_policy_and_is_checked_on_each_visit() {
    let site = Site::serve("entry");
    let (head, body) = site.get("/?room=our-den", "Accept-Encoding: br");
    assert_eq!(body, "index");
    assert!(head.contains("no-cache") && head.contains("script-src 'self' 'wasm-unsafe-eval';"));
    let tag = head.lines().find_map(|line| line.strip_prefix("etag: "));
    let revisit = || site.get("/", &format!("If-None-Match: {}", tag.unwrap()));
    assert!(revisit().0.starts_with("HTTP/1.1 304"));

    let mut index = fs::File::create(site.dir.join("page/index.html")).unwrap();
    index.write_all(b"rebuilt").unwrap();
    index.set_modified(std::time::UNIX_EPOCH).unwrap();
    assert_eq!(revisit().1, "rebuilt");
}

#[test]
fn nothing_outside_the_page_is_served() {
    let site = Site::serve("outside");
    let absolute = format!("/{}", site.dir.join("private.txt").display());
    let paths = [
        "/../private.txt",
        "/%2e%2e/private.txt",
        "/.hidden",
        "/app-1",
        &absolute,
    ];
    for path in paths {
        let (head, _) = site.get(path, "Accept: */*");
        assert!(head.starts_with("HTTP/1.1 404"), "{path}: {head}");
    }
}

#[test]
fn each_mistake_is_one_line_that_names_its_cause() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let taken = taken.local_addr().unwrap();
    let site = Site::serve("mistakes");
    let no_service = format!("host --server http://{}/elsewhere", site.address);
    let cases = [
        (&*format!("serve --bind {taken}"), 1, "is already in use"),
        ("serve --page no-such-page", 1, "holds no index.html"),
        ("serve --bind here", 2, "--bind"),
        ("serve --stun a.test", 2, "expected stun:HOST"),
        ("serve --lam", 2, "--lan"),
        ("host", 2, "--server"),
        ("host --server a.test", 2, "expected an http://"),
        ("host --server http://a.test --room x", 2, "4 to 64 letters"),
        ("host --server http://a.test --bots 9", 2, "--bots"),
        (&no_service, 1, "cannot join the service"),
    ];
    for (args, status, cause) in cases {
        let output = moonspire(args).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{args}: {message}");
        assert_eq!(message.lines().count(), 1, "{args}: {message}");
        assert!(message.contains(cause), "{args}: {message}");
    }
}
