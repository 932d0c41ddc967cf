//! Registers acts, and matches `act` steps with their registrations.

use enabl_program::{Act, ActId, ModuleId, Span, StandInId};
use enabl_syntax::ast::{self, AstNode};

use super::{Core, Invocation};
use crate::{
    Lack, Usage,
    compiler::Compiler,
    declare::Members,
    extensions::StandIns,
    hir::Expr,
    java::{Call, Selection, Signature},
    ty::{Ty, erase_all},
};

/// One `register act` of an entity.
pub(crate) struct Registration {
    act: ActId,
    pub(crate) signature: Signature,
    /// Where its name is first declared.
    pub(crate) origin: Span,
    stand_in: Option<StandInId>,
    /// The modules and packages that register or need it.
    known_to: Vec<ModuleId>,
}

impl Compiler<'_> {
    pub(super) fn register_acts(&mut self, members: &Members, stand_ins: &[StandIns; 3]) {
        for member in members {
            self.scope.file = member.file;
            if let ast::Member::RegisterAct(it) = &member.node {
                self.register_act(it, it.name(), it.params(), stand_ins);
            }
        }
        for member in members {
            self.scope.file = member.file;
            // One that is lacking is registered all the same, so that its lack is one error.
            if let ast::Member::NeedsAct(it) = &member.node
                && let Some(act) = self.register_act(it, it.name(), it.params(), stand_ins)
                && !self.assume(&act, self.span(it))
            {
                let entity = &self.out.entities[self.repertoire.entity].name;
                let help = format!("add `register act {act};` to `{entity}`, or to the top level");
                self.unmet_need(&format!("the act `{act}`"), self.span(it), help);
            }
        }
    }

    /// Returns its signature if it is new.
    fn register_act(
        &mut self,
        node: &impl AstNode,
        name: Option<ast::Name>,
        parameters: ast::Children<ast::Param>,
        stand_ins: &[StandIns; 3],
    ) -> Option<String> {
        let ((name, span), parameters) = (self.name(name)?, self.parameters(parameters));
        let is_need = ast::NeedsAct::can_cast(node.syntax().kind());
        self.note_act(&name, span, if is_need { Usage::Repeat } else { Usage::Declare });
        let signature = self.signature(node, &parameters);
        let (text, types) = (self.pool.text(&name), erase_all(&signature.parameters));
        let stand_in = self.ranked(stand_ins).into_iter().find_map(|it| it.act(&name, &types));
        let shown = format!("{name}({})", self.show_all(&signature.parameters));
        let act = *(self.acts.entry((text, types.clone())))
            .or_insert_with(|| self.out.acts.push(Act { name: text, parameters: types }));
        let known_to = Vec::from_iter(self.out.module_of(span));
        let overloads = self.repertoire.acts.entry(name).or_default();
        match overloads.iter_mut().find(|it| it.signature.parameters == signature.parameters) {
            Some(known) => {
                known.known_to.extend(known_to);
                None
            }
            None => {
                overloads.push(Registration { act, signature, origin: span, stand_in, known_to });
                Some(shown)
            }
        }
    }

    /// The forms of an act that the current code may start. A module has only those that it
    /// registers or needs, and those of the packages that it uses.
    pub(crate) fn overloads(&self, name: &str) -> Vec<&Registration> {
        let is_known = |it: &&Registration| {
            self.home().is_none() || it.known_to.iter().any(|&it| self.shares_acts(it))
        };
        self.repertoire.acts.get(name).into_iter().flatten().filter(is_known).collect()
    }

    pub(crate) fn act_signatures(&self, name: &str) -> Vec<Signature> {
        self.overloads(name).into_iter().map(|it| it.signature.clone()).collect()
    }

    pub(super) fn act_step(&mut self, node: &ast::ActStep, span: Span) -> Option<Invocation> {
        let call = self.call_site(self.name(node.name()), node.args(), span)?;
        self.invoke_act(call, node.args())
    }

    /// `written` is what the call's arguments were made from, if anything.
    pub(crate) fn invoke_act(
        &mut self,
        call: Call,
        written: impl Iterator<Item = ast::Expr>,
    ) -> Option<Invocation> {
        let (name, signatures) = (call.name.clone(), self.act_signatures(&call.name));
        if signatures.is_empty() {
            self.offer_acts(&name);
            self.unknown_act(&call);
            return None;
        }
        let mention = self.note_act(&name, call.name_span, Usage::Read);
        let (chosen, arguments) = self.resolve_abl(call, written, &signatures)?;
        let Registration { act, stand_in, origin, .. } = *self.overloads(&name)[chosen];
        self.note_targets(mention, std::iter::once(origin));
        let types = signatures[chosen].parameters.clone();
        Some(Invocation { core: Core::Act { act, stand_in }, name, types, arguments })
    }

    /// Resolves as Java does, but a bare `2.5` is a `float` wherever that fits.
    pub(crate) fn resolve_abl(
        &mut self,
        mut call: Call,
        written: impl Iterator<Item = ast::Expr>,
        signatures: &[Signature],
    ) -> Option<(usize, Vec<Expr>)> {
        let mut floats: Vec<_> = written.map(|it| self.bare_float(&it)).collect();
        floats.resize_with(call.arguments.len(), || None);
        let types =
            floats.iter().zip(&call.arguments).map(|(float, it)| float.as_ref().unwrap_or(it).ty);
        let Selection::One { index, .. } = self.select(signatures, &types.collect::<Vec<_>>())
        else {
            return self.resolve(call, signatures);
        };
        let chosen = &signatures[index];
        for ((argument, float), &ty) in
            call.arguments.iter_mut().zip(floats).zip(&chosen.parameters)
        {
            if let Some(float) = float.filter(|_| ty != Ty::Double) {
                *argument = float;
            }
        }
        Some((index, self.resolve(call, std::slice::from_ref(chosen))?.1))
    }

    fn unknown_act(&mut self, call: &Call) {
        let name = &call.name;
        self.note_lack(
            call.name_span,
            Lack::Act(name.clone(), self.parameter_types(&call.types())),
        );
        if self.home().is_some() {
            let help = format!("add `needs act {name}({});`", self.show_all(&call.types()));
            let message = format!("this module does not say that it needs the act `{name}`");
            self.error("unknown-act", call.name_span, message).help(help);
            return;
        }
        let near = self.closest(name, self.repertoire.acts.keys());
        let is_action = self.repertoire.actions.iter().any(|it| it.0 == *name);
        let help = self.repertoire.explain(name).filter(|_| !is_action).unwrap_or_else(|| {
            format!(
                "declare it in the entity: `register act {name}({});`",
                self.show_all(&call.types())
            )
        });
        self.error("unknown-act", call.name_span, format!("the act `{name}` is not registered"))
            .suggest(near)
            .help(help);
    }
}
