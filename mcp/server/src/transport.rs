//! MCP over standard streams, and over Streamable HTTP without sessions.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use axum::Router;
use axum::extract::Request;
use axum::http::HeaderValue;
use axum::http::header::ACCEPT;
use axum::routing::post;
use gyrfalcon_runtime::service::Service;
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::streamable_http_server::{StreamableHttpServerConfig, StreamableHttpService};

use crate::gate::{BODY_BYTES, Gate};
use crate::handler::Handler;
use crate::listen::Listener;
use crate::stdio::Stdio;
use crate::workers::{Workers, block_on};

/// An unused connection is closed after this long. On Windows it keeps a build from replacing the file.
const IDLE: Duration = Duration::from_secs(if cfg!(windows) { 5 } else { 120 });
const TEND_EVERY: Duration = Duration::from_secs(2);

pub struct Http {
    pub listener: Listener,
    pub gate: Gate,
}

/// Serves over HTTP until it is told to stop, or on standard streams until the input ends.
pub fn serve(service: Service, workers: Workers, http: Option<Http>) -> Result<()> {
    let service = Arc::new(service);
    let handler = Handler::new(service.clone(), workers);
    let result = block_on(async {
        tokio::spawn(tend(service.clone()));
        match http {
            Some(Http { listener, gate }) => listener.serve(gate.protect(routes(handler))).await,
            None => stdio(handler).await,
        }
    });
    service.stop();
    result
}

/// Closes idle connections, and notices indexes that came or went.
async fn tend(service: Arc<Service>) {
    loop {
        let service = service.clone();
        let round = tokio::task::spawn_blocking(move || {
            service.watch_ahead();
            service.projects.close_idle(IDLE);
        });
        let _ = round.await;
        tokio::time::sleep(TEND_EVERY).await;
    }
}

async fn stdio(handler: Handler) -> Result<()> {
    match handler.serve(Stdio::start()?).await {
        Ok(running) => running.waiting().await.map(drop)?,
        // The client left before it asked for anything.
        Err(ServerInitializeError::ConnectionClosed(_)) => {}
        Err(error) => anyhow::bail!("the client did not begin with `initialize` or a 2026-07-28 request: {error}"),
    }
    Ok(())
}

fn routes(handler: Handler) -> Router {
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .with_max_request_body_bytes(BODY_BYTES)
        // The gate checks the Host and the Origin.
        .disable_allowed_hosts();
    let mcp = StreamableHttpService::new(move || Ok(handler.clone()), Arc::new(NeverSessionManager::default()), config);
    let endpoint = post(move |mut request: Request| async move {
        // Every reply is JSON, so a client such as curl need not claim that it reads event streams too.
        let reads_json = |accept: &str| accept.contains("*/*") || accept.contains("application/json");
        if request.headers().get(ACCEPT).is_none_or(|accept| accept.to_str().is_ok_and(reads_json)) {
            request.headers_mut().insert(ACCEPT, HeaderValue::from_static("application/json, text/event-stream"));
        }
        mcp.handle(request).await
    });
    Router::new().route("/", endpoint.clone()).route("/mcp", endpoint)
}
