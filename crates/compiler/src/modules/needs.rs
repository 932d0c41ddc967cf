//! Checks that a program has the acts and facts that its modules need from the host.

use enabl_program::Span;
use enabl_syntax::ast::{self, AstNode};

use crate::{compiler::Compiler, declare::Members};

impl Compiler<'_> {
    /// Reports at the project's `use` that the current module lacks `what`, needed at `span`.
    pub(crate) fn unmet_need(&mut self, what: &str, span: Span, help: String) {
        let Some(module) = self.home() else { return };
        let message = format!("`{}` needs {what}", self.out.modules[module].name);
        let reason = self.modules.info[module].reason.unwrap_or(span);
        self.error("unmet-need", reason, message).related(span, "it says so here").help(help);
    }

    pub(crate) fn check_needed_types(&mut self, members: &Members) {
        for member in members {
            self.scope.file = member.file;
            if let ast::Member::NeedsWme(need) = &member.node {
                need.wme().and_then(|wme| self.check_needed_type(&wme));
            }
        }
    }

    fn check_needed_type(&mut self, need: &ast::Wme) -> Option<()> {
        let (name, span) = self.name(need.name())?;
        let class = *self.classes.declared.get(&name)?;
        let origin = self.classes.info[class].origin?;
        // With no other declaration, the need has stood in for one.
        if self.files[origin.file].home.is_some() || !self.is_wme(class) {
            if !self.assume(&name, span) {
                let help = format!("declare `{}`, for the host to supply", one_line(need));
                self.unmet_need(&format!("the WME type `{name}`"), span, help);
            }
            self.classes.info[class].is_open = true;
            return None;
        }
        for field in need.fields().flat_map(|it| self.declared_variables(&it)).collect::<Vec<_>>() {
            let found = self.find_field(class, &field.name);
            if found.is_none_or(|(_, ty)| !self.fits_exactly(ty, field.ty)) {
                let wanted = format!("{} {}", self.show(field.ty), field.name);
                let help = format!("give `{name}` the field `{wanted};`");
                self.unmet_need(&format!("the field `{wanted}` in `{name}`"), field.span, help);
                self.classes.info[class].is_open = true;
            }
        }
        Some(())
    }
}

fn one_line(node: &impl AstNode) -> String {
    let tokens = node.syntax().descendants_with_tokens().filter_map(|it| it.into_token());
    let text: String = tokens
        .map(|it| if it.kind().is_trivia() { " ".to_owned() } else { it.text().to_owned() })
        .collect();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
