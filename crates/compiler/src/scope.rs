//! What a piece of code can see: its registers, its behavior's frame and who runs it.

use enabl_program::{
    BehaviorId, ClassId, Code, CodeId, EntityId, Field, FileId, MAX_FIELDS, Place, REGISTERS, Reg,
    Span,
};

use crate::{
    SymbolKind,
    compiler::Compiler,
    emit,
    hir::{Const, Expr, Slot, Stmt},
    java::JumpTarget,
    ty::Ty,
};

/// Why a `final` variable cannot be assigned.
pub(crate) const FINAL: &str = "it is `final`";

/// Who runs a piece of code.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Runner {
    #[default]
    World,
    AnyCharacter,
    Entity(EntityId),
}

#[derive(Default)]
pub(crate) struct Scope {
    pub(crate) file: FileId,
    pub(crate) runner: Runner,
    /// The names in registers, innermost last.
    pub(crate) locals: Vec<(String, Variable<Reg>)>,
    /// How many registers are taken.
    pub(crate) registers: usize,
    out_of_registers: bool,
    /// The behavior's variables that are in scope, innermost last.
    pub(crate) behavior_variables: Vec<(String, Variable<Place>)>,
    /// All the behavior's variables, those of its blocks included.
    pub(crate) frame: Vec<Field>,
    /// The behavior or block that new variables belong to.
    pub(crate) declaring: BehaviorId,
    /// Whether the code runs before the frame exists.
    pub(crate) in_precondition: bool,
    /// The names that were local to a test, and where they were bound.
    pub(crate) expired: Vec<(String, Span)>,
    /// The variable whose initial value this is.
    pub(crate) initialising: Option<Place>,
    /// The class in which the code is written. Unless it is static, it has the local `this`.
    pub(crate) class: Option<ClassId>,
    /// Whether it is a constructor, which may assign `final` fields.
    pub(crate) is_constructing: bool,
    /// What `return` gives.
    pub(crate) result: Ty,
    /// What `break` and `continue` can leave, innermost last.
    pub(crate) jump_targets: Vec<JumpTarget>,
}

/// A variable that lives at a `Home`.
#[derive(Clone)]
pub(crate) struct Variable<Home> {
    pub(crate) home: Home,
    pub(crate) ty: Ty,
    pub(crate) span: Span,
    /// Why it cannot be assigned, if it cannot.
    pub(crate) fixed: Option<&'static str>,
    /// Its value, if it is `final` and that is known.
    pub(crate) constant: Option<Const>,
    pub(crate) is_tweak: bool,
}

impl Variable<Place> {
    pub(crate) fn kind(&self) -> SymbolKind {
        match self.home {
            Place::Local(_) => SymbolKind::Local,
            _ if self.is_tweak => SymbolKind::Tweak,
            _ => SymbolKind::Variable,
        }
    }
}

impl<Home> Variable<Home> {
    pub(crate) fn new(home: Home, ty: Ty, span: Span) -> Self {
        Self { home, ty, span, fixed: None, constant: None, is_tweak: false }
    }

    /// Makes it `final`, with this initial value.
    pub(crate) fn fix(&mut self, value: &Expr) {
        self.fixed = Some(FINAL);
        self.constant = value.as_constant().cloned();
    }
}

impl Compiler<'_> {
    /// Runs `f` in a fresh scope.
    pub(crate) fn enter<T>(
        &mut self,
        file: FileId,
        runner: Runner,
        f: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = std::mem::replace(&mut self.scope, Scope { file, runner, ..Scope::default() });
        let result = f(self);
        self.scope = outer;
        result
    }

    /// Runs `f`, and then frees the registers that it took.
    pub(crate) fn scoped<T>(&mut self, f: impl FnOnce(&mut Self) -> T) -> T {
        let (locals, registers) = (self.scope.locals.len(), self.scope.registers);
        let result = f(self);
        self.scope.locals.truncate(locals);
        self.scope.registers = registers;
        result
    }

    /// Takes the next register.
    pub(crate) fn register(&mut self, span: Span) -> Reg {
        let Ok(register) = Reg::try_from(self.scope.registers) else {
            self.report_out_of_registers(span);
            return Reg::MAX;
        };
        self.scope.registers += 1;
        register
    }

    /// Takes the next register, and names it.
    pub(crate) fn add_local(&mut self, name: String, ty: Ty, span: Span) -> &mut Variable<Reg> {
        if name != "this" {
            self.note_declared(SymbolKind::Local, span, &name, span);
        }
        let variable = Variable::new(self.register(span), ty, span);
        &mut self.scope.locals.push_mut((name, variable)).1
    }

    pub(crate) fn local(&self, name: &str) -> Option<&Variable<Reg>> {
        self.scope.locals.iter().rfind(|(it, _)| it == name).map(|(_, variable)| variable)
    }

    /// Gives a name to a register that has been taken already.
    pub(crate) fn name_register(&mut self, name: &str, register: Reg, ty: Ty, span: Span) {
        self.scope.locals.push((name.to_owned(), Variable::new(register, ty, span)));
    }

    pub(crate) fn add_behavior_variable(
        &mut self,
        name: String,
        ty: Ty,
        span: Span,
    ) -> &mut Variable<Place> {
        self.note_declared(SymbolKind::Local, span, &name, span);
        let slot = self.add_slot(self.scope.declaring, name.clone(), ty, span);
        &mut self.scope.behavior_variables.push_mut((name, Variable::new(slot.place, ty, span))).1
    }

    /// Gives a behavior or block a variable in the frame, without bringing its name into scope.
    pub(crate) fn add_slot(&mut self, owner: BehaviorId, name: String, ty: Ty, span: Span) -> Slot {
        let index = self.scope.frame.len();
        if index == MAX_FIELDS {
            self.too_many("variables in one behavior", MAX_FIELDS, span);
        }
        self.scope.frame.push(Field { name, ty: ty.erase() });
        self.out.behaviors[owner].own_variables.push(index as u16);
        if let Some(types) = &mut self.slot_types {
            types.insert((owner, index as u16), ty);
        }
        Slot { place: Place::Local(index as u16), ty, span }
    }

    /// The variable of the behavior, the entity or the world that has this name.
    pub(crate) fn stored_variable(&self, name: &str) -> Option<&Variable<Place>> {
        let of_behavior = self.scope.behavior_variables.iter().rfind(|(it, _)| it == name);
        of_behavior.map(|(_, variable)| variable).or_else(|| match self.home() {
            Some(module) => self.variable_in_tables(&self.name_in(module, name)),
            None => self.variable_in_tables(name),
        })
    }

    /// The variable of the entity or the world that has this full name.
    pub(crate) fn variable_in_tables(&self, name: &str) -> Option<&Variable<Place>> {
        let own = self.entity().and_then(|it| self.entities[it].variables.get(name));
        own.or_else(|| self.entities[EntityId::WORLD].variables.get(name))
    }

    /// The entity that runs the code, if that is known.
    pub(crate) fn entity(&self) -> Option<EntityId> {
        match self.scope.runner {
            Runner::Entity(entity) => Some(entity),
            Runner::World | Runner::AnyCharacter => None,
        }
    }

    /// Emits statements that keep clear of the registers now taken.
    pub(crate) fn emit(&mut self, body: &[Stmt], span: Span) -> Code {
        let emitted = emit::emit(&mut self.pool, self.scope.registers, body, span);
        self.has_holes |= emitted.has_holes;
        if let Some(span) = emitted.out_of_registers {
            self.report_out_of_registers(span);
        }
        emitted.code
    }

    pub(crate) fn code(&mut self, body: &[Stmt], span: Span) -> CodeId {
        let code = self.emit(body, span);
        let code = self.out.code.push(code);
        self.note_conduct(code, body);
        code
    }

    pub(crate) fn code_returning(&mut self, value: Expr) -> CodeId {
        let span = value.span;
        self.code(&[Stmt::Return(Some(value))], span)
    }

    /// Code that leaves the values in the first registers, unless there are none.
    pub(crate) fn arguments_code(&mut self, arguments: Vec<Expr>) -> Option<CodeId> {
        let span = arguments.first()?.span;
        let body: Vec<_> = self.scoped(|this| {
            arguments.into_iter().map(|it| Stmt::Let(this.register(it.span), it)).collect()
        });
        Some(self.code(&body, span))
    }

    fn report_out_of_registers(&mut self, span: Span) {
        if !std::mem::replace(&mut self.scope.out_of_registers, true) {
            self.too_many("variables and partial results in use at once", REGISTERS, span);
        }
    }
}
