//! FAtiMA's names, such as `[target](hurt)` and `Speak([cs], *, SE(Sport, Answer), -)`.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    fmt::{self, Display},
};

/// The variable that stands for the character itself.
pub(crate) const SELF: &str = "SELF";

const MAX_DEPTH: usize = 32;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Term {
    Symbol(String),
    Variable(String),
    Any,
    Compound(Box<Term>, Vec<Term>),
}

impl Term {
    pub(crate) fn symbol(text: &str) -> Self {
        Self::Symbol(text.to_owned())
    }

    pub(crate) fn variable(name: &str) -> Self {
        Self::Variable(name.to_owned())
    }

    /// Spaces around its parts do not count.
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let mut rest = text;
        let term = Self::take(&mut rest, 0).filter(|_| rest.trim().is_empty());
        term.ok_or_else(|| format!("`{text}` is not a name such as `Has([x])`"))
    }

    fn take(rest: &mut &str, depth: usize) -> Option<Self> {
        let (word, after) = rest.split_at(rest.find(['(', ',', ')']).unwrap_or(rest.len()));
        let head = Self::atom(word.trim()).filter(|_| depth < MAX_DEPTH)?;
        *rest = after;
        if !eat(rest, '(') {
            return Some(head);
        }
        let mut arguments = Vec::new();
        while !eat(rest, ')') {
            (arguments.is_empty() || eat(rest, ',')).then_some(())?;
            arguments.push(Self::take(rest, depth + 1)?);
        }
        Some(Self::Compound(head.into(), arguments))
    }

    fn atom(word: &str) -> Option<Self> {
        let name = word.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
        Some(match name.unwrap_or(word) {
            bare if bare.is_empty() || bare.contains(['[', ']']) => return None,
            bare if bare.eq_ignore_ascii_case(SELF) => Self::variable(SELF),
            bare if name.is_some() => Self::variable(bare),
            "*" => Self::Any,
            bare => Self::symbol(bare),
        })
    }

    /// Its head and its arguments.
    pub(crate) fn parts(&self) -> (&Self, &[Self]) {
        match self {
            Self::Compound(head, arguments) => (head, arguments),
            _ => (self, &[]),
        }
    }

    pub(crate) fn is_compound(&self) -> bool {
        matches!(self, Self::Compound(..))
    }

    /// Whether it is this symbol, in any case.
    pub(crate) fn is(&self, symbol: &str) -> bool {
        matches!(self, Self::Symbol(it) if it.eq_ignore_ascii_case(symbol))
    }

    pub(crate) fn is_variable(&self, name: &str) -> bool {
        matches!(self, Self::Variable(it) if it.eq_ignore_ascii_case(name))
    }

    pub(crate) fn variables(&self) -> Vec<&str> {
        match self {
            Self::Variable(name) => vec![name],
            Self::Compound(head, rest) => {
                [&**head].into_iter().chain(rest).flat_map(Self::variables).collect()
            }
            Self::Symbol(_) | Self::Any => Vec::new(),
        }
    }

    /// Whether some values of their variables could make the two the same.
    pub(crate) fn may_match(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Symbol(a), Self::Symbol(b)) => a.to_lowercase() == b.to_lowercase(),
            (Self::Compound(a, these), Self::Compound(b, those)) => {
                a.may_match(b)
                    && these.len() == those.len()
                    && these.iter().zip(those).all(|(a, b)| a.may_match(b))
            }
            (Self::Symbol(_), Self::Compound(..)) | (Self::Compound(..), Self::Symbol(_)) => false,
            _ => true,
        }
    }

    pub(crate) fn map_symbols(&self, change: &impl Fn(&str) -> Self) -> Self {
        match self {
            Self::Symbol(text) => change(text),
            Self::Compound(head, arguments) => Self::Compound(
                head.map_symbols(change).into(),
                arguments.iter().map(|it| it.map_symbols(change)).collect(),
            ),
            _ => self.clone(),
        }
    }
}

fn eat(rest: &mut &str, mark: char) -> bool {
    rest.trim_start().strip_prefix(mark).map(|after| *rest = after).is_some()
}

impl Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Symbol(text) => f.write_str(text),
            Self::Variable(name) if name == SELF => f.write_str(name),
            Self::Variable(name) => write!(f, "[{name}]"),
            Self::Any => f.write_str("*"),
            Self::Compound(head, arguments) => {
                let arguments: Vec<_> = arguments.iter().map(Self::to_string).collect();
                write!(f, "{head}({})", arguments.join(","))
            }
        }
    }
}

/// FAtiMA compares names without case, and ABL with it. So each is spelt as it was first met.
#[derive(Default)]
pub(crate) struct Spellings(RefCell<BTreeMap<String, String>>);

impl Spellings {
    pub(crate) fn prefer(&self, written: &str, spelling: &str) -> String {
        self.0.borrow_mut().entry(written.to_lowercase()).or_insert(spelling.to_owned()).clone()
    }

    pub(crate) fn apply(&self, term: &Term) -> Term {
        term.map_symbols(&|it| Term::Symbol(self.prefer(it, it)))
    }
}
