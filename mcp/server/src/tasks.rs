//! A build, shown as a task of MCP's tasks extension.

use std::sync::Arc;
use std::time::Duration;

use gyrfalcon_runtime::service::Job;
use rmcp::model::CreateTaskResult;
use rmcp::task_manager::{TaskExit, TaskManager, TaskOptions};

use crate::result::tool_result;

/// A task that outlives this is marked failed, so it is far longer than any build.
const LIFETIME_MS: u64 = 6 * 3600 * 1000;
const LOOK_EVERY: Duration = Duration::from_millis(50);

pub fn follow(tasks: &TaskManager, job: Arc<Job>) -> CreateTaskResult {
    let options = TaskOptions::new().with_ttl_ms(LIFETIME_MS).with_status_message(job.progress());
    CreateTaskResult::new(tasks.spawn(options, |task| {
        Box::pin(async move {
            while !job.is_over() {
                if task.is_cancel_requested() {
                    job.cancel();
                }
                task.set_status_message(job.progress());
                tokio::time::sleep(LOOK_EVERY).await;
            }
            task.set_status_message("ended");
            let report = job.report();
            if job.is_cancelled() { Err(TaskExit::Cancelled) } else { Ok(tool_result(&report)) }
        })
    }))
}
