//! The fields through which a program sees its own behavior tree.

use serde::{Deserialize, Serialize};

use crate::{Builtin, Type};

macro_rules! node_fields {
    ($($variant:ident = $name:literal: $ty:expr, on $($class:ident)|+;)*) => {
        /// A read-only field of a reflection WME, computed from its tree node.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum NodeField {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl NodeField {
            /// All of them.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name in a pattern. The getter is `get` followed by the name, capitalised.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// The type of the value.
            pub fn ty(self) -> Type {
                match self {
                    $(Self::$variant => $ty.into(),)*
                }
            }

            /// The classes that have the field, and pass it on to their subclasses.
            pub fn classes(self) -> &'static [Builtin] {
                match self {
                    $(Self::$variant => &[$(Builtin::$class),+],)*
                }
            }
        }
    };
}

node_fields! {
    Signature = "signature": Builtin::String, on GoalStep | Behavior;
    Name = "name": Builtin::String, on PrimitiveStep;
    Valid = "valid": Type::Boolean, on Step | Behavior;
    Priority = "priority": Type::Short, on Step | Behavior;
    IsAtomic = "isAtomic": Type::Boolean, on Step | Behavior;
    IsSuspended = "isSuspended": Type::Boolean, on Step | Behavior;
    StepParent = "parent": Builtin::Behavior, on Step;
    Persistent = "persistent": Type::Boolean, on Step;
    PersistentWhenFails = "persistentWhenFails": Type::Boolean, on Step;
    PersistentWhenSucceeds = "persistentWhenSucceeds": Type::Boolean, on Step;
    IgnoreFailure = "ignoreFailure": Type::Boolean, on Step;
    EffectOnly = "effectOnly": Type::Boolean, on Step;
    HasSuccessTest = "hasSuccessTest": Type::Boolean, on Step;
    StepType = "stepType": Type::Short, on Step;
    StepId = "stepID": Type::Int, on Step;
    Score = "score": Type::Int, on Step;
    IsExecuting = "isExecuting": Type::Boolean, on ExecutableStep;
    Conflicts = "conflicts": Builtin::StringArray, on ExecutableStep;
    CompletionStatus = "completionStatus": Type::Int, on PrimitiveStep;
    GoalChild = "child": Builtin::Behavior, on GoalStep;
    IsExpanded = "isExpanded": Type::Boolean, on GoalStep;
    BehaviorParent = "parent": Builtin::GoalStep, on Behavior;
    Specificity = "specificity": Type::Short, on Behavior;
    HasContextCondition = "hasContextCondition": Type::Boolean, on Behavior;
    BehaviorType = "behaviorType": Type::Short, on Behavior;
    BehaviorId = "behaviorID": Type::Int, on Behavior;
    SequenceChild = "child": Builtin::Step, on SequentialBehavior;
    Children = "children": Builtin::StepArray, on MultiStepBehavior;
    NumberNeededForSuccess = "numberNeededForSuccess": Type::Int, on MultiStepBehavior;
    NumberOfCompletedSteps = "numberOfCompletedSteps": Type::Int, on MultiStepBehavior;
    NumberOfSteps = "numberOfSteps": Type::Int, on MultiStepBehavior;
}
