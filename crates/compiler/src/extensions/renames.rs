//! `renamed` declarations, by which saves and takes find what had another name when they were made.
//!
//! A declaration does not say what kind of thing it renames. It applies to each kind within its
//! reach that has the new name and lacks the old.

use enabl_program::{ClassKind, EntityId, Namespace, Rename, Span, StableName};
use enabl_syntax::ast;

use crate::{
    compiler::{Compiler, InFile},
    declare::Items,
};

struct Declaration {
    /// The entity that it stands in.
    entity: Option<EntityId>,
    /// What the names of its module's declarations start with, or nothing.
    prefix: String,
    /// The type or entity before the dot.
    owner: Option<(String, Span)>,
    /// For a label, its goal.
    goal: Option<String>,
    old: (String, Span),
    new: (String, Span),
}

/// What a declaration would mean in one namespace.
struct Reading {
    declaration: usize,
    rename: Rename,
}

impl Compiler<'_> {
    pub(crate) fn define_renames(&mut self, items: &Items) {
        let shared = items.shared.iter().chain(&items.of_modules).map(|it| (None, it));
        let own = (items.entities.iter())
            .flat_map(|entity| entity.members.iter().map(|it| (Some(entity.id), it)));
        let declarations: Vec<_> =
            shared.chain(own).filter_map(|(entity, it)| self.read_rename(entity, it)).collect();
        // An owner may go by an old name itself, so types are settled first, and then goals.
        let stages: [fn(Namespace) -> bool; 3] = [
            |it| it == Namespace::Types,
            |it| !matches!(it, Namespace::Types | Namespace::Labels(_)),
            |it| matches!(it, Namespace::Labels(_)),
        ];
        let mut applies = vec![false; declarations.len()];
        for is_due in stages {
            let mut readings = self.readings(&declarations);
            readings.retain(|it| is_due(it.rename.namespace));
            for reading in &readings {
                applies[reading.declaration] |=
                    self.add_rename(reading, &readings, &declarations[reading.declaration]);
            }
        }
        for (declaration, _) in declarations.iter().zip(applies).filter(|&(_, applies)| !applies) {
            self.report_rename(declaration);
        }
    }

    fn read_rename(
        &mut self,
        entity: Option<EntityId>,
        member: &InFile<ast::Member>,
    ) -> Option<Declaration> {
        let ast::Member::Rename(node) = &member.node else { return None };
        self.scope.file = member.file;
        let (path, span) = self.path(node.path())?;
        let owner = path.rsplit_once('.').map(|(owner, _)| {
            (self.own_name(owner), Span { end: span.start + owner.len() as u32, ..span })
        });
        let last = self.name(node.path()?.last())?;
        let (goal, old) = match self.name(node.old_label()) {
            Some(label) => (Some(last.0), label),
            None => (None, last),
        };
        Some(Declaration {
            entity,
            prefix: self.own_name(""),
            owner,
            goal,
            old,
            new: self.name(node.new_name())?,
        })
    }

    fn readings(&self, declarations: &[Declaration]) -> Vec<Reading> {
        let of = |(declaration, it)| {
            self.renames_by(it).into_iter().map(move |rename| Reading { declaration, rename })
        };
        declarations.iter().enumerate().flat_map(of).collect()
    }

    fn renames_by(&self, declaration: &Declaration) -> Vec<Rename> {
        let Declaration { prefix, goal, old: (old, _), new: (new, _), .. } = declaration;
        let rename = |namespace| match (goal, namespace) {
            (None, Namespace::Types | Namespace::Variables(_) | Namespace::Goals(_)) => {
                let [old, new] = [old, new].map(|name| format!("{prefix}{name}"));
                Some(Rename { namespace, old, new })
            }
            (None, _) => Some(Rename { namespace, old: old.clone(), new: new.clone() }),
            (Some(goal), Namespace::Goals(entity)) => {
                let goal = self.out.current_name(namespace, goal);
                let [old, new] = [old, new].map(|label| format!("{goal}:{label}"));
                Some(Rename { namespace: Namespace::Labels(entity), old, new })
            }
            (Some(_), _) => None,
        };
        self.reach(declaration).into_iter().filter_map(rename).collect()
    }

    fn reach(&self, declaration: &Declaration) -> Vec<Namespace> {
        let of_entity = |it| [Namespace::Variables(it), Namespace::Goals(it)];
        let Some((owner, _)) = &declaration.owner else {
            let entities = self.out.entities.iter().map(|(id, _)| id);
            let entities = entities.filter(|&id| declaration.entity.is_none_or(|it| it == id));
            let shared = [
                Namespace::Types,
                Namespace::Acts,
                Namespace::Characters,
                Namespace::Scenes,
                Namespace::Cues,
                Namespace::Endings,
            ];
            return shared.into_iter().chain(entities.flat_map(of_entity)).collect();
        };
        let owner = self.classes.declared.get(self.out.current_name(Namespace::Types, owner));
        let Some(&owner) = owner else { return Vec::new() };
        if let ClassKind::Entity(entity) = self.out.classes[owner].kind {
            return of_entity(entity).into();
        }
        let heirs = self.classes.declared.values().filter(|&&it| self.out.is_subclass(it, owner));
        heirs.map(|&it| Namespace::Members(it)).collect()
    }

    /// Follows a reading to the end of its chain, and returns whether it renames something.
    fn add_rename(
        &mut self,
        reading: &Reading,
        all: &[Reading],
        declaration: &Declaration,
    ) -> bool {
        let Rename { namespace, ref old, .. } = reading.rename;
        let names = self.names_in(namespace);
        let next = |name: &&String| {
            let mut renames = all.iter().map(|it| &it.rename);
            renames.find(|it| it.namespace == namespace && it.old == **name).map(|it| &it.new)
        };
        let mut chain = std::iter::successors(Some(&reading.rename.new), next).take(all.len());
        let Some(new) = chain.find(|it| names.contains(it)).filter(|_| !names.contains(old)) else {
            return false;
        };
        match self.out.current_name(namespace, old) {
            known if known == old => {
                self.out.renames.push(Rename { namespace, old: old.clone(), new: new.clone() });
            }
            known if known == new => {}
            known => {
                let message = format!("`{old}` has already been renamed to `{known}`");
                self.error("bad-rename", declaration.old.1, message).help("remove one of the two");
            }
        }
        true
    }

    fn names_in(&self, namespace: Namespace) -> Vec<String> {
        let out = &self.out;
        let behaviors = |entity| out.behaviors.values().filter(move |it| it.entity == entity);
        let stable_names = |entity| behaviors(entity).map(|it| StableName::parse(&it.name));
        match namespace {
            Namespace::Types => self.classes.declared.keys().cloned().collect(),
            Namespace::Acts => {
                out.acts.values().map(|it| self.pool.contents(it.name).to_owned()).collect()
            }
            Namespace::Characters => self.cast.keys().cloned().collect(),
            Namespace::Scenes => out.scenes.values().map(|it| it.name.clone()).collect(),
            Namespace::Cues => out.cues.values().map(|it| it.name.clone()).collect(),
            Namespace::Endings => out.endings.values().map(|it| it.name.clone()).collect(),
            Namespace::Members(class) => match &out.classes[class].kind {
                ClassKind::Enum(constants) => constants.clone(),
                _ => out.classes[class].fields.iter().map(|it| it.name.clone()).collect(),
            },
            Namespace::Variables(entity) => {
                out.entities[entity].variables.iter().map(|it| it.field.name.clone()).collect()
            }
            Namespace::Goals(entity) => {
                let goals = out.goals.values().filter(|it| it.entity == entity);
                goals.map(|it| it.name.clone()).collect()
            }
            Namespace::Labels(entity) => (stable_names(entity))
                .filter_map(|it| Some(format!("{}:{}", it.goal(), it.label()?)))
                .collect(),
        }
    }

    fn report_rename(&mut self, declaration: &Declaration) {
        if let Some((owner, span)) = &declaration.owner
            && self.reach(declaration).is_empty()
        {
            let near = self.closest(owner, self.classes.declared.keys());
            let message = format!("there is no type or entity `{owner}`");
            self.error("unknown-type", *span, message).suggest(near);
            return;
        }
        let renames = self.renames_by(declaration);
        if let Some(it) = renames.iter().find(|it| self.names_in(it.namespace).contains(&it.old)) {
            self.error("bad-rename", declaration.old.1, format!("`{}` is still in use", it.old))
                .help("a rename gives the name that the program no longer has, then the new one");
            return;
        }
        let new = renames.first().map_or(&declaration.new.0, |it| &it.new);
        let near = self.closest(new, renames.iter().flat_map(|it| self.names_in(it.namespace)));
        let message = format!("nothing is called `{new}` here");
        let error = self.error("unknown-name", declaration.new.1, message).suggest(near);
        if declaration.owner.is_none() && declaration.goal.is_none() {
            error
                .help("a field or constant needs its type, as in `renamed Rumour.about to topic;`");
        }
    }
}
