//! Notes the declarations that no pass would: those that only takes name, and repeated ones.

use enabl_syntax::ast::{self, Member, SceneMember};

use super::{SymbolKind, Usage};
use crate::{compiler::Compiler, declare::Items, extensions::place_names};

impl Compiler<'_> {
    pub(crate) fn note_declarations_of(&mut self, items: &Items) {
        if !self.is_indexing() {
            return;
        }
        for member in items.all_members() {
            self.scope.file = member.file;
            self.note_member(&member.node);
        }
        for cue in &items.cues {
            self.scope.file = cue.file;
            self.note_unique(SymbolKind::Cue, cue.node.name());
        }
        for ending in &items.endings {
            self.scope.file = ending.file;
            self.note_unique(SymbolKind::Ending, ending.node.name());
        }
        for scene in &items.scenes {
            self.scope.file = scene.file;
            self.note_scene(&scene.node);
        }
    }

    /// Notes the name in a `module`, `package` or `use` line.
    pub(crate) fn note_module(&self, name: &str, span: enabl_program::Span, usage: Usage) {
        self.note_named(SymbolKind::Module, "", (name, span), usage);
    }

    /// Notes something that is one symbol with all its namesakes.
    fn note_unique(&self, kind: SymbolKind, name: Option<ast::Name>) {
        if let Some((name, span)) = self.name(name) {
            self.note_named(kind, "", (&name, span), Usage::Declare);
        }
    }

    fn note_member(&self, member: &Member) {
        match member {
            Member::Wme(it) => _ = self.note_wme(it, false),
            Member::NeedsWme(it) => _ = it.wme().and_then(|it| self.note_wme(&it, true)),
            Member::Enum(it) => {
                self.note_constants(it.name(), it.constants().filter_map(|it| it.name()));
            }
            Member::HostClass(it) => {
                let vars = it.members().filter_map(|it| match it {
                    ast::HostMember::Vars(it) => Some(it.vars()),
                    _ => None,
                });
                self.note_constants(it.name(), vars.flatten().filter_map(|it| it.name()));
            }
            Member::StandInAct(it) => {
                let name = self.name(it.name());
                name.map(|(name, span)| self.note_act(&name, span, Usage::Repeat));
            }
            Member::Rule(it) => self.note_unique(SymbolKind::Rule, it.name()),
            Member::RuleGroup(it) => {
                self.note_unique(SymbolKind::Rule, it.name());
                for member in it.members() {
                    if let ast::RuleGroupMember::Rule(rule) = member {
                        self.note_unique(SymbolKind::Rule, rule.name());
                    }
                }
            }
            Member::Property(it) => self.note_unique(SymbolKind::Property, it.name()),
            _ => {}
        }
    }

    /// A type may be declared alike in several entities, and described again by a `needs`.
    fn note_wme(&self, node: &ast::Wme, is_needed: bool) -> Option<()> {
        let (name, span) = self.name(node.name())?;
        let full = if is_needed { name.clone() } else { self.own_name(&name) };
        let class = *self.classes.declared.get(&full)?;
        let usage = if is_needed { Usage::Repeat } else { Usage::Declare };
        self.note_class(class, &name, span);
        self.note_usage(span, usage);
        for name in node.fields().flat_map(|it| it.vars()).filter_map(|it| it.name()) {
            let Some((field, _)) = self.find_field(class, name.text()) else { continue };
            self.note_field(class, field, name.text(), self.span(&name));
            self.note_usage(self.span(&name), usage);
        }
        Some(())
    }

    fn note_constants(&self, owner: Option<ast::Name>, names: impl Iterator<Item = ast::Name>) {
        let Some((owner, span)) = self.name(owner) else { return };
        let Some(&class) = self.classes.declared.get(&self.own_name(&owner)) else { return };
        self.note_class(class, &owner, span);
        self.note_usage(span, Usage::Declare);
        names.for_each(|it| self.note_constant(class, it.text(), self.span(&it), Usage::Declare));
    }

    fn note_scene(&self, scene: &ast::Scene) {
        self.note_unique(SymbolKind::Scene, scene.name());
        for (name, stage) in place_names(scene).zip(self.stage.into_iter().cycle()) {
            self.note_constant(stage, name.text(), self.span(&name), Usage::Declare);
        }
        for member in scene.members() {
            match member {
                SceneMember::Cue(it) => self.note_unique(SymbolKind::Cue, it.name()),
                SceneMember::Ending(it) => self.note_unique(SymbolKind::Ending, it.name()),
                SceneMember::Cast(it) => {
                    self.note_unique(SymbolKind::Character, it.name());
                    if let Some((name, entity)) = it.name().zip(it.entity()) {
                        self.note_type_of(self.span(&name), || entity.text().to_owned());
                    }
                }
                _ => {}
            }
        }
    }
}
