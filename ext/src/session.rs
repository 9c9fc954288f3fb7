//! Which generation of a file a connection sees.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use gyrfalcon_store::{BuildId, Error, Result, Snapshot};

/// The files of one connection, by schema name.
#[derive(Default)]
pub(crate) struct Sessions(Mutex<HashMap<String, Weak<Session>>>);

impl Sessions {
    pub fn of(&self, schema: &str, path: PathBuf, build: BuildId) -> Arc<Session> {
        let mut sessions = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known =
            sessions.get(schema).and_then(Weak::upgrade).filter(|known| known.path == path && known.build == build);
        known.unwrap_or_else(|| {
            let session = Arc::new(Session { path, build, snapshot: Mutex::new(None) });
            sessions.insert(schema.to_owned(), Arc::downgrade(&session));
            session
        })
    }
}

/// One file, shared by all its tables in a connection.
pub(crate) struct Session {
    path: PathBuf,
    /// The build whose table list SQLite has read.
    build: BuildId,
    snapshot: Mutex<Option<Arc<Snapshot>>>,
}

impl Session {
    /// The generation to read. Every open cursor holds it, and it moves on only when none does,
    /// so a statement sees one generation.
    pub fn pin(&self) -> Result<Arc<Snapshot>> {
        let mut held = self.snapshot.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(snapshot) =
            held.as_ref().filter(|snapshot| Arc::strong_count(snapshot) > 1 || snapshot.is_current())
        {
            return Ok(snapshot.clone());
        }
        *held = None;
        if self.path.as_os_str().is_empty() {
            return Err(Error::refused(
                "this is a copy of an index in memory, which holds none of its data. Open the index file itself",
            ));
        }
        let snapshot = Snapshot::open(&self.path)?;
        if snapshot.build_id() != self.build {
            let path = self.path.display();
            return Err(Error::refused(format!(
                "{path} was rebuilt or replaced while it was open. Close it and open it again"
            )));
        }
        Ok(held.insert(Arc::new(snapshot)).clone())
    }
}
