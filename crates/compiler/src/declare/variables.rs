//! The variables of entities and of the world.

use enabl_program::{self as program, ClassId, EntityId, Field, FileId, MAX_FIELDS, Place, Span};
use enabl_syntax::ast;

use super::{Items, Members, Parameter};
use crate::{
    compiler::Compiler,
    hir::{Expr, Slot},
    scope::{FINAL, Runner, Variable},
    ty::Ty,
};

/// One variable of a declaration.
pub(crate) struct Declared {
    pub(crate) name: String,
    pub(crate) ty: Ty,
    pub(crate) span: Span,
    pub(crate) is_final: bool,
    pub(crate) initialiser: Option<ast::Expr>,
}

/// An initial value that is yet to be checked.
pub(super) struct Initialiser {
    index: usize,
    file: FileId,
    value: ast::Expr,
    tweak: Option<ast::Tweak>,
    class: Option<ClassId>,
}

impl Compiler<'_> {
    pub(crate) fn declared_variables(&mut self, node: &ast::VarDecl) -> Vec<Declared> {
        let (base, is_final) = (self.ty(node.ty()), node.is_final());
        let declared = |it: ast::Var| {
            let (name, span) = self.name(it.name())?;
            let ty = self.array_of(base, it.dimensions(), span);
            Some(Declared { name, ty, span, is_final, initialiser: it.initializer() })
        };
        node.vars().filter_map(declared).collect()
    }

    /// Parameters come first, and then tweaks, so that every other variable can start from them.
    pub(super) fn declare_variables(
        &mut self,
        entity: EntityId,
        parameters: Vec<Parameter>,
        members: &Members,
        wmes: &[super::WmeItem],
    ) {
        for Parameter { name, ty, span, is_final } in parameters {
            self.declare_variable(
                entity,
                Declared { name, ty, span, is_final, initialiser: None },
                None,
            );
        }
        self.out.entities[entity].parameters = self.entities[entity].variables.len() as u16;
        for member in members {
            self.scope.file = member.file;
            if let ast::Member::Tweak(tweak) = &member.node
                && let Some((name, span)) = self.name(tweak.name())
            {
                let (ty, initialiser) = (self.ty(tweak.ty()), tweak.default());
                let declared = Declared { name, ty, span, is_final: false, initialiser };
                self.declare_variable(entity, declared, Some(tweak.clone()));
            }
        }
        wmes.iter().for_each(|it| self.declare_statics(it));
        for member in members {
            self.scope.file = member.file;
            if let ast::Member::Vars(node) = &member.node {
                for declared in self.declared_variables(node) {
                    self.declare_variable(entity, declared, None);
                }
            }
        }
    }

    /// A class's static variables are the world's, under names that start with its own.
    fn declare_statics(&mut self, (class, wme): &super::WmeItem) {
        self.scope.file = wme.file;
        self.scope.class = Some(*class);
        for node in wme.node.variables().filter(ast::VarDecl::is_static) {
            for declared in self.declared_variables(&node) {
                let name = format!("{}.{}", self.out.classes[*class].written_name(), declared.name);
                let (own, index) =
                    (declared.name.clone(), self.entities[EntityId::WORLD].variables.len());
                self.declare_variable(EntityId::WORLD, Declared { name, ..declared }, None);
                self.classes.info[*class].statics.entry(own).or_insert(index);
            }
        }
        self.scope.class = None;
    }

    fn declare_variable(
        &mut self,
        entity: EntityId,
        declared: Declared,
        tweak: Option<ast::Tweak>,
    ) {
        let Declared { name, ty, span, is_final, initialiser } = declared;
        let name = self.own_name(&name);
        let info = &self.entities[entity];
        if let Some(first) = info.variables.get(&name).map(|it| it.span) {
            return self.duplicate(
                format!("the variable `{name}`"),
                span.max(first),
                span.min(first),
            );
        }
        let index = info.variables.len();
        let place = if entity == EntityId::WORLD { Place::Global } else { Place::Variable };
        let fixed = is_final.then_some(FINAL);
        let is_tweak = tweak.is_some();
        let variable = Variable { fixed, is_tweak, ..Variable::new(place(index as u16), ty, span) };
        self.note_variable(&variable, &name, span);
        let info = &mut self.entities[entity];
        info.variables.insert(name.clone(), variable);
        info.initialisers.extend(initialiser.map(|value| Initialiser {
            index,
            file: span.file,
            value,
            tweak,
            class: self.scope.class,
        }));
        let field = Field { name, ty: ty.erase() };
        self.out.entities[entity].variables.push(program::Variable {
            field,
            init: None,
            constant: None,
            is_final,
            tweak: None,
        });
        if index == MAX_FIELDS {
            self.too_many("variables in one entity", MAX_FIELDS, span);
        }
    }

    /// Gives the current entity a variable that no code can name.
    pub(crate) fn add_hidden_variable(&mut self, name: String, ty: Ty, span: Span) -> Slot {
        let variables = &mut self.out.entities[self.repertoire.entity].variables;
        let index = variables.len();
        let field = Field { name, ty: ty.erase() };
        let (init, constant, tweak) = (None, None, None);
        variables.push(program::Variable { field, init, constant, is_final: false, tweak });
        if index == MAX_FIELDS {
            self.too_many("variables in one entity", MAX_FIELDS, span);
        }
        Slot { place: Place::Variable(index as u16), ty, span }
    }

    pub(crate) fn initialise_hidden_variable(&mut self, variable: Slot, value: Expr) {
        let (Place::Variable(index), init) = (variable.place, self.code_returning(value)) else {
            return;
        };
        self.out.entities[self.repertoire.entity].variables[usize::from(index)].init = Some(init);
    }

    pub(crate) fn define_variables(&mut self, items: &Items) {
        let entities = items.entities.iter().map(|it| (it.id, Runner::Entity(it.id)));
        for (entity, runner) in [(EntityId::WORLD, Runner::World)].into_iter().chain(entities) {
            let info = &mut self.entities[entity];
            let mut initialisers = std::mem::take(&mut info.initialisers);
            // Constants are checked first, so that other values can use those declared later.
            initialisers.sort_by_key(|it| info.variables[it.index].fixed.is_none());
            for initialiser in initialisers {
                self.enter(initialiser.file, runner, |this| {
                    this.define_variable(entity, initialiser)
                });
            }
        }
    }

    fn define_variable(&mut self, entity: EntityId, initialiser: Initialiser) {
        let Initialiser { index, value, tweak, class, .. } = initialiser;
        self.scope.class = class;
        let Variable { home, ty, fixed, .. } = self.entities[entity].variables[index];
        let value = match tweak {
            Some(node) => {
                let value = self.abl_value(Some(value), ty);
                self.out.entities[entity].variables[index].tweak = Some(self.tweak(&node, &value));
                value
            }
            None => {
                self.scope.initialising = Some(home);
                self.expr_as(Some(value), ty)
            }
        };
        if fixed.is_some() {
            self.entities[entity].variables[index].fix(&value);
        }
        self.out.entities[entity].variables[index].constant =
            value.as_constant().map(|it| self.pool.constant(it));
        self.out.entities[entity].variables[index].init = Some(self.code_returning(value));
    }
}
