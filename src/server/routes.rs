//! The two routes: `GET` gives a file of the page, and `POST /api` answers a request in JSON lines.

use std::sync::Arc;

use http_body_util::channel::{Channel, Sender};
use http_body_util::{Either, Full};
use hyper::body::{Bytes, Incoming};
use hyper::header::CONTENT_TYPE;
use hyper::{Method, Request, Response, StatusCode};
use tokio::runtime::Handle;
use tokio::sync::watch;
use tokio::time::timeout;

use super::assets;
use super::engines::{Engines, TabHost};
use super::guards::{HEADERS, HttpError, PATIENCE, check_source, read_body};
use crate::api::{COMMANDS, Event, Job, PAGE_ONLY, take_key};
use crate::search::Stop;

/// The events that may wait for a slow client.
const QUEUED_EVENTS: usize = 16;

type Body = Either<Full<Bytes>, Channel<Bytes>>;

/// The one request of a connection.
#[derive(Clone)]
pub(super) struct Exchange {
    pub engines: Arc<Engines>,
    pub stop: Stop,
    pub is_working: watch::Sender<bool>,
    pub is_one_too_many: bool,
}

impl Exchange {
    pub(super) async fn answer(
        &self,
        request: Request<Incoming>,
    ) -> hyper::http::Result<Response<Body>> {
        let asked = format!("{} {}", request.method(), request.uri().path());
        let (status, kind, body) = match self.route(request).await {
            Ok((kind, body)) => {
                log::debug!("serves {asked}");
                (StatusCode::OK, kind, body)
            }
            Err(HttpError(status, cause)) => {
                log::debug!("refuses {asked} with {status}: {cause}");
                (status, "text/plain", Either::Left(cause.into()))
            }
        };
        let head = Response::builder().status(status);
        let head = HEADERS.into_iter().fold(head, |head, (name, value)| head.header(name, value));
        head.header(CONTENT_TYPE, format!("{kind}; charset=utf-8")).body(body)
    }

    /// The media type and the body.
    async fn route(&self, request: Request<Incoming>) -> Result<(&'static str, Body), HttpError> {
        check_source(request.headers())?;
        if self.is_one_too_many {
            return Err(HttpError(
                StatusCode::SERVICE_UNAVAILABLE,
                "too many searches are running",
            ));
        }
        let missing = HttpError(StatusCode::NOT_FOUND, "there is nothing at this address");
        let (head, body) = request.into_parts();
        let body = read_body(body).await?;
        match (head.method, head.uri.path()) {
            (Method::GET, path) => {
                let (kind, bytes) = assets::find(path).ok_or(missing)?;
                Ok((kind, Either::Left(bytes.into())))
            }
            (Method::POST, "/api") => {
                let ((sender, events), exchange) = (Channel::new(QUEUED_EVENTS), self.clone());
                self.is_working.send_replace(true);
                tokio::task::spawn_blocking(move || exchange.work(&body, sender));
                Ok(("application/x-ndjson", Either::Right(events)))
            }
            _ => Err(missing),
        }
    }

    /// Runs a request, in which `tab` says whose engine it needs.
    fn work(&self, json: &[u8], mut sender: Sender<Bytes>) {
        let runtime = Handle::current();
        let mut send = |event: Event| {
            let line = serde_json::to_string(&event).unwrap_or_default() + "\n";
            let is_sent = !self.stop.is_stopped()
                && matches!(
                    runtime.block_on(timeout(PATIENCE, sender.send_data(line.into()))),
                    Ok(Ok(()))
                );
            if !is_sent {
                self.stop.stop();
            }
        };
        let answered = Job::parse(json, &[COMMANDS, PAGE_ONLY]).and_then(|mut job| {
            let tab = take_key(&mut job.keys, "tab")?.unwrap_or_default();
            let mut host = TabHost::new(&self.engines, tab, &self.stop);
            Ok(job.answer(&mut host, self.stop.clone(), &mut send))
        });
        send(answered.unwrap_or_else(Event::from));
        self.is_working.send_replace(false);
    }
}
