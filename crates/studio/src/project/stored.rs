//! A file as the disk has it. Everywhere else in the studio, a text's lines end in `\n`.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use encoding_rs::{Encoding, WINDOWS_1252};
use similar::{Algorithm, DiffOp};

use crate::wire::{Answer, Refusal};

pub(super) const MAX_BYTES: usize = 16 << 20;

/// After this, lines that have not been matched count as new.
const DIFF_TIME: Duration = Duration::from_millis(200);

#[derive(Default)]
pub(super) struct Stored {
    bytes: Vec<u8>,
    /// With the file's own line ends.
    decoded: String,
}

#[derive(Clone, Copy)]
enum Coding {
    Utf8,
    Utf16(fn(u16) -> [u8; 2]),
    Latin,
}

impl Stored {
    pub(super) fn read(file: &Path) -> Answer<Self> {
        let mut bytes = Vec::new();
        let decoded = enabl::read_text(file, MAX_BYTES as u64, |read| {
            bytes = read.to_vec();
            read.len()
        });
        Ok(Self { decoded: decoded.map_err(|error| Refusal(error.cause))?, bytes })
    }

    pub(super) fn text(&self) -> String {
        with_line_feeds(&self.decoded)
    }

    /// The bytes of another text, which differ from the file's only where the text does. A text
    /// that outgrows Latin-1 becomes UTF-8.
    pub(super) fn rewritten(&self, text: &str) -> Vec<u8> {
        let text = self.with_line_ends(text);
        let mark = Encoding::for_bom(&self.bytes).map_or(0, |(_, length)| length);
        let (mark, rest) = self.bytes.split_at(mark);
        let kept = Coding::ALL.into_iter().find_map(|coding| {
            let trailer = rest.strip_prefix(&*coding.encode(&self.decoded)?)?;
            let is_all = coding.encode("\u{1a}")?.repeat(trailer.len()).starts_with(trailer);
            is_all.then_some([mark, &coding.encode(&text)?, trailer].concat())
        });
        kept.unwrap_or_else(|| text.into_bytes())
    }

    /// A line keeps its end, even in a file that mixes them. A new one gets the commonest.
    fn with_line_ends(&self, text: &str) -> String {
        if !self.decoded.contains('\r') {
            return text.to_owned();
        }
        let (old, old_ends): (Vec<_>, Vec<_>) = lines(&self.decoded).unzip();
        let (new, mut ends): (Vec<_>, Vec<_>) = lines(text).unzip();
        let count = |end: &&str| old_ends.iter().filter(|it| *it == end).count();
        let usual = ["\r", "\n", "\r\n"].into_iter().max_by_key(count).unwrap_or("\n");
        let mut inherited = vec![""; new.len()];
        let deadline = Some(Instant::now() + DIFF_TIME);
        for stretch in similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &new, deadline)
        {
            let (_, before, after) = DiffOp::as_tag_tuple(&stretch);
            before.zip(after).for_each(|(from, to)| inherited[to] = old_ends[from]);
        }
        for (end, inherited) in ends.iter_mut().zip(inherited).filter(|it| !it.0.is_empty()) {
            *end = if inherited.is_empty() { usual } else { inherited };
        }
        let mut joined = String::with_capacity(text.len() + new.len());
        for (line, end) in new.into_iter().zip(ends) {
            // Otherwise the two ends would be read as one.
            let would_fuse = line.is_empty() && end == "\n" && joined.ends_with('\r');
            joined.extend([line, if would_fuse { "\r" } else { end }]);
        }
        joined
    }
}

impl Coding {
    const ALL: [Self; 4] =
        [Self::Utf8, Self::Utf16(u16::to_le_bytes), Self::Utf16(u16::to_be_bytes), Self::Latin];

    fn encode(self, text: &str) -> Option<Vec<u8>> {
        match self {
            Self::Utf8 => Some(text.into()),
            Self::Utf16(bytes_of) => Some(text.encode_utf16().flat_map(bytes_of).collect()),
            Self::Latin => {
                let (bytes, _, is_lossy) = WINDOWS_1252.encode(text);
                let looks_like_utf8 = bytes.utf8_chunks().any(|it| !it.valid().is_ascii());
                (!is_lossy && !looks_like_utf8).then(|| bytes.into_owned())
            }
        }
    }
}

pub(super) fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Each line and its end, which the last may lack.
fn lines(mut rest: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let (line, after) = rest.split_at(rest.find(['\r', '\n']).unwrap_or(rest.len()));
        let (end, after) =
            after.split_at(if after.starts_with("\r\n") { 2 } else { after.len().min(1) });
        rest = after;
        (!line.is_empty() || !end.is_empty()).then_some((line, end))
    })
}
