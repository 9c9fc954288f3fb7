//! `gyrfalcon serve`

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use axum::http::uri::Authority;
use clap::value_parser;
use gyrfalcon_runtime::service::{Projects, Rebuilds, Service, Tracking};
use gyrfalcon_runtime::tools::Profile;
use gyrfalcon_server::{Gate, Http, Ports, Workers};

use crate::heap;
use crate::log::Log;
use crate::options::Indexes;

const PORT: u16 = 8788;
const PORT_SPAN: u16 = 10;

/// Serve the tools over MCP, on standard input and output or over HTTP
#[derive(clap::Args)]
pub struct Serve {
    #[command(flatten)]
    indexes: Indexes,
    /// Which tools to offer
    #[arg(long, value_enum, default_value_t)]
    profile: Profile,
    /// Apply changes in the dumps to their indexes as they happen
    #[arg(long)]
    auto_update: bool,
    /// Offer `rebuild_index`
    #[arg(long)]
    allow_rebuild: bool,
    /// A folder under which `rebuild_index` may find new projects; may be repeated
    #[arg(long, value_name = "DIR", requires = "allow_rebuild")]
    source_root: Vec<PathBuf>,
    /// Serve over HTTP. If GYRFALCON_TOKEN is set, requests must carry it as a bearer token
    #[arg(long)]
    http: bool,
    /// The port, or 0 for any free one [default: 8788]
    #[arg(long, requires = "http")]
    port: Option<u16>,
    /// How many ports to try, from --port up [default: 10, or 1 when --port is given]
    #[arg(long, value_name = "N", requires = "http", value_parser = value_parser!(u16).range(1..))]
    port_span: Option<u16>,
    /// The address to listen on [default: 127.0.0.1]
    #[arg(long, value_name = "ADDRESS", requires = "http")]
    bind: Option<IpAddr>,
    /// A name by which clients reach this server, besides localhost; may be repeated
    #[arg(long, value_name = "NAME[:PORT]", requires = "http", value_delimiter = ',')]
    allow_host: Vec<Authority>,
    /// How many calls run at once
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u16).range(1..=256))]
    workers: u16,
    #[command(flatten)]
    log: Log,
}

impl Serve {
    pub fn run(self) -> Result<ExitCode> {
        self.log.start();
        ensure!(!self.allow_rebuild || self.profile == Profile::All, "--allow-rebuild needs --profile all");
        let rebuilds = self.allow_rebuild.then(|| Rebuilds::new(&self.source_root)).transpose()?;
        let tracking = Tracking::Watch { auto_update: self.auto_update };
        let service = Service {
            projects: self.indexes.open()?,
            profile: self.profile,
            tracking,
            rebuilds,
            outdated_files: gyrfalcon_install::outdated_files,
        };
        let http = self.http.then(|| self.listen(&service.projects)).transpose()?;
        heap::keep_small();
        gyrfalcon_server::serve(service, Workers::new(self.workers.into()), http)?;
        Ok(ExitCode::SUCCESS)
    }

    fn listen(&self, projects: &Projects) -> Result<Http> {
        let token = match std::env::var("GYRFALCON_TOKEN") {
            Err(std::env::VarError::NotPresent) => None,
            token => {
                Some(token.context("cannot use GYRFALCON_TOKEN")?.trim().to_owned()).filter(|token| !token.is_empty())
            }
        };
        let span = self.port_span.unwrap_or(if self.port.is_some() { 1 } else { PORT_SPAN });
        let mut ports = Ports::loopback(self.port.unwrap_or(PORT), span);
        ports.address = self.bind.unwrap_or(ports.address);
        if !ports.address.is_loopback() {
            let risk = match token {
                Some(_) => "The token and the code travel unencrypted unless a TLS proxy stands in front",
                None => "Whoever reaches it can read all the code and use every tool offered. Set GYRFALCON_TOKEN",
            };
            eprintln!("warning: {} is not a loopback address. {risk}", ports.address);
        }
        let listener = ports.bind(&format!("serving {}", projects.path().display()))?;
        eprintln!("Serving {} at http://{}/mcp", projects.path().display(), listener.address);
        let mut hosts = self.allow_host.clone();
        hosts.extend(own_name(listener.address));
        Ok(Http { listener, gate: Gate { hosts, token } })
    }
}

/// The address that was bound is a name of the server too, unless it stands for all of them.
fn own_name(address: SocketAddr) -> Option<Authority> {
    address.to_string().parse().ok().filter(|_| !address.ip().is_unspecified())
}
