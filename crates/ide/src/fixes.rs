//! Edits that mend a diagnostic.

use enabl_compiler::{Diagnostic, Lack, Severity, built_in_parse, built_in_sources};
use enabl_program::Span;
use enabl_syntax::{
    SyntaxKind, SyntaxNode,
    ast::{self, AstNode},
};

use crate::workspace::{Change, Workspace, span_of};

/// What a wait gets, for its author to adjust.
const TIMEOUT: &str = "timeout 10 seconds";

/// One way to mend a diagnostic.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// What a menu calls it.
    pub title: String,
    /// The edit.
    pub change: Change,
}

impl Workspace {
    /// The ways to mend one of its diagnostics, or a take's, the likeliest first.
    pub fn fixes(&self, diagnostic: &Diagnostic) -> Vec<Fix> {
        let span = diagnostic.span;
        let lack = match self.analysis().index.lack(span) {
            Some(Lack::Use(module)) => self.add_use(span, module),
            Some(Lack::Behavior(name, types)) => self.add_behavior(span, name, types),
            Some(Lack::Act(name, types)) => self.add_act(span, name, types),
            _ => None,
        };
        let is_unknown = diagnostic.code.starts_with("unknown-");
        let fixes = [
            diagnostic.suggestion().map(|it| self.respell(span, it)),
            (offering_module(self.text(span)).filter(|_| is_unknown))
                .and_then(|it| self.add_use(span, &it)),
            lack,
            (diagnostic.code == "unknown-type").then(|| self.add_wme(span)).flatten(),
            (diagnostic.code == "endless-wait").then(|| self.add_timeout(span)).flatten(),
            (diagnostic.severity == Severity::Warning)
                .then(|| self.add_allow(diagnostic))
                .flatten(),
        ];
        let mut fixes: Vec<_> = fixes.into_iter().flatten().collect();
        fixes.dedup();
        fixes.retain(|it| self.is_own(it.change.span.file));
        fixes
    }

    fn respell(&self, span: Span, name: &str) -> Fix {
        // The span may have quotes round the name, and a module before it.
        let written = self.text(span);
        let inner = written.trim_matches('"');
        let old =
            if name.contains('.') { inner } else { inner.rsplit('.').next().unwrap_or(inner) };
        let end = span.end - u32::from(written.ends_with('"'));
        let span = Span { start: end - old.len() as u32, end, ..span };
        Fix { title: format!("Change to `{name}`"), change: Change { span, text: name.to_owned() } }
    }

    fn add_use(&self, error: Span, module: &str) -> Option<Fix> {
        use SyntaxKind::{Import, Module, Package, Use};
        let root = self.root(error.file)?;
        let head =
            root.children().take_while(|it| matches!(it.kind(), Module | Package | Import | Use));
        let (at, text) = match head.last() {
            Some(last) => (self.line_end(error, &last), format!("\nuse {module};")),
            None => (0, format!("use {module};\n\n")),
        };
        Some(self.insertion(format!("Add `use {module};`"), error, at, &text))
    }

    fn add_behavior(&self, error: Span, name: &str, types: &[String]) -> Option<Fix> {
        let header = format!("behavior {name}({})", self.parameters(error, types));
        let is_joint = self.around::<ast::GoalStep>(error).is_some_and(|it| it.is_joint());
        let stub = match is_joint {
            true => format!(
                "joint sequential {header} {{\n    teammembers self;\n    succeed_step;\n}}"
            ),
            false => format!("sequential {header} {{\n    succeed_step;\n}}"),
        };
        let member = self.member_around(error)?;
        let indent = self.indent(error, &member);
        let text = format!("\n\n{indent}{}", stub.replace('\n', &format!("\n{indent}")));
        let at = self.line_end(error, &member);
        Some(self.insertion(format!("Create the behavior `{name}`"), error, at, &text))
    }

    fn add_act(&self, error: Span, name: &str, types: &[String]) -> Option<Fix> {
        let is_module = self.root(error.file)?.children().any(|it| it.kind() == SyntaxKind::Module);
        let word = if is_module { "needs" } else { "register" };
        let line = format!("{word} act {name}({});", self.parameters(error, types));
        self.declare_above(format!("Declare the act `{name}`"), error, &line)
    }

    fn add_wme(&self, error: Span) -> Option<Fix> {
        let name = self.around::<ast::Pattern>(error)?.ty()?.as_single()?;
        let name = name.text();
        self.declare_above(
            format!("Declare the WME type `{name}`"),
            error,
            &format!("wme {name} {{ }}"),
        )
    }

    fn add_timeout(&self, wait: Span) -> Option<Fix> {
        let step = self.around::<ast::Step>(wait)?;
        let (at, text) = match step.modifiers().next() {
            Some(first) => (first.range().start(), format!("{TIMEOUT}, ")),
            None => (step.range().start(), format!("with ({TIMEOUT}) ")),
        };
        Some(self.insertion("Add a timeout".to_owned(), wait, at.into(), &text))
    }

    fn add_allow(&self, Diagnostic { span, code, .. }: &Diagnostic) -> Option<Fix> {
        self.root(span.file)?;
        let (start, indent) = self.line_at(*span, span.start);
        let text = format!("{indent}// allow({code})\n");
        Some(self.insertion(format!("Allow `{code}` here"), *span, start, &text))
    }

    /// Puts a line before the member that an error is in, and before that member's comments.
    fn declare_above(&self, title: String, error: Span, line: &str) -> Option<Fix> {
        let member = self.member_around(error)?;
        let before =
            std::iter::successors(member.prev_sibling_or_token(), |it| it.prev_sibling_or_token());
        let is_attached = |it: &enabl_syntax::SyntaxElement| {
            it.kind().is_trivia() && it.to_string().matches('\n').count() < 2
        };
        let comment =
            before.take_while(is_attached).filter(|it| it.kind() != SyntaxKind::Whitespace).last();
        let start = comment.map_or(member.text_range(), |it| it.text_range()).start();
        let text = format!("{line}\n\n{}", self.indent(error, &member));
        Some(self.insertion(title, error, start.into(), &text))
    }

    /// Parameters for the arguments of the step, named after them where they are plain names.
    fn parameters(&self, error: Span, types: &[String]) -> String {
        let list = self.token(error).and_then(|token| {
            token.parent_ancestors().find_map(|it| it.children().find_map(ast::ArgList::cast))
        });
        let mut arguments = list.into_iter().flat_map(|it| it.args());
        let mut names = Vec::new();
        for (number, ty) in (1..).zip(types) {
            let name = arguments.next().and_then(|it| match it {
                ast::Expr::Name(it) => it.name(),
                ast::Expr::Field(it) => it.name(),
                _ => None,
            });
            let is_free = |name: &String| {
                name.starts_with(char::is_lowercase)
                    && name != "self"
                    && !names.iter().any(|(_, it)| it == name)
            };
            let name = name.map(|it| it.text().to_owned()).filter(is_free);
            names.push((ty, name.unwrap_or_else(|| format!("argument{number}"))));
        }
        names.iter().map(|(ty, name)| format!("{ty} {name}")).collect::<Vec<_>>().join(", ")
    }

    fn around<N: AstNode>(&self, span: Span) -> Option<N> {
        self.token(span)?.parent_ancestors().find_map(N::cast)
    }

    /// The declaration of an entity or a file that a place is in.
    fn member_around(&self, span: Span) -> Option<SyntaxNode> {
        let holds_members =
            |it: SyntaxNode| matches!(it.kind(), SyntaxKind::Entity | SyntaxKind::SourceFile);
        self.token(span)?.parent_ancestors().find(|it| it.parent().is_some_and(holds_members))
    }

    fn indent(&self, file: Span, node: &SyntaxNode) -> &str {
        self.line_at(file, node.text_range().start().into()).1
    }

    /// Where the line of an offset starts, and its indentation.
    fn line_at(&self, file: Span, offset: u32) -> (u32, &str) {
        let before = self.text(Span { start: 0, end: offset, ..file });
        let line = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        (offset - line.len() as u32, &line[..line.len() - line.trim_start().len()])
    }

    /// The end of a node, or of a comment that follows it on its line.
    fn line_end(&self, file: Span, node: &SyntaxNode) -> u32 {
        let after =
            std::iter::successors(node.next_sibling_or_token(), |it| it.next_sibling_or_token());
        let mut on_line =
            after.take_while(|it| it.kind().is_trivia() && !it.to_string().contains(['\n', '\r']));
        let comment = on_line.find(|it| it.kind() == SyntaxKind::LineComment);
        span_of(file.file, comment.map_or(node.text_range(), |it| it.text_range())).end
    }

    /// The text gets the line ends that its file has.
    fn insertion(&self, title: String, file: Span, at: u32, text: &str) -> Fix {
        let has_crlf = self.source(file.file).is_some_and(|it| it.text.contains("\r\n"));
        let text = if has_crlf { text.replace('\n', "\r\n") } else { text.to_owned() };
        Fix { title, change: Change { span: Span { start: at, end: at, ..file }, text } }
    }
}

/// The built-in module that lets out a type of this name, or the stage if it has such an act.
fn offering_module(name: &str) -> Option<String> {
    (0..built_in_sources().len()).find_map(|position| {
        let root = built_in_parse(position).syntax();
        let package = root.children().find_map(ast::Package::cast).and_then(|it| it.path());
        let offers = |member| {
            let (declared, access) = match member {
                ast::Member::Wme(it) => (it.name(), it.access()),
                ast::Member::Enum(it) => (it.name(), it.access()),
                ast::Member::RegisterAct(it) => (it.name(), None),
                ast::Member::HostClass(it) => (it.name(), None),
                _ => return false,
            };
            declared.is_some_and(|it| it.text() == name) && (access.is_some() || package.is_some())
        };
        root.children().filter_map(ast::Member::cast).any(offers).then_some(())?;
        let module = root.children().find_map(ast::Module::cast).and_then(|it| it.path());
        package.or(module).map(|it| it.text())
    })
}
