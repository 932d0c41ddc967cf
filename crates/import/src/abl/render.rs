//! Writes the Java that has been chosen as ABL, and remembers where each part is.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use super::{
    choice::{Choice, FACT_BASES, Item},
    java::{Member, Role, Sort},
};
use crate::code;

// Constants come first in a project's order, as the others' initial values use them.
const CONSTANTS: &str = "java/constants.abl";
const FACTS: &str = "java/facts.abl";
const HELPERS: &str = "java/helpers.abl";
const HOST: &str = "java/host.abl";
const STAND_INS: &str = "java/stand-ins.abl";

#[derive(Default)]
pub(super) struct Rendering {
    pub(super) files: BTreeMap<String, String>,
    /// An item comes after those inside it.
    places: Vec<(&'static str, Range<usize>, Item)>,
}

impl Rendering {
    pub(super) fn item_at(&self, file: &str, offset: usize) -> Option<Item> {
        self.places.iter().find(|it| it.0 == file && it.1.contains(&offset)).map(|it| it.2)
    }
}

struct Pen<'r> {
    rendering: &'r mut Rendering,
    file: &'static str,
}

impl Pen<'_> {
    fn text(&mut self) -> &mut String {
        self.rendering.files.entry(self.file.to_owned()).or_default()
    }

    fn write(&mut self, text: &str) {
        self.text().push_str(text);
    }

    fn item(&mut self, item: Item, write: impl FnOnce(&mut Self)) {
        let start = self.text().len();
        write(self);
        let range = start..self.text().len();
        self.rendering.places.push((self.file, range, item));
    }
}

impl Choice<'_> {
    pub(super) fn render(&self) -> Rendering {
        let mut rendering = Rendering::default();
        let needed: Vec<_> = (0..self.classes.len())
            .filter(|&it| self.is_needed(it))
            .map(|it| (it, self.file_of(it)))
            .collect();
        for file in [CONSTANTS, FACTS, HELPERS, HOST] {
            let mut pen = Pen { rendering: &mut rendering, file };
            let own = || needed.iter().filter(|it| it.1 == file).map(|it| it.0);
            let opened =
                own().flat_map(|it| &self.classes[it].opens).filter_map(|it| self.named(it));
            let has_constants =
                |&it: &usize| self.members(it).any(|it| it.1.role == Role::Field && it.1.is_static);
            let opened: BTreeSet<_> = opened
                .filter(has_constants)
                .map(|it| format!("constants {};\n", self.classes[it].name))
                .collect();
            opened.iter().for_each(|it| pen.write(it));
            own().for_each(|at| pen.item(Item::Class(at), |pen| self.class(at, pen)));
        }
        for name in &self.opaque {
            Pen { rendering: &mut rendering, file: HOST }
                .write(&format!("\nhost class {name} {{ }}\n"));
        }
        let mut pen = Pen { rendering: &mut rendering, file: STAND_INS };
        for at in
            (0..self.stand_ins.len()).filter(|&it| !self.refused.contains_key(&Item::StandIn(it)))
        {
            pen.item(Item::StandIn(at), |pen| self.stand_in(at, pen));
        }
        rendering
    }

    fn file_of(&self, class: usize) -> &'static str {
        match () {
            () if self.is_fact(class) => FACTS,
            () if self.is_hosts(class) => HOST,
            () if self.members(class).all(|it| it.1.role == Role::Field && it.1.is_static) => {
                CONSTANTS
            }
            () => HELPERS,
        }
    }

    fn class(&self, at: usize, pen: &mut Pen<'_>) {
        let (class, is_hosts) = (&self.classes[at], self.is_hosts(at));
        pen.write(&format!(
            "\n// From {}.\n{}",
            super::file_name(&class.place.file),
            class.comment
        ));
        if class.sort == Sort::Enum {
            return pen.write(&format!(
                "enum {} {{ {} }}\n",
                class.name,
                code::list(&class.constants)
            ));
        }
        let is_known = |it: &&String| {
            self.named(it).is_some_and(|it| self.is_needed(it))
                || FACT_BASES[1..].contains(&&***it)
                || self.program.declared.contains(*it)
        };
        let parent = class
            .parent
            .as_ref()
            .filter(is_known)
            .map(|it| format!(" extends {it}"))
            .unwrap_or_default();
        let keyword = match pen.file {
            FACTS => "wme",
            HOST => "host class",
            _ => "class",
        };
        pen.write(&format!("{keyword} {}{parent} {{\n", class.name));
        if is_hosts {
            pen.write(&format!("{}();\n", class.name));
        }
        let members =
            self.members(at).filter(|it| !self.refused.contains_key(&Item::Head(at, it.0)));
        let mut members: Vec<_> = members.filter(|it| !self.is_implied(at, it.0)).collect();
        members.sort_by_key(|it| !matches!(it.1.role, Role::Field | Role::StaticBlock));
        for (number, member) in members {
            pen.write(&format!(
                "{}{}",
                if member.role == Role::Field { "" } else { "\n" },
                member.comment
            ));
            pen.item(Item::Head(at, number), |pen| self.member(at, number, is_hosts, pen));
        }
        pen.write("}\n");
    }

    /// Every field has a getter and a setter anyway.
    fn is_implied(&self, at: usize, number: usize) -> bool {
        let (class, method) = (&self.classes[at], &self.classes[at].members[number]);
        let Some(body) =
            method.code.first().filter(|_| method.role == Role::Method && !method.is_static)
        else {
            return false;
        };
        let body = body.text.replace(char::is_whitespace, "").replace("this.", "");
        let is_its = |(place, field): (usize, &Member)| {
            let property = code::capitalised(&field.name);
            let fits = match &method.parameters[..] {
                [] => {
                    let is_named = method.name == format!("get{property}")
                        || (field.ty == "boolean" && method.name == format!("is{property}"));
                    is_named
                        && method.ty == field.ty
                        && body == format!("{{return{};}}", field.name)
                }
                [(ty, value)] => {
                    method.name == format!("set{property}")
                        && *ty == field.ty
                        && body == format!("{{{}={value};}}", field.name)
                }
                _ => false,
            };
            fits && field.role == Role::Field
                && !field.is_static
                && !self.refused.contains_key(&Item::Head(at, place))
        };
        let has_namesake = |other: usize| {
            other != at && self.classes[other].members.iter().any(|it| it.name == method.name)
        };
        let is_kin = |&other: &usize| {
            self.lineage(other).any(|it| it == at) || self.lineage(at).any(|it| it == other)
        };
        class.members.iter().enumerate().any(is_its)
            && !self.family(at).filter(is_kin).any(has_namesake)
    }

    fn member(&self, at: usize, number: usize, in_host_class: bool, pen: &mut Pen<'_>) {
        let member @ Member { role, name, ty, .. } = &self.classes[at].members[number];
        let has_code = self.code(at, number).next().is_some();
        let code = |pen: &mut Pen<'_>, end: &str| {
            for (piece, code) in member.code.iter().enumerate() {
                match self.refused.get(&Item::Code(at, number, piece)) {
                    Some(_) => pen.write(&code::comment(&format!("Left out: {}", code.text))),
                    None => pen.item(Item::Code(at, number, piece), |pen| {
                        pen.write(&format!("{}{end}", code.text))
                    }),
                }
            }
        };
        let parameters =
            code::list(member.parameters.iter().map(|it| format!("{} {}", it.0, it.1)));
        let modifier = if member.is_static { "static " } else { "" };
        match role {
            Role::Field if has_code => {
                pen.write(&format!(
                    "{modifier}{}{ty} {name} = ",
                    if member.is_static && member.is_final { "final " } else { "" }
                ));
                code(pen, ";\n");
            }
            Role::Field => pen.write(&format!("{modifier}{ty} {name};\n")),
            Role::Constructor => {
                pen.write(&format!("{name}({parameters}) {{\n"));
                code(pen, "\n");
                pen.write("}\n");
            }
            Role::StaticBlock => {
                pen.write(&format!("static boolean isSetUp{number} = setUp{number}();\n\nstatic boolean setUp{number}() {{\n"));
                code(pen, "\n");
                pen.write("return true;\n}\n");
            }
            Role::Method if has_code => {
                pen.write(&format!("{modifier}{ty} {name}({parameters}) "));
                code(pen, "\n");
            }
            Role::Method => {
                let is_query = ty != "void"
                    && ["get", "is", "has", "can"].iter().any(|it| name.starts_with(it));
                // An abstract method of the program's own is never run.
                let is_hosts = !in_host_class && !member.code.is_empty();
                let (host, purity) = (
                    if is_hosts { "host " } else { "" },
                    if is_query && (is_hosts || in_host_class) { "query " } else { "" },
                );
                let result = if ty == "void" {
                    String::new()
                } else {
                    format!("return {};", self.placeholder(ty))
                };
                pen.write(&format!(
                    "{host}{modifier}{purity}{ty} {name}({parameters}) {{ {result} }}\n"
                ));
            }
        }
    }

    /// A harmless value of a type, for a stand-in.
    fn placeholder(&self, ty: &str) -> String {
        let (bare, arguments) = ty.split_at(ty.find(['<', '[']).unwrap_or(ty.len()));
        let bare = bare.rsplit('.').next().unwrap_or(bare).trim();
        let diamond = if arguments.is_empty() { "" } else { "<>" };
        match bare {
            _ if ty.ends_with(']') && !ty.contains('<') => {
                format!("new {}", ty.replacen("[]", "[0]", 1))
            }
            _ if ty.ends_with(']') => "null".to_owned(),
            "boolean" | "Boolean" => "false".to_owned(),
            "byte" | "short" | "char" | "int" | "long" | "float" | "double" | "Integer" => {
                "0".to_owned()
            }
            "String" => code::quoted(""),
            "List" | "ArrayList" | "LinkedList" | "Vector" | "Collection" => {
                format!("new ArrayList{diamond}()")
            }
            "Set" | "HashSet" => format!("new HashSet{diamond}()"),
            "Map" | "HashMap" | "Hashtable" => format!("new HashMap{diamond}()"),
            "BehavingEntity" => "BehavingEntity.getBehavingEntity()".to_owned(),
            _ if self
                .named(bare)
                .is_some_and(|it| self.is_needed(it) && self.classes[it].sort != Sort::Enum) =>
            {
                format!("new {bare}()")
            }
            _ => "null".to_owned(),
        }
    }

    fn stand_in(&self, at: usize, pen: &mut Pen<'_>) {
        let it = &self.stand_ins[at];
        let Some(code) =
            it.code.as_ref().filter(|_| !self.refused.contains_key(&Item::StandInCode(at)))
        else {
            return pen.write(&format!(
                "\n// To fill in: what `{}` does in the game.\nstand_in {} {{ }}\n",
                it.class, it.head
            ));
        };
        pen.write(&format!("\n// From `{}`.\nstand_in {} ", it.class, it.head));
        let text = match &it.arguments {
            Some(arguments) => format!("{{ on_start {{\n{arguments}{} }}\n", &code.text[1..]),
            None => format!("{}\n", code.text),
        };
        pen.item(Item::StandInCode(at), |pen| pen.write(&text));
    }
}
