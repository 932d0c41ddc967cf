//! The comments that describe declarations.

use super::*;
use crate::{SyntaxToken, lexer::line_breaks};

/// A declaration that a comment can describe.
pub trait HasDoc: AstNode {
    /// The text of the comment right above the declaration, without its markers.
    ///
    /// That is one block comment or a run of line comments, with no blank line in between.
    /// A comment that follows other code on its line belongs to that code, and one that allows a
    /// warning is left out.
    fn doc(&self) -> Option<String> {
        let annotation = Annotation::of(self.syntax());
        let comments = comments_above(annotation.as_ref().map_or(self.syntax(), AstNode::syntax));
        let is_prose = |line: &&str| !line.starts_with("allow(");
        let lines: Vec<&str> = comments.iter().rev().flat_map(lines_of).filter(is_prose).collect();
        let text = lines.join("\n");
        Some(text.trim().to_owned()).filter(|text| !text.is_empty())
    }
}

macro_rules! has_doc {
    ($($node:ty),*) => { $(impl HasDoc for $node {})* };
}

has_doc! {
    Item, Member, HostMember, SceneMember, Package, Entity, VarDecl, Property, Wme, Enum,
    EnumConstant, Function, Tweak, RegisterAct, RegisterWme, Behavior, InitialTree, Rule, RuleGroup,
    HostFunction, HostClass, HostConstructor, Constructor, StandInAct, StandInSensor, Scene, CastMember, Cue,
    Ending, Module, NeedsAct, NeedsWme, Manager, Resource, WrapOn, Nomination, Influence, Trigger,
    Appraisal, Disposition, Tendency, Interest, Layers, Layer, Step, Beat, Entry, CharacterSheet
}

/// The comments attached to `node`, nearest first.
fn comments_above(node: &SyntaxNode) -> Vec<SyntaxToken> {
    let mut comments = Vec::new();
    let before = std::iter::successors(node.prev_sibling_or_token(), |element| {
        element.prev_sibling_or_token()
    });
    for token in before.map_while(|element| element.into_token()) {
        match token.kind() {
            SyntaxKind::Whitespace if line_breaks(token.text()) < 2 => {}
            SyntaxKind::LineComment if starts_line(&token) => comments.push(token),
            SyntaxKind::BlockComment if comments.is_empty() && starts_line(&token) => {
                return vec![token];
            }
            _ => break,
        }
    }
    comments
}

fn starts_line(comment: &SyntaxToken) -> bool {
    comment.prev_token().is_none_or(|before| {
        before.kind() == SyntaxKind::Whitespace
            && (line_breaks(before.text()) > 0 || before.prev_token().is_none())
    })
}

fn lines_of(comment: &SyntaxToken) -> Vec<&str> {
    let text = comment.text();
    match text.strip_prefix("/*") {
        Some(inner) => {
            let inner = inner.strip_suffix("*/").unwrap_or(inner).trim_end_matches('*');
            let lines = inner.lines().flat_map(|line| line.split('\r'));
            lines.map(|line| line.trim_start().trim_start_matches('*').trim()).collect()
        }
        None => {
            // Further spaces indent a code sample.
            let line = text.trim_start_matches('/').trim_end();
            vec![line.strip_prefix(' ').unwrap_or(line)]
        }
    }
}
