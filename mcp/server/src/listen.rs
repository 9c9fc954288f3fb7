//! Taking the first free port of a range, and saying who holds the range when there is none.

use std::fs::{self, File};
use std::io::{ErrorKind, Read, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use axum::Router;
use axum::serve::ListenerExt;

/// How long calls in progress may take to finish after a request to stop.
const GRACE: Duration = Duration::from_secs(3);

pub struct Ports {
    pub address: IpAddr,
    /// 0 leaves the choice to the system.
    pub first: u16,
    pub span: u16,
}

pub struct Listener {
    socket: TcpListener,
    pub address: SocketAddr,
    claim: Option<PortClaim>,
}

impl Ports {
    pub fn loopback(first: u16, span: u16) -> Self {
        Self { address: Ipv4Addr::LOCALHOST.into(), first, span }
    }

    /// Takes the first free port. `purpose` describes this server in the error of another gyrfalcon that finds it taken.
    pub fn bind(&self, purpose: &str) -> Result<Listener> {
        let range = self.first..=self.first.saturating_add(self.span.saturating_sub(1));
        let mut denied = None;
        for port in range.clone() {
            match TcpListener::bind((self.address, port)) {
                Ok(socket) => {
                    let claim = if port == 0 { None } else { PortClaim::leave(port, purpose) };
                    return Ok(Listener { address: socket.local_addr()?, socket, claim });
                }
                Err(error) if error.kind() == ErrorKind::AddrInUse => {}
                // Windows reserves ranges of ports for virtual machines.
                Err(error) if error.kind() == ErrorKind::PermissionDenied => denied = Some(error),
                Err(error) => bail!("cannot listen on {}: {error}. Check --bind", self.address),
            }
        }
        let ports = match self.span {
            0 | 1 => format!("port {} of {} is", self.first, self.address),
            _ => format!("all ports {}-{} of {} are", range.start(), range.end(), self.address),
        };
        let state = denied.map_or("taken".to_owned(), |error| format!("taken or closed to this user ({error})"));
        bail!("{ports} {state}. {}. Use a running server, or choose another --port", holders(range))
    }
}

impl Listener {
    /// Serves until Ctrl-C or a request to terminate.
    pub async fn serve(self, router: Router) -> Result<()> {
        let _claim = self.claim;
        self.socket.set_nonblocking(true)?;
        let socket = tokio::net::TcpListener::from_std(self.socket)?.tap_io(|stream| _ = stream.set_nodelay(true));
        let server = axum::serve(socket, router).with_graceful_shutdown(stop_requested());
        tokio::select! {
            result = server.into_future() => result.context("the server stopped"),
            () = async { stop_requested().await; tokio::time::sleep(GRACE).await } => Ok(()),
        }
    }
}

async fn stop_requested() {
    #[cfg(unix)]
    let terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate());
    #[cfg(windows)]
    let terminate = tokio::signal::windows::ctrl_close();
    tokio::select! {
        Ok(()) = tokio::signal::ctrl_c() => {}
        Some(()) = async { terminate.ok()?.recv().await } => {}
        else => std::future::pending().await,
    }
}

fn holders(range: RangeInclusive<u16>) -> String {
    let ours: Vec<_> = range.filter_map(|port| Some(format!("{port} ({})", PortClaim::read(port)?))).collect();
    if ours.is_empty() {
        "No gyrfalcon of this user is known to be there".to_owned()
    } else {
        format!("Held by gyrfalcon: {}", ours.join("; "))
    }
}

/// A file that says who holds a port. It counts only while it is locked, so one left by a crash misleads nobody.
struct PortClaim {
    path: PathBuf,
    _locked: File,
}

impl PortClaim {
    fn path(port: u16) -> Option<PathBuf> {
        let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let cache = variable(if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_CACHE_HOME" });
        let usual = || Some(cache.or_else(|| Some(std::env::home_dir()?.join(".cache")))?.join("gyrfalcon"));
        Some(variable("GYRFALCON_CACHE_DIR").or_else(usual)?.join("ports").join(port.to_string()))
    }

    /// A server works without its claim, as on a read-only file system.
    fn leave(port: u16, purpose: &str) -> Option<Self> {
        let path = Self::path(port)?;
        fs::create_dir_all(path.parent()?).ok()?;
        let mut file = File::options().read(true).write(true).create(true).truncate(true).open(&path).ok()?;
        write!(file, "process {}, {purpose}", std::process::id()).ok()?;
        file.try_lock_shared().ok()?;
        Some(Self { path, _locked: file })
    }

    fn read(port: u16) -> Option<String> {
        let mut file = File::open(Self::path(port)?).ok()?;
        let mut text = String::new();
        file.try_lock().err().and_then(|_| file.read_to_string(&mut text).ok()).map(|_| text)
    }
}

impl Drop for PortClaim {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
