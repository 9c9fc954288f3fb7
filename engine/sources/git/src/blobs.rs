//! The contents of files as they were committed.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Stdio};

use crate::command::{cannot_start, git};
use crate::error::{Error, Result};

/// One `git cat-file` process that serves any number of reads, and ends when this is dropped.
pub struct Blobs {
    process: Child,
    replies: BufReader<ChildStdout>,
}

impl Blobs {
    pub(crate) fn start(folder: &Path) -> Result<Self> {
        let mut command = git(folder, &["cat-file", "--batch"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().map_err(cannot_start)?;
        let replies = process.stdout.take().ok_or_else(no_pipe)?;
        Ok(Self { process, replies: BufReader::new(replies) })
    }

    /// The content that has an id. One of over `most_bytes` is an error, after which others can still be read.
    pub fn read(&mut self, id: &str, most_bytes: u64) -> Result<Vec<u8>> {
        let requests = self.process.stdin.as_mut().ok_or_else(no_pipe)?;
        writeln!(requests, "{id}")?;
        // The reply is the line `ID blob SIZE`, the content and a line feed; or only the line `ID missing`.
        let mut header = String::new();
        self.replies.read_line(&mut header)?;
        let size = header.split_whitespace().nth(2).and_then(|size| size.parse::<u64>().ok());
        let size = size.ok_or(Error::MissingBlob)?;
        let mut reply = self.replies.by_ref().take(size + 1);
        if size > most_bytes {
            io::copy(&mut reply, &mut io::sink())?;
            return Err(Error::LargeBlob { most_bytes });
        }
        let mut content = Vec::new();
        reply.read_to_end(&mut content)?;
        content.pop();
        Ok(content)
    }
}

impl Drop for Blobs {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn no_pipe() -> io::Error {
    ErrorKind::BrokenPipe.into()
}
