//! Conditions that are written outside the program, such as a take's expectations.

use enabl_program::{ConditionId, FileId, Id, Program, Span};
use enabl_syntax::Parse;

use crate::{
    Diagnostic, Options, Severity, Source,
    compiler::{Compiler, FileInfo},
    conditions::Role,
    declare::Items,
    scope::Runner,
    with_stack_for,
};

/// A test to ask of a running world. It may only read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Query {
    /// The entity of the character that it is asked of. Without one it is asked of the world.
    pub entity: Option<String>,
    /// The test, with its braces.
    pub text: String,
}

/// The outcome of [`compile_queries`].
#[derive(Debug)]
pub struct Queries {
    /// The ordinary program with the queries appended, so that each of its ids means the same here.
    /// Each query is a file, after the sources.
    pub program: Program,
    /// The condition of each query.
    pub conditions: Vec<ConditionId>,
}

/// Compiles queries against the program that the sources form.
///
/// Each diagnostic comes with its query's position in the list. Its span is in that query's text,
/// as file 0. If the sources themselves have an error, the only diagnostic says so.
pub fn compile_queries(
    sources: &[Source],
    queries: &[Query],
) -> Result<Queries, Vec<(usize, Diagnostic)>> {
    let as_source = |it: &Query| Source { path: "query".to_owned(), text: it.text.clone() };
    let (sources, mut parses) = crate::modules::gather(sources);
    let files: Vec<_> = sources.iter().cloned().chain(queries.iter().map(as_source)).collect();
    parses.extend(queries.iter().map(|it| enabl_syntax::parse_query(&it.text)));
    let (of_sources, of_queries) = parses.split_at(sources.len());
    with_stack_for(&parses, || {
        let options = Options::default();
        let mut compiler = Compiler::new(&files, &options);
        let items = compiler.read(of_sources);
        compiler.declare(&items);
        compiler.define(&items);
        if compiler.has_errors() || items.entities.is_empty() {
            return Err(vec![(0, broken_program())]);
        }
        let conditions: Vec<_> = (queries.iter().zip(of_queries))
            .filter_map(|(query, parse)| compiler.query(query, parse, &items))
            .collect();
        match compiler.finish() {
            Some(program) => Ok(Queries { program, conditions }),
            None => Err(by_query(compiler.into_diagnostics(), sources.len())),
        }
    })
}

impl Compiler<'_> {
    fn query(&mut self, query: &Query, parse: &Parse, items: &Items) -> Option<ConditionId> {
        let file = self.add_file(parse);
        let entity = query.entity.as_ref().and_then(|name| self.entity_named(name));
        // It sees the constants that its entity's file does.
        let home = items.entities.iter().find(|it| Some(it.id) == entity);
        self.files.push(home.map_or_else(
            || FileInfo { constants: Vec::from_iter(self.stage), ..FileInfo::default() },
            |it| self.files[it.file].clone(),
        ));
        if let (Some(name), None) = (&query.entity, entity) {
            let span = Span { file, start: 0, end: query.text.len() as u32 };
            self.error("unknown-entity", span, format!("there is no `behaving_entity {name}`"));
            return None;
        }
        let runner = entity.map_or(Runner::World, Runner::Entity);
        let test = parse.tree().query();
        let condition = self.enter(file, runner, |this| this.condition(test, Role::Plain));
        let help = "a question about a run may only read";
        self.report_impurities("impure-query", self.impurities(condition).collect(), help);
        Some(condition)
    }
}

fn by_query(diagnostics: Vec<Diagnostic>, sources: usize) -> Vec<(usize, Diagnostic)> {
    let relocate = |it: Diagnostic| {
        let (position, span) = match it.span.file.index().checked_sub(sources) {
            Some(position) => (position, Span { file: FileId::new(0), ..it.span }),
            None if it.severity == Severity::Error => (0, Span::default()),
            None => return None,
        };
        Some((position, Diagnostic { span, related: Vec::new(), ..it }))
    };
    diagnostics.into_iter().filter_map(relocate).collect()
}

fn broken_program() -> Diagnostic {
    Diagnostic {
        severity: Severity::Error,
        code: "broken-program",
        message: "the program that this asks about does not compile".to_owned(),
        span: Span::default(),
        label: None,
        related: Vec::new(),
        help: None,
    }
}
