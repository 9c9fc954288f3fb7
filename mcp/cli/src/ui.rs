//! `gyrfalcon ui`

use std::io::Write;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use gyrfalcon_runtime::database::Pool;
use gyrfalcon_server::{Gate, Ports, block_on};

use crate::heap;
use crate::log::Log;
use crate::options::Index;

/// On Windows a rebuild cannot replace a file that is still open.
const IDLE: Duration = Duration::from_secs(4);

/// Serve a web page that shows the configuration, on 127.0.0.1
#[derive(clap::Args)]
pub struct Ui {
    #[command(flatten)]
    index: Index,
    /// The port; 0 takes any free one
    #[arg(long, default_value_t = 8787)]
    port: u16,
    #[command(flatten)]
    log: Log,
}

impl Ui {
    pub fn run(self) -> Result<ExitCode> {
        self.log.start();
        let db = self.index.path()?;
        let pool = Arc::new(Pool::new(db.clone()));
        pool.build_id()?;
        let router = Gate::default().protect(gyrfalcon_web::router(pool.clone())?);
        let listener = Ports::loopback(self.port, 1).bind(&format!("the web page of {}", db.display()))?;
        writeln!(std::io::stdout(), "Open http://{} in a browser. Ctrl-C stops the server.", listener.address)?;
        std::thread::spawn(move || {
            loop {
                std::thread::sleep(IDLE);
                pool.close_idle(IDLE);
            }
        });
        heap::keep_small();
        block_on(listener.serve(router)).map(|()| ExitCode::SUCCESS)
    }
}
