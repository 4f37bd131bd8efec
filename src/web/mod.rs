//! The board in the browser: one page, and the server on loopback that it asks.
//!
//! The server keeps nothing but a few engines. Each tab holds its own game and its own study, and
//! sends what a request needs, so neither a reload nor a restart of the server loses anything.

mod assets;
mod engines;
mod files;
mod game;
mod http;
mod jobs;
mod position;
mod proof;
mod routes;
mod text;

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use engines::Engines;
use http::{Connection, Refusal};

use crate::engine::Engine;

pub(crate) const DEFAULT_PORT: u16 = 5515;
/// How many ports are tried in turn before the system is asked for any.
const PORTS_TRIED: u16 = 50;
/// Each has a thread, and a second one while it searches.
const MAX_CONNECTIONS: usize = 64;

pub(crate) struct Server {
    listener: TcpListener,
}

impl Server {
    /// Listens on `port`, or without one on the first that is free from [`DEFAULT_PORT`] on.
    pub(crate) fn bind(port: Option<u16>) -> io::Result<Self> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match port {
            Some(port) => bind(port)?,
            None => (DEFAULT_PORT..DEFAULT_PORT + PORTS_TRIED)
                .find_map(|port| bind(port).ok())
                .map_or_else(|| bind(0), Ok)?,
        };
        Ok(Self { listener })
    }

    pub(crate) fn address(&self) -> io::Result<String> {
        Ok(format!("http://{}/", self.listener.local_addr()?))
    }

    /// Answers requests until the process ends.
    pub(crate) fn serve(&self, make_engine: &(dyn Fn() -> Engine + Sync)) {
        let (engines, open) = (&Engines::new(make_engine), &AtomicUsize::new(0));
        thread::scope(|scope| {
            for stream in self.listener.incoming() {
                let Ok(stream) = stream.inspect_err(pause_after) else { continue };
                let (mut connection, place) = (Connection::new(stream), Place::among(open));
                if open.load(Relaxed) > MAX_CONNECTIONS {
                    connection.refuse(&Refusal::new(503, "too many connections are open"));
                    continue;
                }
                // If the system refuses a thread, the connection is closed.
                let _ = thread::Builder::new().spawn_scoped(scope, move || {
                    routes::answer(&mut connection, engines);
                    connection.close();
                    drop(place);
                });
            }
        });
    }
}

/// A lack of file handles would otherwise spin the loop.
fn pause_after(error: &io::Error) {
    if error.kind() != ErrorKind::ConnectionAborted {
        log::warn!("cannot accept a connection: {error}");
        thread::sleep(Duration::from_millis(50));
    }
}

/// Counts one open connection for as long as it lives.
struct Place<'a>(&'a AtomicUsize);

impl<'a> Place<'a> {
    fn among(open: &'a AtomicUsize) -> Self {
        open.fetch_add(1, Relaxed);
        Self(open)
    }
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}
