//! Collects what the files declare, before any code is checked, so that order never matters.

mod functions;
mod types;
mod variables;

use enabl_program::{BehaviorId, Builtin, Entity, EntityId, FileId, Id, Place, Span};
use enabl_syntax::ast;

pub(crate) use self::functions::{Function, Functions, Parameter, PendingBody};
use crate::{
    compiler::{Compiler, FileInfo, InFile, IndexMap},
    java::Signature,
    modules::STAGE,
    report::HOST_HELP,
    scope::{Runner, Variable},
    ty::Ty,
};

pub(crate) type Members = Vec<InFile<ast::Member>>;

/// The top-level items of all files, by kind.
#[derive(Default)]
pub(crate) struct Items {
    /// The members that stand outside any entity.
    pub(crate) shared: Members,
    pub(crate) entities: Vec<EntityItem>,
    pub(crate) scenes: Vec<InFile<ast::Scene>>,
    pub(crate) cues: Vec<InFile<ast::Cue>>,
    pub(crate) endings: Vec<InFile<ast::Ending>>,
    constants: Vec<InFile<ast::Import>>,
    uses: Vec<InFile<ast::Use>>,
}

pub(crate) struct EntityItem {
    pub(crate) id: EntityId,
    pub(crate) file: FileId,
    pub(crate) node: ast::Entity,
    pub(crate) members: Members,
}

/// What code can see of an entity, or of the world.
pub(crate) struct EntityInfo {
    pub(crate) ty: Ty,
    /// What a scene must pass to it.
    pub(crate) signature: Signature,
    /// In the order of their places.
    pub(crate) variables: IndexMap<String, Variable<Place>>,
    pub(crate) functions: Functions,
    initialisers: Vec<variables::Initialiser>,
}

impl Items {
    pub(crate) fn add(&mut self, file: FileId, tree: &ast::SourceFile) -> FileInfo {
        let mut info = FileInfo::default();
        let text = |path: Option<ast::Path>| path.map(|it| it.text()).unwrap_or_default();
        for item in tree.items() {
            match item {
                ast::Item::Package(it) => info.module = text(it.path()),
                ast::Item::Import(node) if node.is_constants() => {
                    self.constants.push(InFile { file, node });
                }
                ast::Item::Import(it) => {
                    let opens = if it.is_wildcard() { "java.lang" } else { "java.lang.Character" };
                    info.java_character |= text(it.path()) == opens;
                }
                ast::Item::Module(it) => info.module = text(it.path()),
                ast::Item::Member(ast::Member::Use(node)) => self.uses.push(InFile { file, node }),
                ast::Item::Entity(node) => {
                    let id = EntityId::new(self.entities.len() + 1);
                    let members = node.members().map(|node| InFile { file, node }).collect();
                    self.entities.push(EntityItem { id, file, node, members });
                }
                ast::Item::Scene(node) => self.scenes.push(InFile { file, node }),
                ast::Item::Cue(node) => self.cues.push(InFile { file, node }),
                ast::Item::Ending(node) => self.endings.push(InFile { file, node }),
                ast::Item::Member(node) => self.shared.push(InFile { file, node }),
            }
        }
        info
    }

    /// Every member, wherever it stands.
    pub(crate) fn all_members(&self) -> impl Iterator<Item = &InFile<ast::Member>> {
        self.shared.iter().chain(self.entities.iter().flat_map(|it| &it.members))
    }
}

impl Compiler<'_> {
    pub(crate) fn declare(&mut self, items: &Items) {
        self.add_entity("World".to_owned(), Ty::CHARACTER);
        for entity in &items.entities {
            self.scope.file = entity.file;
            let (name, ty) = self.declare_entity_class(entity);
            self.add_entity(name, ty);
        }
        self.declare_types(items);
        self.declare_constants(items);
        self.check_uses(items);
        self.declare_stage_names(items);
        self.declare_hosts(items);
        self.declare_cast(items);
        self.declare_variables(EntityId::WORLD, Vec::new(), &items.shared);
        self.declare_functions(Runner::AnyCharacter, &items.shared);
        for entity in &items.entities {
            self.scope.file = entity.file;
            let parameters = self.parameters(entity.node.params());
            self.entities[entity.id].signature = self.signature(&entity.node, &parameters);
            self.declare_variables(entity.id, parameters, &entity.members);
            self.declare_functions(Runner::Entity(entity.id), &entity.members);
        }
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
        });
        self.entities.push(EntityInfo {
            ty,
            signature: Signature::new(Vec::new()),
            variables: IndexMap::default(),
            functions: Functions::default(),
            initialisers: Vec::new(),
        });
    }

    fn check_uses(&mut self, items: &Items) {
        for it in &items.uses {
            self.scope.file = it.file;
            let is_unknown = |it: &(String, _)| self.files.values().all(|file| file.module != it.0);
            if let Some((path, span)) = self.path(it.node.path()).filter(is_unknown) {
                self.error("unknown-module", span, format!("there is no module `{path}`"))
                    .help(format!("the built-in one is `{STAGE}`"));
            }
        }
    }

    fn declare_constants(&mut self, items: &Items) {
        for import in &items.constants {
            self.scope.file = import.file;
            let Some((path, span)) = self.path(import.node.path()) else { continue };
            match self.find_class(&path) {
                Some(class) => self.files[import.file].constants.push(class),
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
