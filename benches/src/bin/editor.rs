//! How soon the language server answers a keystroke in a project of 20,000 lines.
//! `docs/performance.md` defines it.

use std::{
    fs,
    io::BufReader,
    path::Path,
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    time::Instant,
};

use enabl_benches::{Fallible, clerks};
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

const LINES: usize = 20_000;

/// What is typed, a letter at a time, into the middle of the first file.
const TYPED: &str =
    "subgoal errand0_3(Ann0, stock + 1); if { (Order0 count > stock) } act wave(2);";

/// How the lines are laid out.
struct Shape {
    name: &'static str,
    entities: usize,
    is_one_file: bool,
    uses: &'static str,
}

const SHAPES: [Shape; 3] = [
    Shape { name: "40 files", entities: 40, is_one_file: false, uses: "" },
    Shape { name: "one file", entities: 40, is_one_file: true, uses: "" },
    Shape {
        name: "10 files, and the social library",
        entities: 10,
        is_one_file: false,
        uses: "use std.stage; use std.exchange; use std.greeting; use std.chitchat;",
    },
];

fn main() -> Fallible {
    let rounds = std::env::args().nth(1).map_or(Ok(3), |it| it.parse())?;
    println!(
        "| Project | Lines | Diagnostics, median | 95% | Completion, median | 95% | Whole project, median | 95% |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for shape in &SHAPES {
        let folder = tempfile::tempdir()?;
        let files = clerks::files(shape.entities, LINES, shape.uses);
        let files = if shape.is_one_file { vec![files.concat()] } else { files };
        fs::write(folder.path().join("enabl.toml"), "")?;
        for (number, text) in files.iter().enumerate() {
            fs::write(folder.path().join(format!("{number:02}.abl")), text)?;
        }
        let times = type_into(&folder.path().join("00.abl"), &files[0], rounds)?;
        let lines: usize = files.iter().map(|it| it.lines().count()).sum();
        println!("| {} | {lines} | {} |", shape.name, times.map(summary).join(" | "));
    }
    Ok(())
}

fn summary(mut ms: Vec<f64>) -> String {
    ms.sort_by(f64::total_cmp);
    format!("{:.0} ms | {:.0} ms", ms[ms.len() / 2], ms[ms.len() * 95 / 100])
}

/// The milliseconds from each keystroke to its diagnostics, to its completions, and to the end of
/// a check of the whole project.
fn type_into(path: &Path, text: &str, rounds: usize) -> Fallible<[Vec<f64>; 3]> {
    let mut client = Client::start()?;
    let document = json!({ "uri": format!("file://{}", path.display()) });
    let line = text.lines().position(|it| it.contains("// here")).ok_or("no place to type")?;
    let at = |character| json!({ "line": line, "character": character });
    let mut version = 0;
    let mut edit = |client: &mut Client, from, to, text: &str| {
        version += 1;
        let change = json!({ "range": { "start": at(from), "end": at(to) }, "text": text });
        let document = json!({ "uri": document["uri"], "version": version });
        client.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [change] }),
        )
    };

    let opened = json!({ "uri": document["uri"], "languageId": "abl", "version": 0, "text": text });
    client.notify("textDocument/didOpen", json!({ "textDocument": opened }))?;
    if client.diagnostics()? != json!([]) {
        return Err("the generated project has diagnostics".into());
    }
    let (mut diagnostics, mut completion, mut offered) = (Vec::new(), Vec::new(), 0);
    let mut whole = Vec::new();
    for asks in [false, true].repeat(rounds) {
        for (column, letter) in TYPED.char_indices() {
            let start = Instant::now();
            edit(&mut client, column, column, &letter.to_string())?;
            if asks {
                let place = json!({ "textDocument": document, "position": at(column + 1) });
                let list = client.ask("textDocument/completion", place)?;
                completion.push(start.elapsed().as_secs_f64() * 1000.0);
                offered += list["items"].as_array().map_or(0, Vec::len);
            }
            let found = client.diagnostics()?;
            diagnostics.extend((!asks).then(|| start.elapsed().as_secs_f64() * 1000.0));
            if letter == ';' && found != json!([]) || column == 10 && found == json!([]) {
                return Err(
                    format!("wrong diagnostics after {:?}: {found}", &TYPED[..=column]).into()
                );
            }
        }
        let start = Instant::now();
        edit(&mut client, 0, TYPED.len(), "")?;
        // Quick fixes need all diagnostics, so this does not wait for a pause in the typing.
        let (range, context) =
            (json!({ "start": at(0), "end": at(0) }), json!({ "diagnostics": [] }));
        let place = json!({ "textDocument": document, "range": range, "context": context });
        client.ask("textDocument/codeAction", place)?;
        whole.push(start.elapsed().as_secs_f64() * 1000.0);
        client.diagnostics()?;
    }
    if offered == 0 {
        return Err("nothing was offered".into());
    }
    client.stop()?;
    Ok([diagnostics, completion, whole])
}

/// The real binary, over pipes.
struct Client {
    server: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Client {
    fn start() -> Fallible<Self> {
        let binary = std::env::current_exe()?
            .with_file_name(format!("enabl{}", std::env::consts::EXE_SUFFIX));
        let mut server =
            Command::new(binary).arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let pipes = server.stdin.take().zip(server.stdout.take().map(BufReader::new));
        let (input, output) = pipes.ok_or("the server has no pipes")?;
        let mut client = Self { server, input, output };
        client.ask("initialize", json!({ "capabilities": {} }))?;
        client.notify("initialized", json!({}))?;
        Ok(client)
    }

    fn notify(&mut self, method: &str, params: Value) -> Fallible {
        Ok(Message::from(Notification::new(method.to_owned(), params)).write(&mut self.input)?)
    }

    fn ask(&mut self, method: &str, params: Value) -> Fallible<Value> {
        Message::from(Request::new(1.into(), method.to_owned(), params)).write(&mut self.input)?;
        loop {
            if let Message::Response(response) = self.read()? {
                return Ok(response.response_result.map_err(|it| it.message)?);
            }
        }
    }

    /// The next diagnostics of the open document, which alone has a version.
    fn diagnostics(&mut self) -> Fallible<Value> {
        loop {
            if let Message::Notification(mut it) = self.read()?
                && it.params["version"].is_number()
            {
                return Ok(it.params["diagnostics"].take());
            }
        }
    }

    fn read(&mut self) -> Fallible<Message> {
        Ok(Message::read(&mut self.output)?.ok_or("the server has stopped")?)
    }

    fn stop(mut self) -> Fallible {
        self.ask("shutdown", Value::Null)?;
        self.notify("exit", Value::Null)?;
        Ok(self.server.wait().map(drop)?)
    }
}
