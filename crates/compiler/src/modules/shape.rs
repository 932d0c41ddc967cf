//! What may stand in a module, what only there, and how each kind of declaration is let out.

use enabl_program::Span;
use enabl_syntax::ast::{self, Access, Member};

use super::Kind;
use crate::compiler::{Compiler, InFile};

/// Whether the world has a module's member once, rather than each character that uses the module.
pub(crate) fn is_static(member: &Member) -> bool {
    match member {
        Member::Vars(it) => it.is_static() || it.access() == Some(Access::Public),
        Member::Tweak(it) => it.is_static(),
        Member::Function(it) => it.is_static(),
        _ => false,
    }
}

/// What a member declares: of which kind, how it is marked, and under which names.
pub(super) fn declared(member: &Member) -> Option<(Kind, Option<Access>, Vec<ast::Name>)> {
    let (kind, access, name) = match member {
        Member::Vars(it) => {
            let names = it.vars().filter_map(|it| it.name()).collect();
            return Some((Kind::Variable, it.access(), names));
        }
        Member::Resource(it) => return Some((Kind::Resource, it.access(), it.names().collect())),
        Member::Tweak(it) => (Kind::Variable, Some(Access::Public), it.name()),
        Member::Wme(it) => (Kind::Type, it.access(), it.name()),
        Member::Enum(it) => (Kind::Type, it.access(), it.name()),
        Member::HostClass(it) => (Kind::Type, Some(Access::Public), it.name()),
        Member::Function(it) => (Kind::Function, it.access(), it.name()),
        Member::HostFunction(it) => (Kind::Function, None, it.name()),
        Member::Behavior(it) if it.module().is_none() => (Kind::Goal, it.access(), it.name()),
        _ => return None,
    };
    Some((kind, access, Vec::from_iter(name)))
}

/// The ways to let a member out, and a sentence that says so.
fn ways_out(member: &Member) -> (&'static [Access], &'static str) {
    use Access::*;
    match member {
        Member::Vars(it) if !it.is_final() => (
            &[],
            "a variable is private; give it a `setter` or `getter` function, or make it a `tweak`",
        ),
        Member::Function(_) => (
            &[Setter, Getter],
            "a function is a `getter` if it changes nothing, or else a `setter`",
        ),
        Member::Wme(_) => (
            &[Setter, Getter],
            "a WME type is a `getter` if others may only read such facts, or else a `setter`",
        ),
        Member::Behavior(_) => (
            &[Setter, Open],
            "a behavior is a `setter` if others may start it, or `open` if they may only amend it",
        ),
        _ => (&[Public], "an enum, a constant or a resource is let out with `public`"),
    }
}

impl Compiler<'_> {
    /// Whether an item can stand in a module. If not, that is reported.
    pub(super) fn fits_module(&mut self, item: &ast::Item) -> bool {
        let what = match item {
            ast::Item::Entity(_) => "a `behaving_entity`",
            ast::Item::Scene(_) => "a scene",
            ast::Item::Script(_) => "a script",
            ast::Item::Sheet(_) => "a character's sheet",
            ast::Item::Package(_) => "a `package` line",
            ast::Item::Module(it) => {
                let home = self.module_name(self.scope.file);
                if it.path().is_none_or(|it| it.text() == home) {
                    return true;
                }
                "another `module` line"
            }
            ast::Item::Member(Member::InitialTree(_)) => {
                self.error("misplaced", self.header(item), "a module has no `initial_tree`")
                    .help("what it runs in each character goes in `manager { ... }`");
                return false;
            }
            ast::Item::Member(Member::Layers(_)) => "a stack without a name",
            ast::Item::Member(Member::Negotiation(_) | Member::DecisionCycleCall(_)) => {
                "a setting for a whole entity"
            }
            _ => return true,
        };
        self.error("misplaced", self.header(item), format!("{what} cannot stand in a module"))
            .help("move it to another file");
        false
    }

    pub(super) fn check_member(&mut self, member: &InFile<Member>) {
        self.scope.file = member.file;
        let access = declared(&member.node).and_then(|(_, access, _)| access);
        let word = match (&member.node, access) {
            _ if self.home().is_some() => {
                let (allowed, help) = ways_out(&member.node);
                if let Some(access) = access.filter(|it| !allowed.contains(it)) {
                    let message = format!("this cannot be `{}`", access.text());
                    self.error("misplaced", self.header(&member.node), message).help(help);
                }
                return;
            }
            (Member::Manager(_), _) => "manager",
            (Member::NeedsAct(_) | Member::NeedsWme(_), _) => "needs",
            (Member::Tweak(it), _) if it.is_static() => "tweak static",
            (_, Some(access)) if access != Access::Public => access.text(),
            _ => return,
        };
        self.outside_module(word, self.header(&member.node));
    }

    fn outside_module(&mut self, word: &str, span: Span) {
        self.error("misplaced", span, format!("`{word}` has a meaning only in a module"))
            .help("start the file with a line such as `module name;`, or remove this");
    }

    pub(crate) fn check_getters(&mut self) {
        let changes = self.getters.iter().filter_map(|&code| self.change(code)).collect();
        let help = "a getter only answers; make this function a `setter`";
        self.report_impurities("impure-getter", changes, help);
    }
}
