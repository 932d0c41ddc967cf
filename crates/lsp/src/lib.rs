//! The language server. It only translates: `enabl_ide` answers every question.

mod capabilities;
mod diagnostics;
mod edits;
mod kinds;
mod library;
mod lines;
mod navigation;
mod projects;
mod server;
mod tokens;
mod typing;
mod uri;
mod view;

use std::error::Error;

use lsp_server::Connection;

use crate::server::Server;

/// Why the server could not go on.
pub type ServeError = Box<dyn Error + Send + Sync>;

/// Serves one client on standard input and output, until it says `exit` or goes away.
pub fn serve() -> Result<(), ServeError> {
    let (connection, threads) = Connection::stdio();
    match serve_on(connection) {
        Ok(()) => Ok(threads.join()?),
        // The reader knows better what was wrong with the stream, unless it is still reading.
        Err(error) if error.downcast_ref().is_some_and(is_disconnection) => {
            threads.join()?;
            Err(error)
        }
        Err(error) => Err(error),
    }
}

/// The same on any connection.
pub fn serve_on(connection: Connection) -> Result<(), ServeError> {
    let (id, client) = connection.initialize_start()?;
    connection.initialize_finish(id, capabilities::of_server())?;
    Server::new(connection, capabilities::Client::read(&client)).run()
}

fn is_disconnection(error: &lsp_server::ProtocolError) -> bool {
    error.channel_is_disconnected()
}
