//! As much of Markdown as the manual's tests need: fenced blocks, headings and links.

use std::{
    fs,
    path::{Path, PathBuf},
};

pub(crate) struct Page {
    pub(crate) path: PathBuf,
    pub(crate) blocks: Vec<Block>,
    /// The lines outside the blocks.
    prose: Vec<String>,
}

pub(crate) struct Block {
    pub(crate) language: String,
    pub(crate) text: String,
    /// That of the opening fence.
    pub(crate) line: usize,
}

impl Page {
    pub(crate) fn read(path: &Path) -> Self {
        let text = fs::read_to_string(path).unwrap();
        let (mut blocks, mut prose) = (Vec::new(), Vec::new());
        let mut lines = (1..).zip(text.lines());
        while let Some((number, line)) = lines.next() {
            let Some(language) = line.trim_start().strip_prefix("```") else {
                prose.push(line.to_owned());
                continue;
            };
            let indent = &line[..line.len() - line.trim_start().len()];
            let text = (lines.by_ref().take_while(|(_, line)| line.trim() != "```"))
                .map(|(_, line)| format!("{}\n", line.strip_prefix(indent).unwrap_or(line)))
                .collect();
            blocks.push(Block { language: language.trim().to_owned(), text, line: number });
        }
        Self { path: path.to_owned(), blocks, prose }
    }

    /// The targets of its links and images.
    pub(crate) fn links(&self) -> Vec<&str> {
        let outside_code = self.prose.iter().flat_map(|line| line.split('`').step_by(2));
        let starts = outside_code.flat_map(|text| text.split("](").skip(1));
        starts.filter_map(|rest| rest.split([')', ' ']).next()).collect()
    }

    /// Whether GitHub gives one of its headings this anchor.
    pub(crate) fn has_anchor(&self, anchor: &str) -> bool {
        self.prose.iter().filter(|line| line.starts_with('#')).any(|heading| {
            let title = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
            title.chars().filter(|&c| c.is_alphanumeric() || "-_".contains(c)).eq(anchor.chars())
        })
    }
}
