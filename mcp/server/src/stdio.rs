//! Messages on standard streams, one on a line.
//!
//! rmcp writes them. We read them, because its reader drops a line that is not JSON, and answers bad `params` without
//! the request's id. A client would wait for ever in both cases.

use std::fmt;
use std::io::{self, BufRead, Read};

use rmcp::model::{ClientJsonRpcMessage, ClientRequest, JsonRpcMessage, RequestId, ServerJsonRpcMessage};
use rmcp::transport::Transport;
use rmcp::transport::async_rw::{AsyncRwTransport, DEFAULT_MAX_LINE_LENGTH};
use rmcp::{ErrorData, RoleServer};
use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::Value;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;

/// rmcp takes one of these for an unknown method if its `params` do not fit.
const METHODS_WITH_PARAMS: [&str; 3] = ["initialize", "tools/call", "tools/list"];

enum Line {
    Message(ClientJsonRpcMessage),
    Refused(ServerJsonRpcMessage),
}

pub struct Stdio {
    lines: mpsc::Receiver<Line>,
    output: AsyncRwTransport<RoleServer, tokio::io::Empty, tokio::io::Stdout>,
    /// A refusal that is being written. It is a task, since rmcp may drop `receive` at any point.
    refusing: Option<JoinHandle<io::Result<()>>>,
}

impl Stdio {
    pub fn start() -> io::Result<Self> {
        let (sender, lines) = mpsc::channel(1);
        std::thread::Builder::new().name("stdin".to_owned()).spawn(move || read_lines(&sender))?;
        Ok(Self { lines, output: AsyncRwTransport::new(tokio::io::empty(), tokio::io::stdout()), refusing: None })
    }
}

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    fn send(&mut self, message: ServerJsonRpcMessage) -> impl Future<Output = io::Result<()>> + Send + 'static {
        self.output.send(message)
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        loop {
            if let Some(refusing) = &mut self.refusing {
                let written = refusing.await;
                self.refusing = None;
                written.ok()?.ok()?;
            }
            match self.lines.recv().await? {
                Line::Message(message) => return Some(message),
                Line::Refused(reply) => self.refusing = Some(tokio::spawn(self.output.send(reply))),
            }
        }
    }

    async fn close(&mut self) -> io::Result<()> {
        self.output.close().await
    }
}

fn read_lines(sender: &mpsc::Sender<Line>) -> io::Result<()> {
    let mut input = io::stdin().lock();
    loop {
        let mut bytes = Vec::new();
        let length = input.by_ref().take(DEFAULT_MAX_LINE_LENGTH as u64).read_until(b'\n', &mut bytes)?;
        let line = if length == DEFAULT_MAX_LINE_LENGTH && !bytes.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            let cause = format!("the message is over {} MiB. Send less at a time", DEFAULT_MAX_LINE_LENGTH >> 20);
            Some(refused(ErrorData::invalid_request(cause, None), early_id(&bytes)))
        } else {
            parse(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii())
        };
        if length == 0 || line.is_some_and(|line| sender.blocking_send(line).is_err()) {
            return Ok(());
        }
    }
}

/// `None` for what gets no reply: an empty line, or a malformed notification or response.
fn parse(line: &[u8]) -> Option<Line> {
    match serde_json::from_slice::<ClientJsonRpcMessage>(line) {
        Ok(message) if !has_bad_params(&message) => return Some(Line::Message(message)),
        _ if line.is_empty() => return None,
        _ => {}
    }
    let message: Value = match serde_json::from_slice(line) {
        Ok(message) => message,
        Err(cause) => {
            let cause = format!("the line is not JSON: {cause}. Send each message as one line of UTF-8");
            return Some(refused(ErrorData::parse_error(cause, None), None));
        }
    };
    let is_response = message.get("result").or(message.get("error")).is_some();
    let id = message.get("id").and_then(|id| RequestId::deserialize(id).ok());
    let error = match message["method"].as_str() {
        None if is_response => return None,
        Some(_) if message.get("id").is_none() => return None,
        Some(method) if id.is_some() && message["jsonrpc"] == "2.0" => {
            ErrorData::invalid_params(format!("`params` must be an object with the fields that `{method}` takes"), None)
        }
        _ => ErrorData::invalid_request("a request is one object with `jsonrpc`: \"2.0\", `id` and `method`", None),
    };
    Some(refused(error, id))
}

fn has_bad_params(message: &ClientJsonRpcMessage) -> bool {
    let JsonRpcMessage::Request(request) = message else { return false };
    matches!(&request.request, ClientRequest::CustomRequest(custom) if METHODS_WITH_PARAMS.contains(&custom.method.as_str()))
}

fn refused(error: ErrorData, id: Option<RequestId>) -> Line {
    Line::Refused(ServerJsonRpcMessage::error(error, id))
}

/// The id of a message of which only the beginning was kept, if it lies there.
fn early_id(beginning: &[u8]) -> Option<RequestId> {
    struct Finder<'f>(&'f mut Option<RequestId>);

    impl<'de> Visitor<'de> for Finder<'_> {
        type Value = ();

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("a request")
        }

        fn visit_map<M: MapAccess<'de>>(self, mut fields: M) -> Result<(), M::Error> {
            while fields.next_key::<String>()?.is_some_and(|key| key != "id") {
                fields.next_value::<IgnoredAny>()?;
            }
            fields.next_value().map(|id| *self.0 = Some(id))
        }
    }

    let mut id = None;
    // The text is cut, so this always ends with an error.
    let _ = serde_json::Deserializer::from_slice(beginning).deserialize_map(Finder(&mut id));
    id
}
