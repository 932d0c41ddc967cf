//! ABL's kinds of names, as the nearest that the protocol has.

use enabl::compiler::SymbolKind as Kind;
use gen_lsp_types::{CompletionItemKind as Item, SymbolKind as Symbol};

/// For an outline, for completion, and as a type of token.
pub(crate) fn nearest(kind: Kind) -> (Symbol, Item, &'static str) {
    match kind {
        Kind::Local => (Symbol::Variable, Item::Variable, "parameter"),
        Kind::Tweak | Kind::Property => (Symbol::Property, Item::Property, "property"),
        Kind::Field => (Symbol::Field, Item::Field, "property"),
        Kind::Constant | Kind::Label => (Symbol::EnumMember, Item::EnumMember, "enumMember"),
        Kind::Character => (Symbol::Object, Item::Value, "enumMember"),
        Kind::Place | Kind::Resource => (Symbol::Constant, Item::Constant, "enumMember"),
        Kind::Function | Kind::Rule => (Symbol::Function, Item::Function, "function"),
        Kind::Goal => (Symbol::Method, Item::Method, "method"),
        Kind::Act | Kind::Cue | Kind::Ending => (Symbol::Event, Item::Event, "event"),
        Kind::Fact => (Symbol::Struct, Item::Struct, "struct"),
        Kind::Enum => (Symbol::Enum, Item::Enum, "enum"),
        Kind::Entity | Kind::Class => (Symbol::Class, Item::Class, "class"),
        Kind::Module | Kind::Scene => (Symbol::Module, Item::Module, "namespace"),
        _ => (Symbol::Variable, Item::Variable, "variable"),
    }
}
