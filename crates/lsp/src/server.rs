//! The loop that takes the client's messages.

use std::{
    collections::{BTreeMap, BTreeSet},
    panic::{AssertUnwindSafe, catch_unwind},
    time::{Duration, Instant},
};

use enabl::{compiler::Options, program::FileId};
use enabl_ide::Position;
use gen_lsp_types::{self as lsp, Notification as _};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use serde_json::Value;

use crate::{
    ServeError,
    capabilities::{self, Client},
    diagnostics, edits,
    lines::Lines,
    navigation,
    projects::{Document, Projects, Supply},
    tokens, typing,
    uri::{name_of, uri_of},
    view::View,
};

/// A request for completion follows its keystroke at once, and should not wait for diagnostics.
const LULL: Duration = Duration::from_millis(5);

/// A project that takes longer to check gets a draft of its diagnostics after each keystroke.
const SLOW_CHECK: Duration = Duration::from_millis(30);

/// It is checked in full after a pause in the typing.
const PAUSE: Duration = Duration::from_millis(300);

/// An answer, or why there is none, in words for the user.
pub(crate) type Answer<T> = Result<T, String>;

type Reply = Result<Value, (ErrorCode, String)>;

pub(crate) struct Server {
    connection: Connection,
    pub(crate) client: Client,
    pub(crate) projects: Projects,
    /// The diagnostics that the client has, by the file's name.
    published: BTreeMap<String, Vec<lsp::Diagnostic>>,
    /// The documents that have been edited since then, whose ranges the client may have moved.
    edited: BTreeSet<String>,
    is_changed: bool,
    is_slow: bool,
    is_shut_down: bool,
}

impl Server {
    pub(crate) fn new(connection: Connection, client: Client, supply: Option<Supply>) -> Self {
        Self {
            projects: Projects::new(Options { assume_host: client.assume_host }, supply),
            connection,
            client,
            published: BTreeMap::new(),
            edited: BTreeSet::new(),
            is_changed: false,
            is_slow: false,
            is_shut_down: false,
        }
    }

    pub(crate) fn run(mut self) -> Result<(), ServeError> {
        if self.client.can_watch {
            let method = "client/registerCapability".to_owned();
            self.send(Request::new(0.into(), method, capabilities::watchers()))?;
        }
        loop {
            match self.next_message()? {
                Some(Message::Request(request)) => self.respond(request)?,
                Some(Message::Notification(it)) if it.method == "exit" && !self.is_shut_down => {
                    return Err("the client said `exit` without `shutdown`".into());
                }
                Some(Message::Notification(it)) if it.method != "exit" => self.hear(it),
                Some(Message::Response(_)) => {}
                _ => return Ok(()),
            }
        }
    }

    /// Publishes diagnostics while the client has nothing to say.
    fn next_message(&mut self) -> Result<Option<Message>, ServeError> {
        let receiver = self.connection.receiver.clone();
        if let Ok(message) = receiver.recv_timeout(LULL) {
            return Ok(Some(message));
        }
        if self.is_changed && !self.is_shut_down {
            if self.is_slow
                && self.publish_drafts()?
                && let Ok(message) = receiver.recv_timeout(PAUSE)
            {
                return Ok(Some(message));
            }
            self.publish()?;
        }
        Ok(receiver.recv().ok())
    }

    /// The project of a document, and the document's file in it.
    pub(crate) fn view(&self, uri: &lsp::Uri) -> Answer<(View<'_>, FileId)> {
        let found = self.projects.find(&name_of(uri));
        let (loaded, file) = found.ok_or_else(|| format!("{} is in no open project", uri.0))?;
        Ok((View::new(loaded, &self.projects.documents), file))
    }

    pub(crate) fn locate(
        &self,
        at: &lsp::TextDocumentPositionParams,
    ) -> Answer<(View<'_>, Position)> {
        let (view, file) = self.view(&at.text_document.uri)?;
        let position = view.at(file, at.position);
        Ok((view, position))
    }

    fn send(&self, message: impl Into<Message>) -> Result<(), ServeError> {
        Ok(self.connection.sender.send(message.into())?)
    }

    fn respond(&mut self, Request { id, method, params }: Request) -> Result<(), ServeError> {
        let reply = match method.as_str() {
            _ if self.is_shut_down => {
                Err((ErrorCode::InvalidRequest, "the server has been shut down".to_owned()))
            }
            "shutdown" => {
                self.is_shut_down = true;
                Ok(Value::Null)
            }
            _ => {
                self.projects.refresh();
                // A fault in one query should not cost the author the whole server.
                catch_unwind(AssertUnwindSafe(|| self.dispatch(&method, &params))).unwrap_or_else(
                    |_| {
                        Err((
                            ErrorCode::InternalError,
                            "this is a bug in ENABL; please report it".into(),
                        ))
                    },
                )
            }
        };
        self.send(match reply {
            Ok(result) => Response { id, response_result: Ok(result) },
            Err((code, message)) => Response::new_err(id, code as i32, message),
        })
    }

    fn dispatch(&self, method: &str, params: &Value) -> Reply {
        let call = Call { server: self, method, params };
        (call.to::<lsp::CompletionRequest>(typing::completion))
            .or_else(|| call.to::<lsp::SignatureHelpRequest>(typing::signature_help))
            .or_else(|| call.to::<lsp::HoverRequest>(typing::hover))
            .or_else(|| call.to::<lsp::DefinitionRequest>(navigation::definition))
            .or_else(|| call.to::<lsp::ImplementationRequest>(navigation::implementation))
            .or_else(|| call.to::<lsp::ReferencesRequest>(navigation::references))
            .or_else(|| call.to::<lsp::DocumentHighlightRequest>(navigation::highlights))
            .or_else(|| call.to::<lsp::DocumentSymbolRequest>(navigation::outline))
            .or_else(|| call.to::<lsp::WorkspaceSymbolRequest>(navigation::search))
            .or_else(|| call.to::<lsp::CallHierarchyPrepareRequest>(navigation::callables))
            .or_else(|| call.to::<lsp::CallHierarchyIncomingCallsRequest>(navigation::callers))
            .or_else(|| call.to::<lsp::CallHierarchyOutgoingCallsRequest>(navigation::callees))
            .or_else(|| call.to::<lsp::SemanticTokensRequest>(tokens::semantic_tokens))
            .or_else(|| call.to::<lsp::PrepareRenameRequest>(edits::prepare_rename))
            .or_else(|| call.to::<lsp::RenameRequest>(edits::rename))
            .or_else(|| call.to::<lsp::CodeActionRequest>(edits::quick_fixes))
            .or_else(|| call.to::<lsp::DocumentFormattingRequest>(edits::format))
            .unwrap_or_else(|| Err((ErrorCode::MethodNotFound, format!("there is no `{method}`"))))
    }

    /// A notification has no answer, so a malformed one is passed over.
    fn hear(&mut self, notification: Notification) {
        use lsp::{
            DidChangeTextDocumentNotification as Change, DidChangeWatchedFilesNotification as Disk,
            DidCloseTextDocumentNotification as Close, DidOpenTextDocumentNotification as Open,
            DidSaveTextDocumentNotification as Save,
        };
        if let Some(opened) = read::<Open>(&notification) {
            let lsp::TextDocumentItem { uri, version, text, .. } = opened.text_document;
            self.edited.insert(name_of(&uri));
            self.projects.open(name_of(&uri), Document { uri, version, text });
        } else if let Some(changed) = read::<Change>(&notification) {
            let name = name_of(&changed.text_document.text_document_identifier.uri);
            self.projects.edit(&name, changed.text_document.version, |text| {
                changed.content_changes.into_iter().for_each(|it| apply(text, it));
            });
            self.edited.insert(name);
        } else if let Some(closed) = read::<Close>(&notification) {
            self.projects.close(&name_of(&closed.text_document.uri));
        } else if read::<Disk>(&notification).is_some()
            || (read::<Save>(&notification).is_some() && !self.client.can_watch)
        {
            self.projects.forget_disk();
        } else {
            return;
        }
        self.is_changed = true;
    }

    /// Returns whether each edited document had one.
    fn publish_drafts(&mut self) -> Result<bool, ServeError> {
        self.projects.refresh();
        while let Some(name) = self.edited.first().cloned() {
            let draft =
                catch_unwind(AssertUnwindSafe(|| diagnostics::draft(&self.projects, &name)));
            let Ok(Some(draft)) = draft else { return Ok(false) };
            self.send_diagnostics(&name, draft.clone())?;
            self.edited.remove(&name);
            self.published.insert(name, draft);
        }
        Ok(true)
    }

    fn publish(&mut self) -> Result<(), ServeError> {
        self.is_changed = false;
        self.projects.refresh();
        let start = Instant::now();
        let current = catch_unwind(AssertUnwindSafe(|| diagnostics::all(&self.projects)));
        let Ok(current) = current else { return Ok(()) };
        self.is_slow |= start.elapsed() > SLOW_CHECK;
        let mut names = std::mem::take(&mut self.edited);
        let differs = |name: &&String| {
            let [old, new] =
                [&self.published, &current].map(|it| it.get(*name).into_iter().flatten());
            !old.eq(new)
        };
        names.extend(self.published.keys().chain(current.keys()).filter(differs).cloned());
        for name in names {
            self.send_diagnostics(&name, current.get(&name).cloned().unwrap_or_default())?;
        }
        self.published = current;
        Ok(())
    }

    fn send_diagnostics(
        &self,
        name: &str,
        diagnostics: Vec<lsp::Diagnostic>,
    ) -> Result<(), ServeError> {
        let document = self.projects.documents.get(name);
        let parameters = lsp::PublishDiagnosticsParams {
            uri: document.map_or_else(|| uri_of(name), |it| it.uri.clone()),
            version: document.map(|it| it.version),
            diagnostics,
        };
        let method = lsp::PublishDiagnosticsNotification::METHOD.to_string();
        self.send(Notification::new(method, parameters))
    }
}

struct Call<'a> {
    server: &'a Server,
    method: &'a str,
    params: &'a Value,
}

impl Call<'_> {
    /// The reply, if this is that kind of request.
    fn to<R: lsp::Request>(
        &self,
        handler: fn(&Server, R::Params) -> Answer<R::Result>,
    ) -> Option<Reply> {
        (self.method == R::METHOD.as_str()).then(|| {
            let params = serde_json::from_value(self.params.clone())
                .map_err(|it| (ErrorCode::InvalidParams, format!("`{}`: {it}", self.method)))?;
            let result =
                handler(self.server, params).map_err(|it| (ErrorCode::RequestFailed, it))?;
            serde_json::to_value(result).map_err(|it| (ErrorCode::InternalError, it.to_string()))
        })
    }
}

fn read<N: lsp::Notification>(notification: &Notification) -> Option<N::Params> {
    (notification.method == N::METHOD.as_str()).then_some(())?;
    serde_json::from_value(notification.params.clone()).ok()
}

fn apply(text: &mut String, change: lsp::TextDocumentContentChangeEvent) {
    use lsp::TextDocumentContentChangeEvent::{
        TextDocumentContentChangePartial as Part, TextDocumentContentChangeWholeDocument as Whole,
    };
    match change {
        Whole(it) => *text = it.text,
        Part(it) => {
            let lines = Lines::of(text);
            let [start, end] = [it.range.start, it.range.end].map(|it| lines.offset(it) as usize);
            text.replace_range(start.min(end)..end.max(start), &it.text);
        }
    }
}
