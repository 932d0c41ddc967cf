//! The events that an appraisal or a tendency is for: `insult(self, String word) by Character bully`.

use enabl_program::{ConditionId, Native, Occasion, Span};
use enabl_syntax::ast::{self, LiteralValue};

use crate::{
    Usage,
    compiler::Compiler,
    declare::Parameter,
    hir::Expr,
    java::boxed,
    report::listing,
    ty::{Ty, erase_all},
};

const ANYTHING: &str = "_";

/// The doer's slot, and then those of the arguments.
fn slots(node: &ast::Occasion) -> impl Iterator<Item = Option<ast::Slot>> {
    [node.doer()].into_iter().chain(node.slots().map(Some))
}

/// What a slot must be equal to.
pub(super) fn wanted(slot: &ast::Slot) -> Option<ast::Expr> {
    let is_anything = |it: &ast::Expr| matches!(it, ast::Expr::Name(it) if it.name().is_some_and(|it| it.text() == ANYTHING));
    slot.value().filter(|it| !is_anything(it))
}

impl Compiler<'_> {
    /// One for each slot. Those without a name take anything.
    pub(super) fn slot_parameters(&mut self, node: &ast::Occasion) -> Vec<Parameter> {
        let span = self.span(node);
        let parameter = |slot: Option<ast::Slot>| match slot.and_then(|it| it.param()) {
            Some(it) => self.parameter(&it),
            None => Parameter { name: String::new(), ty: Ty::OBJECT, span, is_final: true },
        };
        let parameters: Vec<_> = slots(node).map(parameter).collect();
        self.check_parameter_count(&parameters);
        let named = parameters.iter().filter(|it| !it.name.is_empty());
        self.check_unique(named.map(|it| (format!("the name `{}`", it.name), it.span)));
        parameters
    }

    /// Checks an occasion whose slots are in the registers from 1 on, and has a condition begin with
    /// the tests of their values.
    pub(super) fn occasion(
        &mut self,
        node: &ast::Occasion,
        parameters: &[Parameter],
        condition: ConditionId,
    ) -> Occasion {
        let name = self.name(node.name()).filter(|it| it.0 != ANYTHING);
        let forms =
            name.as_ref().map(|it| self.event_forms(it, &parameters[1..])).unwrap_or_default();
        if !self.overlaps(parameters[0].ty, Ty::CHARACTER) {
            self.expected("a character", &Expr::hole(parameters[0].ty, parameters[0].span));
        }
        for (at, value) in slots(node).enumerate().filter_map(|(at, it)| Some((at, wanted(&it?)?)))
        {
            let mut types = forms.iter().filter_map(|it| it.get(at.checked_sub(1)?).copied());
            let agreed = types.next().filter(|&first| types.all(|it| it == first));
            let value = match if at == 0 { Some(Ty::CHARACTER) } else { agreed } {
                Some(ty) => self.abl_value(Some(value), ty),
                None => self.expr(Some(value)),
            };
            let span = value.span;
            let operands = vec![Expr::register((at + 1) as u8, Ty::OBJECT, span), boxed(value)];
            self.insert_test(
                condition,
                0,
                Expr::native(Native::AreEqual, operands, Ty::Boolean, span),
            );
        }
        let text = match node.literal().map(|it| it.value()) {
            Some(Ok(LiteralValue::String(text))) => Some(text),
            _ => name.map(|it| it.0),
        };
        let slots = erase_all(&parameters.iter().map(|it| it.ty).collect::<Vec<_>>());
        Occasion { action: text.map(|it| self.pool.text(&it)), slots }
    }

    /// The parameters of the acts and actions of this name, in all entities, that the slots fit.
    fn event_forms(&mut self, (name, span): &(String, Span), slots: &[Parameter]) -> Vec<Vec<Ty>> {
        let events =
            || self.repertoires.values().chain([&self.repertoire]).flat_map(|it| it.events());
        let all: Vec<_> = events().filter(|it| it.0 == name).map(|it| it.1.to_vec()).collect();
        let takes = |(slot, &ty): (&Parameter, &Ty)| {
            self.is_assignable(ty, slot.ty) || (!ty.is_primitive() && self.overlaps(ty, slot.ty))
        };
        let fits =
            |form: &&Vec<Ty>| slots.len() <= form.len() && slots.iter().zip(*form).all(takes);
        let fitting: Vec<_> = all.iter().filter(fits).cloned().collect();
        if self
            .repertoires
            .values()
            .chain([&self.repertoire])
            .any(|it| it.act_names().any(|it| it == name))
        {
            self.note_act(name, *span, Usage::Read);
        }
        if !fitting.is_empty() {
            return fitting;
        }
        if all.is_empty() {
            let near = self.closest(name, events().map(|it| it.0));
            self.error("unknown-event", *span, format!("no act or action is called `{name}`"))
                .suggest(near)
                .help(format!(
                    "for an `Event` that code or the host adds, write `\"{name}\"` in quotes"
                ));
        } else {
            let forms = listing(all.iter().map(|it| format!("{name}({})", self.show_all(it))));
            self.error("type-mismatch", *span, format!("`{name}` has no such arguments"))
                .help(format!("it is declared as {forms}"));
        }
        Vec::new()
    }
}
