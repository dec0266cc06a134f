//! The workbench in a browser: a page that is part of the binary, and the calls behind it.
//!
//! The page holds only the camera, the selection's box and the clock. Each tab's cells live here in
//! a [`session::Session`], and the page asks for one screenful of pixels at a time. Only [`http`]
//! knows how a call arrives.

mod api;
mod card;
mod export;
mod http;
mod inquiry;
mod library;
mod markings;
mod palette;
mod picture;
mod rules;
mod session;
mod settings;
mod source;
mod tabs;
mod task;
mod wire;

pub use http::Server;
pub use settings::Settings;
