//! A server's log. It goes to stderr, since stdout may carry the protocol.

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

#[derive(clap::Args)]
pub struct Log {
    /// How much to log to stderr
    #[arg(long, env = "GYRFALCON_LOG", value_name = "LEVEL", value_enum, ignore_case = true, default_value_t)]
    log_level: Level,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Level {
    Off,
    Error,
    #[default]
    Warn,
    Info,
    Debug,
    Trace,
}

impl Log {
    /// Starts the log of this process.
    pub fn start(&self) {
        let own = match self.log_level {
            Level::Off => LevelFilter::OFF,
            Level::Error => LevelFilter::ERROR,
            Level::Warn => LevelFilter::WARN,
            Level::Info => LevelFilter::INFO,
            Level::Debug => LevelFilter::DEBUG,
            Level::Trace => LevelFilter::TRACE,
        };
        // The protocol's library logs whole messages, and so the code in them.
        let libraries = if own == LevelFilter::TRACE { own } else { LevelFilter::OFF };
        let targets = Targets::new().with_default(libraries).with_target("gyrfalcon", own);
        // A client may close stderr, and reporting that on stderr would panic.
        let lines = tracing_subscriber::fmt::layer().with_writer(std::io::stderr).log_internal_errors(false);
        tracing_subscriber::registry().with(lines).with(targets).init();
    }
}
