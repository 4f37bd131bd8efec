//! How many connections there may be, and for how long. Each carries one request.

use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio::time::timeout;

use super::engines::Engines;
use super::guards::{MAX_HEAD_BYTES, PATIENCE};
use super::routes::Exchange;
use crate::search::Stop;

const MAX_CONNECTIONS: usize = 64;
/// How long unread input is drained before a connection is closed.
const LINGER: Duration = Duration::from_secs(1);

/// The open connections, oldest first, each with whether its request is being worked on.
#[derive(Default)]
pub(super) struct Connections(Vec<(JoinHandle<()>, watch::Receiver<bool>)>);

impl Connections {
    /// Serves `stream`. When there are too many, the oldest one that is only waiting for its client
    /// makes way, so clients that trickle bytes cannot keep the page out.
    pub(super) fn admit(&mut self, stream: TcpStream, engines: Arc<Engines>) {
        self.0.retain(|(task, _)| !task.is_finished());
        let is_full = self.0.len() >= MAX_CONNECTIONS;
        if is_full && let Some(oldest) = self.0.iter().position(|(_, working)| !*working.borrow()) {
            log::debug!("closes the oldest idle connection, since {MAX_CONNECTIONS} are open");
            self.0.remove(oldest).0.abort();
        }
        let (is_working, working) = watch::channel(false);
        let is_one_too_many = self.0.len() >= MAX_CONNECTIONS;
        let exchange = Exchange { engines, stop: Stop::new(), is_working, is_one_too_many };
        self.0.push((tokio::spawn(serve(stream, exchange)), working));
    }
}

async fn serve(mut stream: TcpStream, exchange: Exchange) {
    // This only makes small events arrive sooner.
    let _ = stream.set_nodelay(true);
    let http =
        http1::Builder::new().keep_alive(false).max_header_size(MAX_HEAD_BYTES).serve_connection(
            TokioIo::new(&mut stream),
            service_fn(|request| exchange.answer(request)),
        );
    tokio::select! {
        served = http => if let Err(error) = served {
            log::debug!("a connection ends: {error}");
        },
        () = lose_patience(exchange.is_working.subscribe()) => {
            log::debug!("closes a connection whose client took over {PATIENCE:?}");
        }
    }
    // A tab that is closed, or wants another search, ends its search this way.
    exchange.stop.stop();
    // Closing with input unread would reset the connection, and the answer could be lost.
    let _ = stream.shutdown().await;
    let _ = timeout(LINGER, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await;
}

/// Ends when the client has had its time to send the whole request, or to take the rest of the
/// answer. Bytes that trickle earn no more, and the engine's time is not counted.
async fn lose_patience(mut working: watch::Receiver<bool>) {
    while let Ok(Ok(())) = timeout(PATIENCE, working.changed()).await {
        let _ = working.wait_for(|is_working| !is_working).await;
    }
}
