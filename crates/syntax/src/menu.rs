//! What a `@menu` annotation says: a sentence with a blank for each parameter.

use crate::ast::{self, AstNode, LiteralValue};

/// How a declaration is offered to those who build without code.
#[derive(Debug, Clone, PartialEq)]
pub struct Menu {
    /// Its words and blanks, in order.
    pub sentence: Vec<Part>,
    /// The word after the sentence.
    pub mark: Option<Mark>,
}

/// A piece of a [`Menu`]'s sentence.
#[derive(Debug, Clone, PartialEq)]
pub enum Part {
    /// Text as it stands.
    Words(String),
    /// `{name:sort=default}`
    Blank(Blank),
}

/// Where an author gives a parameter its value.
#[derive(Debug, Clone, PartialEq)]
pub struct Blank {
    /// The parameter.
    pub name: String,
    /// What it may be, beyond its type.
    pub sort: Option<Sort>,
    /// What it is at first.
    pub default: Option<String>,
}

/// The values that are on offer for a [`Blank`].
#[derive(Debug, Clone, PartialEq)]
pub enum Sort {
    /// `1..10`
    Range(f64, f64),
    /// One of [`OF_THE_SCENE`], or any other word: then, the strings that other such blanks have.
    Named(String),
}

/// The sorts whose values the scene gives.
pub const OF_THE_SCENE: [&str; 6] = ["place", "region", "prop", "door", "route", "role"];

/// The word after a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// A behavior that has an end, and is meant to reach it.
    Finish,
    /// A setting for the tab Discourse.
    Discourse,
    /// A setting for the tab Cultural.
    Cultural,
}

impl Menu {
    /// Reads an annotation, or says what is wrong with it.
    pub fn of(node: &ast::Annotation) -> Result<Self, String> {
        if node.name().is_none_or(|it| it.text() != "menu") {
            return Err("the annotations are `@menu` and `@phrase`".to_owned());
        }
        let mut arguments = node.args();
        let sentence = match arguments.next() {
            Some(ast::Expr::Literal(it)) if let Ok(LiteralValue::String(text)) = it.value() => text,
            _ => return Err("`@menu` takes a sentence in quotes".to_owned()),
        };
        let words: Vec<_> = arguments.map(|it| it.syntax().to_string()).collect();
        let mark = match &*words.join(", ") {
            "" => None,
            "finish" => Some(Mark::Finish),
            "discourse" => Some(Mark::Discourse),
            "cultural" => Some(Mark::Cultural),
            other => {
                return Err(format!("`{other}` is none of `finish`, `discourse` and `cultural`"));
            }
        };
        Ok(Self { sentence: parts(&sentence)?, mark })
    }

    /// Its blanks, in the order of the sentence.
    pub fn blanks(&self) -> impl Iterator<Item = &Blank> {
        self.sentence.iter().filter_map(|it| if let Part::Blank(it) = it { Some(it) } else { None })
    }
}

pub(crate) fn parts(mut rest: &str) -> Result<Vec<Part>, String> {
    let mut parts = Vec::new();
    while let Some((words, tail)) = rest.split_once('{') {
        let (inside, tail) = tail.split_once('}').ok_or("a `{` in this sentence has no `}`")?;
        parts.extend([Part::Words(words.to_owned()), Part::Blank(blank(inside)?)]);
        rest = tail;
    }
    parts.push(Part::Words(rest.to_owned()));
    parts.retain(|it| !matches!(it, Part::Words(words) if words.is_empty()));
    Ok(parts)
}

fn blank(text: &str) -> Result<Blank, String> {
    let (head, default) = text.split_once('=').map_or((text, None), |it| (it.0, Some(it.1)));
    let (name, sort) = head.split_once(':').map_or((head, None), |it| (it.0, Some(it.1.trim())));
    let sort = sort.map(|it| {
        match it.split_once("..").map(|it| [it.0, it.1].map(|it| it.trim().parse::<f64>())) {
            None => Ok(Sort::Named(it.to_owned())),
            Some([Ok(low), Ok(high)]) if low <= high && (high - low).is_finite() => {
                Ok(Sort::Range(low, high))
            }
            Some(_) => Err(format!("`{it}` is no range, such as `1..10`")),
        }
    });
    Ok(Blank {
        name: name.trim().to_owned(),
        sort: sort.transpose()?,
        default: default.map(str::to_owned),
    })
}
