//! What an HTTP request must pass: its Host, its Origin, the token and the size of its body.

use std::sync::Arc;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::header::{AUTHORIZATION, HOST, ORIGIN, WWW_AUTHENTICATE};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};

pub const BODY_BYTES: usize = 1 << 20;
const LOOPBACK: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];

/// The default lets in only requests that name this machine, from no web page or one on this machine.
#[derive(Default)]
pub struct Gate {
    /// More names of this server, each with a port or for any.
    pub hosts: Vec<Authority>,
    pub token: Option<String>,
}

impl Gate {
    /// Puts every route that the router has so far behind the gate.
    pub fn protect(self, router: Router) -> Router {
        router.layer(from_fn_with_state(Arc::new(self), pass))
    }

    /// The response that refuses a request with these headers; `None` if it may pass.
    fn refusal(&self, headers: &HeaderMap) -> Option<Response> {
        let is_our_host = |value: &HeaderValue| value.to_str().is_ok_and(|host| self.names_this_server(host));
        if !headers.contains_key(HOST) || !headers.get_all(HOST).iter().all(is_our_host) {
            let reason = "the Host header does not name this server. `serve --allow-host NAME` adds a name";
            return Some((StatusCode::FORBIDDEN, reason).into_response());
        }
        let is_our_origin = |value: &HeaderValue| {
            let parts = value.to_str().ok().and_then(|origin| origin.split_once("://"));
            parts.is_some_and(|(scheme, host)| matches!(scheme, "http" | "https") && self.names_this_server(host))
        };
        if !headers.get_all(ORIGIN).iter().all(is_our_origin) {
            return Some(
                (StatusCode::FORBIDDEN, "a web page of another Origin may not use this server").into_response(),
            );
        }
        let token = self.token.as_ref()?;
        let given = headers.get(AUTHORIZATION).and_then(|value| value.as_bytes().split_at_checked("Bearer ".len()));
        if given.is_some_and(|(scheme, given)| {
            scheme.eq_ignore_ascii_case(b"Bearer ") && constant_time_eq(given, token.as_bytes())
        }) {
            return None;
        }
        let reason = "this server needs the header `Authorization: Bearer TOKEN`, with its GYRFALCON_TOKEN";
        Some((StatusCode::UNAUTHORIZED, [(WWW_AUTHENTICATE, "Bearer")], reason).into_response())
    }

    fn names_this_server(&self, host: &str) -> bool {
        let Some(given) = host.parse::<Authority>().ok().filter(|_| !host.contains('@')) else { return false };
        let is_named = |name: &str| name.eq_ignore_ascii_case(given.host());
        let has_port = |ours: &Authority| ours.port_u16().is_none_or(|port| given.port_u16() == Some(port));
        LOOPBACK.into_iter().any(is_named) || self.hosts.iter().any(|ours| is_named(ours.host()) && has_port(ours))
    }
}

/// Takes the same time wherever the first difference is.
fn constant_time_eq(left: &[u8], right: &[u8]) -> bool {
    let difference = left.iter().zip(right).fold(0, |sum, (left, right)| std::hint::black_box(sum | (left ^ right)));
    left.len() == right.len() && difference == 0
}

async fn pass(State(gate): State<Arc<Gate>>, request: Request, next: Next) -> Response {
    if let Some(refusal) = gate.refusal(request.headers()) {
        tracing::info!(status = refusal.status().as_u16(), "an HTTP request was refused");
        return refusal;
    }
    let (head, body) = request.into_parts();
    match to_bytes(body, BODY_BYTES).await {
        Ok(bytes) => next.run(Request::from_parts(head, Body::from(bytes))).await,
        Err(_) => (StatusCode::PAYLOAD_TOO_LARGE, "the request is over 1 MiB. Send less at a time").into_response(),
    }
}
