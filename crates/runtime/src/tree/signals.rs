//! Which facts have come to match a nomination's first pattern, and which have stopped.

use enabl_program::Signal;

use crate::{
    fault::Run,
    machine::Machine,
    store::{Body, Key, ObjectId, Ref},
};

/// How the facts that match a signal's pattern differ from those that it knows.
#[derive(Debug, Default)]
pub(super) struct News {
    /// The new ones, oldest first, each with its memory.
    pub(super) arrivals: Vec<(Ref, ObjectId)>,
    /// For each of the known ones, whether it still matches.
    stays: Vec<bool>,
}

/// Room for a round's findings.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    /// What the wait that has started it found.
    pub(super) of_occasion: News,
    pub(super) of_others: News,
}

impl News {
    fn has_departures(&self) -> bool {
        self.stays.contains(&false)
    }
}

impl Machine<'_> {
    /// Its findings are kept for the round that they may start.
    pub(super) fn has_news(&mut self, signal: Signal) -> Run<bool> {
        let mut news = std::mem::take(&mut self.scratch.findings.of_occasion);
        let result = self.gather_news(signal, &mut news);
        let has_news = !news.arrivals.is_empty() || news.has_departures();
        self.scratch.findings.of_occasion = news;
        result.map(|()| has_news)
    }

    /// It costs no fuel, as a round skips it where it can. The signal's wait reports an error.
    pub(super) fn look_up_news(&mut self, signal: Signal, news: &mut News) {
        if self.aside(|machine| machine.gather_news(signal, news)).is_err() {
            *news = News::default();
        }
    }

    pub(super) fn forget_departures(&mut self, signal: Signal, news: &News) {
        let known = Ref(self.peek(signal.known));
        if news.has_departures()
            && let Some(Body::Map(known)) = self.contents_mut(known)
        {
            let mut gone = (0..).zip(&news.stays).filter(|it| !it.1);
            if let (Some((only, _)), None) = (gone.next(), gone.next()) {
                // This spares it hashing the others again.
                known.shift_remove_index(only);
                return;
            }
            let mut stays = news.stays.iter();
            known.retain(|_, _| stays.next() == Some(&true));
        }
    }

    fn gather_news(&mut self, signal: Signal, news: &mut News) -> Run<()> {
        let News { arrivals, stays } = news;
        let known = Ref(self.peek(signal.known));
        arrivals.clear();
        stays.clear();
        self.each_fit(signal.pattern, |fact, memory| arrivals.push((fact, memory)))?;
        let Some(Body::Map(known)) = self.view().body(known) else { return Ok(()) };
        stays.resize(known.len(), false);
        // They are mostly known in the order in which they are listed.
        let mut next = 0;
        arrivals.retain(|&(fact, _)| {
            let is_next = known.get_index(next).is_some_and(|(_, it)| it.0 == fact);
            let found = if is_next { Some(next) } else { known.get_index_of(&Key::Identity(fact)) };
            found.inspect(|&at| (stays[at], next) = (true, at + 1)).is_none()
        });
        Ok(())
    }
}
