//! The files of the page, which are part of the program.

use std::borrow::Cow;

#[derive(rust_embed::Embed)]
#[folder = "web/page"]
struct Page;

/// The media type and the contents of the file at `path`.
pub(super) fn find(path: &str) -> Option<(&'static str, Cow<'static, [u8]>)> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let kind = match name.rsplit_once('.')?.1 {
        "html" => "text/html",
        "css" => "text/css",
        "svg" => "image/svg+xml",
        "js" => "text/javascript",
        _ => return None,
    };
    Some((kind, Page::get(name)?.data))
}
