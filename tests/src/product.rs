//! The built product, loaded as a host loads it.

use std::ops::Deref;
use std::path::Path;

use anyhow::Result;
use gyrfalcon_xtask::{ProductFiles, Profile};
use rusqlite::{Connection, OpenFlags};

/// The program and the loadable library.
pub struct Product(ProductFiles);

impl Deref for Product {
    type Target = ProductFiles;

    fn deref(&self) -> &ProductFiles {
        &self.0
    }
}

impl Product {
    pub fn build(profile: Profile) -> Result<Self> {
        ProductFiles::build(profile).map(Self)
    }

    /// Builds it optimised, into `target/dist`.
    pub fn build_dist() -> Result<Self> {
        ProductFiles::build(Profile::Release)?.copy_to_dist().map(Self)
    }

    pub fn in_folder(folder: &Path) -> Self {
        Self(ProductFiles::in_folder(folder))
    }

    /// Opens an index in our own SQLite, and loads the library as DBeaver does.
    pub fn open(&self, db: &Path) -> Result<Connection> {
        let connection = Connection::open_with_flags(db, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        // The call is raw because rusqlite's feature `load_extension` cannot be on while the library is built.
        #[allow(unsafe_code)]
        // SAFETY: the connection is open, and only our own library is loaded, by the statement below.
        unsafe {
            rusqlite::ffi::sqlite3_enable_load_extension(connection.handle(), 1)
        };
        connection.query_row("SELECT load_extension(?1)", [self.library.to_string_lossy()], |_| Ok(()))?;
        Ok(connection)
    }
}
