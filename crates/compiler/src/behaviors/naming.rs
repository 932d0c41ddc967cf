//! Declares behaviors, under names that edits elsewhere do not change.

use enabl_program::{Behavior, BehaviorId, BehaviorKind, EntityId, FileId, Span, Wording};
use enabl_syntax::ast::{self, AstNode, ConditionKind};
use rustc_hash::FxHashMap;

use super::Candidate;
use crate::{
    compiler::Compiler,
    declare::{Members, Parameter},
    ty::erase_all,
    wording::wording,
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
            own_variables: 0..0,
            precondition: None,
            precondition_wording: Wording::default(),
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
        let precondition = precondition_wording(node);
        let mark = match (node.label(), precondition) {
            (Some(label), _) => format!(":{}", label.text()),
            (None, Some(test)) => format!("#{:06x}", test.outline & 0xff_ffff),
            (None, None) => String::new(),
        };
        let stable = self.qualify(file, &format!("{text}{mark}"));
        let id = self.add_behavior(stable, &text, kind(node.kind()), self.header(node));
        self.out.behaviors[id].precondition_wording = precondition.unwrap_or_default();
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
        let mut namesakes = FxHashMap::<String, (Span, u32)>::default();
        for Header { id, node, parameters, .. } in headers {
            let Behavior { ref name, span, .. } = self.out.behaviors[*id];
            let (first, count) =
                *namesakes.entry(name.clone()).and_modify(|it| it.1 += 1).or_insert((span, 1));
            match node.label() {
                _ if count == 1 => {}
                Some(_) if parameters.iter().any(|it| it.ty.is_unknown()) => {}
                Some(label) => self.duplicate(format!("the label `{}`", label.text()), span, first),
                None => self.out.behaviors[*id].name = format!("{name}.{count}"),
            }
        }
    }
}

fn precondition_wording(node: &ast::Behavior) -> Option<Wording> {
    let test = node.body().iter().flat_map(|it| it.clauses()).find_map(|clause| match clause {
        ast::Clause::Condition(it) if it.kind() == Some(ConditionKind::Precondition) => it.test(),
        _ => None,
    });
    test.map(|it| wording(it.syntax()))
}

pub(super) fn kind(written: Option<ast::BehaviorKind>) -> BehaviorKind {
    match written {
        Some(ast::BehaviorKind::Parallel) => BehaviorKind::Parallel,
        Some(ast::BehaviorKind::Collection) => BehaviorKind::Collection,
        Some(ast::BehaviorKind::Sequential) | None => BehaviorKind::Sequential,
    }
}
