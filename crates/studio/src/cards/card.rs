//! One layer as data, and as text. Whatever is a `String` here is source text.

use std::fmt;

use enabl_syntax::ast::{self, AstNode, BinaryOp, PolicyKind, PrefixOp};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// All of a layer but the layers in it.
#[derive(Clone, Default, Serialize, Deserialize, TS)]
pub(super) struct Card {
    pub(super) is_off: bool,
    pub(super) trigger: Option<Formula>,
    pub(super) finishes: bool,
    /// Null if it holds a stack.
    pub(super) deed: Option<CardCall>,
    pub(super) adverbs: Option<String>,
    /// Null if it suppresses all below.
    pub(super) policy: Option<CardPolicy>,
    pub(super) every: Option<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, TS)]
pub(super) struct CardCall {
    pub(super) name: String,
    pub(super) arguments: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind")]
pub(super) enum Formula {
    All {
        parts: Vec<Formula>,
    },
    Any {
        parts: Vec<Formula>,
    },
    Not {
        part: Box<Formula>,
    },
    Call {
        call: CardCall,
    },
    /// Any other expression.
    Code {
        code: String,
    },
    /// A test in braces, which can only stand alone.
    Test {
        code: String,
    },
}

#[derive(Clone, Serialize, Deserialize, TS)]
#[serde(tag = "kind")]
pub(super) enum CardPolicy {
    Suppressing { effectors: Vec<String> },
    Throttling { effectors: Vec<String>, share: String },
    Alongside,
}

fn text(node: impl AstNode) -> String {
    node.syntax().to_string()
}

impl Card {
    pub(super) fn of(node: &ast::Layer) -> Self {
        let call = |it: ast::Path| CardCall {
            name: it.text(),
            arguments: node.args().map(text).collect(),
        };
        Self {
            is_off: node.is_off(),
            trigger: node.trigger().and_then(|it| Formula::of_trigger(&it)),
            finishes: node.finishes(),
            deed: node.path().map(call),
            adverbs: node.adverbs().map(text),
            policy: node.policy().and_then(|it| CardPolicy::of(&it)),
            every: node.rest().map(text),
        }
    }
}

impl CardCall {
    pub(super) fn of(node: &ast::CallExpr) -> Option<Self> {
        let module = match node.receiver() {
            Some(ast::Expr::Name(it)) => text(it) + ".",
            Some(_) => return None,
            None => String::new(),
        };
        Some(Self {
            name: module + node.name()?.text(),
            arguments: node.args().map(text).collect(),
        })
    }
}

impl Formula {
    pub(super) fn of_trigger(node: &ast::LayerTrigger) -> Option<Self> {
        let test =
            || Self::Test { code: node.syntax().to_string()["when".len()..].trim().to_owned() };
        node.formula().map(Self::of).or_else(|| node.test().map(|_| test()))
    }

    fn of(node: ast::Expr) -> Self {
        match &node {
            ast::Expr::Paren(it) if let Some(inner) = it.expr() => Self::of(inner),
            ast::Expr::Prefix(it)
                if let (Some(PrefixOp::Not), Some(part)) = (it.op(), it.operand()) =>
            {
                Self::Not { part: Self::of(part).into() }
            }
            ast::Expr::Binary(it) if it.op() == Some(BinaryOp::And) => {
                Self::All { parts: Self::operands(it) }
            }
            ast::Expr::Binary(it) if it.op() == Some(BinaryOp::Or) => {
                Self::Any { parts: Self::operands(it) }
            }
            ast::Expr::Call(it) if let Some(call) = CardCall::of(it) => Self::Call { call },
            _ => Self::Code { code: text(node) },
        }
    }

    fn operands(chain: &ast::BinaryExpr) -> Vec<Self> {
        let flat = |operand| match operand {
            ast::Expr::Binary(it) if it.op() == chain.op() => Self::operands(&it),
            other => vec![Self::of(other)],
        };
        [chain.lhs(), chain.rhs()].into_iter().flatten().flat_map(flat).collect()
    }

    /// As an operand of `!`, or else of `&&` or `||`.
    fn operand(&self, is_negated: bool) -> String {
        let is_loose = match self {
            Self::All { .. } | Self::Any { .. } => true,
            Self::Code { code } if is_negated => !code.chars().all(char::is_alphanumeric),
            Self::Code { code } => code.contains('?'),
            _ => false,
        };
        if is_loose { format!("({self})") } else { self.to_string() }
    }
}

impl CardPolicy {
    fn of(node: &ast::LayerPolicy) -> Option<Self> {
        let effectors = node.effectors().map(text).collect();
        Some(match node.kind()? {
            PolicyKind::Suppressing => Self::Suppressing { effectors },
            PolicyKind::Throttling => Self::Throttling { effectors, share: text(node.share()?) },
            PolicyKind::Alongside => Self::Alongside,
        })
    }
}

/// Up to its `;` or its braces.
impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = [
            self.is_off.then(|| "off".to_owned()),
            self.trigger.as_ref().map(|it| format!("when {it}")),
            Some(if self.finishes { "finish" } else { "do" }.to_owned()),
            Some(self.deed.as_ref().map_or("layers".to_owned(), CardCall::to_string)),
            self.adverbs.clone(),
            self.policy.as_ref().map(CardPolicy::to_string),
            self.every.as_ref().map(|it| format!("every {it}")),
        ];
        f.write_str(&Vec::from_iter(words.into_iter().flatten()).join(" "))
    }
}

impl fmt::Display for CardCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({})", self.name, self.arguments.join(", "))
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined =
            |parts: &[Self], by| Vec::from_iter(parts.iter().map(|it| it.operand(false))).join(by);
        match self {
            Self::All { parts } => f.write_str(&joined(parts, " && ")),
            Self::Any { parts } => f.write_str(&joined(parts, " || ")),
            Self::Not { part } => write!(f, "!{}", part.operand(true)),
            Self::Call { call } => call.fmt(f),
            Self::Code { code } | Self::Test { code } => f.write_str(code),
        }
    }
}

impl fmt::Display for CardPolicy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Suppressing { effectors } => write!(f, "suppressing {}", effectors.join(", ")),
            Self::Throttling { effectors, share } if effectors.is_empty() => {
                write!(f, "throttling by {share}")
            }
            Self::Throttling { effectors, share } => {
                write!(f, "throttling {} by {share}", effectors.join(", "))
            }
            Self::Alongside => f.write_str("alongside"),
        }
    }
}
