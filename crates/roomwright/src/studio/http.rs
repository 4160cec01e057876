//! From a request to a file of the page or a call, and back.

use std::{
    io::{Read, Write},
    panic::{AssertUnwindSafe, catch_unwind},
};

use roomwright_core::web;
use tiny_http::{Header, Method, Request, Response};

use super::{
    access::Access,
    engine::{Engine, Reply},
};

const MAX_REQUEST_BYTES: usize = 4 << 20;

const HEADERS: [(&str, &str); 5] = [
    (
        "Content-Security-Policy",
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "same-origin"),
    ("Cache-Control", "no-store"),
];

const MEDIA_TYPES: [(&str, &str); 4] = [
    (".js", "text/javascript; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".html", "text/html; charset=utf-8"),
    (".svg", "image/svg+xml"),
];

/// A debug build reads these from disk.
#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Page;

pub fn answer(access: &Access, engine: &Engine, mut request: Request) {
    let reply = catch_unwind(AssertUnwindSafe(|| reply_to(access, engine, &mut request)));
    let Reply { status, media_type, body } = reply
        .unwrap_or_else(|_| Ok(Reply::refusal(500, "Roomwright failed here, which is a bug; your work is kept")))
        .unwrap_or_else(|refusal| refusal);
    let headers = HEADERS.into_iter().chain([("Content-Type", media_type)]);
    let headers = headers.map(|(name, value)| Header::from_bytes(name, value).expect("the headers are ASCII"));
    let response = Response::new(status.into(), headers.collect(), &*body, Some(body.len()), None);
    // Head and body go in one write: apart, the body can wait 40 ms for the head to be acknowledged.
    let (mut bytes, version, is_head) = (Vec::new(), request.http_version().clone(), *request.method() == Method::Head);
    if response.with_chunked_threshold(usize::MAX).raw_print(&mut bytes, version, &[], is_head, None).is_ok() {
        let mut socket = request.into_writer();
        // A page that has gone needs no answer.
        let _ = socket.write_all(&bytes).and_then(|()| socket.flush());
    }
}

fn reply_to(access: &Access, engine: &Engine, request: &mut Request) -> Result<Reply, Reply> {
    access.check_sender(request).map_err(|why| Reply::refusal(403, why))?;
    let path = request.url().split('?').next().unwrap_or_default();
    match (request.method(), path) {
        (Method::Get | Method::Head, _) => page_file(path).ok_or_else(|| Reply::refusal(404, "there is no such page")),
        (Method::Post, "/api") => call(access, engine, request),
        _ => Err(Reply::refusal(405, "calls are posted to /api")),
    }
}

/// Addresses mirror the source tree, so that an import means the same to the browser and to the type checker.
fn page_file(path: &str) -> Option<Reply> {
    let path = if path == "/" { "/roomwright/web/index.html" } else { path };
    let (_, media_type) = MEDIA_TYPES.into_iter().find(|(ending, _)| path.ends_with(ending))?;
    let body = match path.strip_prefix("/core/web/") {
        Some(name) => web::MODULES.iter().find(|(own, _)| *own == name)?.1.as_bytes().into(),
        None => Page::get(path.strip_prefix("/roomwright/web/")?)?.data,
    };
    Some(Reply { status: 200, media_type, body })
}

fn call(access: &Access, engine: &Engine, request: &mut Request) -> Result<Reply, Reply> {
    access.check_token(request).map_err(|why| Reply::refusal(401, why))?;
    if request.body_length().is_none_or(|length| length > MAX_REQUEST_BYTES) {
        return Err(Reply::refusal(413, "a call states its length, of at most 4 MiB"));
    }
    let mut body = Vec::new();
    request.as_reader().take(MAX_REQUEST_BYTES as u64).read_to_end(&mut body).map_err(Reply::malformed)?;
    Ok(engine.answer(&body))
}
