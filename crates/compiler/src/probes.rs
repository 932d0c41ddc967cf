//! Tests and expressions that are typed into a debugger, and see a behavior's variables.

use std::sync::Arc;

use enabl_program::{BehaviorId, EntityId, Field, FileId, Place, Probe, ProbeKind};
use enabl_syntax::{Parse, ast};

use crate::{
    Options, Severity, Source,
    compiler::{Compiler, FileInfo},
    conditions::Role,
    declare::Items,
    scope::{Runner, Variable},
    with_stack_for,
};

/// Where a probe is taken to be written. The ids are those of the program that the sources form.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Vantage {
    /// Outside any entity.
    World,
    /// Among the steps of a behavior or block.
    Behavior(BehaviorId),
}

/// Why a text is no probe, in a sentence.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ProbeError(pub String);

#[derive(Clone, Copy)]
enum Reading {
    Expression,
    Test,
}

/// Compiles a Java expression, or else a test, whose braces may be left out.
pub fn compile_probe(
    sources: &[Source],
    vantage: Vantage,
    text: &str,
) -> Result<Probe, ProbeError> {
    let text = text.trim();
    // The line breaks end any comment.
    let readings = match text.starts_with('{') {
        true => vec![(Reading::Test, text.to_owned())],
        false => vec![
            (Reading::Expression, format!("{{ (({text}\n)) }}")),
            (Reading::Test, format!("{{ {text}\n}}")),
        ],
    };
    let (mut malformed, mut wrong) = (None, None);
    for (reading, text) in readings {
        let parse = enabl_syntax::parse_query(&text);
        let items = parse.tree().query().map_or(0, |it| it.items().count());
        match (parse.errors().first(), reading, items) {
            (Some(error), ..) => _ = malformed.get_or_insert(ProbeError(error.message.clone())),
            (_, Reading::Expression, 2..) | (_, _, 0) => {}
            _ => match compile_reading(sources, vantage, reading, text, parse) {
                Ok(probe) => return Ok(probe),
                Err(error) => wrong = Some(error),
            },
        }
    }
    Err(wrong.or(malformed).unwrap_or(ProbeError("expected a test or an expression".to_owned())))
}

fn compile_reading(
    sources: &[Source],
    vantage: Vantage,
    reading: Reading,
    text: String,
    parse: Parse,
) -> Result<Probe, ProbeError> {
    let (sources, mut parses) = crate::modules::gather(sources);
    let files =
        [&sources[..], &[Source { path: "prompt".to_owned(), text: text.clone() }]].concat();
    parses.push(parse);
    with_stack_for(&parses, || {
        let options = Options::default();
        let mut compiler = Compiler::new(&files, &options);
        compiler.slot_types = Some(Default::default());
        let items = compiler.read(&parses[..sources.len()]);
        compiler.declare(&items);
        compiler.define(&items);
        let behavior = match vantage {
            Vantage::World => None,
            Vantage::Behavior(id) => Some(id),
        };
        if compiler.has_errors()
            || behavior.is_some_and(|it| compiler.out.behaviors.get(it).is_none())
        {
            return Err(ProbeError("the sources are not those of the program".to_owned()));
        }
        let entity = behavior.map_or(EntityId::WORLD, |it| compiler.out.behaviors[it].entity);
        let kind = compiler.probe(reading, &parses[sources.len()], behavior, &items);
        match (compiler.finish(), kind) {
            (Some(program), Some(kind)) => {
                Ok(Probe { program: Arc::new(program), entity, behavior, kind, text: text.clone() })
            }
            _ => Err(first_error(compiler)),
        }
    })
}

fn first_error(compiler: Compiler<'_>) -> ProbeError {
    let error = compiler.into_diagnostics().into_iter().find(|it| it.severity == Severity::Error);
    ProbeError(error.map_or("expected an expression".to_owned(), |it| {
        let suggestion = it.label.filter(|it| it.starts_with("did you mean"));
        let hint = suggestion.or(it.help.filter(|_| it.code == IMPURE));
        it.message + &hint.map(|it| format!("; {it}")).unwrap_or_default()
    }))
}

const IMPURE: &str = "impure-query";

impl Compiler<'_> {
    fn probe(
        &mut self,
        reading: Reading,
        parse: &Parse,
        behavior: Option<BehaviorId>,
        items: &Items,
    ) -> Option<ProbeKind> {
        let file = self.add_probe_file(parse, behavior, items);
        let entity = behavior.map(|it| self.out.behaviors[it].entity);
        let runner =
            entity.filter(|&it| it != EntityId::WORLD).map_or(Runner::World, Runner::Entity);
        let test = parse.tree().query()?;
        self.enter(file, runner, |this| {
            behavior.into_iter().for_each(|it| this.see_variables_of(it));
            let (kind, impurities) = match reading {
                Reading::Expression => {
                    let ast::TestItem::Check(ast::Check::Expr(check)) = test.items().next()? else {
                        return None;
                    };
                    let value = this.expr(check.expr());
                    let (ty, code) = (value.ty.erase(), this.code_returning(value));
                    (ProbeKind::Expression(code, ty), Vec::from_iter(this.impurity(code)))
                }
                Reading::Test => {
                    let condition = this.open_condition(Some(test), Role::Plain);
                    // What it binds is shown, and never assigned.
                    this.out.conditions[condition].commits.clear();
                    let bound = this.scope.locals.iter().map(|(name, it)| {
                        (it.home, Field { name: name.clone(), ty: it.ty.erase() })
                    });
                    let kind = ProbeKind::Test(condition, bound.collect());
                    (kind, this.impurities(condition).collect())
                }
            };
            this.report_impurities(IMPURE, impurities, "the debugger only reads");
            Some(kind)
        })
    }

    /// The probe's file is of the same module as the behavior's, and sees the same constants.
    fn add_probe_file(
        &mut self,
        parse: &Parse,
        behavior: Option<BehaviorId>,
        items: &Items,
    ) -> FileId {
        let file = self.add_file(parse);
        let home = behavior.map(|id| {
            let behavior = &self.out.behaviors[id];
            let is_root = self.out.entities[behavior.entity].root == id;
            let entity = items.entities.iter().find(|it| is_root && it.id == behavior.entity);
            entity.map_or(behavior.span.file, |it| it.file)
        });
        self.out.files[file].module = home.and_then(|it| self.out.files[it].module);
        self.files.push(home.map_or_else(
            || FileInfo { constants: Vec::from_iter(self.stage), ..FileInfo::default() },
            |it| self.files[it].clone(),
        ));
        file
    }

    fn see_variables_of(&mut self, behavior: BehaviorId) {
        let outer = |&block: &BehaviorId| {
            let mut steps = self.out.steps.values();
            steps.find(|it| it.kind.blocks().contains(&Some(block))).map(|it| it.behavior)
        };
        let blocks: Vec<_> = std::iter::successors(Some(behavior), outer).collect();
        for block in blocks.into_iter().rev() {
            let definition = &self.out.behaviors[block];
            for &index in &definition.own_variables {
                let field = &self.out.frame(block)[usize::from(index)];
                let full = self.slot_types.as_ref().and_then(|it| it.get(&(block, index)));
                let ty = full.copied().unwrap_or(field.ty.into());
                let variable = Variable::new(Place::Local(index), ty, definition.span);
                self.scope.behavior_variables.push((field.name.clone(), variable));
            }
        }
    }
}
