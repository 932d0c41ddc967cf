//! The page's bundle, which is built into the binary.

use axum::{
    extract::Path,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};

#[derive(rust_embed::Embed)]
#[folder = "assets"]
struct Bundle;

pub(super) async fn page() -> Response {
    file("index.html")
}

pub(super) async fn asset(Path(name): Path<String>) -> Response {
    file(&name)
}

fn file(name: &str) -> Response {
    // A debug build reads the folder at run time, so only the names in it may be looked up.
    let Some(file) = Bundle::iter().find(|it| it == name).and_then(|it| Bundle::get(&it)) else {
        return (StatusCode::NOT_FOUND, "The studio has no such file.").into_response();
    };
    let media_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("woff2") => "font/woff2",
        _ => "text/plain; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, media_type)], file.data).into_response()
}
