//! What the library shows of one module or idiom.

use std::collections::BTreeMap;

use enabl::compiler::Source;
use enabl_ide::{Declaration, Kind, ModuleDoc, Origin};
use enabl_syntax::{
    SyntaxNode,
    ast::{self, AstNode},
};
use enabl_templates::IdiomName;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    LibraryService,
    catalogue::{Catalogue, place},
    highlight::{SampleToken, highlight, highlight_take},
    prose::{ProseBlock, prose},
    usage::{name_in, usage},
};
use crate::{
    source::Place,
    wire::{Answer, Job, Refusal, Routes},
};

#[derive(Deserialize, TS)]
struct ShowModule {
    name: String,
}

#[derive(Serialize, TS)]
struct ModuleManual {
    name: String,
    doc: Vec<ProseBlock>,
    place: Option<Place>,
    sections: Vec<ManualSection>,
    /// Those of its files that have syntax errors, and so may be misread.
    damaged: Vec<String>,
}

#[derive(Serialize, TS)]
struct ManualSection {
    heading: &'static str,
    /// What a user can do with these.
    hint: &'static str,
    ways: Vec<WayIn>,
}

/// A declaration that a module lets out, or a part of one.
#[derive(Serialize, TS)]
struct WayIn {
    name: Option<String>,
    signature: Vec<SampleToken>,
    doc: Vec<ProseBlock>,
    parts: Vec<WayIn>,
    /// Code that uses it.
    usage: Option<String>,
    place: Option<Place>,
}

#[derive(Deserialize, TS)]
struct ShowIdiom {
    idiom: String,
    /// What to call its scene.
    name: String,
}

#[derive(Serialize, TS)]
struct IdiomManual {
    doc: Vec<ProseBlock>,
    code: Vec<SampleToken>,
    take: Vec<SampleToken>,
}

pub(super) fn routes(routes: &mut Routes<'_, LibraryService>) {
    routes.later(show_module);
    routes.on(show_idiom);
}

fn show_module(service: &mut LibraryService, call: ShowModule) -> Answer<Job<ModuleManual>> {
    let catalogue = service.catalogue()?;
    Ok(Box::new(move || {
        let (module, origin) = catalogue.find(&call.name)?;
        Ok(Writer { catalogue: &catalogue, module, origin, trees: BTreeMap::new() }.manual())
    }))
}

fn show_idiom(_: &mut LibraryService, call: ShowIdiom) -> Answer<IdiomManual> {
    let (idiom, name) = (super::idiom(&call.idiom)?, IdiomName::new(&call.name).map_err(Refusal)?);
    let code = idiom.code(&name);
    let (comment, code) = code.split_once("\n\n").unwrap_or(("", &code));
    let lines: Vec<_> = comment.lines().map(|it| it.trim_start_matches('/').trim()).collect();
    Ok(IdiomManual {
        doc: prose(&lines.join("\n")),
        code: highlight(code.trim_end()),
        take: highlight_take(idiom.take(&name).trim_end()),
    })
}

struct Writer<'a> {
    catalogue: &'a Catalogue,
    module: &'a ModuleDoc,
    origin: &'a Origin,
    trees: BTreeMap<&'a str, SyntaxNode>,
}

impl<'a> Writer<'a> {
    fn manual(mut self) -> ModuleManual {
        let module = self.module;
        let mut kinds: Vec<_> = module.declarations.iter().collect();
        // What it asks of a game matters less to an author than what it offers.
        kinds.sort_by_key(|(kind, _)| **kind == Kind::Need);
        let sections = kinds.into_iter().map(|(&kind, declarations)| ManualSection {
            heading: kind.heading(),
            hint: hint(kind),
            ways: declarations.iter().map(|it| self.way_in(kind, it)).collect(),
        });
        let sections = sections.collect();
        let header = self.catalogue.source(self.origin, &module.site.path);
        ModuleManual {
            name: module.name.clone(),
            doc: prose(&module.doc),
            place: header.and_then(|it| place(it, module.site.range)),
            sections,
            damaged: module.damaged.clone(),
        }
    }

    fn way_in(&mut self, kind: Kind, declaration: &'a Declaration) -> WayIn {
        let mut way = WayIn {
            name: None,
            signature: highlight(&declaration.signature),
            doc: prose(&declaration.doc),
            parts: declaration.parts.iter().map(|it| self.way_in(kind, it)).collect(),
            usage: None,
            place: None,
        };
        if let Some((source, node)) = self.node_of(declaration) {
            let name = name_in(&node);
            way.place = place(source, name.as_ref().map_or(node.text_range(), AstNode::range));
            way.name = name.map(|it| it.text().to_owned());
            way.usage = usage(kind, &node, &declaration.signature, &self.prefix(&node));
        }
        way
    }

    fn node_of(&mut self, declaration: &'a Declaration) -> Option<(&'a Source, SyntaxNode)> {
        let site = declaration.site.as_ref()?;
        let source = self.catalogue.source(self.origin, &site.path)?;
        let parse = || enabl_syntax::parse(&source.text).syntax();
        let root = self.trees.entry(&site.path).or_insert_with(parse);
        Some((source, root.child_or_token_at_range(site.range)?.into_node()?))
    }

    /// A package's names are used as they are.
    fn prefix(&self, node: &SyntaxNode) -> String {
        let mut items = node.parent().into_iter().flat_map(|root| root.children());
        match self.module.name.rsplit('.').next() {
            Some(short) if items.any(|it| ast::Module::can_cast(it.kind())) => format!("{short}."),
            _ => String::new(),
        }
    }
}

fn hint(kind: Kind) -> &'static str {
    match kind {
        Kind::Need => "What the stage or a game must supply",
        Kind::Setter => "Goals to start, and functions that tell it something",
        Kind::Getter => "Questions to ask it, also in a test",
        Kind::Open => "Behaviors to override, extend or wrap",
        Kind::Interaction => "Goals that several characters play together",
        Kind::Fact => "What it keeps in memory",
        Kind::Tweak => "Values to set for a character or a take",
        Kind::Resource => "What behaviors take turns to use",
        Kind::Cue => "What a player or a take can give",
        _ => "",
    }
}
