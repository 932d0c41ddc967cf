//! Checks each `@menu` against the declaration that it is about.

use enabl_syntax::{
    ast::{self, Member},
    menu::{Blank, Mark, Menu, Sort},
};

use crate::{compiler::Compiler, declare::Items, ty::Ty};

impl Compiler<'_> {
    pub(crate) fn check_menus(&mut self, items: &Items) {
        for member in items.all_members() {
            let Member::Annotation(node) = &member.node else { continue };
            if node.is_phrase() {
                continue;
            }
            self.scope.file = member.file;
            let span = self.span(node);
            if let Some(problem) = self.menu_problem(node).filter(|_| !self.damage.touches(span)) {
                self.error("bad-menu", span, problem).help(
                    r#"write it like `@menu("guard {post:place} for {seconds:1..60=10} seconds")`"#,
                );
            }
        }
    }

    fn menu_problem(&mut self, node: &ast::Annotation) -> Option<String> {
        let menu = match Menu::of(node) {
            Ok(menu) => menu,
            Err(problem) => return Some(problem),
        };
        let (parameters, access, marks): (_, _, &[Mark]) = match node.subject() {
            Some(Member::Behavior(it)) if !it.is_joint() => {
                (it.params(), it.access(), &[Mark::Finish])
            }
            Some(Member::Function(it))
                if it.result().is_none_or(|it| it.primitive() == Some(ast::Primitive::Void)) =>
            {
                (it.params(), it.access(), &[Mark::Discourse, Mark::Cultural])
            }
            Some(Member::Function(it)) => (it.params(), it.access(), &[]),
            _ => return Some("only a behavior, a stack or a function can be on a menu".to_owned()),
        };
        if menu.mark.is_some_and(|it| !marks.contains(&it)) {
            return Some("`finish` is for a behavior, and a tab for a `void` function".to_owned());
        } else if self.home().is_some() && matches!(access, None | Some(ast::Access::Open)) {
            return Some(
                "what a module puts on a menu must be a `setter` or a `getter`".to_owned(),
            );
        }
        let parameters = self.parameters(parameters);
        self.note_blanks(self.span(node), &parameters);
        let blanks_for = |name: &str| menu.blanks().filter(|it| it.name == name).count();
        if let Some(it) = parameters.iter().find(|it| blanks_for(&it.name) != 1) {
            return Some(format!("the sentence must have `{{{}}}` once", it.name));
        }
        menu.blanks().find_map(|blank| match parameters.iter().find(|it| it.name == blank.name) {
            Some(parameter) => self.misfit(blank, parameter.ty),
            None => Some(format!("there is no parameter `{}`", blank.name)),
        })
    }

    fn misfit(&self, Blank { name, sort, default }: &Blank, ty: Ty) -> Option<String> {
        let is_number = matches!(ty, Ty::Int | Ty::Float | Ty::Double);
        let number = default.as_ref().map(|it| it.trim().parse::<f64>().unwrap_or(f64::NAN));
        let fits = match sort {
            _ if ty.is_unknown() => true,
            Some(Sort::Range(low, high)) => {
                is_number && number.is_none_or(|it| (*low..=*high).contains(&it))
            }
            Some(Sort::Named(it)) if it == "route" => self.show(ty) == "List<String>",
            Some(Sort::Named(_)) => ty == Ty::STRING,
            None if is_number => number.is_none_or(f64::is_finite),
            None => [Ty::STRING, Ty::CHARACTER, Ty::Boolean].contains(&ty) || self.is_enum(ty),
        };
        (!fits)
            .then(|| format!("this blank cannot give `{name}` a value of type `{}`", self.show(ty)))
    }
}
