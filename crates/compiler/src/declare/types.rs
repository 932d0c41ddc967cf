//! Declares WME types, enums, host classes and the types of entities.

use enabl_program::{Builtin, Class, ClassId, ClassKind, Code, Field, MAX_FIELDS, Span};
use enabl_syntax::ast::{self, AstNode};

use super::{EntityItem, Items, variables::Declared};
use crate::{
    classes::{FieldInfo, without_package},
    compiler::{Compiler, InFile, IndexMap},
    hir::{Callee, Const, Expr, Stmt, Target},
    library,
    scope::Runner,
    ty::Ty,
    wording::fingerprint,
};

const MAX_ANCESTORS: usize = 100;

/// A declaration whose class has no id yet.
struct Pending {
    member: InFile<ast::Member>,
    span: Span,
    shape: Vec<u64>,
    parent: Option<(String, Span)>,
    is_visited: bool,
}

impl Compiler<'_> {
    pub(super) fn declare_entity_class(&mut self, entity: &EntityItem) -> (String, Ty) {
        let Some((name, span)) = self.name(entity.node.name()) else {
            return (String::new(), Ty::Unknown);
        };
        let kind = ClassKind::Entity(entity.id);
        let class = self.declare_class(&name, span, Builtin::Character.id(), kind);
        (name, class.map_or(Ty::Unknown, Ty::raw))
    }

    fn declare_class(
        &mut self,
        name: &str,
        span: Span,
        parent: ClassId,
        kind: ClassKind,
    ) -> Option<ClassId> {
        let first = self.classes.declared.get(name).and_then(|&it| self.classes.info[it].origin);
        if let Some(first) = first {
            self.duplicate(format!("the type `{name}`"), span, first);
            return None;
        }
        // The other names of a built-in class, such as `Queue`, are free to take.
        let hidden = library::builtin(name).filter(|it| it.names()[0] == name);
        let is_essential =
            |it| matches!(it, Builtin::Object | Builtin::String) || self.is_wme(it.id());
        if hidden.is_some_and(is_essential) {
            self.error("duplicate", span, format!("the type `{name}` is built in"))
                .help("choose another name");
        }
        let unique = hidden.map_or_else(|| name.to_owned(), |_| Class::hiding_name(name));
        let class = self.add_class(unique, parent, kind, span)?;
        self.classes.declared.insert(name.to_owned(), class);
        self.classes.info[class].origin = Some(span);
        self.note_class(class, name.rsplit('.').next().unwrap_or(name), span);
        Some(class)
    }

    pub(super) fn declare_types(&mut self, items: &Items) -> Vec<super::WmeItem> {
        let mut pending = self.pending_types(items);
        let mut wmes = Vec::new();
        for start in 0..pending.len() {
            // A class comes after its parent, so climb first, and declare on the way back.
            let mut chain = Vec::new();
            let mut next = Some(start);
            while let Some(at) = next.filter(|&at| !pending[at].is_visited) {
                pending[at].is_visited = true;
                chain.push(at);
                let parent = pending[at].parent.as_ref();
                self.scope.file = pending[at].member.file;
                next = parent.and_then(|(path, _)| self.pending_named(&pending, path));
            }
            for at in chain.into_iter().rev() {
                let class = self.declare_type(&pending, at);
                if let (Some(class), ast::Member::Wme(node)) = (class, &pending[at].member.node) {
                    wmes.push((class, InFile { file: pending[at].span.file, node: node.clone() }));
                }
            }
        }
        for (class, wme) in &wmes {
            self.scope.file = wme.file;
            self.declare_fields(*class, &wme.node);
        }
        wmes
    }

    fn pending_types(&mut self, items: &Items) -> IndexMap<String, Pending> {
        let mut pending = IndexMap::<_, Pending>::default();
        for member in items.all_members() {
            self.scope.file = member.file;
            if let ast::Member::NeedsWme(need) = &member.node {
                self.stand_in_for_type(need, &mut pending);
            }
            let (name, parent) = match &member.node {
                ast::Member::Wme(it) => (it.name(), it.parent()),
                ast::Member::HostClass(it) => (it.name(), it.parent()),
                ast::Member::Enum(it) => (it.name(), None),
                _ => continue,
            };
            let Some((name, span)) = self.name(name) else { continue };
            let name = self.own_name(&name);
            let (shape, parent) = (shape(&member.node), self.path(parent));
            match pending.get(&name) {
                Some(first) if first.shape == shape => {}
                Some(first) => {
                    self.error("duplicate", span, format!("`{name}` is declared in two ways"))
                        .related(first.span, "first here")
                        .help(
                            "all entities share their types, so declare it once or alike in each",
                        );
                }
                None => {
                    let member = member.clone();
                    pending
                        .insert(name, Pending { member, span, shape, parent, is_visited: false });
                }
            }
        }
        pending
    }

    /// Declares a type that a module needs and the project lacks, so that its lack is one error.
    fn stand_in_for_type(&self, need: &ast::NeedsWme, pending: &mut IndexMap<String, Pending>) {
        let Some(wme) = need.wme() else { return };
        let name = self.name(wme.name()).filter(|it| !self.classes.declared.contains_key(&it.0));
        let Some((name, span)) = name else { return };
        let member = InFile { file: span.file, node: ast::Member::Wme(wme) };
        let stand_in = Pending { member, span, shape: Vec::new(), parent: None, is_visited: false };
        pending.entry(name).or_insert(stand_in);
    }

    fn pending_named(&self, pending: &IndexMap<String, Pending>, path: &str) -> Option<usize> {
        let find = |name: &str| pending.get_index_of(name);
        self.look_up(path, find).or_else(|| find(without_package(path)))
    }

    fn declare_type(&mut self, all: &IndexMap<String, Pending>, at: usize) -> Option<ClassId> {
        let (name, Pending { member, span, parent, .. }) = all.get_index(at)?;
        self.scope.file = member.file;
        let (kind, base) = match &member.node {
            ast::Member::Enum(it) => (ClassKind::Enum(self.enum_constants(it)), Builtin::Enum),
            ast::Member::HostClass(_) => (ClassKind::Host, Builtin::Object),
            _ => (ClassKind::Fact, Builtin::Wme),
        };
        let found = parent.as_ref().map(|(path, span)| self.parent_class(all, path, *span, &kind));
        let parent = found.flatten().unwrap_or(base.id());
        let class = self.declare_class(name, *span, parent, kind)?;
        self.classes.info[class].is_open = found == Some(None)
            || self.classes.info[parent].is_open
            || self.damage.touches(self.span(&member.node));
        if let ClassKind::Enum(names) = &self.out.classes[class].kind {
            for (name, ordinal) in names.iter().zip(0..u16::MAX) {
                let constant = (Const::Enum(class, ordinal), Ty::raw(class));
                if self.classes.info[class].constants.insert(name.clone(), constant).is_none() {
                    self.classes.enum_names.entry(name.clone()).or_default().push(class);
                }
            }
        }
        Some(class)
    }

    fn enum_constants(&mut self, node: &ast::Enum) -> Vec<String> {
        let names: Vec<_> = node.constants().filter_map(|it| self.name(it.name())).collect();
        self.check_unique(
            names.iter().map(|(name, span)| (format!("the constant `{name}`"), *span)),
        );
        if let Some(&(_, span)) = names.get(usize::from(u16::MAX)) {
            self.too_many("constants in one enum", u16::MAX.into(), span);
        }
        names.into_iter().map(|(name, _)| name).collect()
    }

    fn parent_class(
        &mut self,
        pending: &IndexMap<String, Pending>,
        path: &str,
        span: Span,
        kind: &ClassKind,
    ) -> Option<ClassId> {
        let name = self.pending_named(pending, path).and_then(|it| pending.get_index(it));
        if name.is_some_and(|(name, _)| !self.classes.declared.contains_key(name)) {
            self.error("cycle", span, format!("`{path}` would extend itself"))
                .help("remove one `extends` from the circle");
            return None;
        }
        let is_wme = *kind == ClassKind::Fact;
        let parent =
            if is_wme { self.wme_named(path, span) } else { self.class_named(path, span) }?;
        if self.out.classes[parent].kind != *kind && parent != Builtin::Object.id() {
            let help = match is_wme {
                true => "only the behavior tree makes WMEs of that type",
                false => "a host class can extend only another host class",
            };
            self.error("bad-parent", span, format!("`{path}` cannot be extended")).help(help);
            return None;
        }
        if self.out.ancestry(parent).count() > MAX_ANCESTORS {
            self.too_many("types above this one", MAX_ANCESTORS, span);
            return None;
        }
        Some(parent)
    }

    fn declare_fields(&mut self, class: ClassId, node: &ast::Wme) {
        let parent = self.out.classes[class].parent.unwrap_or(Builtin::Wme.id());
        self.out.classes[class].fields = self.out.classes[parent].fields.clone();
        self.out.classes[class].init = self.out.classes[parent].init;
        self.classes.info[class].fields = self.classes.info[parent].fields.clone();
        let own: Vec<_> = node.fields().flat_map(|it| self.declared_variables(&it)).collect();
        self.check_unique(own.iter().map(|it| (format!("the field `{}`", it.name), it.span)));
        if own.iter().any(|it| it.initialiser.is_some()) {
            self.out.classes[class].init = Some(self.out.code.push(Code::default()));
        }
        for field in own {
            let Some(position) = self.declare_field(class, &field) else { break };
            self.classes.info[class].own_fields.push((position, field.initialiser));
        }
    }

    /// A field that repeats an inherited one is the same field.
    fn declare_field(&mut self, class: ClassId, field: &Declared) -> Option<u16> {
        let Declared { ref name, ty, span, is_final, .. } = *field;
        let fields = &mut self.out.classes[class].fields;
        if let Some(at) = fields.iter().position(|it| it.name == *name) {
            let first = self.classes.info[class].fields[at].ty;
            if first != ty && !first.is_unknown() && !ty.is_unknown() {
                let message =
                    format!("there is already a field `{name}` of type `{}`", self.show(first));
                self.error("duplicate", span, message).help("choose another name");
            }
            return Some(at as u16);
        }
        if fields.len() == MAX_FIELDS {
            self.too_many("fields in one WME type", MAX_FIELDS, span);
            self.classes.info[class].is_open = true;
            return None;
        }
        fields.push(Field { name: name.clone(), ty: ty.erase() });
        self.classes.info[class].fields.push(FieldInfo { ty, is_final, origin: Some(span) });
        Some(fields.len() as u16 - 1)
    }

    pub(crate) fn define_field_initialisers(&mut self) {
        for class in self.classes.declared.values().copied().collect::<Vec<_>>() {
            let inherited = self.out.classes[class].parent.and_then(|it| self.out.classes[it].init);
            let own = self.out.classes[class].init.filter(|&it| Some(it) != inherited);
            let (Some(code), Some(span)) = (own, self.classes.info[class].origin) else {
                continue;
            };
            self.out.code[code] = self.enter(span.file, Runner::AnyCharacter, |this| {
                let register = this.register(span);
                this.name_register("this", register, Ty::raw(class), span);
                this.scope.class = Some(class);
                let wme = || Expr::register(register, Ty::raw(class), span);
                let call =
                    |it| Stmt::Expr(Expr::call(Callee::Code(it), vec![wme()], Ty::Void, span));
                let mut body = Vec::from_iter(inherited.map(call));
                for (field, initialiser) in this.classes.info[class].own_fields.clone() {
                    let Some(initialiser) = initialiser else { continue };
                    let ty = this.classes.info[class].fields[usize::from(field)].ty;
                    let value = this.expr_as(Some(initialiser), ty);
                    body.push(Target::Field(wme().into(), field).set(value));
                }
                this.emit(&body, span)
            });
        }
    }
}

/// What two declarations of one type must share. A WME's fields may be grouped in any way.
fn shape(member: &ast::Member) -> Vec<u64> {
    let ast::Member::Wme(wme) = member else { return vec![fingerprint(member.syntax())] };
    let mut shape = Vec::from_iter(wme.parent().map(|it| fingerprint(it.syntax())));
    let code = wme.syntax().children().filter(|it| {
        use enabl_syntax::SyntaxKind::{Constructor, Function, HostFunction};
        matches!(it.kind(), Constructor | Function | HostFunction)
    });
    shape.extend(code.map(|it| fingerprint(&it)));
    for fields in wme.variables() {
        let ty = fields.ty().map_or(0, |it| fingerprint(it.syntax()));
        let is_final = fields.is_final().into();
        shape.extend(fields.vars().flat_map(|it| [is_final, ty, fingerprint(it.syntax())]));
    }
    shape
}
