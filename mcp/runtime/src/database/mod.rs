//! SQLite connections to an index.

mod connection;
mod facts;
mod guard;
mod pages;
mod pool;
mod sql_errors;
mod value;

pub use connection::open;
pub use facts::{index_fact, source_folder};
pub use guard::{Limits, limited, with_untrusted};
pub use pages::{pages, views};
pub use pool::Pool;
pub use value::{as_json, as_text, quote_name};
