//! Java's declarations, read with tree-sitter. Code stays text.

use std::collections::BTreeSet;

use tree_sitter::{Node, Parser};

use crate::{
    report::{Place, Report},
    sources::Document,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    Class,
    Interface,
    Enum,
}

/// A nested one stands on its own.
pub(super) struct Class {
    pub(super) name: String,
    pub(super) package: String,
    pub(super) sort: Sort,
    pub(super) parent: Option<String>,
    /// Its interfaces, its static imports and the class around it, whose constants it sees.
    pub(super) opens: Vec<String>,
    pub(super) constants: Vec<String>,
    pub(super) members: Vec<Member>,
    pub(super) comment: String,
    pub(super) place: Place,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Field,
    Method,
    Constructor,
    StaticBlock,
}

pub(super) struct Member {
    pub(super) role: Role,
    pub(super) name: String,
    /// A field's, or a method's result.
    pub(super) ty: String,
    /// Each with its type first.
    pub(super) parameters: Vec<(String, String)>,
    pub(super) is_static: bool,
    pub(super) is_final: bool,
    /// A field's initial value, a method's block, or each statement of a constructor or a static block.
    pub(super) code: Vec<Code>,
    /// The names of the types in its head.
    pub(super) types: BTreeSet<String>,
    pub(super) comment: String,
    pub(super) place: Place,
}

#[derive(Clone)]
pub(super) struct Code {
    pub(super) text: String,
    pub(super) words: BTreeSet<String>,
    /// The types after `new`.
    pub(super) made: BTreeSet<String>,
    pub(super) assigned: BTreeSet<String>,
    pub(super) place: Place,
}

/// The types of a file, without those that are inside code.
pub(super) fn classes(document: &Document, report: &Report) -> Vec<Class> {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_java::LANGUAGE.into()).expect("the grammar suits the parser");
    let Some(tree) = parser.parse(&document.text, None) else { return Vec::new() };
    let root = tree.root_node();
    let package = children(root)
        .find(|it| it.kind() == "package_declaration")
        .and_then(|it| children(it).last());
    let reader = Reader {
        document,
        package: package.and_then(|it| document.text.get(it.byte_range())).unwrap_or_default(),
    };
    if let Some(error) = descendants(root).find(|it| it.is_error() || it.is_missing()) {
        report.warn(
            &reader.place(error),
            "java-syntax",
            "this is not valid Java, so what is around it may be left out",
        );
    }
    let imports =
        children(root).filter(|it| it.kind() == "import_declaration" && has_token(*it, "static"));
    let names = imports.flat_map(|it| reader.text(it).split('.').rev().nth(1)).map(str::to_owned);
    let (mut pending, mut classes) = (vec![(root, names.collect::<Vec<_>>())], Vec::new());
    while let Some((holder, opens)) = pending.pop() {
        for node in children(holder) {
            let Some((class, body)) = reader.class(node, &opens) else { continue };
            pending.extend(
                body.map(|it| (it, [&opens[..], std::slice::from_ref(&class.name)].concat())),
            );
            classes.push(class);
        }
    }
    classes
}

fn children(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    node.named_children(&mut node.walk()).collect::<Vec<_>>().into_iter()
}

fn has_token(node: Node<'_>, token: &str) -> bool {
    node.children(&mut node.walk()).any(|it| it.kind() == token)
}

fn has_modifier(node: Node<'_>, word: &str) -> bool {
    children(node).any(|it| it.kind() == "modifiers" && has_token(it, word))
}

/// The node and all below it, without recursion.
fn descendants(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let (mut cursor, mut is_over) = (node.walk(), false);
    std::iter::from_fn(move || {
        let current = Some(cursor.node()).filter(|_| !is_over);
        if !is_over && !cursor.goto_first_child() {
            while !is_over && !cursor.goto_next_sibling() {
                is_over = !cursor.goto_parent();
            }
        }
        current
    })
}

struct Reader<'d> {
    document: &'d Document,
    package: &'d str,
}

impl Reader<'_> {
    fn text(&self, node: Node<'_>) -> &str {
        self.document.text.get(node.byte_range()).unwrap_or_default()
    }

    fn field(&self, node: Node<'_>, name: &str) -> &str {
        node.child_by_field_name(name).map_or("", |it| self.text(it))
    }

    fn place(&self, node: Node<'_>) -> Place {
        self.document.place(node.child_by_field_name("name").unwrap_or(node).start_byte())
    }

    fn names(&self, node: Node<'_>, kinds: &[&str]) -> BTreeSet<String> {
        descendants(node)
            .filter(|it| kinds.contains(&it.kind()))
            .map(|it| self.text(it).to_owned())
            .collect()
    }

    /// `a.b.Box<T>` as `Box`.
    fn bare(&self, node: Node<'_>) -> String {
        let text = self.text(node).split('<').next().unwrap_or_default();
        text.rsplit(|it: char| it == '.' || it.is_whitespace())
            .find(|it| !it.is_empty())
            .unwrap_or_default()
            .to_owned()
    }

    /// Its documentation, as ABL writes that.
    fn comment(&self, node: Node<'_>) -> String {
        let text = node
            .prev_named_sibling()
            .and_then(|it| self.text(it).strip_prefix("/**")?.strip_suffix("*/"));
        let lines = text
            .unwrap_or_default()
            .split(['\n', '\r'])
            .map(|it| it.trim().trim_start_matches('*').trim());
        lines.filter(|it| !it.is_empty()).map(|it| format!("/// {it}\n")).collect()
    }

    /// With the node that holds its members.
    fn class<'t>(&self, node: Node<'t>, opens: &[String]) -> Option<(Class, Option<Node<'t>>)> {
        let sort = match node.kind() {
            "class_declaration" | "record_declaration" => Sort::Class,
            "interface_declaration" => Sort::Interface,
            "enum_declaration" => Sort::Enum,
            _ => return None,
        };
        let body = node.child_by_field_name("body")?;
        let constants = children(body)
            .filter(|it| it.kind() == "enum_constant")
            .map(|it| self.field(it, "name").to_owned());
        let body = if sort == Sort::Enum {
            children(body).find(|it| it.kind() == "enum_body_declarations")
        } else {
            Some(body)
        };
        let lists = children(node)
            .filter(|it| matches!(it.kind(), "super_interfaces" | "extends_interfaces"));
        let interfaces = lists.flat_map(children).flat_map(children).map(|it| self.bare(it));
        let class = Class {
            name: self.field(node, "name").to_owned(),
            package: self.package.to_owned(),
            sort,
            parent: node.child_by_field_name("superclass").map(|it| self.bare(it)),
            opens: opens.iter().cloned().chain(interfaces).collect(),
            constants: constants.collect(),
            members: body
                .into_iter()
                .flat_map(children)
                .flat_map(|it| self.members(it, sort))
                .collect(),
            comment: self.comment(node),
            place: self.place(node),
        };
        Some((class, body))
    }

    fn members(&self, node: Node<'_>, sort: Sort) -> Vec<Member> {
        let is_constant = sort == Sort::Interface && node.kind() != "method_declaration";
        let head = ["type", "parameters"].into_iter().filter_map(|it| node.child_by_field_name(it));
        let types: BTreeSet<_> = head.flat_map(|it| self.names(it, &["type_identifier"])).collect();
        let member = |role, named: Node<'_>, code: Vec<Node<'_>>| Member {
            role,
            name: self.field(named, "name").to_owned(),
            ty: format!("{}{}", self.field(node, "type"), self.field(named, "dimensions")),
            parameters: node
                .child_by_field_name("parameters")
                .into_iter()
                .flat_map(children)
                .filter_map(|it| self.parameter(it))
                .collect(),
            is_static: is_constant || role == Role::StaticBlock || has_modifier(node, "static"),
            is_final: is_constant || has_modifier(node, "final"),
            code: code
                .into_iter()
                .filter(|it| !it.kind().ends_with("comment"))
                .map(|it| self.code(it))
                .collect(),
            types: types.clone(),
            comment: self.comment(node),
            place: self.place(named),
        };
        let body = node.child_by_field_name("body");
        match node.kind() {
            "field_declaration" | "constant_declaration" => {
                let variables = children(node).filter(|it| it.kind() == "variable_declarator");
                variables
                    .map(|it| {
                        member(Role::Field, it, Vec::from_iter(it.child_by_field_name("value")))
                    })
                    .collect()
            }
            "method_declaration" => vec![member(Role::Method, node, Vec::from_iter(body))],
            "constructor_declaration" => {
                vec![member(Role::Constructor, node, body.into_iter().flat_map(children).collect())]
            }
            "static_initializer" => {
                vec![member(Role::StaticBlock, node, children(node).flat_map(children).collect())]
            }
            _ => Vec::new(),
        }
    }

    fn parameter(&self, node: Node<'_>) -> Option<(String, String)> {
        if node.kind() == "spread_parameter" {
            let mut parts = children(node).filter(|it| it.kind() != "modifiers");
            return Some((
                format!("{}[]", self.text(parts.next()?)),
                self.text(parts.last()?).to_owned(),
            ));
        }
        let ty = format!(
            "{}{}",
            self.text(node.child_by_field_name("type")?),
            self.field(node, "dimensions")
        );
        Some((ty, self.field(node, "name").to_owned()))
    }

    fn code(&self, node: Node<'_>) -> Code {
        let parts = |kind, field| {
            let found = descendants(node)
                .filter(|it| it.kind() == kind)
                .filter_map(|it| it.child_by_field_name(field));
            found.map(|it| self.bare(it)).collect()
        };
        Code {
            text: self.text(node).replace("\r\n", "\n"),
            words: self.names(node, &["identifier", "type_identifier"]),
            made: parts("object_creation_expression", "type"),
            assigned: parts("assignment_expression", "left"),
            place: self.document.place(node.start_byte()),
        }
    }
}
