//! What translators and voice actors are told of a program's lines.

use std::{collections::BTreeMap, path::Path};

use enabl::{
    Program,
    compiler::Source,
    lines::{Entry, Part},
};
use enabl_ide::LineInfo;

/// The actor of the lines whose speaker the program does not know.
const UNASSIGNED: &str = "Unassigned";

/// The kinds of file that count as a recording.
const SOUNDS: [&str; 5] = ["wav", "ogg", "mp3", "flac", "opus"];

/// One actor's lines in one language.
#[derive(Debug, Clone)]
pub struct Role {
    /// Such as `fr`.
    pub language: String,
    /// The character, or the entity.
    pub actor: String,
    /// In the order written.
    pub parts: Vec<Part>,
}

impl Role {
    /// Where its recording script is, within a project.
    pub fn path(&self) -> String {
        format!("voice/{}/{}.csv", self.language, self.actor)
    }
}

/// A line for a translator. Its place is within the project's `folder`, from wherever that is read.
pub fn entry(line: &LineInfo<'_>, folder: &Path) -> Entry {
    let file = Path::new(line.location.file);
    let file = file.strip_prefix(folder).unwrap_or(file);
    Entry {
        id: line.id.to_owned(),
        speaker: line.speakers.join(", "),
        text: line.text.to_owned(),
        note: line.note.clone().unwrap_or_default(),
        place: format!("{}:{}", file.to_string_lossy().replace('\\', "/"), line.location.line),
    }
}

/// Who says what. Of a translated program only the translations count, of which some may be
/// `outdated`. Recordings are looked for in the project's `folder`.
pub fn roles(
    program: &Program,
    sources: &[Source],
    outdated: &[String],
    folder: &Path,
) -> Vec<Role> {
    let mut roles = BTreeMap::<_, Vec<_>>::new();
    for info in enabl_ide::lines(program, sources).iter().filter(|it| it.is_voiced) {
        let line = &program.lines[info.id];
        let language = program.language_of(line);
        if program.language.as_ref().is_some_and(|it| it != language) {
            continue;
        }
        let mut files = SOUNDS.iter().map(|it| format!("{}.{it}", info.id));
        let part = Part {
            entry: Entry { text: line.spoken().to_owned(), ..entry(info, folder) },
            cue: info.cue.clone().unwrap_or_default(),
            file: files.find(|it| folder.join("voice").join(language).join(it).is_file()),
            is_outdated: outdated.iter().any(|it| it == info.id),
        };
        for actor in
            info.speakers.iter().copied().chain(info.speakers.is_empty().then_some(UNASSIGNED))
        {
            roles.entry((language, actor)).or_default().push(part.clone());
        }
    }
    let role = |((language, actor), parts): ((&str, &str), _)| Role {
        language: language.to_owned(),
        actor: actor.to_owned(),
        parts,
    };
    roles.into_iter().map(role).collect()
}
