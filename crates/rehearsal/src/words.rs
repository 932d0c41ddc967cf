//! Rules as sentences, and as code.

use enabl_lab::acting::{Deed, Object, Quality, SETTING, quoted};

use crate::rule::{Form, Rule, Slot, Test};

/// What a pattern does with a slot.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Use {
    Test,
    Bind,
    /// Any value will do.
    Omit,
}

impl Slot {
    pub(crate) fn code(&self) -> String {
        match self {
            Self::Me => "self".to_owned(),
            Self::Other => "other".to_owned(),
            Self::Thing => "thing".to_owned(),
            Self::Person(name) => format!("acting.named({})", quoted(name)),
            Self::Text(text) => quoted(text),
        }
    }

    fn words(&self, is_subject: bool) -> String {
        match self {
            Self::Me => if is_subject { "I" } else { "me" }.to_owned(),
            Self::Other => if is_subject { "they" } else { "them" }.to_owned(),
            Self::Thing => "the thing".to_owned(),
            Self::Person(name) => name.clone(),
            Self::Text(name) if name == SETTING => "the setting".to_owned(),
            Self::Text(name) => format!("the {name}"),
        }
    }

    fn possessive(&self) -> String {
        match self {
            Self::Me => "my".to_owned(),
            Self::Other => "their".to_owned(),
            _ => self.words(true) + "'s",
        }
    }

    fn is_third_singular(&self) -> bool {
        !matches!(self, Self::Me | Self::Other)
    }
}

impl Form {
    /// `give them the thing`
    pub(crate) fn infinitive(&self) -> String {
        let thing = match (&self.thing, self.act.object) {
            (Some(Slot::Text(words)), Some(Object::Words)) => format!("“{words}”"),
            (thing, _) => thing.as_ref().map(|it| it.words(false)).unwrap_or_default(),
        };
        let target = self.target.as_ref().map(|it| it.words(false)).unwrap_or_default();
        let parts = self.act.phrase.split(' ').map(|word| match word {
            "{thing}" => &thing,
            "{target}" => &*target,
            _ => word,
        });
        Vec::from_iter(parts).join(" ")
    }

    /// `they ask me for the thing`
    pub(crate) fn clause(&self) -> String {
        let (subject, infinitive) = (self.doer.words(true), self.infinitive());
        let (verb, rest) = infinitive.split_once(' ').unwrap_or((&infinitive, ""));
        let ending = if !self.doer.is_third_singular() {
            ""
        } else if verb == "go" {
            "es"
        } else {
            "s"
        };
        format!("{subject} {verb}{ending} {rest}")
    }

    /// `give`, or `sayNo` for a specialised form.
    pub(crate) fn name(&self) -> String {
        let special =
            if let Some(Slot::Text(words)) = &self.thing { camel(words) } else { String::new() };
        let is_special = matches!(self.thing, Some(Slot::Text(_)));
        format!(
            "{}{}",
            self.act.name,
            if is_special && special.is_empty() { "That" } else { &special }
        )
    }

    pub(crate) fn arguments(&self) -> String {
        Vec::from_iter(self.target.iter().chain(&self.thing).map(Slot::code)).join(", ")
    }

    fn fields(&self, mut operator: impl FnMut(&Slot) -> Option<&'static str>) -> String {
        let act = Slot::Text(self.act.name.to_owned());
        let fields = [
            ("doer", Some(&self.doer)),
            ("act", Some(&act)),
            ("target", self.target.as_ref()),
            ("thing", self.thing.as_ref()),
        ];
        let fields = fields.into_iter().filter_map(|(name, slot)| {
            Some(format!(" {name} {} {}", operator(slot?)?, slot?.code()))
        });
        format!("(Did{})", String::from_iter(fields))
    }

    pub(crate) fn pattern(&self, mut usage: impl FnMut(&Slot) -> Use) -> String {
        self.fields(|slot| match usage(slot) {
            Use::Test => Some("=="),
            Use::Bind => Some("::"),
            Use::Omit => None,
        })
    }

    pub(crate) fn effect(&self) -> String {
        self.fields(|_| Some("="))
    }
}

impl Rule {
    pub(crate) fn words(&self) -> String {
        let list = |parts: &[Self], by| {
            let part = |it: &Self| {
                if matches!(it, Self::All(_) | Self::Any(_)) {
                    format!("({})", it.words())
                } else {
                    it.words()
                }
            };
            Vec::from_iter(parts.iter().map(part)).join(by)
        };
        match self {
            Self::All(parts) if parts.is_empty() => "always".to_owned(),
            Self::Any(parts) if parts.is_empty() => "never".to_owned(),
            Self::All(parts) => list(parts, " and "),
            Self::Any(parts) => list(parts, " or "),
            Self::Not(part) => part.atom_words(" not"),
            atom => atom.atom_words(""),
        }
    }

    fn atom_words(&self, not: &str) -> String {
        let conjugated = |slot: &Slot, [first, plural, third]: [&str; 3]| {
            let verb = if *slot == Slot::Me {
                first
            } else if slot.is_third_singular() {
                third
            } else {
                plural
            };
            format!("{} {verb}{not}", slot.words(true))
        };
        match self {
            Self::Has(slot, name, Test::Is(Quality::Truth(true))) if *slot == Slot::setting() => {
                format!("“{name}” {}", if not.is_empty() { "holds" } else { "does not hold" })
            }
            Self::Has(slot, name, Test::Is(Quality::Truth(true))) => {
                format!("{} {name}", conjugated(slot, ["am", "are", "is"]))
            }
            Self::Has(slot, name, test) => {
                let value = match *test {
                    Test::Is(ref value) => value.text(),
                    Test::Below(bound) => format!("below {bound}"),
                    Test::AtLeast(bound) => format!("at least {bound}"),
                };
                format!("{} {name} is{not} {value}", slot.possessive())
            }
            Self::Did(form) if not.is_empty() => form.clause(),
            Self::Did(form) => format!("{} did not {}", form.doer.words(true), form.infinitive()),
            Self::Feels(slot, emotion) => {
                format!("{} feeling {emotion}", conjugated(slot, ["am", "are", "is"]))
            }
            _ => self.words(),
        }
    }

    /// As a Java condition.
    pub(crate) fn code(&self) -> String {
        let list = |parts: &[Self], by| {
            let part = |it: &Self| {
                if matches!(it, Self::All(_) | Self::Any(_)) {
                    format!("({})", it.code())
                } else {
                    it.code()
                }
            };
            Vec::from_iter(parts.iter().map(part)).join(by)
        };
        match self {
            Self::All(parts) | Self::Any(parts) if parts.is_empty() => {
                matches!(self, Self::All(_)).to_string()
            }
            Self::All(parts) => list(parts, " && "),
            Self::Any(parts) => list(parts, " || "),
            Self::Not(part) if part.code().starts_with("acting.number") => {
                format!("!({})", part.code())
            }
            Self::Not(part) => format!("!{}", part.code()),
            Self::Has(slot, name, test) => {
                let of = format!("{}, {}", slot.code(), quoted(name));
                match *test {
                    Test::Is(Quality::Truth(true)) => format!("acting.is({of})"),
                    Test::Is(Quality::Number(it)) => {
                        format!("acting.number({of}) == {}", Quality::Number(it))
                    }
                    Test::Is(ref value) => format!("acting.has({of}, {})", quoted(&value.text())),
                    Test::Below(it) => format!("acting.number({of}) < {}", Quality::Number(it)),
                    Test::AtLeast(it) => format!("acting.number({of}) >= {}", Quality::Number(it)),
                }
            }
            Self::Did(Form { doer, act, target, thing }) => {
                let [target, thing] =
                    [target, thing].map(|it| it.as_ref().map_or("null".to_owned(), Slot::code));
                format!("acting.did({}, {}, {target}, {thing})", doer.code(), quoted(act.name))
            }
            Self::Feels(slot, emotion) => {
                format!("acting.feels({}, {})", slot.code(), quoted(emotion))
            }
        }
    }

    /// As the clauses of a test, a line each. Deeds are patterns, which a plan can bring about.
    pub(crate) fn clauses(&self) -> String {
        let clause = |part: &Self| match part {
            Self::Did(form) if form.is_between_us() => form.pattern(|_| Use::Test),
            Self::Not(it)
                if let Self::Did(form) = &**it
                    && form.is_between_us() =>
            {
                format!("!{}", form.pattern(|_| Use::Test))
            }
            _ => format!("({})", part.code()),
        };
        self.conjuncts().iter().map(|it| clause(it) + "\n").collect()
    }
}

/// Lines in braces. The formatter keeps a single one beside them.
pub(crate) fn braced(lines: &str) -> String {
    if lines.trim().contains('\n') {
        format!("{{\n{}\n}}", lines.trim())
    } else {
        format!("{{ {} }}", lines.trim())
    }
}

/// The fields that say which `Trait` is meant.
pub(crate) fn trait_fields(slot: &Slot, name: &str, operator: &str) -> String {
    let field = if matches!(slot, Slot::Thing | Slot::Text(_)) { "thing" } else { "who" };
    format!("Trait {field} {operator} {} name {operator} {}", slot.code(), quoted(name))
}

/// The first few words of a text, as part of a name.
pub(crate) fn camel(text: &str) -> String {
    let text = text.replace(['\'', '’'], "");
    let words = text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
    words.take(4).map(capitalised).collect()
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A deed as a sentence, such as "Sam gives Ann the beer".
pub fn told(deed: &Deed) -> String {
    match (deed.act.name, &deed.thing) {
        ("express", Some(how)) => format!("{} {how}", deed.doer),
        _ => Form::exactly(deed).clause(),
    }
}

/// `give Ann the beer`
pub(crate) fn to_do(deed: &Deed) -> String {
    Form::exactly(deed).infinitive()
}
