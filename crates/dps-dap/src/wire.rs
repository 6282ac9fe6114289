//! Messages, each of which is JSON after a `Content-Length` header.

use std::io::{self, BufRead, Read, Write};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// The longest message that is read.
pub const MAX_MESSAGE_BYTES: usize = 16 << 20;
const MAX_HEADER_BYTES: u64 = 8 << 10;

/// Why a request is refused.
pub(crate) type Refusal = String;

#[derive(Debug, Deserialize)]
pub(crate) struct Request {
    seq: i64,
    pub(crate) command: String,
    #[serde(default)]
    arguments: Value,
}

impl Request {
    pub(crate) fn arguments<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        let arguments = if self.arguments.is_null() { json!({}) } else { self.arguments.clone() };
        serde_json::from_value(arguments)
            .map_err(|error| format!("bad arguments for `{}`: {error}", self.command))
    }
}

/// The next message's bytes, or `None` if the input ends before one starts.
///
/// # Errors
/// If the headers are malformed, after which the next message cannot be found.
pub fn read_message(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let malformed = |cause: String| io::Error::new(io::ErrorKind::InvalidData, cause);
    let (mut headers, mut length) = (input.by_ref().take(MAX_HEADER_BYTES), None);
    loop {
        let mut line = String::new();
        if headers.read_line(&mut line)? == 0 && headers.limit() > 0 && length.is_none() {
            return Ok(None);
        }
        match line.split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("Content-Length") => {
                let valid = value.trim().parse().ok().filter(|&length| length <= MAX_MESSAGE_BYTES);
                let cause = || format!("`Content-Length` must be a number up to {MAX_MESSAGE_BYTES}");
                length = Some(valid.ok_or_else(|| malformed(cause()))?);
            }
            Some((name, _)) if !name.contains(['{', '"']) => {}
            _ if line.trim().is_empty() && length.is_some() => break,
            _ => return Err(malformed("a message must start with a `Content-Length` header".to_owned())),
        }
    }
    let mut body = vec![0; length.unwrap_or_default()];
    input.read_exact(&mut body)?;
    Ok(Some(body))
}

/// Sends one message.
///
/// # Errors
/// If it cannot be written.
pub fn write_message(output: &mut dyn Write, text: &str) -> io::Result<()> {
    output.write_all(format!("Content-Length: {}\r\n\r\n{text}", text.len()).as_bytes())?;
    output.flush()
}

/// The adapter's side of the connection.
pub(crate) struct Sender<'a> {
    output: &'a mut dyn Write,
    seq: i64,
    /// Why nothing more can be written, once that is so.
    pub(crate) failure: Option<io::Error>,
}

impl<'a> Sender<'a> {
    pub(crate) fn new(output: &'a mut dyn Write) -> Self {
        Self { output, seq: 0, failure: None }
    }

    pub(crate) fn respond(&mut self, request: &Request, outcome: Result<Value, Refusal>) {
        let mut response = json!({
            "type": "response", "request_seq": request.seq, "command": request.command, "success": outcome.is_ok(),
        });
        match outcome {
            Ok(Value::Null) => {}
            Ok(body) => response["body"] = body,
            Err(refusal) => {
                // A `format` is a template, so the text goes in a variable.
                let error = json!({ "id": 1, "format": "{reason}", "variables": { "reason": refusal } });
                (response["message"], response["body"]) = (refusal.into(), json!({ "error": error }));
            }
        }
        self.send(response);
    }

    pub(crate) fn event(&mut self, event: &str, body: Value) {
        self.send(json!({ "type": "event", "event": event, "body": body }));
    }

    /// Writes a line to the debug console.
    pub(crate) fn print(&mut self, category: &str, text: &str) {
        self.event("output", json!({ "category": category, "output": format!("{text}\n") }));
    }

    fn send(&mut self, mut message: Value) {
        self.seq += 1;
        message["seq"] = self.seq.into();
        if self.failure.is_none() {
            self.failure = write_message(self.output, &message.to_string()).err();
        }
    }
}
