//! Brings each call to its service, and the answer back.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use tokio::sync::mpsc::UnboundedSender;
use ts_rs::TS;

use super::{
    Answer, Mailbox, Refusal, Service, service,
    typescript::{Declarations, name_of},
};

/// Slow work that a service hands off, so that it can go on answering.
pub(crate) type Job<R> = Box<dyn FnOnce() -> Answer<R> + Send>;

type Handler = Box<dyn Fn(Value, Responder) + Send + Sync>;

/// Every service's calls, by name.
#[derive(Default)]
pub(crate) struct Switchboard {
    handlers: BTreeMap<String, Handler>,
    declarations: Declarations,
}

/// Where one service lists what it answers and publishes.
pub(crate) struct Routes<'a, S> {
    switchboard: &'a mut Switchboard,
    mailbox: &'a Mailbox<S>,
}

#[derive(Deserialize)]
struct Envelope {
    id: u64,
    call: String,
    with: Value,
}

impl Switchboard {
    pub(crate) fn connect<S: Service>(&mut self, mailbox: &Mailbox<S>) {
        S::routes(&mut Routes { switchboard: self, mailbox });
    }

    /// Passes a page's message on. Its answer, `#id`, a line break and JSON, comes to `answers`.
    pub(crate) fn dispatch(
        &self,
        message: &str,
        answers: &UnboundedSender<String>,
    ) -> serde_json::Result<()> {
        let Envelope { id, call, with } = serde_json::from_str(message)?;
        let responder = Responder { id, answers: Some(answers.clone()) };
        match self.handlers.get(&call) {
            Some(handler) => handler(with, responder),
            None => responder.send::<()>(Err(Refusal(format!("there is no call `{call}`")))),
        }
        Ok(())
    }

    pub(crate) fn typescript(&self) -> String {
        self.declarations.to_string()
    }
}

impl<S: Service> Routes<'_, S> {
    /// Answers the call `C` on the service's thread.
    pub(crate) fn on<C, R>(&mut self, answer: fn(&mut S, C) -> Answer<R>)
    where
        C: DeserializeOwned + TS + Send + 'static,
        R: Serialize + TS + 'static,
    {
        self.add::<C, R>(move |service, call, responder| responder.send(answer(service, call)));
    }

    /// Answers the call `C` with a job, which runs on a thread of its own.
    pub(crate) fn later<C, R>(&mut self, prepare: fn(&mut S, C) -> Answer<Job<R>>)
    where
        C: DeserializeOwned + TS + Send + 'static,
        R: Serialize + TS + 'static,
    {
        self.add::<C, R>(move |service, call, responder| match prepare(service, call) {
            Ok(job) => _ = service::spawn("job", move || responder.send(job())),
            Err(refusal) => responder.send::<R>(Err(refusal)),
        });
    }

    /// Declares that the service [publishes](super::News::publish) this type.
    pub(crate) fn news<T: Serialize + TS + 'static>(&mut self) {
        self.switchboard.declarations.add_news::<T>();
    }

    fn add<C, R>(&mut self, handle: impl Fn(&mut S, C, Responder) + Copy + Send + Sync + 'static)
    where
        C: DeserializeOwned + TS + Send + 'static,
        R: TS + 'static,
    {
        let mailbox = self.mailbox.clone();
        let handler = move |with, responder: Responder| match serde_json::from_value(with) {
            Ok(call) => mailbox.post(move |service| handle(service, call, responder)),
            Err(error) => responder.send::<()>(Err(error.into())),
        };
        self.switchboard.declarations.add_call::<C, R>();
        let rival = self.switchboard.handlers.insert(name_of::<C>(), Box::new(handler));
        assert!(rival.is_none(), "two services answer {}", name_of::<C>());
    }
}

/// Answers one call exactly once, even if its handler panics.
struct Responder {
    id: u64,
    answers: Option<UnboundedSender<String>>,
}

impl Responder {
    fn send<R: Serialize>(mut self, answer: Answer<R>) {
        self.write(answer);
    }

    fn write<R: Serialize>(&mut self, answer: Answer<R>) {
        let Ok(json) = serde_json::to_string(&answer.map_err(|refusal| refusal.0)) else { return };
        if let Some(answers) = self.answers.take() {
            _ = answers.send(format!("#{}\n{json}", self.id));
        }
    }
}

impl Drop for Responder {
    fn drop(&mut self) {
        if self.answers.is_some() {
            self.write::<()>(Err(Refusal::internal()));
        }
    }
}
