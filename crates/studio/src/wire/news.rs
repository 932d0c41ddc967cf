//! The latest value of each kind of news.

use std::{collections::BTreeMap, sync::Arc};

use serde::Serialize;
use tokio::sync::watch;
use ts_rs::TS;

use super::typescript::name_of;

/// Each topic's message: its name, a line break and its JSON.
type Board = BTreeMap<String, Arc<str>>;

#[derive(Clone, Default)]
pub(crate) struct News(watch::Sender<Board>);

/// What one page has been told.
pub(crate) struct Listener {
    board: watch::Receiver<Board>,
    told: Board,
}

impl News {
    /// Tells every page, now and later, unless it is no different from last time.
    pub(crate) fn publish<T: Serialize + TS>(&self, value: &T) {
        let name = name_of::<T>();
        let json = serde_json::to_string(value).expect("news is plain data");
        let message = Arc::<str>::from(format!("{name}\n{json}"));
        self.0.send_if_modified(|board| {
            let is_new = board.get(&name) != Some(&message);
            if is_new {
                board.insert(name, message);
            }
            is_new
        });
    }

    /// Whether any page is open.
    pub(crate) fn is_heard(&self) -> bool {
        self.0.receiver_count() > 0
    }

    pub(crate) fn listen(&self) -> Listener {
        let mut board = self.0.subscribe();
        board.mark_changed();
        Listener { board, told: Board::new() }
    }
}

impl Listener {
    /// Waits for news, and returns the messages that this page has not had.
    pub(crate) async fn next(&mut self) -> Vec<Arc<str>> {
        _ = self.board.changed().await;
        let board = self.board.borrow_and_update().clone();
        let was_told =
            |name, message| self.told.get(name).is_some_and(|it| Arc::ptr_eq(it, message));
        let fresh = board.iter().filter(|(name, message)| !was_told(*name, *message));
        let messages = fresh.map(|(_, message)| Arc::clone(message)).collect();
        self.told = board;
        messages
    }
}
