//! A comment's Markdown as data. It may be a stranger's, so HTML stays text and links lead nowhere.

use std::{iter::Peekable, vec};

use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use serde::Serialize;
use ts_rs::TS;

use super::highlight::{SampleToken, highlight};

/// Lists within more lists than this are flattened.
const DEEPEST: usize = 8;

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum ProseBlock {
    Paragraph {
        spans: Vec<ProseSpan>,
    },
    Code {
        tokens: Vec<SampleToken>,
    },
    /// `start` is the first number of a list that has numbers.
    List {
        start: Option<u64>,
        items: Vec<Vec<ProseBlock>>,
    },
}

#[derive(Serialize, TS)]
pub(super) struct ProseSpan {
    text: String,
    is_code: bool,
    is_emphatic: bool,
    is_strong: bool,
}

pub(super) fn prose(markdown: &str) -> Vec<ProseBlock> {
    let events: Vec<_> = Parser::new(markdown).collect();
    Reader { events: events.into_iter().peekable(), emphasis: 0, strength: 0 }.blocks(0)
}

struct Reader<'a> {
    events: Peekable<vec::IntoIter<Event<'a>>>,
    /// How many of each sort of emphasis are open.
    emphasis: usize,
    strength: usize,
}

impl Reader<'_> {
    /// Reads to the end of the text, or of the item that it is in.
    fn blocks(&mut self, depth: usize) -> Vec<ProseBlock> {
        let (mut blocks, mut spans, mut flattened_items) = (Vec::new(), Vec::new(), 0);
        while let Some(event) = self.events.next() {
            if self.add_inline(&event, &mut spans) {
                continue;
            }
            end_paragraph(&mut spans, &mut blocks);
            match event {
                Event::Start(Tag::Heading { .. }) => self.strength += 1,
                Event::End(TagEnd::Heading(_)) => self.strength -= 1,
                Event::Start(Tag::CodeBlock(_)) => blocks.push(self.code()),
                Event::Start(Tag::List(start)) if depth < DEEPEST => {
                    blocks.push(ProseBlock::List { start, items: self.items(depth + 1) });
                }
                Event::Start(Tag::Item) => flattened_items += 1,
                Event::End(TagEnd::Item) if flattened_items == 0 => break,
                Event::End(TagEnd::Item) => flattened_items -= 1,
                _ => {}
            }
        }
        blocks
    }

    fn items(&mut self, depth: usize) -> Vec<Vec<ProseBlock>> {
        let mut items = Vec::new();
        while self.events.next_if_eq(&Event::Start(Tag::Item)).is_some() {
            items.push(self.blocks(depth));
        }
        items
    }

    fn code(&mut self) -> ProseBlock {
        let mut sample = String::new();
        while let Some(Event::Text(text)) = self.events.next() {
            sample += &text;
        }
        ProseBlock::Code { tokens: highlight(sample.trim_end()) }
    }

    /// Returns whether the event belongs within a paragraph.
    fn add_inline(&mut self, event: &Event<'_>, spans: &mut Vec<ProseSpan>) -> bool {
        let (is_emphatic, is_strong) = (self.emphasis > 0, self.strength > 0);
        let mut add = |text: &str, is_code| {
            spans.push(ProseSpan { text: text.to_owned(), is_code, is_emphatic, is_strong });
        };
        match event {
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => add(text, false),
            Event::Code(text) => add(text, true),
            Event::SoftBreak | Event::HardBreak => add(" ", false),
            Event::Start(Tag::Emphasis) => self.emphasis += 1,
            Event::End(TagEnd::Emphasis) => self.emphasis -= 1,
            Event::Start(Tag::Strong) => self.strength += 1,
            Event::End(TagEnd::Strong) => self.strength -= 1,
            Event::Start(Tag::Link { .. } | Tag::Image { .. })
            | Event::End(TagEnd::Link | TagEnd::Image) => {}
            _ => return false,
        }
        true
    }
}

fn end_paragraph(spans: &mut Vec<ProseSpan>, blocks: &mut Vec<ProseBlock>) {
    if !spans.is_empty() {
        blocks.push(ProseBlock::Paragraph { spans: std::mem::take(spans) });
    }
}
