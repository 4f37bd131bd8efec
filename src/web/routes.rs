//! What the page can ask for. Only the page of the same release is meant to.

use serde_json::{Value, json};

use super::engines::Engines;
use super::http::{Connection, Refusal, Request};
use super::jobs::Order;
use super::{assets, files, game, position};

pub(super) fn answer(connection: &mut Connection, engines: &Engines<'_>) {
    let answered = match connection.read() {
        Ok(Some(request)) => route(&request, connection, engines),
        unread => unread.map(drop),
    };
    if let Err(refusal) = answered {
        connection.refuse(&refusal);
    }
}

fn route(
    request: &Request,
    connection: &mut Connection,
    engines: &Engines<'_>,
) -> Result<(), Refusal> {
    let missing = || Refusal::new(404, "there is nothing at this address");
    let body = request.body.as_slice();
    let reply: Value = match (request.method.as_str(), request.path.as_str()) {
        ("GET", path) => {
            let (kind, text) = assets::find(path).ok_or_else(missing)?;
            connection.send(kind, text);
            return Ok(());
        }
        ("POST", "/think") => {
            think(serde_json::from_slice(body)?, connection, engines);
            return Ok(());
        }
        ("POST", "/game") => game::obey(serde_json::from_slice(body)?)?,
        ("POST", "/position") => position::facts(&serde_json::from_slice(body)?)?,
        ("POST", "/read") => files::read(request)?,
        ("POST", "/write") => json!(files::write(&serde_json::from_slice(body)?)?),
        _ => return Err(missing()),
    };
    connection.send("application/json", &reply.to_string());
    Ok(())
}

/// Each line is `{"news": …}`, and the last `{"done": true}` or `{"error": …}`.
fn think(order: Order, connection: &mut Connection, engines: &Engines<'_>) {
    connection.stream_lines(|stop, send| {
        let Some(mut engine) = engines.borrow(order.tab, stop) else { return };
        let mut report = |news: Value| send(&json!({ "news": news }).to_string());
        let last = match order.job.run(&mut engine, stop, &mut report) {
            Ok(()) => json!({ "done": true }),
            Err(refusal) => json!({ "error": refusal.cause }),
        };
        send(&last.to_string());
    });
}
