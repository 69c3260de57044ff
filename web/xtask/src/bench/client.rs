//! The least of a WebSocket client, so that the benchmark times the servers rather than itself.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

const PATIENCE: Duration = Duration::from_secs(60);
/// An empty close frame, with a mask of zeros.
const CLOSE: [u8; 6] = [0x88, 0x80, 0, 0, 0, 0];

pub struct Client {
    stream: TcpStream,
    /// A server's frames are not masked, so their text can be searched as it came.
    received: String,
}

impl Client {
    pub fn dial(address: SocketAddr, path: &str) -> Result<Self> {
        let mut stream = TcpStream::connect(address)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        let request = format!(
            "GET {path} HTTP/1.1\r\nHost: {address}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
             Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        );
        stream.write_all(request.as_bytes())?;
        let received = String::new();
        Ok(Self { stream, received })
    }

    pub fn wait_for(&mut self, event: &str, times: usize) -> Result<()> {
        let mut buffer = [0; 1024];
        // From the end, where the events are: the task runner is not optimised.
        while times > 0 && self.received.rmatches(event).nth(times - 1).is_none() {
            let length = self.stream.read(&mut buffer);
            let length = length.with_context(|| format!("no {event} in {:?}", self.received))?;
            ensure!(length > 0, "closed after {:?}", self.received);
            self.received += &String::from_utf8_lossy(&buffer[..length]);
        }
        Ok(())
    }

    pub fn say_goodbye(&mut self) -> io::Result<()> {
        self.stream.write_all(&CLOSE)
    }

    pub fn wait_for_end(mut self) {
        let _ = self.stream.read_to_end(&mut Vec::new());
    }
}
