//! How a module's user writes each of its ways in.

use enabl_ide::Kind;
use enabl_syntax::{
    SyntaxNode,
    ast::{self, AstNode},
};

/// The name that a declaration gives, or the first of them.
pub(super) fn name_in(declaration: &SyntaxNode) -> Option<ast::Name> {
    declaration.descendants().find_map(ast::Name::cast)
}

/// Code to paste into a project, with the parameters' names for arguments. `prefix` is what stands
/// before a name of the module.
pub(super) fn usage(
    kind: Kind,
    declaration: &SyntaxNode,
    signature: &str,
    prefix: &str,
) -> Option<String> {
    let name = name_in(declaration)?;
    let name = name.text();
    let list = declaration.children().find_map(ast::ParamList::cast);
    let parameters = list.as_ref().map(|it| it.syntax().to_string()).unwrap_or_default();
    let argument = |it: ast::Param| it.name().map_or("_".into(), |it| it.text().to_owned());
    let arguments: Vec<_> = list.iter().flat_map(|it| it.params()).map(argument).collect();
    let call = format!("{name}({})", arguments.join(", "));

    Some(match ast::Item::cast(declaration.clone())? {
        ast::Item::Cue(_) => format!("cue {call}"),
        ast::Item::Member(member) => match member {
            ast::Member::Behavior(it) if it.access() == Some(ast::Access::Open) => {
                let words =
                    signature.split_once('(')?.0.strip_suffix(name)?.strip_prefix("open ")?;
                format!("override {words}{prefix}{name}{parameters} {{\n}}")
            }
            ast::Member::Behavior(_) => format!("subgoal {prefix}{call};"),
            ast::Member::Function(_) if kind == Kind::Setter => {
                format!("mental_act {{ {prefix}{call}; }}")
            }
            ast::Member::Function(_) => format!("{prefix}{call}"),
            ast::Member::HostFunction(_) => call,
            ast::Member::RegisterAct(_) => format!("act {call};"),
            ast::Member::NeedsAct(_) => format!("register act {name}{parameters};"),
            ast::Member::NeedsWme(it) => it.wme()?.syntax().to_string(),
            ast::Member::Wme(_) => format!("({name})"),
            ast::Member::Resource(_) => format!("uses {name};"),
            ast::Member::Tweak(_) | ast::Member::Vars(_) => format!("{prefix}{name}"),
            _ => name.to_owned(),
        },
        _ => return None,
    })
}
