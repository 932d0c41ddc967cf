//! The compiled form of an ENABL program: all that the compiler and the runtime share.
//!
//! The compiler fills in [`Definitions`]. [`Program::new`] verifies them and derives what follows
//! from them (purity, indexes, conflicts), so a program loaded from bytes is held to the same
//! standard as a fresh one.

mod analysis;
mod behavior;
mod class;
mod code;
mod condition;
mod conduct;
mod digest;
mod direction;
pub mod envelope;
mod hierarchy;
mod ids;
mod layers;
mod library;
mod line;
mod mind;
mod module;
mod names;
mod operands;
mod phrase;
mod probe;
mod reflection;
mod scene;
mod set;
mod source;
mod titles;
mod verify;
pub mod vocabulary;
mod volition;

use std::{collections::BTreeMap, ops::Deref, sync::OnceLock};

use serde::{Deserialize, Serialize};

pub use crate::{
    analysis::{
        Analysis, Candidate, Check, Column, Faculties, Formula, Gate, Index, Kind, MatchPlan,
        Sieve, field_bit, hash_text,
    },
    behavior::*,
    class::*,
    code::*,
    condition::*,
    conduct::*,
    digest::chain_line,
    direction::*,
    hierarchy::{Hierarchy, Sway},
    ids::*,
    layers::*,
    library::{LIBRARY_CONSTANTS, Native},
    line::{Forms, Line, Template, USUAL_LANGUAGE},
    mind::*,
    module::{Level, Module, abbreviates},
    names::{Namespace, Rename, StableName, Wording},
    operands::{Operands, code_in},
    phrase::{Phrase, Word},
    probe::{Probe, ProbeKind},
    reflection::NodeField,
    scene::*,
    set::*,
    source::{Location, SourceFile, Span},
    titles::*,
    verify::InvalidProgram,
    volition::*,
};

/// Everything that a program declares, as tables that refer to each other by id.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Definitions {
    /// The sources' names and line breaks, without their text.
    pub files: Table<FileId, SourceFile>,
    /// One for each name on a `module` or `package` line.
    pub modules: Table<ModuleId, Module>,
    /// The things that only one behavior at a time can use.
    pub resources: Table<ResourceId, Resource>,
    /// String constants, each once, so that equal literals are the same string as in Java.
    pub texts: Table<TextId, String>,
    /// The bits of the number constants that [`Op::Int`] cannot hold.
    pub numbers: Table<NumberId, u64>,
    /// Starts with the [`Builtin`] classes. A class comes after its parent.
    pub classes: Table<ClassId, Class>,
    /// The bytecode of all functions, mental acts and expressions.
    pub code: Table<CodeId, Code>,
    /// The tests of behaviors, steps, rules, cues and endings.
    pub conditions: Table<ConditionId, Condition>,
    /// The descriptions of WMEs that conditions search for.
    pub patterns: Table<PatternId, Pattern>,
    /// Effects that apply once for every match of a test.
    pub rules: Table<RuleId, Rule>,
    /// Starts with [`EntityId::WORLD`].
    pub entities: Table<EntityId, Entity>,
    /// Those that are declared, and the blocks, branches and roots.
    pub behaviors: Table<BehaviorId, Behavior>,
    /// Those of all behaviors, which list them by id.
    pub steps: Table<StepId, Step>,
    /// One for each way that a goal is called, and for each signature that is declared.
    pub goals: Table<GoalId, Goal>,
    /// The registered acts, each name with its types once.
    pub acts: Table<ActId, Act>,
    /// How acts are simulated when no host performs them.
    pub stand_ins: Table<StandInId, StandIn>,
    /// The functions, methods and constructors that the host supplies.
    pub host_functions: Table<HostFunctionId, HostFunction>,
    /// The situations in which a run can start.
    pub scenes: Table<SceneId, Scene>,
    /// What the player can do to a scene.
    pub cues: Table<CueId, Cue>,
    /// By id.
    pub lines: BTreeMap<String, Line>,
    /// The language of their translations, if it has been translated and that is known.
    pub language: Option<String>,
    /// The named outcomes that stop a scene.
    pub endings: Table<EndingId, Ending>,
    /// The conditions that must always hold.
    pub invariants: Table<InvariantId, Invariant>,
    /// The old names that `renamed` declarations give.
    pub renames: Vec<Rename>,
}

impl Default for Definitions {
    /// The built-in classes and nothing else.
    fn default() -> Self {
        Self {
            files: Table::default(),
            modules: Table::default(),
            resources: Table::default(),
            texts: Table::default(),
            numbers: Table::default(),
            classes: Builtin::ALL.iter().map(|builtin| builtin.class()).collect(),
            code: Table::default(),
            conditions: Table::default(),
            patterns: Table::default(),
            rules: Table::default(),
            entities: Table::default(),
            behaviors: Table::default(),
            steps: Table::default(),
            goals: Table::default(),
            acts: Table::default(),
            stand_ins: Table::default(),
            host_functions: Table::default(),
            scenes: Table::default(),
            cues: Table::default(),
            lines: BTreeMap::new(),
            language: None,
            endings: Table::default(),
            invariants: Table::default(),
            renames: Vec::new(),
        }
    }
}

impl Definitions {
    /// The class, then its parent, and so on up to `Object`.
    pub fn ancestry(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |&class| self.classes[class].parent)
    }

    /// Whether `class` is `ancestor` or descends from it.
    #[inline]
    pub fn is_subclass(&self, class: ClassId, ancestor: ClassId) -> bool {
        class == ancestor || self.ancestry(class).any(|it| it == ancestor)
    }

    /// Whether a goal's argument fits a parameter: primitives exactly, references by subclass.
    pub fn fits(&self, argument: Type, parameter: Type) -> bool {
        match (argument, parameter) {
            (Type::Ref(argument), Type::Ref(parameter)) => self.is_subclass(argument, parameter),
            _ => argument == parameter,
        }
    }

    /// The type as an author writes it.
    pub fn type_name(&self, ty: Type) -> &str {
        match ty {
            Type::Boolean => "boolean",
            Type::Char => "char",
            Type::Byte => "byte",
            Type::Short => "short",
            Type::Int => "int",
            Type::Long => "long",
            Type::Float => "float",
            Type::Double => "double",
            Type::Ref(class) => self.classes[class].written_name(),
        }
    }

    /// A signature as ABL writes it: `name(int, String)`.
    pub fn signature(&self, name: &str, parameters: &[Type]) -> String {
        let parameters: Vec<_> = parameters.iter().map(|&ty| self.type_name(ty)).collect();
        format!("{name}({})", parameters.join(", "))
    }

    /// The file and line where a span starts.
    pub fn locate(&self, span: Span) -> Location<'_> {
        match self.files.get(span.file) {
            Some(file) => Location { file: &file.path, line: file.line(span.start) },
            None => Location { file: "", line: 0 },
        }
    }

    /// The named behavior or root whose variables a behavior uses: itself, unless it is a block.
    pub fn frame_owner(&self, behavior: BehaviorId) -> BehaviorId {
        self.behaviors[behavior].frame_owner.unwrap_or(behavior)
    }

    /// The variables of the frame that a behavior's steps use.
    pub fn frame(&self, behavior: BehaviorId) -> &[Field] {
        &self.behaviors[self.frame_owner(behavior)].variables
    }
}

/// Verified [`Definitions`] with their [`Analysis`]: what a world runs.
#[derive(Debug, Clone)]
pub struct Program {
    definitions: Definitions,
    analysis: Analysis,
    digest: OnceLock<u64>,
    entanglement: OnceLock<Option<&'static str>>,
    hierarchies: Table<EntityId, OnceLock<Hierarchy>>,
}

const FORMAT: envelope::Format =
    envelope::Format { name: "compiled program", magic: *b"ENABLprg", version: 1 };

impl Program {
    /// Verifies and analyses the definitions.
    pub fn new(definitions: Definitions) -> Result<Self, InvalidProgram> {
        let footprints = verify::verify(&definitions)?;
        let analysis = Analysis::new(&definitions, footprints);
        let hierarchies = definitions.entities.values().map(|_| OnceLock::new()).collect();
        let (digest, entanglement) = Default::default();
        Ok(Self { definitions, analysis, digest, entanglement, hierarchies })
    }

    /// What follows from the definitions.
    #[inline]
    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    /// Which of an entity's goals leads to which. It is worked out when it is first needed.
    pub fn hierarchy(&self, entity: EntityId) -> &Hierarchy {
        self.hierarchies[entity].get_or_init(|| Hierarchy::new(&self.definitions, entity))
    }

    /// Why its characters may affect each other or ask the host, such as "it has endings", or
    /// nothing if they provably cannot.
    pub fn entanglement(&self) -> Option<&'static str> {
        *self.entanglement.get_or_init(|| self.definitions.find_entanglement())
    }

    /// A hash of the whole program apart from its source map, so that paths, comments and layout
    /// do not change it.
    pub fn digest(&self) -> u64 {
        *self.digest.get_or_init(|| digest::digest(&self.definitions))
    }

    /// The stored form, which loads without the compiler.
    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.seal(&self.definitions)
    }

    /// Loads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadProgramError> {
        Ok(Self::new(FORMAT.open(bytes)?)?)
    }
}

impl Deref for Program {
    type Target = Definitions;

    #[inline]
    fn deref(&self) -> &Definitions {
        &self.definitions
    }
}

/// Why stored bytes are not a program.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum LoadProgramError {
    /// They are something else, damaged, or from a newer release.
    #[error(transparent)]
    Format(#[from] envelope::FormatError),
    /// They decode, but break a rule of the compiled form.
    #[error(transparent)]
    Invalid(#[from] InvalidProgram),
}
