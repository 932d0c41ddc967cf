//! Reads files from a commit, through the `git` program.
//!
//! Nothing is checked out. The files come straight from the object store, so no hook, filter,
//! submodule, symbolic link or setting for line ends comes into play.

use std::{
    env,
    ffi::OsStr,
    fs::File,
    io::{self, Read, Seek, Write},
    path::Path,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use tempfile::TempDir;

use super::{Revision, dependency::PROTOCOLS};

/// The variable that says how many seconds one call of git may take.
const TIMEOUT_VARIABLE: &str = "ENABL_GIT_TIMEOUT";
const TIMEOUT_S: u64 = 300;

/// The most that is read from one commit.
const MAX_BYTES: u64 = 256 << 20;

/// Within a hook, these would lead git to the author's own repository.
const INHERITED: [&str; 8] = [
    "GIT_DIR",
    "GIT_COMMON_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_NAMESPACE",
    "GIT_SHALLOW_FILE",
];

/// A bare repository that lasts for one download.
pub(super) struct Git(TempDir);

impl Git {
    pub(super) fn new() -> Result<Self, String> {
        let git = Self(TempDir::new().map_err(|it| it.to_string())?);
        git.run(&["init", "--quiet", "--bare", "--template="], "")?;
        Ok(git)
    }

    /// Downloads a revision, and returns the id of its commit.
    pub(super) fn fetch(&self, url: &OsStr, revision: &Revision) -> Result<String, String> {
        let fetch = |options: &[&str], refspecs: &[&str]| {
            let mut command = self.command();
            command.args(["fetch", "--quiet", "--no-tags", "--no-recurse-submodules"]);
            run(command.args(options).arg("--").arg(url).args(refspecs), "")
        };
        let fetch_only = |name: &str| fetch(&["--depth=1"], &[name]).map(|_| "FETCH_HEAD");
        let name = match revision {
            Revision::Default => fetch_only("HEAD")?,
            Revision::Branch(name) => fetch_only(&format!("refs/heads/{name}"))?,
            Revision::Tag(name) => fetch_only(&format!("refs/tags/{name}"))?,
            Revision::Rev(id) => {
                // A short id, or a server that hands out only what has a name, needs the history.
                if id.len() < 40 || fetch_only(id).is_err() {
                    fetch(&[], &["refs/heads/*:refs/all/heads/*", "refs/tags/*:refs/all/tags/*"])?;
                }
                id
            }
        };
        let id = self.run(&["rev-parse", "--verify", &format!("{name}^{{commit}}")], "");
        let id = id.map_err(|_| "the repository has no such commit")?;
        Ok(String::from_utf8_lossy(&id).trim().to_owned())
    }

    /// The paths and contents of the commit's files that are `wanted`.
    pub(super) fn files(
        &self,
        commit: &str,
        wanted: impl Fn(&str) -> bool,
    ) -> Result<Vec<(String, Vec<u8>)>, String> {
        const UNEXPECTED: &str = "git gave an unexpected answer";
        let tree = self.run(&["ls-tree", "-r", "-z", "--long", commit], "")?;
        let (mut entries, mut ids, mut total) = (Vec::new(), String::new(), 0);
        for entry in String::from_utf8_lossy(&tree).split_terminator('\0') {
            let (facts, path) = entry.split_once('\t').ok_or(UNEXPECTED)?;
            match facts.split_whitespace().collect::<Vec<_>>()[..] {
                _ if !wanted(path) => {}
                ["120000", ..] => {
                    return Err(format!("{path:?} is a symbolic link, which could lead anywhere"));
                }
                [_, "blob", id, size] => {
                    let size: usize = size.parse().map_err(|_| UNEXPECTED)?;
                    total += size as u64;
                    ids.extend([id, "\n"]);
                    entries.push((path.to_owned(), size));
                }
                _ => {}
            }
        }
        if total > MAX_BYTES {
            return Err(format!("its source files are larger than {} MB", MAX_BYTES >> 20));
        }
        // With an empty format, each object stands between two line ends.
        let objects = self.run(&["cat-file", "--batch="], &ids)?;
        let mut rest = &objects[..];
        let cut = |(path, size)| {
            let object = rest.split_off(..size + 2).ok_or(UNEXPECTED)?;
            Ok((path, object[1..=size].to_vec()))
        };
        entries.into_iter().map(cut).collect()
    }

    fn run(&self, arguments: &[&str], input: &str) -> Result<Vec<u8>, String> {
        run(self.command().args(arguments), input)
    }

    fn command(&self) -> Command {
        let mut command = Command::new("git");
        for variable in INHERITED {
            command.env_remove(variable);
        }
        let folder: &Path = self.0.path();
        command.arg("--git-dir").arg(folder).args([
            "-c",
            "gc.auto=0",
            "-c",
            "maintenance.auto=false",
        ]);
        command.env("GIT_ALLOW_PROTOCOL", PROTOCOLS.join(":")).env("GIT_DEFAULT_HASH", "sha1");
        // A question that nobody sees would wait for ever. Agents and credential helpers still work.
        command.env("GIT_TERMINAL_PROMPT", "0").env("GCM_INTERACTIVE", "never");
        command.env("SSH_ASKPASS_REQUIRE", "force").env("SSH_ASKPASS", "false");
        command
    }
}

/// Returns the output. The streams are files, as a pipe could fill while this waits for the end.
fn run(command: &mut Command, input: &str) -> Result<Vec<u8>, String> {
    let seconds =
        env::var(TIMEOUT_VARIABLE).ok().and_then(|it| it.parse().ok()).unwrap_or(TIMEOUT_S);
    let mut attempt = || {
        let (mut stdin, stdout, stderr) =
            (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        command.stdin(Stdio::from(stdin)).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        let (mut child, began) = (command.spawn()?, Instant::now());
        while began.elapsed().as_secs() < seconds {
            match child.try_wait()? {
                Some(status) if status.success() => return contents(stdout).map(Ok),
                Some(_) => return contents(stderr).map(|it| Err(complaint(&it))),
                None => thread::sleep(Duration::from_millis(5)),
            }
        }
        child.kill()?;
        child.wait()?;
        Ok(Err(format!(
            "git did not finish in {seconds} s; {TIMEOUT_VARIABLE} can allow it longer"
        )))
    };
    attempt()
        .unwrap_or_else(|error: io::Error| Err(format!("cannot run the `git` program: {error}")))
}

fn contents(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes).map(|_| bytes)
}

/// What git said, which may quote a server and so must not steer the terminal.
fn complaint(stderr: &[u8]) -> String {
    let text = String::from_utf8_lossy(stderr);
    let lines = text.lines().filter(|it| !it.trim().is_empty()).take(8);
    lines.fold("git says:".to_owned(), |all, line| {
        all + "\n  " + &line.replace(char::is_control, "")
    })
}
