//! What the text says of a declaration, given the place of its name.

use enabl_program::Span;
use enabl_syntax::{
    SyntaxKind, SyntaxNode,
    ast::{self, AstNode, HasDoc},
};

use crate::{
    signature::{one_line, signature},
    workspace::Workspace,
};

pub(crate) struct Declared {
    /// The node whose name it is.
    node: SyntaxNode,
}

impl Declared {
    pub(crate) fn at(workspace: &Workspace, name: Span) -> Option<Self> {
        let is_name = |it: &SyntaxNode| matches!(it.kind(), SyntaxKind::Name | SyntaxKind::Path);
        workspace.token(name)?.parent_ancestors().find(|it| !is_name(it)).map(|node| Self { node })
    }

    /// Its header on one line, unless it is a name that a test binds.
    pub(crate) fn signature(&self) -> Option<String> {
        Some(match self.node.kind() {
            SyntaxKind::Binding | SyntaxKind::FieldTest => return None,
            SyntaxKind::Wme | SyntaxKind::Enum => one_line(&self.node),
            SyntaxKind::Var => {
                let parts = self.node.parent()?.children_with_tokens();
                let head = parts.take_while(|it| it.kind() != SyntaxKind::Var);
                let words = head.filter(|it| !it.kind().is_trivia()).map(|it| it.to_string() + " ");
                words.collect::<String>() + &signature(&self.node)
            }
            SyntaxKind::EnumConstant => {
                let owner = ast::Enum::cast(self.node.parent()?)?.name()?;
                format!("{}.{}", owner.text(), self.node)
            }
            _ => signature(&self.node),
        })
    }

    pub(crate) fn parameters(&self) -> Option<Vec<String>> {
        let list = self.node.children().find_map(ast::ParamList::cast)?;
        let without_domain = |it: ast::Param| match it.ty().zip(it.name()) {
            Some((ty, name)) => format!("{} {}", one_line(ty.syntax()), name.text()),
            None => one_line(it.syntax()),
        };
        Some(list.params().map(without_domain).collect())
    }

    /// The comment above it.
    pub(crate) fn doc(&self) -> Option<String> {
        let node = match self.node.kind() {
            SyntaxKind::Var => self.node.parent()?,
            _ => self.node.clone(),
        };
        doc_as::<ast::Item>(&node)
            .or_else(|| doc_as::<ast::SceneMember>(&node))
            .or_else(|| doc_as::<ast::HostMember>(&node))
            .or_else(|| doc_as::<ast::EnumConstant>(&node))
    }

    /// The module, entity or type that it stands in.
    pub(crate) fn owner(&self) -> Option<String> {
        let owner = self.node.ancestors().skip(1).find_map(|it| match it.kind() {
            SyntaxKind::Entity | SyntaxKind::Wme | SyntaxKind::HostClass | SyntaxKind::Scene => {
                it.children().find_map(ast::Name::cast).map(|it| it.text().to_owned())
            }
            _ => it.children().find_map(ast::Module::cast)?.path().map(|it| it.text()),
        });
        owner.filter(|_| self.node.kind() != SyntaxKind::Module)
    }
}

fn doc_as<N: HasDoc>(node: &SyntaxNode) -> Option<String> {
    N::cast(node.clone())?.doc()
}
