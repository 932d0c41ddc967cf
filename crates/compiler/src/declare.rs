//! Collects what the files declare, before any code is checked, so that order never matters.

mod functions;
mod methods;
mod types;
mod variables;

use enabl_program::{BehaviorId, Builtin, Entity, EntityId, FileId, Id, ModuleId, Place, Span};
use enabl_syntax::ast;

pub(crate) use self::{
    functions::{Function, Functions, Parameter, PendingBody},
    methods::CONSTRUCTOR,
};
use crate::{
    compiler::{Compiler, FileInfo, InFile, IndexMap},
    java::Signature,
    modules::is_static,
    report::HOST_HELP,
    scope::{Runner, Variable},
    ty::Ty,
};

pub(crate) type Members = Vec<InFile<ast::Member>>;

/// A WME type with its declaration.
type WmeItem = (enabl_program::ClassId, InFile<ast::Wme>);

/// The top-level items of all files, by kind.
#[derive(Default)]
pub(crate) struct Items {
    /// The members that stand outside any entity.
    pub(crate) shared: Members,
    /// The members of the modules in use.
    pub(crate) of_modules: Members,
    pub(crate) entities: Vec<EntityItem>,
    pub(crate) scenes: Vec<InFile<ast::Scene>>,
    pub(crate) cues: Vec<InFile<ast::Cue>>,
    pub(crate) endings: Vec<InFile<ast::Ending>>,
    pub(crate) scripts: Vec<InFile<ast::Script>>,
    pub(crate) sheets: Vec<InFile<ast::CharacterSheet>>,
    pub(crate) heads: crate::pieces::Heads,
    constants: Vec<InFile<ast::Import>>,
}

pub(crate) struct EntityItem {
    pub(crate) id: EntityId,
    pub(crate) file: FileId,
    pub(crate) node: ast::Entity,
    pub(crate) members: Members,
    /// The modules that it uses, at any remove, each after those that it depends on.
    pub(crate) modules: Vec<ModuleId>,
    /// Those of their members that each character has for itself.
    pub(crate) adopted: Members,
}

/// What code can see of an entity, or of the world.
pub(crate) struct EntityInfo {
    pub(crate) ty: Ty,
    /// What a scene must pass to it.
    pub(crate) signature: Signature,
    /// In the order of their places.
    pub(crate) variables: IndexMap<String, Variable<Place>>,
    pub(crate) functions: Functions,
    pub(crate) modules: Vec<ModuleId>,
    initialisers: Vec<variables::Initialiser>,
}

impl Items {
    pub(crate) fn add(&mut self, InFile { file, node }: InFile<ast::Item>, info: &mut FileInfo) {
        match node {
            ast::Item::Package(_) | ast::Item::Module(_) => {}
            ast::Item::Import(node) if node.is_constants() => {
                self.constants.push(InFile { file, node });
            }
            ast::Item::Import(it) => {
                let opens = if it.is_wildcard() { "java.lang" } else { "java.lang.Character" };
                info.java_character |= it.path().is_some_and(|it| it.text() == opens);
            }
            ast::Item::Entity(node) => self.entities.push(EntityItem {
                id: EntityId::new(self.entities.len() + 1),
                file,
                members: node.members().map(|node| InFile { file, node }).collect(),
                node,
                modules: Vec::new(),
                adopted: Vec::new(),
            }),
            ast::Item::Scene(node) => self.scenes.push(InFile { file, node }),
            ast::Item::Script(node) => self.scripts.push(InFile { file, node }),
            ast::Item::Sheet(node) => self.sheets.push(InFile { file, node }),
            ast::Item::Cue(node) => self.cues.push(InFile { file, node }),
            ast::Item::Ending(node) => self.endings.push(InFile { file, node }),
            ast::Item::Member(node) if info.home.is_some() => {
                self.of_modules.push(InFile { file, node });
            }
            ast::Item::Member(node) => self.shared.push(InFile { file, node }),
        }
    }

    /// Every member, wherever it stands.
    pub(crate) fn all_members(&self) -> impl Iterator<Item = &InFile<ast::Member>> {
        let of_entities = self.entities.iter().flat_map(|it| &it.members);
        self.shared.iter().chain(of_entities).chain(&self.of_modules)
    }
}

impl Compiler<'_> {
    pub(crate) fn declare(&mut self, items: &Items) {
        self.add_entity("World".to_owned(), Ty::CHARACTER);
        for entity in &items.entities {
            self.scope.file = entity.file;
            let (name, ty) = self.declare_entity_class(entity);
            self.add_entity(name, ty);
            self.entities[entity.id].modules.clone_from(&entity.modules);
        }
        let wmes = self.declare_types(items);
        self.declare_constants(items);
        self.share_constants(&items.heads);
        self.check_needed_types(&items.of_modules);
        self.declare_resources(items);
        self.declare_stage_names(items);
        self.declare_hosts(items);
        self.declare_cast(items);
        self.declare_scripts(items);
        // A module's variables come first, so that its getters work in the project's initialisers.
        let statics = items.of_modules.iter().filter(|it| is_static(&it.node));
        let members: Members = statics.chain(&items.shared).cloned().collect();
        self.declare_variables(EntityId::WORLD, Vec::new(), &members, &wmes);
        self.declare_methods(&wmes);
        self.declare_functions(Runner::AnyCharacter, &members);
        for entity in &items.entities {
            self.scope.file = entity.file;
            let parameters = self.parameters(entity.node.params());
            self.entities[entity.id].signature = self.signature(&entity.node, &parameters);
            let members: Members = entity.adopted.iter().chain(&entity.members).cloned().collect();
            self.declare_variables(entity.id, parameters, &members, &[]);
            self.declare_functions(Runner::Entity(entity.id), &members);
        }
        self.declare_phrases(items);
    }

    fn add_entity(&mut self, name: String, ty: Ty) {
        self.out.entities.push(Entity {
            name,
            class: ty.class().unwrap_or(Builtin::Character.id()),
            parameters: 0,
            variables: Vec::new(),
            root: BehaviorId::default(),
            conflicts: Vec::new(),
            sensors: Vec::new(),
            cycle_call: None,
            mind: None,
        });
        self.entities.push(EntityInfo {
            ty,
            signature: Signature::new(Vec::new()),
            variables: IndexMap::default(),
            functions: Functions::default(),
            modules: Vec::new(),
            initialisers: Vec::new(),
        });
    }

    fn declare_constants(&mut self, items: &Items) {
        for import in &items.constants {
            self.scope.file = import.file;
            let Some((path, span)) = self.path(import.node.path()) else { continue };
            match self.find_class(&path) {
                Some(class) => {
                    self.note_class(class, &path, span);
                    self.files[import.file].constants.push(class);
                }
                None => self.unknown_constants(&path, span),
            }
        }
    }

    fn unknown_constants(&mut self, path: &str, span: Span) {
        self.files[span.file].unknown_constants = true;
        if !self.assume(path, span) {
            let near = self.closest(path, self.classes.declared.keys());
            self.error("unknown-type", span, format!("there is no host class or enum `{path}`"))
                .suggest(near)
                .help(HOST_HELP);
        }
    }
}
