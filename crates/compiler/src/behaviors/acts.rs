//! Registers acts, and matches `act` steps with their registrations.

use enabl_program::{Act, ActId, Span, StandInId, StepKind};
use enabl_syntax::ast;

use crate::{
    compiler::Compiler,
    declare::Members,
    extensions::StandIns,
    hir::Expr,
    java::{Call, Selection, Signature},
    ty::{Ty, erase_all},
};

/// One `register act` of an entity.
pub(super) struct Registration {
    act: ActId,
    signature: Signature,
    stand_in: Option<StandInId>,
}

impl Compiler<'_> {
    /// `stand_ins` come before the top-level ones, in this order.
    pub(super) fn register_acts(&mut self, members: &Members, stand_ins: &[StandIns]) {
        for member in members {
            self.scope.file = member.file;
            let ast::Member::RegisterAct(node) = &member.node else { continue };
            let Some((name, _)) = self.name(node.name()) else { continue };
            let parameters = self.parameters(node.params());
            let signature = self.signature(node, &parameters);
            let (text, types) = (self.pool.text(&name), erase_all(&signature.parameters));
            let mut tables = stand_ins.iter().chain([&self.stand_ins]);
            let stand_in = tables.find_map(|it| it.act(&name, &types));
            let act = *(self.acts.entry((text, types.clone())))
                .or_insert_with(|| self.out.acts.push(Act { name: text, parameters: types }));
            let overloads = self.repertoire.acts.entry(name).or_default();
            if overloads.iter().all(|it| it.signature.parameters != signature.parameters) {
                overloads.push(Registration { act, signature, stand_in });
            }
        }
    }

    pub(super) fn act_step(&mut self, node: &ast::ActStep, span: Span) -> Option<StepKind> {
        let call = self.call_site(self.name(node.name()), node.args(), span)?;
        let Some((index, _, overloads)) = self.repertoire.acts.get_full(&call.name) else {
            self.unknown_act(&call);
            return None;
        };
        let signatures: Vec<_> = overloads.iter().map(|it| it.signature.clone()).collect();
        let (chosen, arguments) = self.resolve_abl(call, node.args(), &signatures)?;
        let Registration { act, stand_in, .. } = self.repertoire.acts[index][chosen];
        Some(StepKind::Act { act, arguments: self.arguments_code(arguments), stand_in })
    }

    /// Resolves as Java does, but a bare `2.5` is a `float` wherever that fits.
    pub(crate) fn resolve_abl(
        &mut self,
        mut call: Call,
        written: ast::Children<ast::Expr>,
        signatures: &[Signature],
    ) -> Option<(usize, Vec<Expr>)> {
        let floats: Vec<_> = written.map(|it| self.bare_float(&it)).collect();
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
        let near = self.closest(name, self.repertoire.acts.keys());
        let help = self.repertoire.explain(name).unwrap_or_else(|| {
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
