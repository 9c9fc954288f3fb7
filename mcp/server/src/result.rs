//! A tool's answer as MCP carries it.

use gyrfalcon_runtime::tools::Answer;
use rmcp::model::{CallToolResult, ContentBlock};

pub fn tool_result(answer: &Answer) -> CallToolResult {
    let content = vec![ContentBlock::text(answer.to_json())];
    if answer.is_error { CallToolResult::error(content) } else { CallToolResult::success(content) }
}
