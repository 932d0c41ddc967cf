//! What could stand at a place in the source.
//!
//! A tool writes [`CURSOR`] there. Nothing has that name, so the pass that would report it lists
//! what it knows instead.

use enabl_program::{Builtin, ClassId, ClassKind, EntityId, ModuleId, Place, Span};
use enabl_syntax::ast::Access;

use super::{Errand, SymbolKind};
use crate::{
    classes::without_package,
    compiler::Compiler,
    declare::{Function, Functions},
    java::{NAMESPACES, library_constants},
    library::{self, Method},
    modules::Kind,
    scope::{Runner, Variable},
    ty::Ty,
};

/// The name to write where [offers](crate::offers) are wanted.
pub const CURSOR: &str = "EnablCursor_";

/// A name that could be written.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Offer {
    /// The name.
    pub name: String,
    /// What it is, if more than its name is known.
    pub kind: Option<SymbolKind>,
    /// The types of its parameters if it is called, or the fields of a WME type.
    pub parameters: Option<Vec<String>>,
    /// Its type or result.
    pub ty: Option<String>,
    /// The name in its declaration.
    pub origin: Option<Span>,
    /// Whether it has the type that the place calls for.
    pub fits: bool,
}

#[derive(Default)]
pub(crate) struct Offers {
    found: Vec<(Offer, Ty)>,
    /// Whether the type that is called for has been heard.
    is_ranked: bool,
}

impl Offers {
    pub(super) fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    pub(crate) fn finish(self) -> Vec<Offer> {
        self.found.into_iter().map(|it| it.0).collect()
    }
}

impl Offer {
    fn new(name: &str, kind: Option<SymbolKind>, origin: Option<Span>) -> Self {
        Self { name: name.to_owned(), kind, parameters: None, ty: None, origin, fits: false }
    }
}

type Found = Vec<(Offer, Ty)>;

fn untyped(name: &str, kind: SymbolKind, origin: Option<Span>) -> (Offer, Ty) {
    (Offer::new(name, Some(kind), origin), Ty::Void)
}

impl Compiler<'_> {
    /// If `path` ends in the cursor, keeps what `list` finds for the part before the dot.
    fn at_cursor(&self, path: &str, list: impl FnOnce(&str) -> Found) {
        if let Errand::Complete(_, offers) = self.errand
            && let Some(owner) = path.strip_suffix(CURSOR)
            && offers.borrow().found.is_empty()
        {
            let found = list(owner.trim_end_matches('.'));
            offers.borrow_mut().found = found;
        }
    }

    /// Marks the offers that fit, if `span` is the cursor's place.
    pub(crate) fn rank_offers(&self, span: Span, wanted: Ty) {
        let Errand::Complete(cursor, offers) = self.errand else { return };
        let mut offers = offers.borrow_mut();
        if (span.file, span.end) == (cursor.file, cursor.end) && !offers.is_ranked {
            offers.is_ranked = true;
            let is_telling = ![Ty::Unknown, Ty::OBJECT].contains(&wanted);
            for (offer, ty) in offers.found.iter_mut().filter(|_| is_telling) {
                offer.fits = !ty.is_unknown() && self.is_subtype(*ty, wanted);
            }
        }
    }

    pub(crate) fn offer_names<S: AsRef<str>>(&self, path: &str, names: impl Iterator<Item = S>) {
        self.at_cursor(path, |owner| {
            let offer = |it: S| {
                let name = it.as_ref().strip_prefix(owner)?.trim_start_matches('.');
                Some((Offer::new(name, None, None), Ty::Void))
            };
            names.filter_map(offer).collect()
        });
    }

    pub(crate) fn offer_acts(&self, name: &str) {
        self.at_cursor(name, |_| self.acts_on_offer());
    }

    /// Offers the goals that may be started, or with `to_amend` those that may be amended.
    pub(crate) fn offer_goals(&self, path: &str, to_amend: bool) {
        self.at_cursor(path, |owner| {
            let module = self.module_here(owner);
            let mut found = self.goals_on_offer(module, to_amend);
            if owner.is_empty() {
                found.extend(
                    self.menu_on_offer(Kind::Goal, |it| self.goals_on_offer(Some(it), to_amend)),
                );
                found.extend(self.modules_on_offer());
                found.extend(to_amend.then(|| self.acts_on_offer()).into_iter().flatten());
            }
            found
        });
    }

    pub(crate) fn offer_types(&self, path: &str) {
        self.at_cursor(path, |owner| self.types_on_offer(owner));
    }

    /// Offers what a bare name can be in an expression, or what a module or class has.
    pub(crate) fn offer_values(&self, path: &str) {
        self.at_cursor(path, |owner| match owner {
            "" => self.values_on_offer(),
            _ => self.statics_on_offer(owner),
        });
    }

    pub(crate) fn offer_members(&self, class: ClassId, name: &str) {
        self.at_cursor(name, |_| {
            let mut found = self.methods_on_offer(class);
            for (name, field, ty) in self.fields(class) {
                let origin = self.origin_of_field(class, field);
                found.push(self.typed(name, SymbolKind::Field, ty, origin));
            }
            match self.out.classes[class].kind {
                ClassKind::Entity(it) => found.extend(self.variables_on_offer(it, "")),
                ClassKind::Array(_) => {
                    found.push(self.typed("length", SymbolKind::Field, Ty::Int, None));
                }
                _ => {}
            }
            found
        });
    }

    fn typed(&self, name: &str, kind: SymbolKind, ty: Ty, origin: Option<Span>) -> (Offer, Ty) {
        (Offer { ty: Some(self.show(ty)), ..Offer::new(name, Some(kind), origin) }, ty)
    }

    fn callable(&self, name: &str, kind: SymbolKind, types: &[Ty], origin: Span) -> (Offer, Ty) {
        let parameters = Some(types.iter().map(|&it| self.show(it)).collect());
        (Offer { parameters, ..Offer::new(name, Some(kind), Some(origin)) }, Ty::Void)
    }

    fn goals_on_offer(&self, module: Option<ModuleId>, to_amend: bool) -> Found {
        let prefix = module.map_or_else(|| self.own_name(""), |it| self.name_in(it, ""));
        let is_open = |access| match access {
            _ if module.is_none() || module == self.home() => true,
            Some(Access::Open) => to_amend,
            access => access == Some(Access::Setter),
        };
        let mut found = Found::new();
        for (name, candidates) in &self.repertoire.behaviors {
            let Some(name) = name.strip_prefix(&prefix).filter(|it| !it.contains('.')) else {
                continue;
            };
            let mut seen = Vec::new();
            for it in candidates.iter().filter(|it| is_open(it.access)) {
                let parameters = &it.signature.parameters;
                if !seen.contains(&parameters) {
                    seen.push(parameters);
                    found.push(self.callable(name, SymbolKind::Goal, parameters, it.origin));
                }
            }
        }
        found
    }

    /// Of what `list` finds in other modules, that which needs no module's name before it.
    fn menu_on_offer(&self, kind: Kind, list: impl Fn(ModuleId) -> Found) -> Found {
        let mut found = Found::new();
        for module in self.in_sight().filter(|&it| Some(it) != self.home()) {
            let is_meant =
                |name: &str| self.on_menu(kind, name) == Some(self.name_in(module, name));
            found.extend(list(module).into_iter().filter(|it| is_meant(&it.0.name)));
        }
        found
    }

    fn acts_on_offer(&self) -> Found {
        let forms = self
            .repertoire
            .act_names()
            .flat_map(|name| self.overloads(name).into_iter().map(move |it| (name, it)));
        forms
            .map(|(name, it)| {
                self.callable(name, SymbolKind::Act, &it.signature.parameters, it.origin)
            })
            .collect()
    }

    fn modules_on_offer(&self) -> Found {
        let short = |it: &str| it.rsplit('.').next().unwrap_or(it).to_owned();
        let names = self.out.modules.values().map(|it| short(&it.name));
        let usable =
            names.filter(|it| self.module_here(it).is_some_and(|it| Some(it) != self.home()));
        usable.map(|it| untyped(&it, SymbolKind::Module, None)).collect()
    }

    fn types_on_offer(&self, owner: &str) -> Found {
        let prefix = self.module_here(owner).map(|it| self.name_in(it, "")).unwrap_or_default();
        let declared = self.classes.declared.iter().filter(|(name, _)| name.starts_with(&prefix));
        let declared = declared.map(|(_, &it)| (self.out.classes[it].written_name(), it));
        let built_in = Builtin::ALL.iter().filter(|_| owner.is_empty());
        let built_in = built_in.flat_map(|it| it.names().iter().map(|&name| (name, it.id())));
        let offer = |(name, class): (&str, ClassId)| {
            let (kind, info) = (self.kind_of_class(class), &self.classes.info[class]);
            let field = |(name, _, ty)| format!("{} {name}", self.show(ty));
            let parameters =
                (kind == SymbolKind::Fact).then(|| self.fields(class).map(field).collect());
            (Offer { parameters, ..Offer::new(name, Some(kind), info.origin) }, Ty::Void)
        };
        let is_writable = |name: &str| name.chars().all(|it| it.is_alphanumeric() || it == '_');
        (declared.filter(|it| self.can_see_class(it.1)).chain(built_in))
            .filter(|it| is_writable(it.0))
            .map(offer)
            .collect()
    }

    fn variable_on_offer(&self, name: &str, variable: &Variable<Place>) -> (Offer, Ty) {
        self.typed(name, variable.kind(), variable.ty, Some(variable.span))
    }

    fn variables_on_offer(&self, entity: EntityId, prefix: &str) -> Found {
        let visible = self.entities[entity].variables.iter().filter(|it| self.can_see(it.1.span));
        let offer = |(name, variable): (&String, _)| {
            let name = name.strip_prefix(prefix).filter(|it| !it.contains('.'))?;
            Some(self.variable_on_offer(name, variable))
        };
        visible.filter_map(offer).collect()
    }

    fn functions_on_offer(&self, table: &Functions, prefix: &str) -> Found {
        let mut found = Found::new();
        for (name, overloads) in table {
            let name = name.strip_prefix(prefix).filter(|it| !it.contains('.') && *it != "new");
            for (it, name) in overloads.iter().zip(name.iter().cycle()) {
                let Function { signature, result, span, .. } = it;
                if self.can_see(*span) || self.files[span.file].home.is_none() {
                    let (offer, _) =
                        self.callable(name, SymbolKind::Function, &signature.parameters, *span);
                    found.push((Offer { ty: Some(self.show(*result)), ..offer }, *result));
                }
            }
        }
        found
    }

    /// The variables and functions, of the world and of the current entity, under a prefix.
    fn members_on_offer(&self, prefix: &str) -> Found {
        let mut found = self.functions_on_offer(&self.functions, prefix);
        for entity in self.entity().into_iter().chain([EntityId::WORLD]) {
            found.extend(self.variables_on_offer(entity, prefix));
            found.extend(self.functions_on_offer(&self.entities[entity].functions, prefix));
        }
        found
    }

    fn constants_on_offer(&self, class: ClassId) -> Found {
        let kind = if self.stage == Some(class) { SymbolKind::Place } else { SymbolKind::Constant };
        let constants = self.classes.info[class].constants.iter();
        constants.map(|(name, &(_, ty))| self.typed(name, kind, ty, None)).collect()
    }

    fn methods_on_offer(&self, class: ClassId) -> Found {
        let has = |it: &&Method| it.receiver.is_some() && self.has_library_method(class, it);
        let mut found: Found = library::all_methods().filter(has).map(method_on_offer).collect();
        for class in self.out.ancestry(class) {
            found.extend(self.functions_on_offer(&self.classes.info[class].methods, ""));
        }
        found
    }

    fn values_on_offer(&self) -> Found {
        let mut found = Found::new();
        // Of two namesakes the inner comes first, and hides the other.
        for (name, it) in self.scope.locals.iter().rev() {
            found.push(self.typed(name, SymbolKind::Local, it.ty, Some(it.span)));
        }
        for (name, it) in self.scope.behavior_variables.iter().rev() {
            found.push(self.variable_on_offer(name, it));
        }
        let mut seen = rustc_hash::FxHashSet::default();
        found.retain(|(it, _)| !it.name.is_empty() && seen.insert(it.name.clone()));
        found.extend(self.members_on_offer(&self.own_name("")));
        found.extend(
            self.menu_on_offer(Kind::Function, |it| self.members_on_offer(&self.name_in(it, ""))),
        );

        for (name, entity) in self.cast.iter().filter(|_| self.home().is_none()) {
            let ty = entity.map_or(Ty::CHARACTER, |it| self.entities[it].ty);
            found.push(self.typed(name, SymbolKind::Character, ty, None));
        }
        let declared = self.classes.declared.values().copied();
        let enums = declared.filter(|&it| self.is_enum(Ty::raw(it)) && self.can_see_class(it));
        for class in enums.chain(self.files[self.scope.file].constants.iter().copied()) {
            found.extend(self.constants_on_offer(class));
        }
        found.push(self.typed("World", SymbolKind::Variable, Ty::MEMORY, None));
        let own = match self.scope.runner {
            Runner::World => Builtin::Memory,
            _ => {
                let ty = self.entity().map_or(Ty::CHARACTER, |it| self.entities[it].ty);
                found.push(self.typed("self", SymbolKind::Variable, ty, None));
                Builtin::Character
            }
        };
        found.extend(self.methods_on_offer(own.id()));
        found.extend(self.modules_on_offer());
        found.extend(self.types_on_offer(""));
        let namespaces = NAMESPACES.iter().filter(|it| !it.contains('.'));
        found.extend(namespaces.map(|it| untyped(it, SymbolKind::Class, None)));
        found
    }

    fn statics_on_offer(&self, owner: &str) -> Found {
        if let Some(module) = self.module_here(owner) {
            return [self.members_on_offer(&self.name_in(module, "")), self.types_on_offer(owner)]
                .concat();
        }
        let mut found = Found::new();
        if let Some(class) = self.find_class(owner) {
            found.extend(self.constants_on_offer(class));
            found.extend(self.functions_on_offer(&self.classes.info[class].methods, ""));
        }
        let short = without_package(owner);
        let is_static = |it: &&Method| {
            it.receiver.is_none() && it.name != "new" && without_package(it.owner) == short
        };
        found.extend(library::all_methods().filter(is_static).map(method_on_offer));
        for (name, ty, _) in library_constants(owner) {
            found.push(self.typed(name, SymbolKind::Constant, ty, None));
        }
        if short == "System" {
            found.extend(["out", "err"].map(|it| untyped(it, SymbolKind::Class, None)));
            let (clock, ty) = self.typed("currentTimeMillis", SymbolKind::Function, Ty::Long, None);
            found.push((Offer { parameters: Some(Vec::new()), ..clock }, ty));
        }
        found
    }
}

fn method_on_offer(method: &Method) -> (Offer, Ty) {
    let (result, parameters) = method.written();
    let offer = Offer::new(method.name, Some(SymbolKind::Function), None);
    let parameters = Some(parameters.map(str::to_owned).collect());
    (Offer { parameters, ty: Some(result.to_owned()), ..offer }, Ty::Void)
}
