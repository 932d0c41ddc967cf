//! Compiles each entity's repertoire: its own declarations, and those that all entities share.

mod acts;
mod bodies;
mod goals;
mod modifiers;
mod naming;
mod steps;

use enabl_program::{BehaviorId, BehaviorKind, EntityId, GoalId, Sensor, Span};
use enabl_syntax::ast::{self, AstNode, TeamRule};
use rustc_hash::FxHashMap;

use self::{acts::Registration, goals::GoalKey};
use crate::{
    compiler::{Compiler, IndexMap},
    declare::{EntityItem, Items, Members},
    extensions::StandIns,
    hir::Stmt,
    java::Signature,
    rules::RuleBook,
    scope::Runner,
    ty::Ty,
};

/// What one entity can do.
#[derive(Default)]
pub(crate) struct Repertoire {
    entity: EntityId,
    behaviors: IndexMap<String, Vec<Candidate>>,
    goals: FxHashMap<GoalKey, GoalId>,
    acts: IndexMap<String, Vec<Registration>>,
    pub(crate) properties: IndexMap<String, (Ty, Span)>,
    pub(crate) rules: RuleBook,
    /// Whether joint goals need the whole team unless they say otherwise.
    team_needed: bool,
}

/// A named behavior, as goals see it.
struct Candidate {
    id: BehaviorId,
    signature: Signature,
    is_joint: bool,
}

impl Repertoire {
    /// How to use a name that is a goal or an act, for an author who took it for something else.
    pub(crate) fn explain(&self, name: &str) -> Option<String> {
        let step = match (self.behaviors.contains_key(name), self.acts.contains_key(name)) {
            (true, _) => format!("a behavior; the step `subgoal {name}(...);`"),
            (_, true) => format!("an act; the step `act {name}(...);`"),
            _ => return None,
        };
        Some(format!("`{name}` is {step} starts it"))
    }
}

impl Compiler<'_> {
    pub(crate) fn define_entities(&mut self, items: &Items) {
        self.add_root(Span::default());
        for member in &items.shared {
            self.scope.file = member.file;
            if let ast::Member::InitialTree(tree) = &member.node {
                self.error("misplaced", self.header(tree), "an `initial_tree` needs an entity")
                    .help("move it into the `behaving_entity` that it starts");
            }
        }
        for entity in &items.entities {
            self.repertoire = Repertoire { entity: entity.id, ..Repertoire::default() };
            self.enter(entity.file, Runner::Entity(entity.id), |this| {
                this.define_entity(entity, items)
            });
        }
        self.repertoire = Repertoire::default();
    }

    fn add_root(&mut self, span: Span) -> BehaviorId {
        let entity = self.repertoire.entity;
        let name = self.root_name(span);
        let signature = format!("{}_RootCollectionBehavior()", self.out.entities[entity].name);
        let root = self.add_behavior(name, &signature, BehaviorKind::Collection, span);
        self.out.entities[entity].root = root;
        root
    }

    fn define_entity(&mut self, entity: &EntityItem, items: &Items) {
        let mut members: Members = items.shared.iter().chain(&entity.members).cloned().collect();
        members.sort_by_key(|it| (it.file, it.node.range().start()));
        let trees = Vec::from_iter(entity.members.iter().filter_map(|it| match &it.node {
            ast::Member::InitialTree(tree) => Some((tree.clone(), self.header(tree))),
            _ => None,
        }));
        self.check_unique(trees.iter().map(|&(_, span)| ("`initial_tree`".to_owned(), span)));
        let root =
            self.add_root(trees.first().map_or(self.header(&entity.node), |&(_, span)| span));

        let behaviors = self.declare_behaviors(&members);
        self.define_settings(&members, entity);
        let stand_ins = self.entity_stand_ins(&entity.members, &items.shared);
        self.register_acts(&members, &stand_ins);
        self.register_sensors(&members, &stand_ins);
        self.check_stand_ins_used(&stand_ins[0]);
        self.define_conflicts(&members, entity);
        self.define_rules(&members);
        self.define_invariants(&entity.members, self.scope.runner);

        for behavior in &behaviors {
            self.enter(behavior.file, self.scope.runner, |this| this.define_behavior(behavior));
        }
        self.declare_goals(&behaviors);
        for (tree, _) in trees {
            self.enter(entity.file, self.scope.runner, |this| this.define_root(root, tree.body()));
        }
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

    fn register_sensors(&mut self, members: &Members, stand_ins: &[StandIns]) {
        for member in members {
            self.scope.file = member.file;
            let ast::Member::RegisterWme(node) = &member.node else { continue };
            let Some((name, span)) = self.name(node.name()) else { continue };
            let source = node.sensor().and_then(|it| it.last()).map(|it| it.text().to_owned());
            let find =
                |table: &StandIns| table.sensor(&name).or_else(|| table.sensor(source.as_ref()?));
            let stand_in = stand_ins.iter().chain([&self.stand_ins]).find_map(find);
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
                let names = node.names().map(|it| it.text().to_owned()).collect();
                self.out.entities[entity.id].conflicts.push(names);
            }
        }
        // A shared conflict may well name what only some entities have.
        self.scope.file = entity.file;
        for member in &entity.members {
            let ast::Member::Conflict(node) = &member.node else { continue };
            for name in node.names() {
                let Repertoire { behaviors, acts, .. } = &self.repertoire;
                if !behaviors.contains_key(name.text()) && !acts.contains_key(name.text()) {
                    let near = self.closest(name.text(), behaviors.keys().chain(acts.keys()));
                    let message = format!("no goal or act is called `{}`", name.text());
                    self.warning("unknown-conflict", self.span(&name), message).suggest(near);
                }
            }
        }
    }
}
