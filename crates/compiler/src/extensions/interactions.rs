//! The roles of an `interaction`. Apart from them it is a sequential behavior.

use enabl_program::{Native, Purpose, Reg, Relation, Span};
use enabl_syntax::ast;

use crate::{
    behaviors::Header,
    compiler::Compiler,
    hir::Expr,
    java::{compare, not},
    ty::Ty,
};

/// Each pair of roles is compared.
const MAX_ROLES: usize = 12;

impl Compiler<'_> {
    /// The precondition's registers must be in scope.
    pub(crate) fn define_roles(&mut self, header: &Header, clauses: &[ast::Clause]) {
        let mut lists = Vec::from_iter(clauses.iter().filter_map(|clause| match clause {
            ast::Clause::Roles(it) => Some(it),
            _ => None,
        }));
        let Some(node) = header.node.as_ref().filter(|it| it.is_interaction()) else {
            for list in lists {
                self.error("misplaced", self.span(list), "only an interaction has roles")
                    .help("write `interaction` in place of `sequential behavior`, or remove this");
            }
            return;
        };
        lists.sort_by_key(|it| !it.is_initiator());
        let initiators = lists.iter().filter(|it| it.is_initiator()).flat_map(|it| it.names());
        if initiators.count() != 1 && !self.damage.touches(self.span(node)) {
            self.error("missing-role", self.header(node), "an interaction has one `initiator`")
                .help(
                    "name a parameter, as in `initiator host;`, and any others after `responder`",
                );
        }
        let names: Vec<_> = lists.iter().flat_map(|it| it.names()).collect();
        let named: Vec<_> = names.into_iter().filter_map(|it| self.name(Some(it))).collect();
        self.check_unique(named.iter().map(|(name, span)| (format!("the role `{name}`"), *span)));
        if let Some(&(_, span)) = named.get(MAX_ROLES) {
            return self.too_many("roles in one interaction", MAX_ROLES, span);
        }
        let roles: Vec<_> =
            named.iter().filter_map(|(name, span)| self.role(header, name, *span)).collect();
        self.require_holders(header, &roles);
        self.out.behaviors[header.id].purpose =
            Purpose::Interaction(roles.into_iter().map(|(at, _)| at.into()).collect());
    }

    /// The position of a role's parameter.
    fn role(&mut self, header: &Header, name: &str, span: Span) -> Option<(Reg, Span)> {
        let Some(at) = header.parameters.iter().position(|it| it.name == name) else {
            let near = self.closest(name, header.parameters.iter().map(|it| &it.name));
            self.error("unknown-name", span, format!("this interaction has no parameter `{name}`"))
                .suggest(near);
            return None;
        };
        let ty = header.parameters[at].ty;
        self.note_declared(crate::SymbolKind::Local, header.parameters[at].span, name, span);
        if ty.is_primitive() {
            self.error(
                "type-mismatch",
                span,
                format!("a value of type `{}` cannot hold a role", self.show(ty)),
            )
            .help("use a character, or for a cast in one tree a name, an enum or a WME");
            return None;
        }
        self.scope.behavior_variables[at].1.fixed = Some("it holds a role");
        Some((at as Reg, span))
    }

    /// Each role must have a holder, and no two the same.
    fn require_holders(&mut self, header: &Header, roles: &[(Reg, Span)]) {
        for (at, &(role, span)) in roles.iter().enumerate().rev() {
            let holder = |register| Expr::register(register, Ty::OBJECT, span);
            for &(other, _) in &roles[..at] {
                let same = Expr::native(
                    Native::AreEqual,
                    vec![holder(role), holder(other)],
                    Ty::Boolean,
                    span,
                );
                self.require_first(header.id, not(same));
            }
            let null = Expr::word(0, Ty::Null, span);
            self.require_first(header.id, compare(Relation::Ne, holder(role), null, span));
        }
    }
}
