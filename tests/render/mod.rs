//! `ca render` and `ca view`.

mod pictures;
#[cfg(all(unix, feature = "view"))]
mod pty;
#[cfg(all(unix, feature = "view"))]
mod view;
