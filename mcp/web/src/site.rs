//! What the routes share.

use std::sync::Arc;

use gyrfalcon_runtime::database::Pool;
use gyrfalcon_runtime::tools::Tool;
use gyrfalcon_server::Workers;

pub struct Site {
    pub pool: Arc<Pool>,
    pub workers: Workers,
    /// The page's own queries, from `sql/page/`.
    pub templates: Vec<Tool>,
}
