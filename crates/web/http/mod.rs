//! The transport: HTTP on the loopback address, with a thread for each connection.

mod assets;
mod guard;
mod upload;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use ca_workbench::Error;
use oxhttp::ListeningServer;
use oxhttp::model::{Body, Method, Request, Response, StatusCode, header};

use super::api::Api;
use super::settings::Settings;
use super::wire::{Reply, Status};
use upload::Turns;

const MAX_CONNECTIONS: usize = 128;
/// Longer than browsers keep an idle connection, so that it is they who close it.
const MAX_SILENCE: Duration = Duration::from_secs(600);
const TEXT: &str = "text/plain; charset=utf-8";

#[derive(Clone)]
pub struct Server {
    api: Arc<Api>,
    turns: Arc<Turns>,
}

impl Server {
    pub fn new(settings: Settings) -> Self {
        Self { api: Api::new(settings).into(), turns: Arc::default() }
    }

    /// Answers requests on this port from now on. Port 0 is any that is free.
    pub fn listen(&self, port: u16) -> io::Result<(SocketAddr, ListeningServer)> {
        // The server does not tell which port it was given, so one is asked for beforehand.
        let address = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?.local_addr()?;
        let server = self.clone();
        let listening = oxhttp::Server::new(move |request| server.respond(request))
            .bind(address)
            .with_global_timeout(MAX_SILENCE)
            .with_max_concurrent_connections(MAX_CONNECTIONS)
            .spawn()?;
        Ok((address, listening))
    }

    fn respond(&self, request: &mut Request<Body>) -> Response<Body> {
        let (status, kind, body) = match guard::check(request.method(), request.headers()) {
            Ok(()) => self.route(request),
            Err(reason) => (StatusCode::FORBIDDEN, TEXT, reason.into()),
        };
        let mut response = Response::builder().status(status).header(header::CONTENT_TYPE, kind);
        for (name, value) in guard::HEADERS {
            response = response.header(name, value);
        }
        let body = if request.method() == Method::HEAD { Body::empty() } else { body };
        response.body(body).expect("the headers are constants")
    }

    fn route(&self, request: &mut Request<Body>) -> (StatusCode, &'static str, Body) {
        match (request.uri().path(), request.method()) {
            ("/api", &Method::POST) => {
                let reply = self.call(request.body_mut());
                (code(reply.status), "application/octet-stream", reply.encode().into())
            }
            (path, &Method::GET | &Method::HEAD) if path != "/api" => match assets::find(path) {
                Some((kind, text)) => (StatusCode::OK, kind, text.into()),
                None => (StatusCode::NOT_FOUND, TEXT, "there is no such page\n".into()),
            },
            _ => (StatusCode::METHOD_NOT_ALLOWED, TEXT, Body::empty()),
        }
    }

    fn call(&self, body: &mut Body) -> Reply {
        let _turn = self.turns.wait();
        let answer = |message: Vec<u8>| {
            catch_unwind(AssertUnwindSafe(|| self.api.answer(&message))).unwrap_or_else(|_| {
                Reply::refusal(Status::Failed, &Error::input("the server met an internal error"))
            })
        };
        upload::receive(body).map_or_else(|refusal| refusal, answer)
    }
}

fn code(status: Status) -> StatusCode {
    match status {
        Status::Done => StatusCode::OK,
        Status::Refused => StatusCode::BAD_REQUEST,
        Status::NoSession => StatusCode::GONE,
        Status::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        Status::TooSlow => StatusCode::REQUEST_TIMEOUT,
        Status::Failed => StatusCode::INTERNAL_SERVER_ERROR,
    }
}
