//! The page's files, which are part of the binary.

macro_rules! embed {
    ($($path:literal)*) => { &[$(($path, include_str!(concat!("../page/", $path)))),*] };
}

static FILES: &[(&str, &str)] = embed! {
    "index.html" "icons.svg" "favicon.svg"
    "styles/base.css" "styles/layout.css" "styles/panels.css"
    "actions.js" "api.js" "dom.js" "draft.js" "format.js" "keyboard.js" "main.js" "player.js"
    "session.js" "state.js" "theme.js" "toast.js" "transfer.js" "transport.js" "canvas/camera.js"
    "canvas/editing.js" "canvas/forecast.js" "canvas/insert.js" "canvas/lattice.js"
    "canvas/paint.js" "canvas/pointer.js" "canvas/sprite.js" "canvas/stage.js" "panels/gallery.js"
    "panels/inquiry.js" "panels/library.js" "panels/plot.js" "panels/rule.js" "panels/states.js"
    "panels/tabs.js" "panels/toggles.js"
};

/// The media type and the text of the file at this path.
pub fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = path.strip_prefix('/').filter(|path| !path.is_empty()).unwrap_or("index.html");
    let &(path, text) = FILES.iter().find(|file| file.0 == wanted)?;
    let kind = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((kind, text))
}
