//! The files of the page, which are part of the program.

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("assets/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = embed![
    "index.html",
    "icon.svg",
    "wood.svg",
    "styles/base.css",
    "styles/board.css",
    "styles/layout.css",
    "styles/panels.css",
    "scripts/analysis.js",
    "scripts/board-input.js",
    "scripts/board.js",
    "scripts/dom.js",
    "scripts/editor.js",
    "scripts/files.js",
    "scripts/forms.js",
    "scripts/graph.js",
    "scripts/line-list.js",
    "scripts/link.js",
    "scripts/main.js",
    "scripts/move-list.js",
    "scripts/new-game.js",
    "scripts/play-panel.js",
    "scripts/play.js",
    "scripts/points.js",
    "scripts/scores.js",
    "scripts/server.js",
    "scripts/storage.js",
    "scripts/study-marks.js",
    "scripts/study-panel.js",
    "scripts/study.js",
    "scripts/tools.js",
    "scripts/tree.js",
];

/// The media type and the text of the file at `path`.
pub(super) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let &(name, text) = FILES.iter().find(|file| file.0 == wanted)?;
    let kind = match name.rsplit_once('.')?.1 {
        "html" => "text/html",
        "css" => "text/css",
        "svg" => "image/svg+xml",
        _ => "text/javascript",
    };
    Some((kind, text))
}
