//! The signatures of the call that is being typed.

use enabl_syntax::{SyntaxKind, SyntaxToken};

use crate::{
    completion::Completion,
    workspace::{Position, Workspace, span_of},
};

/// The outcome of [`Workspace::call_at`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct CallInfo {
    /// The forms of the goal, act, function or WME type.
    pub forms: Vec<Completion>,
    /// The first of them that has room for the arguments.
    pub form: usize,
    /// The argument that the position is in, from 0.
    pub argument: usize,
}

impl Workspace {
    /// The innermost call whose brackets a position is in.
    pub fn call_at(&self, at: Position) -> Option<CallInfo> {
        let root = self.root(at.file)?;
        let last = crate::workspace::token_at(&root, at.offset.checked_sub(1)?)?;
        let (name, argument) = callee(last)?;
        let mut forms = self.forms(span_of(at.file, name.text_range()));
        forms.retain(|it| it.parameters.is_some());
        forms.dedup_by(|a, b| a.signature() == b.signature());
        let has_room = |it: &Completion| it.parameters.iter().flatten().count() > argument;
        let form = forms.iter().position(has_room).unwrap_or(0);
        (!forms.is_empty()).then_some(CallInfo { forms, form, argument })
    }
}

/// Goes back by tokens, as the tree of an unfinished call may end before the position.
fn callee(last: SyntaxToken) -> Option<(SyntaxToken, usize)> {
    let earlier = std::iter::successors(Some(last), SyntaxToken::prev_token);
    let mut tokens = earlier.filter(|it| !it.kind().is_trivia()).peekable();
    let (mut depth, mut commas) = (0, 0);
    while let Some(token) = tokens.next() {
        match token.kind() {
            SyntaxKind::RParen | SyntaxKind::RBracket => depth += 1,
            SyntaxKind::LParen | SyntaxKind::LBracket if depth > 0 => depth -= 1,
            SyntaxKind::LParen | SyntaxKind::LBracket => {
                let is_call = token.parent().is_some_and(|it| it.kind() == SyntaxKind::ArgList);
                match tokens.peek().filter(|it| is_call && it.kind() == SyntaxKind::Ident) {
                    Some(name) => return Some((name.clone(), commas)),
                    None => commas = 0,
                }
            }
            SyntaxKind::Comma if depth == 0 => commas += 1,
            SyntaxKind::Semi | SyntaxKind::LBrace | SyntaxKind::RBrace => break,
            _ => {}
        }
    }
    None
}
