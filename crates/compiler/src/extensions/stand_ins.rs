//! Stand-ins: how acts and sensors are simulated when no game is attached.

use std::cell::Cell;

use enabl_program::{CodeId, MemoryRef, Span, StandIn, StandInId, TimeUnit, Type};
use enabl_syntax::ast::{self, HookKind, StandInClause};

use crate::{
    compiler::{Compiler, IndexMap},
    conditions::Role,
    declare::{EntityItem, Members, Parameter},
    scope::Runner,
    ty::Ty,
};

/// The stand-ins of one entity, or of the top level.
#[derive(Default)]
pub(crate) struct StandIns {
    acts: IndexMap<(String, Vec<Type>), Entry<StandInId>>,
    /// By the name of the WME type, or of the sensor after `with`.
    sensors: IndexMap<String, Entry<CodeId>>,
}

struct Entry<Id> {
    id: Id,
    span: Span,
    is_used: Cell<bool>,
}

impl<Id: Copy> Entry<Id> {
    fn new(id: Id, span: Span) -> Self {
        Self { id, span, is_used: Cell::new(false) }
    }

    fn take(&self) -> Id {
        self.is_used.set(true);
        self.id
    }

    fn unused(&self) -> Option<Span> {
        (!self.is_used.get()).then_some(self.span)
    }
}

impl StandIns {
    pub(crate) fn act(&self, name: &str, parameters: &[Type]) -> Option<StandInId> {
        self.acts.get(&(name.to_owned(), parameters.to_vec())).map(Entry::take)
    }

    pub(crate) fn sensor(&self, name: &str) -> Option<CodeId> {
        self.sensors.get(name).map(Entry::take)
    }
}

/// Which declarations to take stand-ins from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Forms {
    All,
    /// `stand_in act` and `stand_in sensor`.
    Separate,
    /// The bodies of `register act` and `register wme`.
    Registered,
}

impl Compiler<'_> {
    /// The top-level `stand_in` declarations, which serve any character.
    pub(crate) fn shared_stand_ins(&mut self, members: &Members) -> StandIns {
        self.collect_stand_ins(members, Runner::AnyCharacter, Forms::Separate)
    }

    /// The stand-ins of the current entity: its own, those of top-level registrations, and those
    /// of its modules.
    pub(crate) fn entity_stand_ins(
        &mut self,
        entity: &EntityItem,
        shared: &Members,
    ) -> [StandIns; 3] {
        [
            self.collect_stand_ins(&entity.members, self.scope.runner, Forms::All),
            self.collect_stand_ins(shared, Runner::AnyCharacter, Forms::Registered),
            self.collect_stand_ins(&entity.adopted, self.scope.runner, Forms::All),
        ]
    }

    /// All the tables for the current entity, the one that wins first.
    pub(crate) fn ranked<'t>(
        &'t self,
        [own, shared, adopted]: &'t [StandIns; 3],
    ) -> [&'t StandIns; 4] {
        [own, shared, &self.stand_ins, adopted]
    }

    fn collect_stand_ins(&mut self, members: &Members, runner: Runner, forms: Forms) -> StandIns {
        let mut table = StandIns::default();
        for member in members {
            self.enter(member.file, runner, |this| match &member.node {
                ast::Member::StandInAct(it) if forms != Forms::Registered => {
                    this.add_act_stand_in(&mut table, it.name(), it.params(), it.body());
                }
                ast::Member::RegisterAct(it) if forms != Forms::Separate => {
                    this.add_act_stand_in(&mut table, it.name(), it.params(), it.stand_in());
                }
                ast::Member::StandInSensor(it) if forms != Forms::Registered => {
                    this.add_sensor_stand_in(&mut table, it.name(), it.body());
                }
                ast::Member::RegisterWme(it) if forms != Forms::Separate => {
                    this.add_sensor_stand_in(&mut table, it.name(), it.stand_in());
                }
                _ => {}
            });
        }
        table
    }

    fn add_act_stand_in(
        &mut self,
        table: &mut StandIns,
        name: Option<ast::Name>,
        parameters: ast::Children<ast::Param>,
        body: Option<ast::StandInBody>,
    ) {
        let (Some((name, span)), Some(body)) = (self.name(name), body) else { return };
        let parameters = self.parameters(parameters);
        if self.can_skip_node(&body) {
            return;
        }
        let stand_in = self.stand_in(&parameters, &body);
        let entry = Entry::new(self.out.stand_ins.push(stand_in), span);
        let key = (name.clone(), parameters.iter().map(|it| it.ty.erase()).collect());
        if let Some(first) = table.acts.insert(key, entry) {
            self.duplicate(format!("the stand-in for `{name}`"), span, first.span);
        }
    }

    fn add_sensor_stand_in(
        &mut self,
        table: &mut StandIns,
        name: Option<ast::Name>,
        body: Option<ast::Block>,
    ) {
        let (Some((name, span)), Some(_)) = (self.name(name), &body) else { return };
        if let Some(first) =
            table.sensors.insert(name.clone(), Entry::new(self.block_code(body), span))
        {
            self.duplicate(format!("the stand-in for `{name}`"), span, first.span);
        }
    }

    fn stand_in(&mut self, parameters: &[Parameter], body: &ast::StandInBody) -> StandIn {
        let mut stand_in = StandIn::default();
        let mut words = Vec::new();
        for clause in body.clauses() {
            let word = self.scoped(|this| {
                let is_hook = matches!(clause, StandInClause::Hook(_));
                this.add_parameters(parameters, (!is_hook).then_some("it is the act's argument"));
                this.stand_in_clause(&mut stand_in, &clause)
            });
            words.extend(word.map(|word| (format!("`{word}`"), self.header(&clause))));
        }
        self.check_unique(words);
        stand_in
    }

    /// Returns the clause's keyword.
    fn stand_in_clause(
        &mut self,
        stand_in: &mut StandIn,
        clause: &StandInClause,
    ) -> Option<&'static str> {
        Some(match clause {
            StandInClause::Duration(it) => {
                let unit = match it.unit() {
                    Some(ast::TimeUnit::Seconds) => TimeUnit::Seconds,
                    Some(ast::TimeUnit::Milliseconds) => TimeUnit::Milliseconds,
                    Some(ast::TimeUnit::Ticks) | None => TimeUnit::Ticks,
                };
                let amount =
                    self.bounded(it.amount(), f64::INFINITY, "a duration cannot be negative");
                stand_in.duration = Some((amount, unit));
                "duration"
            }
            StandInClause::Narration(it) => {
                stand_in.narration = Some(self.text_code(it.value()));
                "narration"
            }
            StandInClause::FailChance(it) => {
                stand_in.fail_chance =
                    Some(self.bounded(it.value(), 1.0, "a chance lies between 0 and 1"));
                "fail_chance"
            }
            StandInClause::FailCondition(it) => {
                stand_in.fail_condition = Some(self.condition(it.test(), Role::Plain));
                "fail_condition"
            }
            StandInClause::Effects(it) => {
                stand_in.effects = self.effects(it.effects(), MemoryRef::Own);
                "effects"
            }
            StandInClause::Hook(it) => {
                let hook = match it.kind()? {
                    HookKind::Start => &mut stand_in.on_start,
                    HookKind::Success => &mut stand_in.on_success,
                    HookKind::Failure => &mut stand_in.on_failure,
                    HookKind::Abort => &mut stand_in.on_abort,
                };
                *hook = Some(self.block_code(it.body()));
                it.kind()?.text()
            }
        })
    }

    /// Code for a double that should lie between zero and `most`.
    fn bounded(&mut self, node: Option<ast::Expr>, most: f64, rule: &str) -> CodeId {
        let value = self.expr_as(node, Ty::Double);
        if value.as_word().is_some_and(|it| !(0.0..=most).contains(&f64::from_bits(it))) {
            self.error("out-of-range", value.span, rule);
        }
        self.code_returning(value)
    }

    /// Code for a string that a player reads.
    pub(super) fn text_code(&mut self, node: Option<ast::Expr>) -> CodeId {
        let text = self.expr_as(node, Ty::STRING);
        self.code_returning(text)
    }

    pub(crate) fn check_stand_ins_used(&mut self, table: &StandIns) {
        let acts = table.acts.values().filter_map(Entry::unused);
        for span in acts.chain(table.sensors.values().filter_map(Entry::unused)) {
            self.warning(
                "unused-stand-in",
                span,
                "this stand-in matches nothing that is registered",
            )
            .help("it needs a `register` line with the same name and parameter types");
        }
    }
}
