//! What is done to cards, as the smallest edits of the text.

use enabl::Project;
use enabl_syntax::{
    SyntaxKind, SyntaxNode, TextRange,
    ast::{self, AstNode},
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    card::{Card, CardCall, Formula},
    menus::{Menus, module_of},
    sheets::{CardAt, has_comment, own_stack, owners, settings, setups, stack_of},
    values::{quoted, spaced},
};
use crate::{
    scene::checked_name,
    splice::{
        INDENT, Splice, appended, excerpt, following, indentation, preceding, reindent, removed,
        spliced, unfolded,
    },
    uses::{add_use, uses_in},
    wire::{Answer, Refusal},
};

/// A position to put a card at is that of the card which it then precedes, or one past the last.
#[derive(Serialize, Deserialize, TS)]
#[serde(tag = "verb")]
pub(super) enum CardEdit {
    Add {
        at: CardAt,
        card: Card,
    },
    Paste {
        at: CardAt,
        source: String,
    },
    Change {
        at: CardAt,
        card: Card,
    },
    /// On or off.
    Switch {
        at: CardAt,
    },
    Remove {
        at: CardAt,
    },
    Move {
        from: CardAt,
        to: CardAt,
    },
    /// Puts it into a new stack, in its place.
    Nest {
        at: CardAt,
    },
    /// Makes the stack that it holds a named one, which is on the menus.
    Name {
        at: CardAt,
        name: String,
    },
    SetDuress {
        formula: Formula,
    },
    /// Without an index it adds one, and without a call it removes one.
    Set {
        index: Option<usize>,
        call: Option<CardCall>,
    },
}

/// A file's text, and the number of a sheet in it. Each step parses it anew.
pub(super) struct Draft {
    pub(super) text: String,
    pub(super) sheet: usize,
}

fn gone() -> Refusal {
    Refusal::new("that card is no longer there")
}

/// The comment would be lost.
fn refuse_comments(node: &SyntaxNode) -> Answer {
    match has_comment(node) {
        true => Err(Refusal::new("this has a comment inside, so change it in Write")),
        false => Ok(()),
    }
}

impl Draft {
    pub(super) fn edit(&mut self, edit: CardEdit) -> Answer {
        match edit {
            CardEdit::Add { at, card } => self
                .insert(&at, &format!("{card}{}", if card.deed.is_some() { ";" } else { " { }" })),
            CardEdit::Paste { at, source } => self.insert(&at, &source),
            CardEdit::Change { at, card } => self.change(&self.layer(&at)?, &card),
            CardEdit::Switch { at } => self.switch(&self.layer(&at)?),
            CardEdit::Remove { at } => self.remove(&at).and_then(|_| self.drop_empty_tactics()),
            CardEdit::Move { from, to } => {
                self.shift(&from, to).and_then(|()| self.drop_empty_tactics())
            }
            CardEdit::Nest { at } => {
                let source = self.remove(&at)?;
                self.insert(
                    &at,
                    &format!("do layers {{\n{INDENT}{}\n}}", reindent(&source, "", INDENT)),
                )
            }
            CardEdit::Name { at, name } => self.name(&self.layer(&at)?, checked_name(&name)?),
            CardEdit::SetDuress { formula } => {
                self.open_stack(true)?;
                let trigger =
                    own_stack(&self.owner()?, true).and_then(|it| it.trigger()).ok_or_else(gone)?;
                refuse_comments(trigger.syntax())?;
                self.splice(Splice::replace(trigger.syntax(), format!("when {formula}")))
            }
            CardEdit::Set { index, call } => self.set(index, call),
        }
    }

    /// Uses each module whose menu the sheet calls on, unless the project already does.
    pub(super) fn add_uses(&mut self, project: &Project, menus: &Menus) -> Answer {
        let owner = self.owner()?;
        let mut homes = Vec::from_iter(owner.ancestors());
        if homes.last().and_then(module_of).is_none() {
            let roots = project.sources.iter().map(|it| enabl_syntax::parse(&it.text).syntax());
            homes.extend(roots.filter(|it| module_of(it).is_none()));
        }
        let mut present = Vec::from_iter(homes.iter().filter_map(module_of));
        present.extend(homes.iter().flat_map(uses_in).filter_map(|it| Some(it.path()?.text())));
        for node in owner.descendants() {
            let call = match ast::Layer::cast(node.clone()) {
                Some(layer) => Card::of(&layer).deed,
                None => ast::CallExpr::cast(node).and_then(|it| CardCall::of(&it)),
            };
            let module = call.and_then(|it| menus.find(&it)?.module.as_ref());
            if let Some(module) = module.filter(|it| !present.contains(it)) {
                add_use(&mut self.text, module);
            }
        }
        Ok(())
    }

    pub(super) fn owner(&self) -> Answer<SyntaxNode> {
        owners(&enabl_syntax::parse(&self.text).syntax()).nth(self.sheet).ok_or_else(gone)
    }

    /// The stack that has this position, and the index in it.
    fn stack(&self, at: &CardAt) -> Answer<(ast::LayerList, usize)> {
        let (&index, way) = at.trail.split_last().ok_or_else(gone)?;
        let top = stack_of(&self.owner()?, at.is_tactical);
        let list = top
            .and_then(|top| way.iter().try_fold(top, |list, &it| list.layers().nth(it)?.nested()));
        Ok((list.ok_or_else(gone)?, index))
    }

    fn layer(&self, at: &CardAt) -> Answer<ast::Layer> {
        let (list, index) = self.stack(at)?;
        list.layers().nth(index).ok_or_else(gone)
    }

    fn splice(&mut self, splice: impl Into<Option<Splice>>) -> Answer {
        self.text = spliced(&self.text, vec![splice.into().ok_or_else(gone)?]);
        Ok(())
    }

    fn unfold(&mut self, node: &SyntaxNode) {
        self.text = spliced(&self.text, unfolded(node, &self.text));
    }

    /// Gives an entity the stack, if it lacks that.
    fn open_stack(&mut self, is_tactical: bool) -> Answer {
        if stack_of(&self.owner()?, is_tactical).is_some() {
            return Ok(());
        }
        self.unfold(&self.owner()?);
        let head = if is_tactical { "tactical when isUnderDuress()" } else { "layers" };
        self.splice(appended(&self.owner()?, &format!("{head} {{ }}"), &self.text))
    }

    /// An empty one would only freeze the character.
    fn drop_empty_tactics(&mut self) -> Answer {
        let is_empty = |it: &ast::Layers| {
            it.list().is_some_and(|it| it.layers().next().is_none() && !has_comment(it.syntax()))
                && !has_comment(it.syntax())
        };
        let empty = own_stack(&self.owner()?, true).filter(is_empty);
        empty.map_or(Ok(()), |it| self.splice(removed(it.syntax(), &self.text)))
    }

    fn insert(&mut self, at: &CardAt, source: &str) -> Answer {
        self.open_stack(at.is_tactical)?;
        self.unfold(self.stack(at)?.0.syntax());
        let (list, index) = self.stack(at)?;
        self.splice(match (list.layers().take(index).last(), list.layers().next()) {
            (Some(above), _) => Some(following(above.syntax(), source, &self.text)),
            (_, Some(first)) => Some(preceding(first.syntax(), source, &self.text)),
            _ => {
                let margin =
                    format!("{}{INDENT}", indentation(&self.text, list.range().end().into()));
                appended(list.syntax(), &reindent(source, "", &margin), &self.text)
            }
        })
    }

    /// Returns its text.
    fn remove(&mut self, at: &CardAt) -> Answer<String> {
        self.unfold(self.stack(at)?.0.syntax());
        let layer = self.layer(at)?;
        let source = excerpt(layer.syntax(), &self.text);
        self.splice(removed(layer.syntax(), &self.text))?;
        Ok(source)
    }

    fn shift(&mut self, from: &CardAt, mut to: CardAt) -> Answer {
        let (&index, way) = from.trail.split_last().ok_or_else(gone)?;
        if from.is_tactical == to.is_tactical && to.trail.starts_with(way) {
            match &mut to.trail[way.len()..] {
                [same, _, ..] if *same == index => {
                    return Err(Refusal::new("a stack cannot go into itself"));
                }
                [later, ..] if *later > index => *later -= 1,
                _ => {}
            }
        }
        let source = self.remove(from)?;
        self.insert(&to, &source)
    }

    fn change(&mut self, layer: &ast::Layer, card: &Card) -> Answer {
        refuse_comments(layer.syntax())?;
        self.splice(match layer.nested() {
            Some(list) => Splice {
                range: TextRange::new(layer.range().start(), list.range().start()),
                text: format!("{card} "),
            },
            None => Splice::replace(layer.syntax(), format!("{card};")),
        })
    }

    fn switch(&mut self, layer: &ast::Layer) -> Answer {
        let first = layer.syntax().first_token().ok_or_else(gone)?;
        let blank = first.next_token().filter(|it| it.kind() == SyntaxKind::Whitespace);
        let range = first.text_range().cover(blank.as_ref().unwrap_or(&first).text_range());
        self.splice(match layer.is_off() {
            true => Splice { range, text: String::new() },
            false => Splice::insert(range.start(), "off "),
        })
    }

    /// The new stack goes last in the file, so that no sheet's number changes.
    fn name(&mut self, layer: &ast::Layer, name: &str) -> Answer {
        refuse_comments(layer.syntax())?;
        let list = layer.nested().ok_or_else(gone)?;
        let body = reindent(
            &list.syntax().to_string(),
            indentation(&self.text, layer.range().start().into()),
            "",
        );
        let deed = Some(CardCall { name: name.to_owned(), arguments: Vec::new() });
        self.splice(Splice::replace(
            layer.syntax(),
            format!("{};", Card { deed, ..Card::of(layer) }),
        ))?;
        let access = if list.syntax().ancestors().last().as_ref().and_then(module_of).is_some() {
            "setter "
        } else {
            ""
        };
        let sentence = quoted(&spaced(name).to_lowercase());
        self.text = format!(
            "{}\n\n@menu({sentence})\n{access}stack {name}() {body}\n",
            self.text.trim_end()
        );
        Ok(())
    }

    fn set(&mut self, index: Option<usize>, call: Option<CardCall>) -> Answer {
        let owner = self.owner()?;
        let old = index.map(|it| settings(&owner).nth(it).ok_or_else(gone)).transpose()?;
        match (old, call, setups(&owner).last()) {
            (Some(old), Some(call), _) => {
                self.splice(Splice::replace(old.syntax(), format!("{call};")))
            }
            (Some(old), None, _) => self.splice(removed(old.syntax(), &self.text)),
            (None, Some(call), Some(block)) => {
                self.unfold(block.syntax());
                let block = setups(&self.owner()?).last().ok_or_else(gone)?;
                self.splice(appended(block.syntax(), &format!("{call};"), &self.text))
            }
            (None, Some(call), None) => {
                self.unfold(&owner);
                let (owner, setup) = (self.owner()?, format!("setup {{ {call}; }}"));
                self.splice(match own_stack(&owner, false) {
                    Some(stack) => Some(preceding(stack.syntax(), &(setup + "\n"), &self.text)),
                    None => appended(&owner, &setup, &self.text),
                })
            }
            (None, None, _) => Ok(()),
        }
    }
}
