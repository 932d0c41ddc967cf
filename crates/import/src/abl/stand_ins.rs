//! A stand-in for each act and sensor that the program registers.

use std::collections::BTreeSet;

use enabl_syntax::{
    Parse,
    ast::{self, AstNode},
};

use super::java::{Class, Code, Role};
use crate::{
    code,
    report::{Place, Report},
    sources::Document,
};

pub(super) struct StandIn {
    /// Such as `act wave(int arg0)`.
    pub(super) head: String,
    /// An act's arguments, as the array that its Java takes.
    pub(super) arguments: Option<String>,
    /// What its class does.
    pub(super) code: Option<Code>,
    pub(super) class: String,
    pub(super) place: Place,
}

pub(super) fn of(files: &[(Parse, Document)], classes: &[Class], report: &Report) -> Vec<StandIn> {
    let (mut stand_ins, mut seen) = (Vec::new(), BTreeSet::new());
    // A program that has some of its own was not written for the original.
    let nodes = || {
        files.iter().flat_map(|(parse, document)| {
            parse.syntax().descendants().map(move |it| (it, document))
        })
    };
    let own = nodes().filter(|it| {
        ast::StandInAct::can_cast(it.0.kind()) || ast::StandInSensor::can_cast(it.0.kind())
    });
    let own: Vec<_> = own
        .filter_map(|it| Some(it.0.children().find_map(ast::Name::cast)?.text().to_owned()))
        .collect();
    for (node, document) in nodes() {
        let (name, class, types) =
            match (ast::RegisterAct::cast(node.clone()), ast::RegisterWme::cast(node.clone())) {
                (Some(it), _) if it.stand_in().is_none() => {
                    let ty = |it: ast::Param| {
                        Some(it.ty()?.syntax().to_string() + &"[]".repeat(it.dimensions()))
                    };
                    (it.name(), it.class(), Some(it.params().filter_map(ty).collect::<Vec<_>>()))
                }
                (_, Some(it)) if it.stand_in().is_none() => (it.name(), it.sensor(), None),
                _ => continue,
            };
        let Some((name, class)) = name.zip(class.and_then(|it| it.last())) else { continue };
        let (name, class) = (name.text(), class.text());
        let names = || (0..types.as_ref().map_or(0, Vec::len)).map(|it| format!("arg{it}"));
        let head = match &types {
            Some(types) => format!(
                "act {name}({})",
                code::list(types.iter().zip(names()).map(|it| format!("{} {}", it.0, it.1)))
            ),
            None => format!("sensor {name}"),
        };
        if own.iter().any(|it| it == name) || !seen.insert(head.clone()) {
            continue;
        }
        report.count(if types.is_some() { "acts" } else { "sensors" }, 1);
        let wanted = if types.is_some() { "execute" } else { "sense" };
        let methods = classes.iter().filter(|it| it.name == class).flat_map(|it| &it.members);
        let method = methods
            .filter(|it| it.role == Role::Method && it.name == wanted)
            .min_by_key(|it| it.parameters.len());
        let array = method.and_then(|it| it.parameters.first()).filter(|_| types.is_some());
        stand_ins.push(StandIn {
            arguments: types.is_some().then(|| {
                array
                    .map(|it| format!("Object[] {} = {{{}}};", it.1, code::list(names())))
                    .unwrap_or_default()
            }),
            head,
            code: method.and_then(|it| it.code.first().cloned()),
            class: class.to_owned(),
            place: method
                .map_or(document.place(node.text_range().start().into()), |it| it.place.clone()),
        });
    }
    stand_ins
}
