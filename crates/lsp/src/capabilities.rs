//! What each side says that it can do.

use serde_json::{Value, json};

use crate::tokens;

/// What matters of the client.
pub(crate) struct Client {
    pub(crate) has_snippets: bool,
    pub(crate) can_watch: bool,
    /// As `enabl check --assume-host`.
    pub(crate) assume_host: bool,
}

impl Client {
    /// Clients send many things that are not quite to the specification, so this looks only for
    /// what it needs.
    pub(crate) fn read(parameters: &Value) -> Self {
        let has = |path| parameters.pointer(path).and_then(Value::as_bool).unwrap_or(false);
        Self {
            has_snippets: has(
                "/capabilities/textDocument/completion/completionItem/snippetSupport",
            ),
            can_watch: has("/capabilities/workspace/didChangeWatchedFiles/dynamicRegistration"),
            assume_host: has("/initializationOptions/assumeHost"),
        }
    }
}

pub(crate) fn of_server() -> Value {
    json!({
        "serverInfo": { "name": "enabl", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": { "openClose": true, "change": 2, "save": true },
            "completionProvider": { "triggerCharacters": [".", "("] },
            "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
            "hoverProvider": true,
            "definitionProvider": true,
            "implementationProvider": true,
            "referencesProvider": true,
            "documentHighlightProvider": true,
            "documentSymbolProvider": true,
            "workspaceSymbolProvider": true,
            "callHierarchyProvider": true,
            "renameProvider": { "prepareProvider": true },
            "codeActionProvider": { "codeActionKinds": ["quickfix"] },
            "documentFormattingProvider": true,
            "semanticTokensProvider": {
                "legend": { "tokenTypes": tokens::TYPES, "tokenModifiers": tokens::MODIFIERS },
                "full": true,
            },
        },
    })
}

pub(crate) fn watchers() -> Value {
    let watchers =
        ["**/*.{abl,take}", "**/enabl.{toml,lock}"].map(|it| json!({ "globPattern": it }));
    json!({ "registrations": [{
        "id": "files",
        "method": "workspace/didChangeWatchedFiles",
        "registerOptions": { "watchers": watchers },
    }] })
}
