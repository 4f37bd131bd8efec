//! As much HTTP as one page needs: one request on each connection, with every size bounded.
//!
//! No server crate is used, because a search must stop the moment its connection closes, which takes the socket.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use crate::search::Stop;

/// Browsers send the cookies of every program on this host, so it is generous.
const MAX_HEAD: u64 = 64 << 10;
const MAX_FIELDS: usize = 128;
const MAX_BODY: u64 = 16 << 20;
/// How long a client may stall.
const PATIENCE: Duration = Duration::from_secs(10);
const POLL: Duration = Duration::from_millis(100);
const HEADERS: &str = "Connection: close\r\nCache-Control: no-store\r\n\
    X-Content-Type-Options: nosniff\r\nReferrer-Policy: same-origin\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\n\
    Content-Security-Policy: default-src 'self'; base-uri 'none'; frame-ancestors 'none'\r\n";

pub(super) struct Request {
    pub method: String,
    pub path: String,
    query: String,
    pub body: Vec<u8>,
}

impl Request {
    /// The value after `name=` in the query, which is not decoded.
    pub(super) fn parameter(&self, name: &str) -> Option<&str> {
        self.query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    }
}

/// Why a request is not carried out, in words for the user.
#[derive(Debug)]
pub(super) struct Refusal {
    status: u16,
    pub cause: String,
}

impl Refusal {
    pub(super) fn new(status: u16, cause: impl Display) -> Self {
        Self { status, cause: cause.to_string() }
    }

    pub(super) fn bad(cause: impl Display) -> Self {
        Self::new(400, cause)
    }
}

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::bad(error)
    }
}

/// A client that has gone needs no answer, so failed writes are let pass.
pub(super) struct Connection {
    stream: TcpStream,
}

impl Connection {
    pub(super) fn new(stream: TcpStream) -> Self {
        let _ = stream.set_nodelay(true);
        let _ = stream.set_read_timeout(Some(PATIENCE));
        let _ = stream.set_write_timeout(Some(PATIENCE));
        Self { stream }
    }

    /// The request, or none if the client opened the connection and never used it.
    pub(super) fn read(&mut self) -> Result<Option<Request>, Refusal> {
        let mut reader = BufReader::new(&self.stream);
        if !reader.fill_buf().is_ok_and(|first| !first.is_empty()) {
            return Ok(None);
        }
        let head = Head::read(&mut reader)?;
        head.check_source()?;
        let length = head.body_length()?;
        let mut body = Vec::new();
        if reader.take(length).read_to_end(&mut body)? as u64 != length {
            return Err(Refusal::bad("the request is cut short"));
        }
        let (path, query) = head.target.split_once('?').unwrap_or((&head.target, ""));
        let (path, query) = (path.to_owned(), query.to_owned());
        Ok(Some(Request { method: head.method, path, query, body }))
    }

    pub(super) fn send(&mut self, kind: &str, body: &str) {
        self.respond(200, kind, body);
    }

    pub(super) fn refuse(&mut self, refusal: &Refusal) {
        self.respond(refusal.status, "text/plain", &refusal.cause);
    }

    /// Runs `work`, which sends lines as it goes, and stops it if the client hangs up.
    pub(super) fn stream_lines(&mut self, work: impl FnOnce(&Stop, &mut dyn FnMut(&str))) {
        let (mut stream, stop) = (&self.stream, Stop::new());
        let _ = stream.write_all(format!("{}\r\n", head(200, "application/x-ndjson")).as_bytes());
        thread::scope(|scope| {
            let watch = thread::Builder::new().spawn_scoped(scope, || {
                self.read_until_closed(|| stop.is_stopped());
                stop.stop();
            });
            if watch.is_ok() {
                work(&stop, &mut |line| {
                    if stream.write_all(format!("{line}\n").as_bytes()).is_err() {
                        stop.stop();
                    }
                });
            }
            let _ = stream.shutdown(Shutdown::Write);
            stop.stop();
        });
    }

    /// Closing with input unread would reset the connection, and the answer could be lost.
    pub(super) fn close(self) {
        let _ = self.stream.shutdown(Shutdown::Write);
        let start = Instant::now();
        self.read_until_closed(|| start.elapsed() > Duration::from_secs(1));
    }

    fn read_until_closed(&self, gives_up: impl Fn() -> bool) {
        let _ = self.stream.set_read_timeout(Some(POLL));
        let mut ignored = [0; 8192];
        while !gives_up() {
            match (&self.stream).read(&mut ignored).map_err(|error| error.kind()) {
                Ok(1..)
                | Err(ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted) => {}
                _ => break,
            }
        }
    }

    fn respond(&mut self, status: u16, kind: &str, body: &str) {
        let response =
            format!("{}Content-Length: {}\r\n\r\n{body}", head(status, kind), body.len());
        let _ = self.stream.write_all(response.as_bytes());
    }
}

fn head(status: u16, kind: &str) -> String {
    let reason = if status == 200 { "OK" } else { "Refused" };
    format!("HTTP/1.1 {status} {reason}\r\n{HEADERS}Content-Type: {kind}; charset=utf-8\r\n")
}

struct Head {
    method: String,
    target: String,
    /// In lower case, names and values alike.
    fields: Vec<(String, String)>,
}

impl Head {
    fn read(reader: &mut impl BufRead) -> Result<Self, Refusal> {
        let (mut limited, mut bytes) = (reader.take(MAX_HEAD), Vec::new());
        while !bytes.ends_with(b"\r\n\r\n") {
            if limited.read_until(b'\n', &mut bytes)? == 0 {
                return Err(match limited.limit() {
                    0 => Refusal::new(431, "the headers are over the limit of 64 KiB"),
                    _ => io::Error::from(ErrorKind::UnexpectedEof).into(),
                });
            }
        }
        let mut fields = [httparse::EMPTY_HEADER; MAX_FIELDS];
        let mut head = httparse::Request::new(&mut fields);
        let (Ok(_), Some(method), Some(target)) = (head.parse(&bytes), head.method, head.path)
        else {
            return Err(Refusal::bad("this is not an HTTP request"));
        };
        let lower = |field: &httparse::Header<'_>| {
            (field.name.to_lowercase(), String::from_utf8_lossy(field.value).to_lowercase())
        };
        let fields = head.headers.iter().map(lower).collect();
        Ok(Self { method: method.to_owned(), target: target.to_owned(), fields })
    }

    fn values(&self, name: &str) -> Vec<&str> {
        self.fields.iter().filter(|field| field.0 == name).map(|field| field.1.as_str()).collect()
    }

    /// Turns away other sites' pages, and names that were pointed at this machine. Any port will do,
    /// because a tunnel may change it.
    fn check_source(&self) -> Result<(), Refusal> {
        let is_local = |host: &str| {
            let port = ["127.0.0.1", "localhost"].iter().find_map(|name| host.strip_prefix(name));
            port.is_some_and(|port| {
                port.is_empty() || port.strip_prefix(':').is_some_and(|n| n.parse::<u16>().is_ok())
            })
        };
        let host = match self.values("host")[..] {
            [host] if is_local(host) => host,
            _ => return Err(Refusal::new(403, "the Host must be 127.0.0.1 or localhost")),
        };
        if self.values("origin").iter().any(|origin| origin.strip_prefix("http://") != Some(host)) {
            return Err(Refusal::new(403, "the Origin is not Fivefold's own page"));
        }
        Ok(())
    }

    fn body_length(&self) -> Result<u64, Refusal> {
        match self.values("content-length")[..] {
            _ if !self.values("transfer-encoding").is_empty() => {
                Err(Refusal::new(411, "a body needs a Content-Length"))
            }
            [] => Ok(0),
            [length] if length.bytes().all(|byte| byte.is_ascii_digit()) => {
                let length = length.parse().ok().filter(|&length| length <= MAX_BODY);
                length.ok_or_else(|| Refusal::new(413, "that is over the limit of 16 MiB"))
            }
            _ => Err(Refusal::bad("the Content-Length is not one number")),
        }
    }
}
