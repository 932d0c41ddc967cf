//! Matches goals with the behaviors that can pursue them.

use std::cmp::Reverse;

use enabl_program::{Builtin, CodeId, Goal, GoalId, Modifiers, Span, StepKind};
use enabl_syntax::ast;

use super::{Candidate, modifiers::plain_step, naming::Header};
use crate::{
    compiler::Compiler,
    hir::Expr,
    report::listing,
    ty::{Ty, erase_all},
};

/// One way of calling a goal.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct GoalKey {
    name: String,
    qualifier: String,
    is_joint: bool,
    arguments: Vec<Ty>,
}

impl Compiler<'_> {
    /// Makes sure that teammates and hosts can give the goal of every behavior.
    pub(super) fn declare_goals(&mut self, behaviors: &[Header]) {
        for Header { name, node, parameters, .. } in behaviors {
            let arguments = parameters.iter().map(|it| it.ty).collect();
            let (name, is_joint) = (name.clone(), node.is_joint());
            self.goal(GoalKey { name, qualifier: String::new(), is_joint, arguments });
        }
    }

    pub(super) fn goal_step(&mut self, node: &ast::GoalStep, span: Span) -> Option<StepKind> {
        let argument =
            |it: ast::Expr| self.bare_float(&it).unwrap_or_else(|| self.open_expr(Some(it)));
        let arguments: Vec<_> = node.args().map(argument).collect();
        let at = node.at().and_then(|it| self.spawn_site(it, node.is_spawn()));
        let (path, name_span) = self.path(node.path())?;
        let (qualifier, name) = path.rsplit_once('.').unwrap_or(("", &path));
        let mut key = GoalKey {
            name: name.to_owned(),
            qualifier: qualifier.to_owned(),
            is_joint: node.is_joint(),
            arguments: arguments.iter().map(|it| it.ty).collect(),
        };
        if !self.repertoire.goals.contains_key(&key) {
            self.check_goal(&mut key, &arguments, name_span, span)?;
        }
        let arguments =
            (arguments.into_iter().zip(&key.arguments)).map(|(it, &ty)| self.convert(it, ty));
        let arguments = self.arguments_code(arguments.collect());
        let goal = self.goal(key);
        Some(match node.is_spawn() {
            true => StepKind::Spawn { goal, arguments, at },
            false => StepKind::Goal { goal, arguments },
        })
    }

    fn spawn_site(&mut self, node: ast::Expr, is_spawn: bool) -> Option<CodeId> {
        let site = self.expr(Some(node));
        if !is_spawn {
            self.error("misplaced", site.span, "a `subgoal` runs where it stands")
                .help("only a `spawngoal` can go `at` another behavior");
            return None;
        }
        let parent = Ty::of(Builtin::MultiStepBehavior);
        if site.ty == Ty::of(Builtin::Behavior) {
            let span = site.span;
            let site = self.cast(site, parent, span);
            return Some(self.code_returning(site));
        }
        if !self.is_subtype(site.ty, parent) {
            self.expected("the WME of a parallel or collection behavior", &site);
        }
        Some(self.code_returning(site))
    }

    fn namesakes(&self, name: &str) -> &[Candidate] {
        self.repertoire.behaviors.get(name).map_or(&[], Vec::as_slice)
    }

    fn candidates<'a>(&'a self, key: &'a GoalKey) -> impl Iterator<Item = &'a Candidate> {
        self.namesakes(&key.name).iter().filter(move |it| {
            it.is_joint == key.is_joint
                && self.is_in(it, &key.qualifier)
                && self.takes(it, &key.arguments)
        })
    }

    fn takes(&self, candidate: &Candidate, arguments: &[Ty]) -> bool {
        let parameters = &candidate.signature.parameters;
        parameters.len() == arguments.len()
            && arguments.iter().zip(parameters).all(|(&from, &to)| self.fits_exactly(from, to))
    }

    /// Whether the qualifier names the entity, or the behavior's module or its last segments.
    fn is_in(&self, candidate: &Candidate, qualifier: &str) -> bool {
        let module = &self.files[self.out.behaviors[candidate.id].span.file].module;
        qualifier.is_empty()
            || qualifier == self.out.entities[self.repertoire.entity].name
            || module.strip_suffix(qualifier).is_some_and(|it| it.is_empty() || it.ends_with('.'))
    }

    /// Checks that a behavior fits, and lets it decide the types of `null` and bare enum constants.
    fn check_goal(
        &mut self,
        key: &mut GoalKey,
        arguments: &[Expr],
        name_span: Span,
        span: Span,
    ) -> Option<()> {
        if self.candidates(key).next().is_none() {
            self.report_goal(key, name_span, span);
            return None;
        }
        for (at, argument) in arguments.iter().enumerate() {
            if !matches!(argument.ty, Ty::Null | Ty::EnumName(_)) {
                continue;
            }
            let types: Vec<_> =
                self.candidates(key).map(|it| it.signature.parameters[at]).collect();
            if types.iter().any(|&it| it != types[0]) && !types.contains(&Ty::Unknown) {
                let choices = listing(types.iter().map(|&it| self.show(it)));
                let example = match argument.ty {
                    Ty::Null => format!("({}) null", self.show(types[0])),
                    _ => format!("{}.Name", self.show(types[0])),
                };
                self.error(
                    "ambiguous",
                    argument.span,
                    format!("this argument fits {choices} alike"),
                )
                .help(format!("say which is meant, as in `{example}`"));
                return None;
            }
            key.arguments[at] = types[0];
        }
        Some(())
    }

    fn report_goal(&mut self, key: &GoalKey, name_span: Span, span: Span) {
        let GoalKey { name, qualifier, is_joint, arguments } = key;
        let entity = &self.out.entities[self.repertoire.entity].name;
        let known: Vec<_> =
            self.namesakes(name).iter().filter(|it| self.is_in(it, qualifier)).collect();
        if known.is_empty() {
            let place =
                if qualifier.is_empty() { String::new() } else { format!(" in `{qualifier}`") };
            let message = format!("`{entity}` has no behavior `{name}`{place}");
            let help = match self.namesakes(name) {
                [] => self.repertoire.explain(name).unwrap_or_else(|| {
                    format!("a goal needs a behavior, such as `sequential behavior {name}(...) {{ ... }}`")
                }),
                _ => format!("without `{qualifier}.`, the goal sees the behaviors of all modules"),
            };
            let near = self.closest(name, self.repertoire.behaviors.keys());
            self.error("unknown-goal", name_span, message).suggest(near).help(help);
            return;
        }
        if known.iter().any(|it| it.signature.is_damaged) {
            return;
        }
        let widens = |it: &&Candidate| {
            let parameters = &it.signature.parameters;
            parameters.len() == arguments.len()
                && arguments.iter().zip(parameters).all(|(&from, &to)| self.is_assignable(from, to))
        };
        let label = if known.iter().any(|it| self.takes(it, arguments)) {
            Some(match is_joint {
                true => "a joint goal needs a joint behavior",
                false => "a joint behavior needs a `joint` goal",
            })
        } else {
            let hint = "arguments never widen: cast them, or write `2L`, `2.5f` or `2.5d`";
            known.iter().any(widens).then_some(hint)
        };
        let show = |is_joint, types| {
            format!("{}{name}({})", if is_joint { "joint " } else { "" }, self.show_all(types))
        };
        let message = format!("no behavior fits the goal `{}`", show(*is_joint, arguments));
        let help = format!(
            "it is declared as {}",
            listing(known.iter().map(|it| show(it.is_joint, &it.signature.parameters)))
        );
        self.error("no-behavior", span, message).help(help).label = label.map(str::to_owned);
    }

    fn goal(&mut self, key: GoalKey) -> GoalId {
        if let Some(&goal) = self.repertoire.goals.get(&key) {
            return goal;
        }
        let mut candidates: Vec<_> = self.candidates(&key).map(|it| it.id).collect();
        candidates.sort_by_key(|&it| Reverse(self.out.behaviors[it].specificity));
        let (goal, entity) = (self.out.goals.next_id(), self.repertoire.entity);
        let span = candidates.first().map(|&it| self.out.behaviors[it].span).unwrap_or_default();
        let mut given = plain_step(self.out.entities[entity].root, StepKind::Given(goal), span);
        given.modifiers.set(Modifiers::TEAM_NEEDED, key.is_joint && self.repertoire.team_needed);
        let parameters = erase_all(&key.arguments);
        let signature = self.pool.text(&self.out.signature(&key.name, &parameters));
        let given = self.out.steps.push(given);
        self.out.goals.push(Goal {
            name: key.name.clone(),
            qualifier: key.qualifier.clone(),
            signature,
            entity,
            parameters,
            joint: key.is_joint,
            candidates,
            given,
        });
        self.repertoire.goals.insert(key, goal);
        goal
    }
}
