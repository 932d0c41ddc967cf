//! Finds the lines of one edition of a program in another.

use std::{ops::Range, path::Path};

use enabl::{
    compiler::{Source, source_of},
    program::{FileId, Id, Span},
};

use crate::{Edition, diff::changes};

/// For each line of one edition, the line of another that it has become, or that stands where it was.
#[derive(Debug)]
pub struct Counterparts {
    /// For each file, where each of its lines starts, and the counterpart of that.
    files: Vec<Vec<(u32, Span)>>,
}

impl Counterparts {
    /// Files are paired by the ends of their paths, or else by their order.
    pub fn new(old: &Edition, new: &Edition) -> Self {
        let pair = |(id, source): (FileId, &Source)| {
            let likeness = |it: &(FileId, &Source)| {
                let parts = [source, it.1].map(|it| Path::new(&it.path).components().rev());
                let [ours, theirs] = parts;
                let shared = ours.zip(theirs).take_while(|(a, b)| a == b).count();
                (shared, old.owns(start_of(id)) == new.owns(start_of(it.0)), it.0 == id)
            };
            files(new).max_by_key(likeness).map(|it| pair_lines(source, it)).unwrap_or_default()
        };
        Self { files: files(old).map(pair).collect() }
    }

    /// The whole line in the new edition, for a place in the old.
    pub fn of(&self, span: Span) -> Span {
        let lines = self.files.get(span.file.index()).map_or(&[][..], Vec::as_slice);
        let before = &lines[..lines.partition_point(|it| it.0 <= span.start)];
        before.last().map_or_else(Span::default, |it| it.1)
    }
}

fn start_of(file: FileId) -> Span {
    Span { file, start: 0, end: 0 }
}

fn files(edition: &Edition) -> impl Iterator<Item = (FileId, &Source)> {
    let ids = edition.program.files.iter().map(|it| it.0);
    ids.filter_map(|id| Some((id, source_of(&edition.sources, id)?)))
}

/// Each without the space around it, so that indenting changes none.
fn lines(text: &str) -> (Vec<&str>, Vec<Range<u32>>) {
    let mut next = 0;
    let line = |whole| {
        let (words, start) = (str::trim(whole), next + whole.len() - whole.trim_start().len());
        next += whole.len();
        (words, start as u32..(start + words.len()) as u32)
    };
    text.split_inclusive('\n').map(line).filter(|it| !it.0.is_empty()).unzip()
}

fn pair_lines(old: &Source, (file, new): (FileId, &Source)) -> Vec<(u32, Span)> {
    let ((old_lines, old_ranges), (new_lines, new_ranges)) = (lines(&old.text), lines(&new.text));
    let mut is_changed = [vec![false; old_lines.len()], vec![false; new_lines.len()]];
    for (is_new, at) in changes(&old_lines, &new_lines) {
        is_changed[usize::from(is_new)][at] = true;
    }
    let mut next = 0;
    let pair = |(range, &is_gone): (&Range<u32>, &bool)| {
        let is_added = |at: usize| is_changed[1].get(at) == Some(&true);
        while !is_gone && is_added(next) {
            next += 1;
        }
        let Range { start, end } = new_ranges.get(next).or(new_ranges.last())?.clone();
        next += usize::from(!is_gone || is_added(next));
        Some((range.start, Span { file, start, end }))
    };
    old_ranges.iter().zip(&is_changed[0]).filter_map(pair).collect()
}
