//! A `tendency` is a behavior that takes an emotion and the parts of its cause.

use enabl_program::{Purpose, Span, Tendency};
use enabl_syntax::ast::{self, AstNode};

use crate::{
    behaviors::Header,
    compiler::Compiler,
    declare::{Members, Parameter},
};

/// A reaction goes before what is planned, which has 0.
const USUAL_PRIORITY: i16 = 10;

impl Compiler<'_> {
    pub(crate) fn declare_tendencies(&mut self, members: &Members) -> Vec<Header> {
        let declare = |member: &crate::compiler::InFile<ast::Member>| {
            let ast::Member::Tendency(node) = &member.node else { return None };
            self.scope.file = member.file;
            self.declare_tendency(node)
        };
        members.iter().filter_map(declare).collect()
    }

    fn declare_tendency(&mut self, node: &ast::Tendency) -> Option<Header> {
        let ((name, at), span) = (self.name(node.name())?, self.header(node));
        let (name, ty) = (self.own_name(&name), self.mind_type("Emotion"));
        let nowhere = Span { start: at.end, ..at };
        let mut parameters =
            vec![Parameter { name: "emotion".to_owned(), ty, span: nowhere, is_final: true }];
        parameters.extend(node.occasion().into_iter().flat_map(|it| self.slot_parameters(&it)));
        let id = self.add_named(&name, &parameters, None, None::<&ast::Test>, span);
        let behavior = &mut self.out.behaviors[id];
        (behavior.purpose, behavior.priority) = (Purpose::Tendency, Some(USUAL_PRIORITY));
        let (file, precondition, body) = (self.scope.file, node.test(), node.body());
        Some(Header { id, file, node: None, name, parameters, precondition, body })
    }

    /// The precondition's registers must be in scope.
    pub(crate) fn define_tendency(&mut self, header: &Header) {
        let parent = header.body.as_ref().and_then(|it| it.syntax().parent());
        let Some(node) = parent.and_then(ast::Tendency::cast) else { return };
        let (id, span) = (header.id, self.out.behaviors[header.id].span);
        let cause = node.occasion().map(|it| {
            let known = self.out.behaviors[id].precondition;
            let condition = known.unwrap_or_else(|| self.condition_of(Vec::new(), span));
            self.out.behaviors[id].precondition = Some(condition);
            self.occasion(&it, &header.parameters[1..], condition)
        });
        if let Some(condition) = self.out.behaviors[id].precondition {
            self.require_pure_test(condition);
        }
        let (emotion, least) = self.enter(header.file, self.scope.runner, |this| {
            (this.emotion(node.emotion()), node.least().map(|it| this.amount(Some(it))))
        });
        let types: Vec<_> = header.parameters.iter().map(|it| it.ty).collect();
        let goal = self.add_goal(&header.name, "tendency", &types, false, vec![id]);
        let tendency =
            emotion.map(|emotion| Tendency { behavior: id, goal, emotion, least, cause });
        self.mind_mut().tendencies.extend(tendency);
    }
}
