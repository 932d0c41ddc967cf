//! Declares behaviors, under names that edits elsewhere do not change.

use enabl_program::{Behavior, BehaviorId, BehaviorKind, EntityId, FileId, Span};
use enabl_syntax::ast::{self, AstNode, ConditionKind};
use rustc_hash::FxHashMap;

use super::Candidate;
use crate::{
    compiler::{Compiler, fingerprint},
    declare::{Members, Parameter},
    ty::erase_all,
};

/// A named behavior whose body is yet to be compiled.
pub(super) struct Header {
    pub(super) id: BehaviorId,
    pub(super) file: FileId,
    pub(super) node: ast::Behavior,
    pub(super) name: String,
    pub(super) parameters: Vec<Parameter>,
}

impl Compiler<'_> {
    /// Adds a behavior that has nothing in it yet.
    pub(super) fn add_behavior(
        &mut self,
        name: String,
        signature: &str,
        kind: BehaviorKind,
        span: Span,
    ) -> BehaviorId {
        self.out.behaviors.push(Behavior {
            name,
            signature: self.pool.text(signature),
            entity: self.repertoire.entity,
            kind,
            atomic: false,
            specificity: 0,
            frame_owner: None,
            parameters: 0,
            variables: Vec::new(),
            precondition: None,
            team: Vec::new(),
            init: None,
            context_condition: None,
            success_condition: None,
            entry: None,
            steps: Vec::new(),
            needed: 0,
            span,
        })
    }

    pub(super) fn root_name(&self, span: Span) -> String {
        match self.repertoire.entity {
            EntityId::WORLD => "initial_tree".to_owned(),
            _ => self.qualify(span.file, "initial_tree"),
        }
    }

    fn qualify(&self, file: FileId, name: &str) -> String {
        let entity = &self.out.entities[self.repertoire.entity].name;
        match self.files[file].module.as_str() {
            "" => format!("{entity}.{name}"),
            module => format!("{module}.{entity}.{name}"),
        }
    }

    pub(super) fn declare_behaviors(&mut self, members: &Members) -> Vec<Header> {
        let mut headers = Vec::new();
        for member in members {
            self.scope.file = member.file;
            if let ast::Member::Behavior(node) = &member.node {
                headers.push(self.declare_behavior(node));
            }
        }
        self.tell_siblings_apart(&headers);
        headers
    }

    fn declare_behavior(&mut self, node: &ast::Behavior) -> Header {
        let name = node.name().map(|it| it.text().to_owned()).unwrap_or_default();
        let (file, parameters) = (self.scope.file, self.parameters(node.params()));
        let signature = self.signature(node, &parameters);
        let text = self.out.signature(&name, &erase_all(&signature.parameters));
        let mut stable = self.qualify(file, &text);
        if let Some(label) = node.label() {
            stable = format!("{stable}:{}", label.text());
        }
        let id = self.add_behavior(stable, &text, kind(node.kind()), self.header(node));
        self.out.behaviors[id].atomic = node.is_atomic();
        self.out.behaviors[id].parameters = parameters.len() as u16;
        for clause in node.body().iter().flat_map(|it| it.clauses()) {
            if let ast::Clause::Specificity(it) = clause {
                self.out.behaviors[id].specificity = self.short(it.value(), "a specificity");
            }
        }
        let candidate = Candidate { id, signature, is_joint: node.is_joint() };
        self.repertoire.behaviors.entry(name.clone()).or_default().push(candidate);
        Header { id, file, node: node.clone(), name, parameters }
    }

    fn tell_siblings_apart(&mut self, headers: &[Header]) {
        let mut families = FxHashMap::<String, (BehaviorId, u32)>::default();
        for &Header { id, .. } in headers {
            families.entry(self.out.behaviors[id].name.clone()).or_insert((id, 0)).1 += 1;
        }
        let mut twins = FxHashMap::<String, u32>::default();
        for Header { id, node, parameters, .. } in headers {
            let Behavior { ref name, span, .. } = self.out.behaviors[*id];
            let (first, size) = families[name];
            match node.label() {
                _ if size == 1 => {}
                Some(_) if first == *id || parameters.iter().any(|it| it.ty.is_unknown()) => {}
                Some(label) => {
                    let what = format!("the label `{}`", label.text());
                    self.duplicate(what, span, self.out.behaviors[first].span);
                }
                None => {
                    let name = format!("{name}#{:06x}", precondition_hash(node) & 0xff_ffff);
                    let count = *twins.entry(name.clone()).and_modify(|it| *it += 1).or_insert(1);
                    self.out.behaviors[*id].name =
                        if count > 1 { format!("{name}.{count}") } else { name };
                }
            }
        }
    }
}

fn precondition_hash(node: &ast::Behavior) -> u64 {
    let test = node.body().iter().flat_map(|it| it.clauses()).find_map(|clause| match clause {
        ast::Clause::Condition(it) if it.kind() == Some(ConditionKind::Precondition) => it.test(),
        _ => None,
    });
    test.map_or(0, |it| fingerprint(it.syntax()))
}

pub(super) fn kind(written: Option<ast::BehaviorKind>) -> BehaviorKind {
    match written {
        Some(ast::BehaviorKind::Parallel) => BehaviorKind::Parallel,
        Some(ast::BehaviorKind::Collection) => BehaviorKind::Collection,
        Some(ast::BehaviorKind::Sequential) | None => BehaviorKind::Sequential,
    }
}
