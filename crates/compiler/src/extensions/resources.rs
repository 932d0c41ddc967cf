//! Resources, and the `uses` that claims them.

use enabl_program::{
    BehaviorId, Claim, ClaimKey, Loss, Place, Purpose, Resource, ResourceId, Span, Uses,
};
use enabl_syntax::ast;

use crate::{
    SymbolKind, Usage,
    compiler::Compiler,
    declare::Items,
    hir::{Expr, Stmt, Target},
    java::boxed,
    modules::Kind,
    report::listing,
    ty::Ty,
};

/// What an interaction uses of each of its roles, unless it says otherwise.
const PERFORMANCE: &str = "performance";

/// The resources that every character has.
const BUILT_IN: [&str; 5] = ["hands", "gaze", "voice", "legs", PERFORMANCE];

impl Compiler<'_> {
    pub(crate) fn declare_resources(&mut self, items: &Items) {
        for member in items.all_members() {
            self.scope.file = member.file;
            let ast::Member::Resource(node) = &member.node else { continue };
            for name in node.names() {
                let (name, span) = (self.own_name(name.text()), self.span(&name));
                let id = self.resource_id(&name);
                // Like a type, it may be declared alike in several entities.
                let (_, is_shared, first) =
                    *self.resources.entry(name.clone()).or_insert((id, node.is_shared(), span));
                self.note_declared(SymbolKind::Resource, first, &name, span);
                self.note_usage(span, Usage::Declare);
                if is_shared != node.is_shared() {
                    self.error("duplicate", span, format!("`{name}` is declared in two ways"))
                        .related(first, "first here");
                }
            }
        }
    }

    fn resource_id(&mut self, name: &str) -> ResourceId {
        let known = self.out.resources.find(|it| it.name == name);
        known.unwrap_or_else(|| self.out.resources.push(Resource { name: name.to_owned() }))
    }

    /// A resource, and whether it is shared.
    fn resource_named(&mut self, path: &str, span: Span) -> Option<(ResourceId, bool)> {
        let find = |name: &str| self.resources.get(name).copied().filter(|it| self.can_see(it.2));
        if let Some((id, is_shared, origin)) = self.look_up(path, find) {
            self.note_module_before(path, span);
            self.note_declared(SymbolKind::Resource, origin, path, span);
            return Some((id, is_shared));
        }
        if BUILT_IN.contains(&path) {
            return Some((self.resource_id(path), false));
        }
        if !self.report_hidden(Kind::Resource, path, span) {
            let near =
                self.closest(path, self.resources.keys().map(String::as_str).chain(BUILT_IN));
            self.error("unknown-resource", span, format!("there is no resource `{path}`"))
                .suggest(near)
                .help(format!(
                    "declare it with `resource {path};`; the built-in ones are {}",
                    listing(BUILT_IN)
                ));
        }
        None
    }

    /// Adds to `start` the code that notes the keys.
    pub(crate) fn define_uses(
        &mut self,
        id: BehaviorId,
        clauses: &[ast::Clause],
        start: &mut Vec<Stmt>,
    ) {
        let written = clauses.iter().find_map(|clause| match clause {
            ast::Clause::Uses(it) => Some(it),
            _ => None,
        });
        let span = self.out.behaviors[id].span;
        let roles = match self.out.behaviors[id].purpose.clone() {
            Purpose::Interaction(roles) => Some(roles),
            _ if written.is_some() => None,
            _ => return,
        };
        let first = start.len();
        let mut note = |this: &mut Self, key: Expr| {
            let name = format!("the key of claim {}", start.len() - first + 1);
            let slot = this.add_slot(id, name, Ty::OBJECT, key.span);
            start.push(slot.set(boxed(key)));
            let Place::Local(index) = slot.place else { unreachable!("a slot is in the frame") };
            ClaimKey::Local(index)
        };
        let role = |&at: &u16| Expr::read(Target::Place(Place::Local(at)), Ty::OBJECT, span);
        let owners = roles.as_ref().map_or(vec![ClaimKey::Own], |roles| {
            roles.iter().map(|it| note(self, role(it))).collect()
        });
        let mut claims = Vec::new();
        let mut add = |resource, keys: &[ClaimKey]| {
            claims.extend(keys.iter().map(|&key| Claim { resource, key }));
        };
        for claim in written.iter().flat_map(|it| it.claims()) {
            let found =
                self.path(claim.path()).and_then(|(path, span)| self.resource_named(&path, span));
            let key = claim.key().map(|it| self.expr(Some(it)));
            match (found, key) {
                (Some((resource, _)), Some(key)) => add(resource, &[note(self, key)]),
                (Some((resource, true)), None) => add(resource, &[ClaimKey::Shared]),
                (Some((resource, false)), None) => add(resource, &owners),
                (None, _) => {}
            }
        }
        if written.is_none() {
            add(self.resource_id(PERFORMANCE), &owners);
        }
        let loss = match written.and_then(ast::Uses::loss) {
            Some(ast::Loss::Fallback) => Loss::Fallback,
            Some(ast::Loss::Restart) => Loss::Restart,
            None if roles.is_some() => Loss::Restart,
            Some(ast::Loss::Resume) | None => Loss::Resume,
        };
        self.out.behaviors[id].uses = Some(Uses { claims, loss });
    }
}
