//! What follows the end of a behavior: its `finally`, and the start of its `cooldown`.

use enabl_program::{BehaviorId, CLEANUP_OF, Cleanup, CodeId, Purpose};
use enabl_syntax::ast::{self, AstNode, BodyItem};

use super::captures::{COPY, Captures};
use crate::{behaviors::Owner, compiler::Compiler, declare::Parameter, hir::Expr, ty::Ty};

impl Compiler<'_> {
    pub(crate) fn define_cleanup(
        &mut self,
        owner: &Owner,
        id: BehaviorId,
        clauses: &[ast::Clause],
    ) {
        let (mut finally, mut cooldown) = (None, None);
        for clause in clauses {
            match clause {
                ast::Clause::Finally(it) => finally = it.step(),
                ast::Clause::Cooldown(it) => cooldown = Some(it),
                _ => {}
            }
        }
        let is_interaction = matches!(self.out.behaviors[id].purpose, Purpose::Interaction(_));
        let flag = self.repertoire.has_interacted.filter(|_| is_interaction);
        let nodes = finally.iter().map(AstNode::syntax).chain(cooldown.map(AstNode::syntax));
        let Captures { parameters, positions } = self.captures(nodes);

        let steps = finally.map(steps_of).unwrap_or_default();
        let immediate: Vec<_> = steps.iter().map_while(plain_mental_act).collect();
        let cooldown =
            cooldown.map(|it| self.with_copies(&parameters, |this| this.cooldown(id, it)));
        let mut code = Vec::new();
        for act in &immediate {
            code.push(self.with_copies(&parameters, |this| this.block_code(act.body())));
        }
        code.extend(flag.map(|flag| {
            let raise = flag.set(Expr::word(1, Ty::Boolean, flag.span));
            self.with_copies(&parameters, |this| this.code(&[raise], flag.span))
        }));
        let rest = &steps[immediate.len()..];
        let goal = self.detach(owner, (CLEANUP_OF, Purpose::Cleanup), &parameters, rest);
        if !code.is_empty() || cooldown.is_some() || goal.is_some() {
            self.out.behaviors[id].cleanup =
                Some(Cleanup { captures: positions, cooldown, code, goal });
        }
    }

    fn with_copies(&mut self, copies: &[Parameter], f: impl FnOnce(&mut Self) -> CodeId) -> CodeId {
        self.enter(self.scope.file, self.scope.runner, |this| {
            this.add_parameters(copies, Some(COPY));
            f(this)
        })
    }
}

/// The steps in bare braces that hold nothing else, or else the step itself.
fn steps_of(step: ast::Step) -> Vec<ast::Step> {
    match &step {
        ast::Step::Block(block) if block.kind().is_none() && step.modifier_list().is_none() => {
            let items = block.body().into_iter().flat_map(|it| it.items());
            let as_step = |item| if let BodyItem::Step(it) = item { Some(it) } else { None };
            items.map(as_step).collect::<Option<_>>().unwrap_or_else(|| vec![step])
        }
        _ => vec![step],
    }
}

fn plain_mental_act(step: &ast::Step) -> Option<&ast::MentalAct> {
    match step {
        ast::Step::MentalAct(it) if step.modifier_list().is_none() => Some(it),
        _ => None,
    }
}
