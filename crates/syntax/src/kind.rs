//! The kinds of tokens and nodes.

macro_rules! kinds {
    (
        other { $($(#[$doc:meta])* $other:ident,)* }
        punctuation { $($punct:ident $punct_text:literal,)* }
        reserved { $($reserved:ident $reserved_text:literal,)* }
        contextual { $($contextual:ident $contextual_text:literal,)* }
        nodes { $($node:ident,)* }
    ) => {
        /// The kind of a token or node.
        ///
        /// A contextual keyword has its own kind only where it is used as a keyword; as a name it
        /// is an [`Ident`](Self::Ident).
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u16)]
        pub enum SyntaxKind {
            $($(#[$doc])* $other,)*
            $(#[doc = concat!("`", $punct_text, "`")] $punct,)*
            $(#[doc = concat!("`", $reserved_text, "`")] $reserved,)*
            $(#[doc = concat!("`", $contextual_text, "`")] $contextual,)*
            $(
                #[doc = concat!("See [`crate::ast::", stringify!($node), "`].")]
                $node,
            )*
        }

        impl SyntaxKind {
            /// Every kind, in the order of their numbers.
            pub const ALL: &[Self] = &[
                $(Self::$other,)* $(Self::$punct,)* $(Self::$reserved,)* $(Self::$contextual,)*
                $(Self::$node,)*
            ];

            /// The spelling of a keyword or punctuation mark; empty for any other kind.
            pub fn text(self) -> &'static str {
                match self {
                    $(Self::$punct => $punct_text,)*
                    $(Self::$reserved => $reserved_text,)*
                    $(Self::$contextual => $contextual_text,)*
                    _ => "",
                }
            }

            /// The keyword, reserved or contextual, with this spelling.
            pub fn from_keyword(word: &str) -> Option<Self> {
                match word {
                    $($reserved_text => Some(Self::$reserved),)*
                    $($contextual_text => Some(Self::$contextual),)*
                    _ => None,
                }
            }

            /// Whether this is one of Java's keywords, which can never be a name.
            pub fn is_reserved_keyword(self) -> bool {
                matches!(self, $(Self::$reserved)|*)
            }

            /// Whether this is a keyword that can also be a name.
            pub fn is_contextual_keyword(self) -> bool {
                matches!(self, $(Self::$contextual)|*)
            }
        }
    };
}

kinds! {
    other {
        /// Spaces, line breaks and byte-order marks.
        Whitespace,
        /// `// ...`, without the line break.
        LineComment,
        /// `/* ... */`
        BlockComment,
        /// Characters that mean nothing in ABL. They are reported, then passed over as trivia.
        Unknown,
        /// A name.
        Ident,
        /// An `int` or `long` literal.
        IntLit,
        /// A `float` or `double` literal.
        FloatLit,
        /// `'a'`
        CharLit,
        /// `"text"`
        StringLit,
        /// `script` in a script's header. Only there is it more than a name.
        ScriptKw,
        /// In a script: a stretch of the writer's own text.
        Prose,
        /// In a script: a word of an instruction.
        Word,
        /// In a script: `#id`
        Tag,
        /// In a script: the `[` of an instruction.
        InstructionOpen,
        /// In a script: the `]` of an instruction.
        InstructionClose,
        /// In a script's condition: `unless`
        UnlessWord,
        /// In a script's condition: `and`
        AndWord,
        /// In a script's condition: `or`
        OrWord,
        /// In a script's condition: `not`
        NotWord,
        /// The end of the input; never in a tree.
        Eof,
        /// A node around text that the parser skipped.
        Error,
    }
    punctuation {
        LParen "(", RParen ")", LBrace "{", RBrace "}", LBracket "[", RBracket "]", Semi ";",
        Comma ",", Dot ".", DotDot "..", Colon ":", ColonColon "::", Question "?", Arrow "->", At "@",
        Eq "=", EqEq "==", Bang "!", BangEq "!=", Lt "<", LtEq "<=", Gt ">", GtEq ">=", Plus "+",
        Minus "-", Star "*", Slash "/", Percent "%", PlusPlus "++", MinusMinus "--", Tilde "~",
        Amp "&", Pipe "|", Caret "^", AmpAmp "&&", PipePipe "||", Shl "<<", Shr ">>", Ushr ">>>",
        PlusEq "+=", MinusEq "-=", StarEq "*=", SlashEq "/=", PercentEq "%=", AmpEq "&=",
        PipeEq "|=", CaretEq "^=", ShlEq "<<=", ShrEq ">>=", UshrEq ">>>=",
    }
    reserved {
        AbstractKw "abstract", BooleanKw "boolean", BreakKw "break", ByteKw "byte", CaseKw "case",
        CatchKw "catch", CharKw "char", ClassKw "class", ConstKw "const", ContinueKw "continue",
        DefaultKw "default", DoKw "do", DoubleKw "double", ElseKw "else", ExtendsKw "extends",
        FalseKw "false", FinalKw "final", FinallyKw "finally", FloatKw "float", ForKw "for",
        GotoKw "goto", IfKw "if", ImplementsKw "implements", ImportKw "import",
        InstanceofKw "instanceof", IntKw "int", InterfaceKw "interface", LongKw "long",
        NativeKw "native", NewKw "new", NullKw "null", PackageKw "package", PrivateKw "private",
        ProtectedKw "protected", PublicKw "public", ReturnKw "return", ShortKw "short",
        StaticKw "static", StrictfpKw "strictfp", SuperKw "super", SwitchKw "switch",
        SynchronizedKw "synchronized", ThisKw "this", ThrowKw "throw", ThrowsKw "throws",
        TransientKw "transient", TrueKw "true", TryKw "try", VoidKw "void", VolatileKw "volatile",
        WhileKw "while",
    }
    contextual {
        AboutKw "about", AboveKw "above", ActKw "act", ActionKw "action", ActivationKw "activation",
        AdaptiveKw "adaptive", AddStepKw "add_step", AffordsKw "affords", AfterKw "after", AlongsideKw "alongside",
        AppraisalKw "appraisal", AsKw "as", AssertKw "assert", AtKw "at", AtomicKw "atomic",
        BeatKw "beat", BeforeKw "before", BehavingEntityKw "behaving_entity", BehaviorKw "behavior",
        BindMemKw "bindMem", BodyKw "body", ByKw "by", CastKw "cast", ChanceKw "chance",
        CharacterKw "character",
        ChooseKw "choose", ClosedKw "closed", CollectionKw "collection", ConflictKw "conflict",
        ConstantsKw "constants", ContextConditionKw "context_condition", CooldownKw "cooldown",
        CopyKw "copy", CrowdKw "crowd", CueKw "cue", DecayKw "decay",
        DecisionCycleSmCallKw "decision_cycle_sm_call", DeleteStepKw "delete_step",
        DesirabilityKw "desirability", DispositionKw "disposition", DoorKw "door",
        DurationKw "duration", EffectKw "effect", EffectOnlyKw "effect_only", EffectsKw "effects",
        EndingKw "ending", EntryConditionKw "entry_condition", EnumKw "enum", EveryKw "every",
        ExecuteParallelKw "execute_parallel", ExpectsKw "expects", ExtendKw "extend",
        FacingKw "facing", FailChanceKw "fail_chance", FailConditionKw "fail_condition",
        FailStepKw "fail_step", FailureKw "failure", FallbackKw "fallback", FinishKw "finish", FloorKw "floor",
        FromKw "from", GetterKw "getter", GoalKw "goal", HostKw "host",
        IgnoreFailureKw "ignore_failure", ImportanceKw "importance",
        ImportanceOfFailureKw "importance_of_failure",
        ImportanceOfSuccessKw "importance_of_success", InKw "in", InfluenceKw "influence",
        InitialTreeKw "initial_tree", InitiatorKw "initiator", InsteadKw "instead",
        InteractionKw "interaction", InterestKw "interest", InvariantKw "invariant",
        JointGoalSuccessNegotiationKw "joint_goal_success_negotiation", JointKw "joint",
        KeepingKw "keeping",
        LabelKw "label", LayersKw "layers", LevelKw "level", LikelihoodKw "likelihood", LikingKw "liking", LowKw "low",
        ManagerKw "manager", MentalActKw "mental_act", ModifiedMemKw "modifiedMem",
        ModuleKw "module", MoveStepKw "move_step", MsKw "ms", NarrationKw "narration",
        NeedsKw "needs", NominationKw "nomination",
        NumberNeededForSuccessKw "number_needed_for_success", ObstacleKw "obstacle", OfKw "of", OffKw "off",
        OffstageKw "offstage", OnAbortKw "on_abort", OnFailureKw "on_failure", OnKw "on",
        OnStartKw "on_start", OnSuccessKw "on_success",
        OneNeededForSuccessKw "one_needed_for_success", OpenKw "open", OutMemKw "outMem",
        OutlineKw "outline", OverrideKw "override", ParallelKw "parallel",
        PerformanceKw "performance", PersistentKw "persistent", PhrasesKw "phrases",
        PlayerKw "player", PointKw "point", PolicyKw "policy", PostKw "post", PostToKw "post_to",
        PraiseworthinessKw "praiseworthiness", PreconditionKw "precondition", PreferKw "prefer",
        PriorityKw "priority", PriorityModifierKw "priority_modifier", PropKw "prop",
        PropertyKw "property", ProtectKw "protect", PureKw "pure", QueryKw "query",
        RSignalKw "r_signal", RegionKw "region", RegisterKw "register", RenamedKw "renamed",
        RepeatKw "repeat", ResourceKw "resource", ResponderKw "responder", RestartKw "restart",
        ResumeKw "resume", RuleKw "rule", RulegroupKw "rulegroup", RunRuleKw "run_rule",
        RunRulegroupKw "run_rulegroup", SceneKw "scene", SearchMemKw "searchMem", SecondKw "second",
        SecondsKw "seconds", SensorKw "sensor", SequentialKw "sequential", SetterKw "setter",
        SetupKw "setup", SharedKw "shared", SpawngoalKw "spawngoal", SpecificityKw "specificity", StackKw "stack",
        StandInKw "stand_in", StateKw "state", SubgoalKw "subgoal", SucceedStepKw "succeed_step",
        SuccessConditionKw "success_condition", SuccessKw "success", SuccessTestKw "success_test", SuppressingKw "suppressing", TacticalKw "tactical",
        TeamEffectOnlyKw "team_effect_only", TeamNeededForSuccessKw "team_needed_for_success",
        TeammembersKw "teammembers", TendencyKw "tendency", ThenKw "then", ThresholdKw "threshold", ThrottlingKw "throttling", TickKw "tick",
        TicksKw "ticks", TimeoutKw "timeout", TimesKw "times", ToKw "to", TouchKw "touch",
        TouchedMemKw "touchedMem", TriggerKw "trigger", TweakKw "tweak", UntilKw "until",
        UseKw "use", UsesKw "uses", WaitKw "wait", WallKw "wall", WhenFailsKw "when_fails",
        WhenKw "when", WhenSucceedsKw "when_succeeds", WithKw "with", WithinKw "within",
        WmeKw "wme",
    }
    nodes {
        SourceFile, Package, Import, Entity, Property, Wme, Enum, EnumConstant, Function, Tweak,
        RegisterAct, RegisterWme, Conflict, Negotiation, DecisionCycleCall, HostFunction, HostClass,
        HostConstructor, StandInAct, StandInSensor, StandInBody, Duration, FailChance,
        FailCondition, Effects, Hook, Invariant, Rename,

        Use, Scene, Narration, CastMember, Crowd, Setup, Cue, Label, Ending, Floor, FloorPart,
        Coordinates, Placement, Facing, Prop, PropValue, Affords,

        Module, NeedsAct, NeedsWme, Manager, Resource, WrapOn, Nomination, Influence, Trigger,
        Proposal, Uses, Claim, LevelClause, PriorityClause, Cooldown, Prefer, Finally, Roles, About, Aspect,
        Period, Timeout, WhileStep, RepeatStep, ForStep, PerformerStep, Phrases, LineExpr,

        Appraisal, Disposition, Tendency, Least, Interest, Occasion, Doer, Slot, MindTest, Measure,
        Outcome,
        Layers, LayerList, Layer, LayerTrigger, LayerPolicy, Annotation,
        Script, Beat, Entry, Speech, StageDirection, Telling, Instruction, Words, AnyOf, AllOf,
        Negation, CharacterSheet, Sequel,

        Behavior, InitialTree, Body, Condition, Specificity, NumberNeeded, TeamMembers,
        RewardSignal, Reward, StateClause, SignedInt, GoalStep, ActStep, MentalAct, WaitStep,
        FailStep, SucceedStep, BlockStep, IfStep, ChooseStep, RunRuleStep, RunRuleGroupStep,
        ExecuteParallelStep, MoveStep, DeleteStep, AddStep, ModifierList, SuccessTest, Priority,
        Persistent, FlagModifier, TeamModifier, PropertyModifier, PostTo, MemoryModifier, Policy,

        Test, MemoryGroup, Pattern, Binding, FieldTest, ExprCheck, Rule, RuleGroup, RuleRef,
        WmeEffect, FieldEffect, CodeEffect, MarkEffect, Constructor,

        Name, Path, Type, TypeArgs, Wildcard, VarDecl, Var, ParamList, Param, ValueRange, ValueList,

        Block, ExprStmt, EmptyStmt, IfStmt, WhileStmt, DoStmt, ForStmt, ForInit, ForUpdate,
        ForEachStmt, SwitchStmt, SwitchCase, BreakStmt, ContinueStmt, ReturnStmt, ThrowStmt,
        TryStmt, CatchClause, AssertStmt, SynchronizedStmt, LabeledStmt,

        Literal, NameExpr, ThisExpr, ParenExpr, FieldExpr, CallExpr, ArgList, IndexExpr, NewExpr,
        NewArrayExpr, ArrayInit, PrefixExpr, PostfixExpr, BinaryExpr, AssignExpr, ConditionalExpr,
        CastExpr, InstanceOfExpr, ClassExpr,
    }
}

impl SyntaxKind {
    /// Whether the grammar passes over tokens of this kind.
    pub fn is_trivia(self) -> bool {
        matches!(self, Self::Whitespace | Self::LineComment | Self::BlockComment | Self::Unknown)
    }

    /// Whether this is a keyword, reserved or contextual.
    pub fn is_keyword(self) -> bool {
        self.is_reserved_keyword() || self.is_contextual_keyword()
    }

    pub(crate) fn from_raw(raw: rowan::SyntaxKind) -> Self {
        Self::ALL.get(usize::from(raw.0)).copied().unwrap_or(Self::Error)
    }

    pub(crate) fn to_raw(self) -> rowan::SyntaxKind {
        rowan::SyntaxKind(self as u16)
    }
}
