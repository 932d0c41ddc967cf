//! What is on offer: each `@menu` of the project, of its dependencies and of the library.

use std::collections::BTreeSet;

use enabl::{
    Project,
    compiler::{built_in_parse, built_in_sources},
};
use enabl_syntax::{
    SyntaxKind, SyntaxNode,
    ast::{self, AstNode, HasDoc, Member},
    menu::{Mark, Menu, Part},
};
use serde::Serialize;
use ts_rs::TS;

use super::{
    card::CardCall,
    values::{Gap, Values},
};

pub(super) struct Menus {
    /// The project's own come first.
    pub(super) entries: Vec<Entry>,
}

#[derive(Serialize, TS)]
#[ts(rename = "MenuEntry")]
pub(super) struct Entry {
    /// What a call may call it. The first is how a new one does.
    names: Vec<String>,
    pub(super) module: Option<String>,
    /// The only entity that has it.
    entity: Option<String>,
    role: Role,
    /// Words, and the numbers of gaps.
    sentence: Vec<Phrase>,
    /// One for each parameter.
    gaps: Vec<Gap>,
    summary: String,
    #[serde(skip)]
    always_applies: bool,
}

#[derive(Serialize, TS)]
#[serde(tag = "kind")]
#[ts(rename = "MenuRole")]
enum Role {
    Behavior {
        finishes: bool,
        is_stack: bool,
    },
    /// It may give the layer `them` or `it`.
    Trigger {
        finds: Option<&'static str>,
    },
    Setting {
        tab: &'static str,
    },
}

#[derive(Serialize, TS)]
#[serde(untagged)]
#[ts(rename = "MenuPhrase")]
enum Phrase {
    Words(String),
    Gap(usize),
}

impl Menus {
    pub(super) fn of(project: &Project, scene: Option<&str>) -> Self {
        let foreign = project.packages.iter().flat_map(|it| &it.sources);
        let mut roots = Vec::from_iter(
            project.sources.iter().chain(foreign).map(|it| enabl_syntax::parse(&it.text).syntax()),
        );
        let present = BTreeSet::from_iter(roots.iter().filter_map(module_of));
        let library = (0..built_in_sources().len()).map(|it| built_in_parse(it).syntax());
        roots.extend(library.filter(|it| module_of(it).is_some_and(|it| !present.contains(&it))));

        let values = Values::of(project, &roots, scene);
        let own = roots[..project.sources.len()].iter().filter(|it| module_of(it).is_none());
        let mut taken = BTreeSet::from_iter(own.flat_map(members).filter_map(|it| name_of(&it)));
        let mut entries = Vec::new();
        for (index, root) in roots.iter().enumerate() {
            let module = module_of(root);
            for member in
                members(root).filter(|_| module.is_some() || index < project.sources.len())
            {
                let Some(mut entry) = Entry::of(&member, &values) else { continue };
                if let Some(module) = &module {
                    let (name, short) =
                        (entry.names.remove(0), module.rsplit('.').next().unwrap_or(module));
                    entry.names.push(format!("{short}.{name}"));
                    entry.names.splice(..0, taken.insert(name.clone()).then_some(name));
                }
                entries.push(Entry { module: module.clone(), ..entry });
            }
        }
        Self { entries }
    }

    pub(super) fn find(&self, call: &CardCall) -> Option<&Entry> {
        self.entries
            .iter()
            .find(|it| it.names.contains(&call.name) && it.gaps.len() == call.arguments.len())
    }

    /// Whether a behavior runs whenever it is triggered, as far as its text tells.
    pub(super) fn always_applies(&self, call: &CardCall) -> bool {
        self.find(call).is_some_and(|it| it.always_applies)
    }

    /// How to call something of a module in this project.
    pub(super) fn written(&self, module: &str, name: &str) -> String {
        let own = self.entries.iter().filter(|it| it.module.as_deref() == Some(module));
        let mut names = own.filter_map(|it| it.names.first());
        names.find(|it| it.rsplit('.').next() == Some(name)).map_or(name, |it| it).to_owned()
    }
}

impl Entry {
    fn of(member: &Member, values: &Values) -> Option<Self> {
        let menu = Menu::of(&ast::Annotation::of(member.syntax())?).ok()?;
        let (role, parameters) = match member {
            Member::Behavior(it) => {
                let (finishes, is_stack) = (menu.mark == Some(Mark::Finish), it.layers().is_some());
                (Role::Behavior { finishes, is_stack }, it.params())
            }
            Member::Function(it) => (Role::of_function(it, menu.mark), it.params()),
            _ => return None,
        };
        let parameters: Vec<_> = parameters
            .filter_map(|it| Some((it.name()?.text().to_owned(), it.ty()?.syntax().to_string())))
            .collect();
        let is_goal = matches!(role, Role::Behavior { .. });
        let gap = |(name, ty): &(String, String)| {
            Some(values.gap(menu.blanks().find(|it| it.name == *name)?, ty, is_goal))
        };
        let phrase = |part: &Part| match part {
            Part::Words(words) => Some(Phrase::Words(words.clone())),
            Part::Blank(blank) => {
                parameters.iter().position(|it| it.0 == blank.name).map(Phrase::Gap)
            }
        };
        let entity = member.syntax().parent().and_then(ast::Entity::cast);
        let doc = member.doc().unwrap_or_default();
        Some(Self {
            names: vec![name_of(member)?],
            module: None,
            entity: entity.and_then(|it| Some(it.name()?.text().to_owned())),
            role,
            sentence: menu.sentence.iter().map(phrase).collect::<Option<_>>()?,
            gaps: parameters.iter().map(gap).collect::<Option<_>>()?,
            summary: Vec::from_iter(doc.lines().take_while(|it| !it.is_empty())).join(" "),
            always_applies: matches!(member, Member::Behavior(it) if always_applies(it)),
        })
    }
}

impl Role {
    fn of_function(function: &ast::Function, mark: Option<Mark>) -> Self {
        match (function.result().map(|it| it.syntax().to_string()).as_deref(), mark) {
            (Some("Character"), _) => Self::Trigger { finds: Some("them") },
            (Some("String"), _) => Self::Trigger { finds: Some("it") },
            (Some("void") | None, Some(Mark::Discourse)) => Self::Setting { tab: "discourse" },
            (Some("void") | None, Some(Mark::Cultural)) => Self::Setting { tab: "cultural" },
            (Some("void") | None, _) => Self::Setting { tab: "properties" },
            _ => Self::Trigger { finds: None },
        }
    }
}

/// A precondition that only checks its arguments, such as `(who != null)`, counts as none.
fn always_applies(behavior: &ast::Behavior) -> bool {
    let is_about_arguments = |clause: &ast::Condition| {
        let text = clause.test().map(|it| it.syntax().to_string()).unwrap_or_default();
        let mut names = behavior.params().filter_map(|it| it.name());
        names.any(|it| {
            [format!("({} != null)", it.text()), format!("(!{}.isEmpty())", it.text())]
                .contains(&text)
        })
    };
    let is_harmless = |clause| match clause {
        ast::Clause::Condition(it) => is_about_arguments(&it),
        ast::Clause::Cooldown(_) => false,
        _ => true,
    };
    behavior.body().is_some_and(|it| it.clauses().all(is_harmless))
}

pub(super) fn module_of(root: &SyntaxNode) -> Option<String> {
    Some(root.children().find_map(ast::Module::cast)?.path()?.text())
}

/// Those of a file, and of its entities.
pub(super) fn members(root: &SyntaxNode) -> impl Iterator<Item = Member> + use<> {
    let inner =
        root.children().filter(|it| it.kind() == SyntaxKind::Entity).flat_map(|it| it.children());
    root.children().chain(inner).filter_map(Member::cast)
}

pub(super) fn name_of(member: &Member) -> Option<String> {
    let name = match member {
        Member::Behavior(it) => it.name(),
        Member::Function(it) => it.name(),
        _ => None,
    };
    Some(name?.text().to_owned())
}
