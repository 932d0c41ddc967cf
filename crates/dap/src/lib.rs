//! The Debug Adapter Protocol, in front of [`enabl_lab::debug`].
//!
//! Its tests are in `editors/vscode/test`, where an independent client drives `enabl dap`.

mod dialect;
mod launch;
mod session;
mod sources;
mod wire;

use std::{
    io::{self, BufReader, Read, Write},
    sync::mpsc::{self, TryRecvError},
};

use crate::session::Session;

/// A request's body, or what to tell the user instead.
type Answer<T = serde_json::Value> = Result<T, String>;

/// Serves one client, until it disconnects or its input ends.
pub fn serve(input: impl Read + Send + 'static, mut output: impl Write) -> io::Result<()> {
    // Requests must get through while the program runs, or nobody could pause it.
    let (sender, requests) = mpsc::channel();
    std::thread::Builder::new().spawn(move || {
        let mut input = BufReader::new(input);
        while wire::read(&mut input).is_some_and(|it| sender.send(it).is_ok()) {}
    })?;
    let (mut session, mut seq) = (Session::default(), 0);
    while !session.is_closed() {
        let next = match session.is_running() {
            true => requests.try_recv(),
            false => requests.recv().map_err(|_| TryRecvError::Disconnected),
        };
        let messages = match next {
            Ok(message) => session.hear(message),
            Err(TryRecvError::Empty) => session.run(),
            Err(TryRecvError::Disconnected) => break,
        };
        for mut message in messages {
            seq += 1;
            message["seq"] = seq.into();
            wire::write(&mut output, &message)?;
        }
        output.flush()?;
    }
    Ok(())
}
