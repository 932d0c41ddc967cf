//! Runs the examples in the README and in `docs/`, and follows their links.
//!
//! Each page is worked through in a folder of its own, which starts with a copy of `examples/`:
//!
//! - An `abl` block is saved as `sample.abl`, or under the name in its first line: `// acts.abl`.
//!   A `toml`, `take` or `csv` block is saved if its first line names it: `# enabl.toml`.
//! - A `console` block holds `$ enabl ...` commands, each followed by all that a terminal shows.
//!   A `$ cd` holds for the rest of its block.
//!   The text after each `>` prompt is the command's input.
//! - An `abl` block that the next block does not run must pass `enabl check` without a warning.
//!   If it has no entity, it is checked beside an empty one.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::{
    markdown::{Block, Page},
    sandbox::Sandbox,
};

#[test]
fn examples_do_what_the_pages_show() {
    let pages = pages();
    assert!(pages.iter().flat_map(|page| &page.blocks).any(|block| block.language == "abl"));
    let faults: Vec<_> = pages.iter().flat_map(work_through).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn links_lead_somewhere() {
    let mut broken = Vec::new();
    for page in pages() {
        let links = page.links().into_iter().filter(|link| !leads_somewhere(&page, link));
        broken.extend(links.map(|link| format!("{}: {link}", page.path.display())));
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

fn leads_somewhere(page: &Page, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let path = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
    link.contains("://")
        || (path.exists() && (anchor.is_empty() || Page::read(&path).has_anchor(anchor)))
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths
}

fn pages() -> Vec<Page> {
    let paths = entries(repository()).into_iter().chain(entries(&repository().join("docs")));
    let pages = paths.filter(|path| path.extension().is_some_and(|it| it == "md"));
    pages.map(|path| Page::read(&path)).collect()
}

fn copy(from: &Path, to: &Path) {
    if !from.is_dir() {
        fs::copy(from, to).unwrap();
        return;
    }
    fs::create_dir(to).unwrap();
    entries(from).iter().for_each(|entry| copy(entry, &to.join(entry.file_name().unwrap())));
}

/// Returns what does not go as the page says.
fn work_through(page: &Page) -> Vec<String> {
    let sandbox = Sandbox::new();
    copy(&repository().join("examples"), &sandbox.path("examples"));
    sandbox.write(".nobody.abl", "behaving_entity Nobody { }");
    let mut faults = Vec::new();
    for (at, block) in page.blocks.iter().enumerate() {
        let mut expected = commands(block);
        if let Some(name) = file_name(block) {
            sandbox.write(name, &block.text);
            let next = page.blocks[at..].iter().find(|it| file_name(it).is_none());
            let next = next.map(commands).unwrap_or_default();
            if block.language == "abl" && !next.iter().any(|command| command.reads(name)) {
                expected.push(clean_check(name, &block.text));
            }
        } else if block.language == "take" {
            faults.push(format!(
                "{}:{}: name this take, and run it",
                page.path.display(),
                block.line
            ));
        }
        let place = format!("{}:{}", page.path.display(), block.line);
        let found = expected.iter().filter_map(|command| command.verify(&sandbox).err());
        faults.extend(found.map(|fault| format!("{place}: {fault}")));
    }
    faults
}

fn file_name(block: &Block) -> Option<&str> {
    let named = |comment: &str| {
        let name = block.text.lines().next()?.strip_prefix(comment)?.trim_end_matches(" -->");
        (!name.contains(' ') && name.ends_with(&format!(".{}", block.language))).then_some(name)
    };
    match &*block.language {
        "abl" => named("// ").or(Some("sample.abl")),
        "java" | "json" => named("// "),
        "xml" => named("<!-- "),
        "toml" | "take" | "csv" => named("# "),
        _ => None,
    }
}

/// A command and its output, as a page shows them.
struct Shown<'a> {
    folder: &'a str,
    words: Vec<&'a str>,
    output: Vec<&'a str>,
}

fn commands(block: &Block) -> Vec<Shown<'_>> {
    let (mut commands, mut folder) = (Vec::new(), ".");
    for line in block.text.lines().filter(|_| block.language == "console") {
        match line.strip_prefix("$ ") {
            Some(command) if command.starts_with("cd ") => folder = &command["cd ".len()..],
            Some(command) => commands.push(Shown { folder, words: words(command), output: vec![] }),
            None => {
                commands.last_mut().expect("a console block starts with `$ `").output.push(line)
            }
        }
    }
    commands
}

/// Splits a command as a shell does, as far as single quotes go.
fn words(command: &str) -> Vec<&str> {
    let parts = command.split('\'').zip([false, true].into_iter().cycle());
    let split =
        parts.flat_map(
            |(part, is_quoted)| {
                if is_quoted { vec![part] } else { part.split_whitespace().collect() }
            },
        );
    split.collect()
}

fn clean_check<'a>(file: &'a str, source: &str) -> Shown<'a> {
    let (words, summary) = if source.contains("behaving_entity") {
        (vec!["enabl", "check", file], "Checked 1 file: 0 errors, 0 warnings.")
    } else {
        (vec!["enabl", "check", file, ".nobody.abl"], "Checked 2 files: 0 errors, 0 warnings.")
    };
    Shown { folder: ".", words, output: vec![summary] }
}

impl Shown<'_> {
    fn reads(&self, file: &str) -> bool {
        self.words.iter().skip(2).any(|&word| word == "." || Path::new(file).starts_with(word))
    }

    fn verify(&self, sandbox: &Sandbox) -> Result<(), String> {
        let ["enabl", arguments @ ..] = &self.words[..] else {
            return Err("a `console` block can only run `enabl`; use an `sh` block".to_owned());
        };
        let answers = self.output.iter().filter_map(|line| line.strip_prefix('>'));
        let answers: String = answers.map(|answer| format!("{}\n", answer.trim())).collect();
        let (actual, expected) =
            (sandbox.transcript(self.folder, arguments, &answers), self.output.join("\n"));
        if visible(&actual) == visible(&expected) {
            return Ok(());
        }
        Err(format!("`{}` gave:\n{actual}\ninstead of:\n{expected}", self.words.join(" ")))
    }
}

/// The lines without the white space at their ends, which editors strip from a page.
fn visible(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}
