//! Gives a symbol another name, in sources and takes.

use enabl_compiler::{Mention, Severity, SymbolKind, Usage};
use enabl_program::Span;
use enabl_syntax::SyntaxKind;

use crate::{
    names::is_name,
    workspace::{Change, Position, Workspace},
};

impl Workspace {
    /// The name that a rename at this position would replace, or why there can be none.
    pub fn renamable(&self, at: Position) -> Result<Span, String> {
        self.renamed(at).map(|it| it.span)
    }

    /// The changes that rename the symbol at a position. It is refused if they would break the
    /// program, or make any name mean something else.
    pub fn rename(&self, at: Position, name: &str) -> Result<Vec<Change>, String> {
        let mention = self.renamed(at)?;
        check_name(name)?;
        let declared = self.names().declarations(mention.symbol).next();
        let old = declared.map_or("", |it| self.text(it));
        let change = |it: &Mention| {
            // A getter or setter has the field's name with a capital, after its verb.
            let is_accessor = self.token(it.span).is_some_and(|token| {
                token.kind() == SyntaxKind::Ident
                    && u32::from(token.text_range().start()) < it.span.start
            });
            let keeps_case = !is_accessor && self.text(it.span) == old;
            let text = if keeps_case { name.to_owned() } else { like(self.text(it.span), name) };
            Change { span: it.span, text }
        };
        let mentions = self.names().of_symbol(mention.symbol).filter(|it| is_name(it));
        let changes: Vec<_> = mentions.map(change).collect();
        self.check_harmless(&changes, name)?;
        Ok(changes)
    }

    fn renamed(&self, at: Position) -> Result<&Mention, String> {
        let names = self.names();
        let mention = names.at(at).ok_or("there is nothing here that can be renamed")?;
        let name = self.text(mention.span);
        if self.kind(mention) == SymbolKind::Module {
            return Err("a module is renamed by editing its `module` and `use` lines".to_owned());
        }
        let foreign = names.of_symbol(mention.symbol).find(|it| !self.is_own(it.span.file));
        if let Some(source) = foreign.and_then(|it| self.source(it.span.file)) {
            return Err(format!(
                "`{name}` is also in {}, which is not this project's",
                source.path
            ));
        }
        if names.of_symbol(mention.symbol).all(|it| it.usage != Usage::Declare) {
            return Err(format!("`{name}` is not declared in this project"));
        }
        // Broken text may hold the name where nothing can tell what it means.
        let mut sources = self.sources.iter().zip(&self.parses);
        match sources.find(|(it, parse)| !parse.errors().is_empty() && it.text.contains(name)) {
            Some((source, _)) => Err(format!("mend the syntax error in {} first", source.path)),
            None => Ok(mention),
        }
    }

    fn check_harmless(&self, changes: &[Change], name: &str) -> Result<(), String> {
        let after = self.changed(changes);
        let errors = |it: &Self| {
            let all = it.analysis().diagnostics.iter();
            all.filter(|it| it.severity == Severity::Error).cloned().collect::<Vec<_>>()
        };
        let (old, new) = (errors(self), errors(&after));
        if new.len() > old.len() {
            let is_new =
                |it: &&enabl_compiler::Diagnostic| old.iter().all(|old| old.message != it.message);
            let error = new.iter().find(is_new).unwrap_or(&new[0]);
            return Err(format!("that would be an error: {}", error.message));
        }
        // A rename that mends errors gives names a meaning that had none.
        if new.len() == old.len() && meanings(self) != meanings(&after) {
            return Err(format!("`{name}` already means something else where this is used"));
        }
        Ok(())
    }
}

/// For each name in the sources, the position of the first that means the same.
fn meanings(workspace: &Workspace) -> Vec<usize> {
    let index = &workspace.analysis().index;
    let mut firsts = vec![None; index.symbols.len()];
    let names = index.mentions.iter().filter(|it| is_name(it)).enumerate();
    names.map(|(at, it)| *firsts[it.symbol].get_or_insert(at)).collect()
}

fn check_name(name: &str) -> Result<(), String> {
    let root = enabl_syntax::parse(&format!("int {name};")).syntax();
    let mut tokens = root.descendants_with_tokens().filter_map(|it| it.into_token());
    match tokens.any(|it| it.kind() == SyntaxKind::Ident && it.text() == name) {
        _ if crate::is_reserved(name) => Err(format!("`{name}` is a keyword")),
        true => Ok(()),
        false => Err(format!("{name:?} is not a name; use letters, digits and `_`")),
    }
}

/// The name with its first letter in the case of the model's.
fn like(model: &str, name: &str) -> String {
    let (first, rest) = name.split_at(name.ceil_char_boundary(1));
    match model.starts_with(char::is_uppercase) {
        true => first.to_uppercase() + rest,
        false => first.to_lowercase() + rest,
    }
}
