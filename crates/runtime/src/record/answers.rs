//! The lines that let a replay do without the host.

use enabl_program::{ClassId, Purity};

use super::Line;
use crate::{HostCall, Value, machine::Machine};

impl Line<'_> {
    pub(crate) fn host_call(&mut self, call: HostCall<'_>) -> &mut Self {
        let has_effect = self.view().program.host_functions[call.function].purity == Purity::Effect;
        self.word(if has_effect { "call" } else { "ask" }).word(call.name).arguments(call.arguments)
    }
}

impl Machine<'_> {
    pub(crate) fn record_answer(
        &mut self,
        call: HostCall<'_>,
        answer: Option<&Result<Value, String>>,
    ) {
        self.write_answer(call.name, answer.is_some(), |line| {
            line.host_call(call);
            match answer {
                Some(Ok(value)) => line.word("=").value(value),
                Some(Err(message)) => line.word("throws").quoted(message),
                None => line.word("= stand_in"),
            };
        });
    }

    pub(crate) fn record_readings(&mut self, class: ClassId, readings: Option<&[Vec<Value>]>) {
        self.write_answer(&self.program.classes[class].name, readings.is_some(), |line| {
            line.word("sense").class(class).word("=");
            match readings {
                Some(readings) => line.facts(class, readings),
                None => line.word("stand_in"),
            };
        });
    }

    /// What only stand-ins ever answer takes no lines.
    fn write_answer(&mut self, name: &str, answered: bool, words: impl Fn(&mut Line<'_>)) {
        const MOST_UNANSWERED: usize = 10_000;
        let who = self.context.who;
        let Some((journal, view)) = self.journal() else { return };
        if !journal.hosted.contains(name) {
            let unanswered = &mut journal.this_tick.unanswered;
            if !answered {
                if unanswered.len() < MOST_UNANSWERED {
                    let mut text = String::new();
                    Line::write(&mut text, view, |it| words(it.at(view.state.tick, 0).who(who)));
                    unanswered.push((name.to_owned(), text));
                }
                return;
            }
            let earlier = unanswered.extract_if(.., |(it, _)| it == name);
            journal.text.extend(earlier.map(|(_, text)| text));
            journal.hosted.insert(name.to_owned());
        }
        journal.write(view, 0, |line| words(line.who(who)));
    }

    /// The seed repeats every draw, so only one that the host overruled takes a line.
    #[inline(never)]
    pub(crate) fn record_draw(&mut self, drawn: u64, chosen: u64) {
        let who = self.context.who;
        let Some((journal, view)) = self.journal() else { return };
        let count = journal.this_tick.choices.entry(who).or_default();
        *count += 1;
        let number = *count;
        if chosen != drawn {
            journal.write(view, 0, |line| {
                line.who(who).word("pick").number(number).word("=").number(chosen);
            });
        }
    }
}
