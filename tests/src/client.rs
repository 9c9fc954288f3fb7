//! A small MCP client that shows what is on the wire.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

pub const MODERN: &str = "2026-07-28";

pub trait Client {
    /// The whole reply to a request.
    fn request(&mut self, method: &str, params: Value) -> Result<Value>;

    /// A tool's answer, refusals included.
    fn call(&mut self, tool: &str, arguments: Value) -> Result<Value> {
        answer(&self.request("tools/call", json!({"name": tool, "arguments": arguments}))?["result"])
    }
}

/// The JSON inside a tool's result.
pub fn answer(result: &Value) -> Result<Value> {
    let text = result["content"][0]["text"].as_str().with_context(|| format!("not a tool's result: {result}"))?;
    Ok(serde_json::from_str(text)?)
}

/// The parameters of `initialize`.
pub fn hello(version: &str) -> Value {
    json!({"protocolVersion": version, "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}})
}

/// Parameters as a 2026-07-28 client that takes tasks sends them.
pub fn modern(mut params: Value) -> Value {
    params["_meta"] = json!({
        "io.modelcontextprotocol/protocolVersion": MODERN,
        "io.modelcontextprotocol/clientInfo": {"name": "test", "version": "1"},
        "io.modelcontextprotocol/clientCapabilities": {"extensions": {"io.modelcontextprotocol/tasks": {}}},
    });
    params
}

/// A server that ends when it is dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A server on standard streams.
pub struct Piped {
    pub process: Process,
    output: BufReader<ChildStdout>,
    last_id: u64,
}

impl Piped {
    pub fn start(serve: &mut Command) -> Result<Self> {
        let mut child = serve.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let output = BufReader::new(child.stdout.take().context("no output")?);
        Ok(Self { process: Process(child), output, last_id: 0 })
    }

    /// Returns the server's side of the handshake.
    pub fn initialize(&mut self, version: &str) -> Result<Value> {
        let mut reply = self.request("initialize", hello(version))?;
        self.write(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}))?;
        Ok(reply["result"].take())
    }

    pub fn write(&mut self, message: Value) -> Result<()> {
        Ok(self.process.0.stdin.as_mut().context("no input")?.write_all(format!("{message}\n").as_bytes())?)
    }

    /// Returns the request's id.
    pub fn send(&mut self, method: &str, params: Value) -> Result<u64> {
        self.last_id += 1;
        self.write(json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params}))?;
        Ok(self.last_id)
    }

    /// The next reply, to whichever request.
    pub fn receive(&mut self) -> Result<Value> {
        let mut line = String::new();
        ensure!(self.output.read_line(&mut line)? > 0, "the server ended");
        Ok(serde_json::from_str(&line)?)
    }
}

impl Client for Piped {
    fn request(&mut self, method: &str, params: Value) -> Result<Value> {
        let id = self.send(method, params)?;
        loop {
            let reply = self.receive()?;
            if reply["id"] == id {
                return Ok(reply);
            }
        }
    }
}

/// A server on a loopback port.
pub struct Listening {
    pub process: Process,
    /// Such as `127.0.0.1:8788`.
    pub address: String,
}

impl Listening {
    /// The command must have `--http`.
    pub fn start(serve: &mut Command) -> Result<Self> {
        let mut process = Process(serve.stdin(Stdio::null()).stderr(Stdio::piped()).spawn()?);
        let (mut log, mut line) = (BufReader::new(process.0.stderr.take().context("no log")?), String::new());
        log.read_line(&mut line)?;
        let address = line.split_once("http://").and_then(|(_, url)| url.split_once('/'));
        let address = address.with_context(|| format!("the server did not start: {line}"))?.0.to_owned();
        std::thread::spawn(move || std::io::copy(&mut log, &mut std::io::sink()));
        Ok(Self { process, address })
    }

    pub fn connect(&self) -> Result<Http> {
        let stream = TcpStream::connect(&self.address)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(Duration::from_secs(120)))?;
        Ok(Http { stream: BufReader::new(stream), host: self.address.clone() })
    }
}

/// One kept-alive connection.
pub struct Http {
    stream: BufReader<TcpStream>,
    pub host: String,
}

pub struct Response {
    pub status: u16,
    /// In lower case.
    pub headers: String,
    pub body: String,
}

impl Http {
    /// `start` is such as `POST /mcp`, and each header ends with its line break.
    pub fn send(&mut self, start: &str, headers: &str, body: &str) -> Result<()> {
        let usual = format!("Host: {}\r\nContent-Type: application/json\r\nContent-Length: {}", self.host, body.len());
        Ok(self.stream.get_mut().write_all(format!("{start} HTTP/1.1\r\n{usual}\r\n{headers}\r\n{body}").as_bytes())?)
    }

    pub fn exchange(&mut self, start: &str, headers: &str, body: &str) -> Result<Response> {
        self.send(start, headers, body)?;
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            ensure!(self.stream.read_line(&mut head)? > 0, "the connection was closed");
        }
        let headers = head.to_lowercase();
        let length = headers.lines().find_map(|line| line.strip_prefix("content-length: ")).context("no length")?;
        let mut body = vec![0; length.parse()?];
        self.stream.read_exact(&mut body)?;
        let status = head.split(' ').nth(1).context("no status")?.parse()?;
        Ok(Response { status, headers, body: String::from_utf8(body)? })
    }
}

impl Client for Http {
    fn request(&mut self, method: &str, params: Value) -> Result<Value> {
        let mut headers = "Accept: application/json, text/event-stream\r\n".to_owned();
        if params.get("_meta").is_some() {
            headers += &format!("MCP-Protocol-Version: {MODERN}\r\nMcp-Method: {method}\r\n");
            let name = params["name"].as_str().or(params["taskId"].as_str());
            headers.extend(name.map(|name| format!("Mcp-Name: {name}\r\n")));
        }
        let request = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
        let Response { status, body, .. } = self.exchange("POST /mcp", &headers, &request.to_string())?;
        serde_json::from_str(&body).with_context(|| format!("HTTP {status}: {body}"))
    }
}
