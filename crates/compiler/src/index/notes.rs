//! How the passes note a name. Unless an index is wanted, each of these does nothing.

use enabl_program::{ClassId, ClassKind, FieldRef, Id, Place, Span};

use super::{Errand, Key, Lack, Mention, SymbolKind, Usage};
use crate::{classes::same_field, compiler::Compiler, declare::Parameter, scope::Variable, ty::Ty};

impl Compiler<'_> {
    pub(crate) fn is_indexing(&self) -> bool {
        matches!(self.errand, Errand::Index(_))
    }

    /// Notes the name with which `span` ends. One that the compiler has made up is not there.
    fn note(
        &self,
        kind: SymbolKind,
        key: impl FnOnce() -> Key,
        (name, span): (&str, Span),
        usage: Usage,
    ) -> Option<Mention> {
        let Errand::Index(notes) = self.errand else { return None };
        let name = if kind == SymbolKind::Module { name } else { name.rsplit('.').next()? };
        let span = Span { start: span.end.checked_sub(name.len() as u32)?, ..span };
        let written = self.text(span)?;
        if name.is_empty() || !(written == name || same_field(written, name)) {
            return None;
        }
        let mut notes = notes.borrow_mut();
        let symbol = notes.keys.insert_full((kind, key())).0;
        Some(*notes.mentions.push_mut(Mention { span, symbol, usage }))
    }

    pub(super) fn text(&self, span: Span) -> Option<&str> {
        // The file with which unused modules are checked has no path, and no author.
        let source = self.sources.get(span.file.index()).filter(|it| !it.path.is_empty())?;
        source.text.get(span.start as usize..span.end as usize)
    }

    /// Notes a symbol that has one declaration, whose name stands at `origin`.
    pub(crate) fn note_declared(&self, kind: SymbolKind, origin: Span, name: &str, span: Span) {
        let usage = if span == origin { Usage::Declare } else { Usage::Read };
        self.note(kind, || Key::Declared(origin), (name, span), usage);
    }

    pub(crate) fn note_named(
        &self,
        kind: SymbolKind,
        owner: &str,
        (name, span): (&str, Span),
        usage: Usage,
    ) -> Option<Mention> {
        self.note(kind, || Key::Named(owner.to_owned(), name.to_owned()), (name, span), usage)
    }

    pub(crate) fn note_variable(&self, variable: &Variable<Place>, name: &str, span: Span) {
        self.note_declared(variable.kind(), variable.span, name, span);
    }

    /// Notes the type of the name just declared at `span`, which the text does not give.
    pub(crate) fn note_type_of(&self, span: Span, ty: impl FnOnce() -> String) {
        let Errand::Index(notes) = self.errand else { return };
        let last = notes.borrow().mentions.last().copied().filter(|it| it.span == span);
        if let Some(mention) = last {
            notes.borrow_mut().types.insert(mention.symbol, ty());
        }
    }

    /// Says what the names just noted at the end of `span` are used for.
    pub(crate) fn note_usage(&self, span: Span, usage: Usage) {
        let Errand::Index(notes) = self.errand else { return };
        let mut notes = notes.borrow_mut();
        let recent = notes.mentions.iter_mut().rev();
        let ending = recent.take_while(|it| (it.span.file, it.span.end) == (span.file, span.end));
        ending.for_each(|it| it.usage = usage);
    }

    pub(super) fn kind_of_class(&self, class: ClassId) -> SymbolKind {
        match self.out.classes[class].kind {
            ClassKind::Fact | ClassKind::Node => SymbolKind::Fact,
            ClassKind::Enum(_) => SymbolKind::Enum,
            ClassKind::Entity(_) => SymbolKind::Entity,
            _ => SymbolKind::Class,
        }
    }

    pub(crate) fn note_class(&self, class: ClassId, path: &str, span: Span) {
        if let Some(origin) = self.classes.info[class].origin.filter(|_| self.is_indexing()) {
            self.note_module_before(path, span);
            self.note_declared(self.kind_of_class(class), origin, path, span);
        }
    }

    /// Notes the module or class that stands before a dot.
    pub(crate) fn note_owner(&self, path: &str, span: Span) {
        if !self.is_indexing() {
            return;
        }
        if let Some(module) = self.module_here(path) {
            let key = || Key::Named(String::new(), self.out.modules[module].name.clone());
            self.note(SymbolKind::Module, key, (path, span), Usage::Read);
        } else if let Some(class) = self.find_class(path) {
            self.note_class(class, path, span);
        }
    }

    pub(crate) fn note_module_before(&self, path: &str, span: Span) {
        if let Some((module, _)) = path.rsplit_once('.') {
            self.note_owner(module, Span { end: span.start + module.len() as u32, ..span });
        }
    }

    pub(crate) fn note_field(&self, class: ClassId, field: FieldRef, name: &str, span: Span) {
        if let Some(origin) = self.origin_of_field(class, field) {
            self.note_declared(SymbolKind::Field, origin, name, span);
        }
    }

    pub(super) fn origin_of_field(&self, class: ClassId, field: FieldRef) -> Option<Span> {
        let FieldRef::Stored(at) = field else { return None };
        self.classes.info[class].fields[usize::from(at)].origin
    }

    /// Notes the field that a getter or setter is named after.
    pub(crate) fn note_accessor(&self, class: ClassId, field: FieldRef, span: Span) {
        if let FieldRef::Stored(at) = field {
            let name = &self.out.classes[class].fields[usize::from(at)].name;
            self.note_field(class, field, name, span);
        }
    }

    /// Notes that an argument of `new` goes to a field.
    pub(crate) fn note_argument(&self, class: ClassId, field: u16, span: Span) {
        let origin = self.origin_of_field(class, FieldRef::Stored(field));
        if let (Errand::Index(notes), Some(origin)) = (self.errand, origin) {
            let mut notes = notes.borrow_mut();
            let symbol = notes.keys.insert_full((SymbolKind::Field, Key::Declared(origin))).0;
            notes.mentions.push(Mention { span, symbol, usage: Usage::Construct });
        }
    }

    pub(crate) fn note_constant(&self, class: ClassId, name: &str, span: Span, usage: Usage) {
        let kind = if self.stage == Some(class) { SymbolKind::Place } else { SymbolKind::Constant };
        self.note_named(kind, &self.out.classes[class].name, (name, span), usage);
    }

    /// Without a scene, a character is named after its entity.
    pub(crate) fn note_character(&self, name: &str, span: Span) {
        match self.classes.declared.get(name).filter(|_| !self.has_scenes) {
            Some(&class) => self.note_class(class, name, span),
            None => _ = self.note_named(SymbolKind::Character, "", (name, span), Usage::Read),
        }
    }

    /// `name` is the goal's full name. A joint goal is the same in every entity.
    pub(crate) fn note_goal(&self, name: &str, span: Span, usage: Usage) -> Option<Mention> {
        if !self.is_indexing() {
            return None;
        }
        if self.namesakes(name).iter().any(|it| it.is_joint) {
            self.note_named(SymbolKind::Goal, "", (name, span), usage);
        }
        let entity = &self.out.entities[self.repertoire.entity].name;
        self.note_named(SymbolKind::Goal, entity, (name, span), usage)
    }

    pub(crate) fn note_label(&self, goal: &str, label: (&str, Span)) {
        self.note_named(SymbolKind::Label, goal, label, Usage::Declare);
    }

    /// A host and a take know an act by its name alone.
    pub(crate) fn note_act(&self, name: &str, span: Span, usage: Usage) -> Option<Mention> {
        self.note_named(SymbolKind::Act, "", (name, span), usage)
    }

    pub(crate) fn note_targets(&self, step: Option<Mention>, found: impl Iterator<Item = Span>) {
        let (Errand::Index(notes), Some(step)) = (self.errand, step) else { return };
        let mut notes = notes.borrow_mut();
        let known = notes.targets.entry(step.span).or_default();
        known.extend(found);
        known.sort_unstable();
        known.dedup();
    }

    pub(crate) fn note_lack(&self, error: Span, lack: Lack) {
        if let Errand::Index(notes) = self.errand {
            notes.borrow_mut().lacks.insert(error, lack);
        }
    }

    /// The types of parameters that would take these arguments.
    pub(crate) fn parameter_types(&self, arguments: &[Ty]) -> Vec<String> {
        let show = |&ty| match ty {
            Ty::Null | Ty::Unknown | Ty::Void | Ty::EnumName(_) => "Object".to_owned(),
            _ => self.show(ty),
        };
        arguments.iter().map(show).collect()
    }

    /// Notes the parameters that a cue's phrase has in braces.
    pub(crate) fn note_placeholders(&self, literal: Span) {
        self.note_in_braces(literal, |name| Some(self.local(name)?.span));
    }

    /// Notes the parameters that the sentence of a `@menu` or a `@phrase` has in braces.
    pub(crate) fn note_blanks(&self, annotation: Span, parameters: &[Parameter]) {
        let origin = |name: &str| Some(parameters.iter().find(|it| it.name == name)?.span);
        self.note_in_braces(annotation, origin);
    }

    fn note_in_braces(&self, within: Span, origin: impl Fn(&str) -> Option<Span>) {
        let Some(text) = self.text(within).filter(|_| self.is_indexing()) else { return };
        for (at, _) in text.match_indices('{') {
            let name = text[at + 1..].split(['}', ':', '=']).next().unwrap_or_default();
            if let Some(origin) = origin(name) {
                let end = within.start + (at + 1 + name.len()) as u32;
                self.note_declared(SymbolKind::Local, origin, name, Span { end, ..within });
            }
        }
    }
}
