//! Finds what the names in a take mean. A name that has been declared `renamed` still does.

mod matching;
mod values;

use std::{cell::RefCell, collections::BTreeSet};

use enabl::{
    CharacterId, Program, Value,
    program::{
        ActId, BehaviorId, Builtin, ClassId, ClassKind, Cue, EntityId, HostFunctionId, ModuleId,
        Namespace, SceneId, StableName, Type, abbreviates,
    },
};
use enabl_syntax::{
    TextRange,
    take::{BehaviorName, Name},
};

pub(crate) use self::matching::Strictness;
use crate::{
    mistake::{Checked, Mistake},
    roster::Roster,
};

pub(crate) struct Binder<'a> {
    pub(crate) program: &'a Program,
    pub(crate) roster: &'a Roster,
    /// The values that have been given where a type is wanted. Only a world can say if they fit.
    pub(crate) typed: RefCell<Vec<(TextRange, Value, Type)>>,
}

/// A name that is in no file.
pub(crate) fn loose_name(text: &str) -> Name {
    Name { text: text.to_owned(), is_quoted: false, range: TextRange::default() }
}

impl<'a> Binder<'a> {
    pub(crate) fn new(program: &'a Program, roster: &'a Roster) -> Self {
        Self { program, roster, typed: RefCell::default() }
    }

    fn find_character(&self, name: &str) -> Option<CharacterId> {
        let renamed = || self.roster.find(self.program.current_name(Namespace::Characters, name));
        self.roster.find(name).or_else(renamed)
    }

    pub(crate) fn character(&self, name: &Name) -> Checked<CharacterId> {
        let unknown = || Mistake::unknown("character", name, self.roster.names());
        self.find_character(&name.text).ok_or_else(unknown)
    }

    /// A character, or `World`.
    pub(crate) fn owner(&self, name: &Name) -> Checked<CharacterId> {
        let is_world = name.text == "World" && !name.is_quoted;
        if is_world { Ok(CharacterId::WORLD) } else { self.character(name) }
    }

    pub(crate) fn entity(&self, name: &Name) -> Checked<EntityId> {
        let known = self.program.entities.values().skip(1).map(|it| &it.name);
        let found = self.program.entity_once_named(&name.text);
        found.ok_or_else(|| Mistake::unknown("entity", name, known))
    }

    /// A cue of this scene, or else of a later one, which is only not on offer yet.
    pub(crate) fn cue(&self, name: &Name, scene: Option<SceneId>) -> Checked<&'a Cue> {
        let (program, current) =
            (self.program, self.program.current_name(Namespace::Cues, &name.text));
        let of = move |scene| program.cues.values().filter(move |it| it.scene == scene);
        let all = || {
            [None].into_iter().chain(program.scenes_from(scene).into_iter().map(Some)).flat_map(of)
        };
        let is_it = |it: &&Cue| it.name == current;
        let found = of(None).chain(of(scene)).find(is_it).or_else(|| all().find(is_it));
        found.ok_or_else(|| Mistake::unknown("cue", name, all().map(|it| &it.name)))
    }

    fn find_class(&self, name: &str) -> Option<ClassId> {
        self.program.analysis().class(self.program.current_name(Namespace::Types, name))
    }

    fn class(&self, name: &Name, kind: &ClassKind, what: &str) -> Checked<ClassId> {
        let classes = &self.program.classes;
        self.find_class(&name.text).filter(|&it| classes[it].kind == *kind).ok_or_else(|| {
            let declared = classes.values().skip(Builtin::ALL.len()).filter(|it| it.kind == *kind);
            Mistake::unknown(what, name, declared.map(|it| it.written_name()))
        })
    }

    pub(crate) fn fact_type(&self, name: &Name) -> Checked<ClassId> {
        self.class(name, &ClassKind::Fact, "WME type")
    }

    /// The present name of an act, and its overloads.
    pub(crate) fn act(&self, name: &Name) -> Checked<(&'a str, Vec<ActId>)> {
        let program = self.program;
        let acts = || program.acts.iter().map(|(id, act)| (id, program.texts[act.name].as_str()));
        let current = program.current_name(Namespace::Acts, &name.text);
        let (ids, names): (Vec<_>, Vec<_>) = acts().filter(|&(_, it)| it == current).unzip();
        let name =
            names.first().ok_or_else(|| Mistake::unknown("act", name, acts().map(|it| it.1)))?;
        Ok((name, ids))
    }

    pub(crate) fn host_functions(&self, name: &Name) -> Checked<Vec<HostFunctionId>> {
        let functions = &self.program.host_functions;
        let found: Vec<_> =
            functions.iter().filter(|(_, it)| it.name == name.text).map(|it| it.0).collect();
        let unknown =
            || Mistake::unknown("host function", name, functions.values().map(|it| &it.name));
        if found.is_empty() { Err(unknown()) } else { Ok(found) }
    }

    /// The present name of a tweak, which the world then looks up.
    pub(crate) fn tweak(&self, name: &Name) -> String {
        let program = self.program;
        let Some((owner, tweak)) = name.text.rsplit_once('.') else {
            return program
                .current_name(Namespace::Variables(EntityId::WORLD), &name.text)
                .to_owned();
        };
        let (owner, entity) = match (self.find_character(owner), program.entity_once_named(owner)) {
            (Some(who), _) => (self.roster.name(who), self.roster.entity(who)),
            (None, Some(entity)) => (program.entities[entity].name.as_str(), entity),
            (None, None) => return name.text.clone(),
        };
        format!("{owner}.{}", program.current_name(Namespace::Variables(entity), tweak))
    }

    /// The full names of the goals that an entity's steps could name.
    pub(crate) fn goal_names(&self, entity: EntityId) -> impl Iterator<Item = &'a str> + Clone {
        let own = self.program.goals.values().filter(move |it| it.entity == entity);
        own.map(|it| it.name.as_str()).filter(|it| !it.contains(' '))
    }

    /// The one of some full names that a name means: itself, or else a module's that ends so.
    pub(crate) fn full_name(
        &self,
        namespace: Namespace,
        name: &Name,
        known: impl Iterator<Item = &'a str> + Clone,
    ) -> Checked<Option<&'a str>> {
        let current = self.program.current_name(namespace, &name.text);
        if let Some(same) = known.clone().find(|&it| it == current) {
            return Ok(Some(same));
        }
        let renames = self.program.renames.iter().filter(|it| it.namespace == namespace);
        let was_called = |full: &str| {
            renames.clone().any(|it| it.new == full && abbreviates(&name.text, &it.old))
        };
        let near: BTreeSet<_> =
            known.filter(|it| abbreviates(current, it) || was_called(it)).collect();
        if near.len() > 1 {
            let message = format!("several modules have a `{}`", name.text);
            return Err(Mistake::new("ambiguous", name.range, message)
                .help(format!("say which: `{}`", Vec::from_iter(near).join("`, `"))));
        }
        Ok(near.first().copied())
    }

    pub(crate) fn module(&self, name: &Name) -> Checked<ModuleId> {
        let known = self.program.modules.values().map(|it| &it.name);
        self.program.module_named(&name.text).ok_or_else(|| Mistake::unknown("module", name, known))
    }

    /// The behaviors that a name can mean, in one character or in any.
    pub(crate) fn behaviors(
        &self,
        who: Option<CharacterId>,
        written: &BehaviorName,
    ) -> Checked<Vec<BehaviorId>> {
        let (program, BehaviorName { name, which }) = (self.program, written);
        let entity = who.map(|who| self.roster.entity(who));
        let owns = |&id: &BehaviorId| {
            program.is_declared(id) && entity.is_none_or(|it| program.behaviors[id].entity == it)
        };
        let parts = |id: BehaviorId| StableName::parse(&program.behaviors[id].name);
        let own = || program.behaviors.iter().map(|(id, _)| id).filter(owns);
        let family: Vec<_> = match name.is_quoted {
            true => program.behaviors_once_named(&name.text).into_iter().filter(owns).collect(),
            false => self.family(name, own().collect())?,
        };
        let kind =
            who.map_or("behavior".to_owned(), |it| format!("behavior of {}", self.roster.name(it)));
        if family.is_empty() {
            return Err(Mistake::unknown(
                &kind,
                name,
                own().map(|it| self.program.written_goal(it)),
            ));
        }
        let Some(which) = which else { return Ok(family) };
        let mark = format!(":{}", which.text);
        let is_marked = |&id: &BehaviorId| {
            let old = StableName { mark: &mark, ..parts(id) };
            program.current_mark(program.behaviors[id].entity, old) == parts(id).mark
                || self.place_in(&family, id).to_string() == which.text
        };
        let marked: Vec<_> = family.iter().copied().filter(is_marked).collect();
        if marked.is_empty() {
            let text = format!("{}{mark}", name.text);
            let whole = Name { text, is_quoted: false, range: name.range.cover(which.range) };
            return Err(Mistake::unknown(
                &kind,
                &whole,
                family.iter().map(|&it| self.short_name(&family, it)),
            ));
        }
        Ok(marked)
    }

    /// Those of some behaviors that serve the goal of this name in their entity.
    fn family(&self, name: &Name, mut behaviors: Vec<BehaviorId>) -> Checked<Vec<BehaviorId>> {
        let (program, mut family) = (self.program, Vec::new());
        let entity = |it: &BehaviorId| program.behaviors[*it].entity;
        behaviors.sort_by_key(entity);
        for own in behaviors.chunk_by(|a, b| entity(a) == entity(b)) {
            // A wrap-on goes by what it wraps, whoever has declared it.
            let called = |&it: &BehaviorId| match name.text.contains(' ') {
                true => self.program.written_goal(it),
                false => program.goal_name(it),
            };
            let full =
                self.full_name(Namespace::Goals(entity(&own[0])), name, own.iter().map(called))?;
            family.extend(own.iter().filter(|it| Some(called(it)) == full));
        }
        Ok(family)
    }

    pub(crate) fn one_behavior(
        &self,
        who: CharacterId,
        written: &BehaviorName,
    ) -> Checked<BehaviorId> {
        let family = self.behaviors(Some(who), written)?;
        let [only] = family[..] else {
            let names: Vec<_> = family.iter().map(|&it| self.short_name(&family, it)).collect();
            let message = format!("`{}` has {} behaviors", written.name.text, family.len());
            return Err(Mistake::new("ambiguous", written.name.range, message)
                .help(format!("say which: `{}`", names.join("`, `"))));
        };
        Ok(only)
    }

    /// Its place among its entity's behaviors of that name, as written and counted from 1.
    fn place_in(&self, family: &[BehaviorId], id: BehaviorId) -> usize {
        let entity = |id: BehaviorId| self.program.behaviors[id].entity;
        family.iter().filter(|&&it| entity(it) == entity(id) && it <= id).count()
    }

    fn short_name(&self, family: &[BehaviorId], id: BehaviorId) -> String {
        let goal = self.program.written_goal(id);
        match StableName::parse(&self.program.behaviors[id].name).label() {
            Some(label) => format!("{goal}:{label}"),
            None => format!("{goal}:{}", self.place_in(family, id)),
        }
    }
}
