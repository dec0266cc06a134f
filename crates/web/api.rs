//! The page's one route. It is private to the page, and changes with it.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::extract::State;
use axum::http::StatusCode;
use ca_workbench::{Error, Result};
use serde::Deserialize;
use serde_json::json;

use super::bench::{Command, FrameRequest};
use super::inquiry::Inquiry;
use super::library;
use super::server::{Server, Task, lock};
use super::transfer::Export;
use super::wire::{self, Area, Reply};

pub const MAX_BODY_BYTES: usize = 64 << 20;
const MAX_UPLOAD_TIME: Duration = Duration::from_secs(30);

#[derive(Deserialize)]
struct Envelope {
    /// The id that the tab chose for its bench.
    bench: String,
    /// The pane that the call is about.
    pane: usize,
    call: Call,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Call {
    Library,
    Attach,
    Command(Command),
    Frame(FrameRequest),
    Export(Export),
    Inquire { ticket: String, area: Option<Area>, inquiry: Inquiry },
    Watch { ticket: String, stop: bool },
}

/// A request's future is dropped when the page abandons it, and this then ends its work.
struct StopOnDrop(Arc<Task>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

pub async fn answer(State(server): State<Arc<Server>>, body: Body) -> Reply {
    let turn = server.turns.clone().acquire_owned().await;
    let body = match tokio::time::timeout(MAX_UPLOAD_TIME, to_bytes(body, MAX_BODY_BYTES)).await {
        Ok(Ok(body)) => body,
        Ok(Err(_)) => {
            let message = format!("the page takes at most {} MiB", MAX_BODY_BYTES >> 20);
            let error = Error::limit(message).with_help("name the file to `ca serve` instead");
            return Reply::refusal(StatusCode::PAYLOAD_TOO_LARGE, &error);
        }
        Err(_) => {
            let error = Error::limit("the request took too long to arrive");
            return Reply::refusal(StatusCode::REQUEST_TIMEOUT, &error);
        }
    };
    let task = Arc::<Task>::default();
    let _stopper = StopOnDrop(task.clone());
    let work = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        dispatch(&server, &body, &task)
            .unwrap_or_else(|error| Reply::refusal(StatusCode::BAD_REQUEST, &error))
    });
    work.await.unwrap_or_else(|cause| {
        Reply::refusal(StatusCode::INTERNAL_SERVER_ERROR, &Error::input(cause))
    })
}

fn dispatch(server: &Server, body: &[u8], task: &Arc<Task>) -> Result<Reply> {
    let (Envelope { bench: id, pane, call }, bytes) = wire::split(body)?;
    let (settings, budget) = (&server.settings, server.budget(task));
    Ok(match (call, server.bench(&id)) {
        (Call::Library, _) => library::describe(settings)?.into(),
        (Call::Attach, _) => json!({ "isNew": server.attach(&id)? }).into(),
        (Call::Watch { ticket, stop }, _) => {
            let watched = server.task(&ticket);
            watched.iter().filter(|_| stop).for_each(|task| task.stop());
            json!({ "share": watched.map(|task| task.share_done()) }).into()
        }
        (_, None) => Reply::refusal(StatusCode::GONE, &Error::input("this tab has no bench")),
        (Call::Command(command), Some(bench)) => {
            json!(command.apply(&mut lock(&bench), pane, bytes, settings)?).into()
        }
        (Call::Frame(request), Some(bench)) => request.answer(&mut lock(&bench), &budget)?,
        (Call::Export(export), Some(bench)) => {
            let input = export.subject(&lock(&bench), pane)?;
            export.write(&input, settings.options, &budget)?
        }
        (Call::Inquire { ticket, area, inquiry }, Some(bench)) => {
            server.register(ticket, task);
            let input = lock(&bench).subject(pane, area.as_ref())?;
            inquiry.answer(&input, settings.options, &budget)?.into()
        }
    })
}
