//! How a project's freshness gets into answers.

use std::time::Duration;

use super::projects::Project;
use crate::freshness::{self, Freshness, Stale, State, Status};
use crate::tools::Answer;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tracking {
    /// A project is watched from its first use on.
    Watch {
        auto_update: bool,
    },
    /// For a process that makes one call: the dump is scanned while that runs.
    Once,
    Off,
}

impl Tracking {
    /// Starts to watch a project, unless that has been done.
    pub(super) fn watch(self, project: &Project) -> &Freshness {
        let auto_update = self == Self::Watch { auto_update: true };
        project.freshness.get_or_init(|| Freshness::start(project.pool.path(), auto_update))
    }

    /// Gets an answer, and adds `stale` unless the index is fresh.
    pub(super) fn with_staleness(self, project: &Project, ask: impl FnOnce() -> Answer) -> Answer {
        let (stale, mut answer) = match self {
            // The index cannot be opened, and the answer itself will say why.
            _ if project.pool.build_id().is_err() => (None, ask()),
            Self::Off => (None, ask()),
            Self::Watch { .. } => {
                let watch = self.watch(project);
                watch.catch_up();
                // Taken first: an update that ends after the answer was read must not make it look fresh.
                (watch.stale(), ask())
            }
            Self::Once => std::thread::scope(|scope| {
                let scan = scope.spawn(|| freshness::check(project.pool.path()));
                let answer = ask();
                let failed =
                    |_| Some(Stale::CannotCheck { reason: "a fault in gyrfalcon stopped the scan".to_owned() });
                (scan.join().unwrap_or_else(failed), answer)
            }),
        };
        if let Some(stale) = stale {
            answer.set("stale", serde_json::json!(stale));
        }
        answer
    }

    /// Starts no watch.
    pub(super) fn status(self, project: &Project) -> Status {
        let Some(watch) = project.freshness.get() else { return Status::not_opened() };
        loop {
            watch.catch_up();
            let status = watch.status();
            if self != Self::Once || status.state != State::Scanning {
                return status;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}
