//! The page's files, which are part of the binary.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

macro_rules! embed {
    ($($path:literal)*) => { &[$(($path, include_str!(concat!("page/", $path)))),*] };
}

static FILES: &[(&str, &str)] = embed! {
    "index.html" "icons.svg" "favicon.svg"
    "styles/base.css" "styles/layout.css" "styles/panels.css"
    "main.js" "actions.js" "api.js" "bench.js" "dom.js" "draft.js" "format.js" "keyboard.js"
    "player.js" "state.js" "theme.js" "toast.js" "transfer.js" "transport.js"
    "canvas/bitmap.js" "canvas/camera.js" "canvas/editing.js" "canvas/paint.js" "canvas/pointer.js"
    "canvas/stage.js"
    "panels/gallery.js" "panels/inquiry.js" "panels/library.js" "panels/plot.js" "panels/rule.js"
    "panels/tabs.js"
};

pub async fn answer(uri: Uri) -> Response {
    let wanted = uri.path().strip_prefix('/').filter(|path| !path.is_empty());
    let Some(&(path, text)) = FILES.iter().find(|file| file.0 == wanted.unwrap_or("index.html"))
    else {
        return (StatusCode::NOT_FOUND, "there is no such page\n").into_response();
    };
    let kind = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, kind)], text).into_response()
}
