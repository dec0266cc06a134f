//! The workbench in a browser: a page that is part of the binary, and the calls behind it.
//!
//! The page holds only the camera, the selection and the clock. Each tab's cells live here on a
//! [`bench::Bench`], and the page asks for one screenful of pixels at a time.

mod api;
mod assets;
mod bench;
mod card;
mod guard;
mod inquiry;
mod library;
mod palette;
mod server;
mod transfer;
mod wire;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use ca_stepper::Options;
use ca_workbench::{Input, NamedRule};

/// What the command line decides.
pub struct Settings {
    /// The user's own patterns, already read: the server opens no file.
    pub patterns: Vec<Input>,
    /// The rule that the page starts with.
    pub rule: Option<NamedRule>,
    /// The threads, and the memory that is shared out among panes and inquiries.
    pub options: Options,
    /// The longest that one request may compute.
    pub time_limit: Duration,
}

/// Answers requests until the process ends.
pub fn serve(listener: TcpListener, settings: Settings) -> io::Result<()> {
    let routes = Router::new()
        .route("/api", post(api::answer))
        .fallback(get(assets::answer))
        .layer(middleware::from_fn(guard::admit))
        .with_state(Arc::new(server::Server::new(settings)));
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        // Nagle's algorithm would hold back the end of each frame.
        let listener = tokio::net::TcpListener::from_std(listener)?
            .tap_io(|stream| drop(stream.set_nodelay(true)));
        axum::serve(listener, routes).await
    })
}
