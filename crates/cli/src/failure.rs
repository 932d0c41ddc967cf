//! How a command fails, and the exit status of each way.

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use annotate_snippets::{Group, Level, Renderer};

pub(crate) type Done<T = ()> = Result<T, Failure>;

pub(crate) enum Failure {
    /// The author's program or take is at fault, and has been told why.
    Program,
    /// The call is wrong, or a file cannot be read or written.
    Call(String),
    /// Whoever read the output has stopped, as `head` does.
    OutputClosed,
}

impl Failure {
    pub(crate) fn call(cause: impl Display) -> Self {
        Self::Call(cause.to_string())
    }

    pub(crate) fn report(self) -> ExitCode {
        match self {
            Self::Program => ExitCode::from(1),
            Self::Call(message) => {
                tell_group(Group::with_title(Level::ERROR.secondary_title(message)));
                ExitCode::from(2)
            }
            Self::OutputClosed => ExitCode::SUCCESS,
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::OutputClosed,
            _ => Self::Call(format!("cannot use the terminal: {error}")),
        }
    }
}

/// Writes a line to standard error, in colour if that is a terminal. If it is closed, there is
/// nobody left to tell.
pub(crate) fn tell(message: impl Display) {
    _ = writeln!(anstream::stderr(), "{message}");
}

pub(crate) fn tell_group(group: Group<'_>) {
    tell(Renderer::styled().render(&[group]));
}

/// "1 error", "2 errors".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// An author's text must not be able to steer the terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "\u{fffd}")
}
