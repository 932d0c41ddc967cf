//! Messages as bytes: a `Content-Length` header, an empty line, and JSON.

use std::io::{self, BufRead, Read, Write};

use serde_json::Value;

use crate::Answer;

const MAX_BYTES: u64 = 16 << 20;

const MAX_HEADER_BYTES: u64 = 64 << 10;

const LENGTH: &str = "content-length:";

/// The next message or what is wrong with it, or nothing once the input has ended.
pub(crate) fn read(input: &mut impl BufRead) -> Option<Answer> {
    let (mut length, mut has_headers) = (None, false);
    loop {
        let mut line = Vec::new();
        input.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line).ok().filter(|&it| it > 0)?;
        let line = String::from_utf8_lossy(&line).trim().to_ascii_lowercase();
        if line.is_empty() && has_headers {
            break;
        }
        has_headers |= !line.is_empty();
        // What is left of a bad message may stand before the next one's header.
        if let Some((_, number)) = line.rsplit_once(LENGTH) {
            length = number.trim().parse::<u64>().ok();
        }
    }
    let Some(length) = length.filter(|&it| it <= MAX_BYTES) else {
        return Some(Err(format!("a message needs a Content-Length of at most {MAX_BYTES}")));
    };
    let mut body = vec![0; length as usize];
    input.read_exact(&mut body).ok()?;
    Some(serde_json::from_slice(&body).map_err(|error| format!("this is not JSON: {error}")))
}

pub(crate) fn write(output: &mut impl Write, message: &Value) -> io::Result<()> {
    let body = message.to_string();
    output.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())
}
