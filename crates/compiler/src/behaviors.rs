//! Compiles each entity's repertoire: its own declarations, and those that all entities share.

mod acts;
mod bodies;
mod goals;
mod modifiers;
mod naming;
mod steps;

use enabl_program::{BehaviorId, BehaviorKind, EntityId, GoalId, Purpose, Sensor, Span};
use enabl_syntax::ast::{self, AstNode, TeamRule};
use rustc_hash::FxHashMap;

use self::{acts::Registration, goals::GoalKey};
pub(crate) use self::{
    bodies::Owner,
    goals::Candidate,
    modifiers::plain_step,
    naming::Header,
    steps::{Core, Invocation, Position},
};
use crate::{
    compiler::{Compiler, IndexMap, span_in},
    declare::{EntityItem, Items, Members},
    extensions::{EventForms, ScriptPart, StandIns, WrapOns, is_of_mind},
    hir::{Slot, Stmt},
    rules::RuleBook,
    scope::Runner,
    ty::Ty,
};

/// What one entity can do.
#[derive(Default)]
pub(crate) struct Repertoire {
    pub(crate) entity: EntityId,
    /// By the names of their goals.
    pub(crate) behaviors: IndexMap<String, Vec<Candidate>>,
    /// The first behavior with each stable name and goal, and how many have that name.
    stable_names: FxHashMap<String, (BehaviorId, u32)>,
    goals: FxHashMap<GoalKey, GoalId>,
    acts: IndexMap<String, Vec<Registration>>,
    pub(crate) properties: IndexMap<String, (Ty, Span)>,
    pub(crate) rules: RuleBook,
    pub(crate) wrap_ons: WrapOns,
    /// The parameters of its actions, and of those that it hopes for.
    pub(crate) actions: EventForms,
    /// If it has triggers, the flag that the end of an interaction sets.
    pub(crate) has_interacted: Option<Slot>,
    /// Whether joint goals need the whole team unless they say otherwise.
    team_needed: bool,
}

impl Repertoire {
    pub(crate) fn has_goal(&self, name: &str) -> bool {
        self.behaviors.contains_key(name)
    }

    pub(crate) fn act_names(&self) -> impl Iterator<Item = &String> {
        self.acts.keys()
    }

    /// The names of its acts and actions, each with the parameters of one form.
    pub(crate) fn events(&self) -> impl Iterator<Item = (&str, &[Ty])> {
        let acts = self.acts.iter().flat_map(|(name, forms)| {
            forms.iter().map(move |it| (&**name, &*it.signature.parameters))
        });
        acts.chain(self.actions.iter().map(|(name, types)| (&**name, &**types)))
    }

    /// The names of its goals and acts.
    pub(crate) fn names(&self) -> impl Iterator<Item = &String> {
        self.behaviors.keys().chain(self.acts.keys())
    }

    /// How to use a name that is a goal or an act, for an author who took it for something else.
    pub(crate) fn explain(&self, name: &str) -> Option<String> {
        let step = match (self.has_goal(name), self.acts.contains_key(name)) {
            (true, _) => format!("a behavior; the step `subgoal {name}(...);`"),
            (_, true) => format!("an act; the step `act {name}(...);`"),
            _ => return None,
        };
        Some(format!("`{name}` is {step} starts it"))
    }
}

/// An entity whose repertoire is known, and whose steps are yet to be compiled.
struct Declared<'i> {
    entity: &'i EntityItem,
    /// Its modules', and then the top level's and its own in the order written.
    members: Members,
    behaviors: Vec<Header>,
    script_parts: Vec<ScriptPart>,
    tree: Option<ast::InitialTree>,
}

impl Compiler<'_> {
    /// All repertoires are declared first, as one entity's step may be another's to perform.
    pub(crate) fn define_entities(&mut self, items: &Items) {
        self.add_root(Span::default());
        for member in &items.shared {
            self.scope.file = member.file;
            if let ast::Member::InitialTree(tree) = &member.node {
                self.error("misplaced", self.header(tree), "an `initial_tree` needs an entity")
                    .help("move it into the `behaving_entity` that it starts");
            } else if let ast::Member::Layers(layers) = &member.node {
                self.error("misplaced", self.header(layers), "these layers need an entity")
                    .help("move them into one, or make them a `stack` with a name");
            }
        }
        let repertoire = |(entity, _)| Repertoire { entity, ..Repertoire::default() };
        self.repertoires = self.out.entities.iter().map(repertoire).collect();
        let focus = self.entity_in_focus(items);
        let declare = |it| self.as_entity(it, |this| this.declare_entity(it, items));
        let entities = items.entities.iter().filter(|it| focus.is_none_or(|only| it.id == only));
        for declared in entities.map(declare).collect::<Vec<_>>() {
            self.as_entity(declared.entity, |this| this.define_entity(declared));
        }
        self.check_targets();
        self.check_mind_is_used(items);
    }

    fn as_entity<T>(&mut self, entity: &EntityItem, f: impl FnOnce(&mut Self) -> T) -> T {
        self.scope.file = entity.file;
        self.for_entity(entity.id, f)
    }

    /// Runs `f` in a fresh scope, with an entity's repertoire.
    pub(crate) fn for_entity<T>(&mut self, entity: EntityId, f: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.repertoire.entity;
        self.switch_repertoire(entity);
        let result = self.enter(self.scope.file, Runner::Entity(entity), f);
        self.switch_repertoire(outer);
        result
    }

    fn switch_repertoire(&mut self, entity: EntityId) {
        let current = std::mem::take(&mut self.repertoire);
        let shelf = current.entity;
        self.repertoires[shelf] = current;
        self.repertoire = std::mem::take(&mut self.repertoires[entity]);
    }

    fn add_root(&mut self, span: Span) -> BehaviorId {
        let entity = self.repertoire.entity;
        let name = self.root_name(span);
        let signature = format!("{}_RootCollectionBehavior()", self.out.entities[entity].name);
        let root = self.add_behavior(name, &signature, BehaviorKind::Collection, span);
        self.out.entities[entity].root = root;
        root
    }

    fn declare_entity<'i>(&mut self, entity: &'i EntityItem, items: &Items) -> Declared<'i> {
        let mut written: Members = items.shared.iter().chain(&entity.members).cloned().collect();
        written.sort_by_key(|it| (it.file, it.node.range().start()));
        let mut members: Members = entity.adopted.iter().cloned().chain(written).collect();
        if !self.begin_mind(entity) {
            members.retain(|it| !is_of_mind(&it.node));
        }
        let trees = Vec::from_iter(entity.members.iter().filter_map(|it| match &it.node {
            ast::Member::InitialTree(tree) => Some((tree.clone(), self.header(tree))),
            _ => None,
        }));
        self.check_unique(trees.iter().map(|&(_, span)| ("`initial_tree`".to_owned(), span)));
        self.add_root(trees.first().map_or(self.header(&entity.node), |&(_, span)| span));

        let mut behaviors = self.declare_behaviors(&members);
        self.define_settings(&members, entity);
        let stand_ins = self.entity_stand_ins(entity, &items.shared);
        self.register_acts(&members, &stand_ins);
        self.register_sensors(&members, &stand_ins);
        self.check_stand_ins_used(&stand_ins[0]);
        self.define_conflicts(&members, entity);
        self.define_rules(&members);
        self.define_invariants(&entity.adopted, self.scope.runner);
        self.define_invariants(&entity.members, self.scope.runner);
        behaviors.extend(self.declare_wrap_ons(&members));
        behaviors.extend(self.declare_tendencies(&members));
        self.declare_triggers(&members);
        let script_parts = self.declare_script_parts();
        Declared {
            entity,
            members,
            behaviors,
            script_parts,
            tree: trees.into_iter().next().map(|it| it.0),
        }
    }

    fn define_entity(
        &mut self,
        Declared { entity, members, behaviors, script_parts, tree }: Declared,
    ) {
        let (root, runner) = (self.out.entities[entity.id].root, self.scope.runner);
        // A layer looks at the preconditions of its goal.
        let (stacks, others): (Vec<_>, Vec<_>) =
            behaviors.iter().partition(|it| self.out.behaviors[it.id].purpose == Purpose::Stack);
        for behavior in others.into_iter().chain(stacks) {
            self.enter(behavior.file, runner, |this| {
                let whole = behavior.body.as_ref().and_then(|it| it.syntax().parent());
                if !whole.is_some_and(|it| this.can_skip(span_in(behavior.file, it.text_range()))) {
                    this.define_behavior(behavior);
                }
            });
        }
        if self.errand.focus().is_none() {
            self.declare_goals(&behaviors);
        }
        if let Some(tree) = tree.filter(|it| !self.can_skip(span_in(entity.file, it.range()))) {
            self.enter(entity.file, runner, |this| this.define_root(root, tree.body()));
        }
        self.define_script_parts(script_parts);
        self.define_mind(&members);
        self.define_managers(&entity.adopted);
        self.define_setups(&members);
        self.define_own_stacks(&entity.members);
        self.define_volition(&members);
    }

    /// Reads properties, `joint_goal_success_negotiation` and `decision_cycle_sm_call`.
    fn define_settings(&mut self, members: &Members, entity: &EntityItem) {
        let mut settings = Vec::new();
        for member in members {
            self.scope.file = member.file;
            let span = self.span(&member.node);
            match &member.node {
                ast::Member::Property(it) => self.declare_property(it),
                ast::Member::Negotiation(it) => {
                    self.repertoire.team_needed = it.rule() == Some(TeamRule::TeamNeeded);
                    settings.push(("`joint_goal_success_negotiation`".to_owned(), span));
                }
                ast::Member::DecisionCycleCall(it) => {
                    let call = self.cycle_call(it).unwrap_or(Stmt::NOTHING);
                    self.out.entities[entity.id].cycle_call = Some(self.code(&[call], span));
                    settings.push(("`decision_cycle_sm_call`".to_owned(), span));
                }
                _ => {}
            }
        }
        self.check_unique(settings);
    }

    fn declare_property(&mut self, node: &ast::Property) {
        let (ty, Some((name, span))) = (self.ty(node.ty()), self.name(node.name())) else { return };
        let (first_ty, first) =
            *self.repertoire.properties.entry(name.clone()).or_insert((ty, span));
        if first_ty != ty {
            self.duplicate(format!("the property `{name}`"), span, first);
        }
    }

    fn cycle_call(&mut self, node: &ast::DecisionCycleCall) -> Option<Stmt> {
        let (path, span) = self.path(node.path())?;
        let call = self.call_site(self.name(node.path()?.last()), std::iter::empty(), span)?;
        let call = match path.rsplit_once('.') {
            Some((owner, _)) => self.call_static(owner, span, call),
            None => self.call_unqualified(call),
        };
        call.map(Stmt::Expr)
    }

    fn register_sensors(&mut self, members: &Members, stand_ins: &[StandIns; 3]) {
        for member in members {
            self.scope.file = member.file;
            let ast::Member::RegisterWme(node) = &member.node else { continue };
            let Some((name, span)) = self.name(node.name()) else { continue };
            let source = node.sensor().and_then(|it| it.last()).map(|it| it.text().to_owned());
            let find =
                |table: &StandIns| table.sensor(&name).or_else(|| table.sensor(source.as_ref()?));
            let stand_in = self.ranked(stand_ins).into_iter().find_map(find);
            let Some(class) = self.wme_named(&name, span) else { continue };
            let sensors = &mut self.out.entities[self.repertoire.entity].sensors;
            match sensors.iter_mut().find(|it| it.class == class) {
                Some(sensor) => sensor.stand_in = sensor.stand_in.or(stand_in),
                None => sensors.push(Sensor { class, stand_in }),
            }
        }
    }

    fn define_conflicts(&mut self, members: &Members, entity: &EntityItem) {
        for member in members {
            if let ast::Member::Conflict(node) = &member.node {
                self.scope.file = member.file;
                let name = |it: ast::Name| {
                    let goal = self.own_name(it.text());
                    if self.repertoire.has_goal(&goal) { goal } else { it.text().to_owned() }
                };
                let names = node.names().map(name).collect();
                self.out.entities[entity.id].conflicts.push(names);
            }
        }
        // A shared conflict may well name what only some entities have.
        self.scope.file = entity.file;
        for member in &entity.members {
            let ast::Member::Conflict(node) = &member.node else { continue };
            for name in node.names() {
                if self.repertoire.explain(name.text()).is_none() {
                    let near = self.closest(name.text(), self.repertoire.names());
                    let message = format!("no goal or act is called `{}`", name.text());
                    self.warning("unknown-conflict", self.span(&name), message).suggest(near);
                }
            }
        }
    }
}
