//! Writes the messages' types as TypeScript.

use std::{any::type_name, collections::BTreeMap, fmt};

use ts_rs::{Config, TS, TypeVisitor};

/// No count in a message comes near 2^53; a seed or a hash is sent as text.
fn config() -> Config {
    Config::new().with_large_int("number")
}

pub(super) fn name_of<T: TS + ?Sized>() -> String {
    T::name(&config())
}

#[derive(Default)]
pub(super) struct Declarations {
    /// For each name, the Rust type that has it and its declaration.
    types: BTreeMap<String, (&'static str, String)>,
    /// The type of each call's answer.
    calls: BTreeMap<String, String>,
    news: Vec<String>,
}

impl Declarations {
    pub(super) fn add_call<C: TS + 'static, R: TS + 'static>(&mut self) {
        self.visit::<C>();
        self.visit::<R>();
        self.calls.insert(name_of::<C>(), name_of::<R>());
    }

    pub(super) fn add_news<T: TS + 'static>(&mut self) {
        self.visit::<T>();
        self.news.push(name_of::<T>());
        self.news.sort();
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only a derived type has a declaration of its own.
        if T::output_path().is_some() {
            let (name, owner) = (T::ident(&config()), type_name::<T::WithoutGenerics>());
            if let Some((rival, _)) = self.types.get(&name) {
                assert_eq!(*rival, owner, "two messages have one name");
                return T::visit_generics(self);
            }
            let text = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&config()));
            self.types.insert(name, (owner, text));
            T::visit_dependencies(self);
        }
        T::visit_generics(self);
    }
}

impl fmt::Display for Declarations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "// Generated from the server's Rust types by `npm run protocol`.\n")?;
        writeln!(f, "export interface Calls {{")?;
        for (call, answer) in &self.calls {
            writeln!(f, "  {call}: {{ with: {call}; answer: {answer} }};")?;
        }
        writeln!(f, "}}\n\nexport interface News {{")?;
        for topic in &self.news {
            writeln!(f, "  {topic}: {topic};")?;
        }
        writeln!(f, "}}")?;
        self.types.values().try_for_each(|(_, text)| writeln!(f, "\n{text}"))
    }
}
