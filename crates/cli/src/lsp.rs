//! `enabl lsp`

use crate::failure::{Done, Failure, tell};

/// The protocol wants the status 1 for any end but an orderly one.
pub(crate) fn serve() -> Done {
    enabl_lsp::serve().map_err(|error| {
        tell(format!("error: {error}"));
        Failure::Program
    })
}
