//! `character`: code that a character runs when it first comes on, in whichever scene.

use enabl_program::{EntityId, SceneId};

use crate::{
    compiler::{Compiler, IndexMap},
    declare::Items,
    hir::Expr,
    scope::Runner,
    ty::Ty,
};

impl Compiler<'_> {
    /// A sheet is compiled for each entity that plays its character.
    pub(super) fn define_sheets(&mut self, items: &Items) {
        for sheet in &items.sheets {
            self.scope.file = sheet.file;
            let Some((name, span)) = self.name(sheet.node.name()) else { continue };
            self.note_character(&name, span);
            if !self.has_scenes || !self.cast.contains_key(&name) {
                let near = self.closest(&name, self.cast.keys());
                self.error("unknown-character", span, format!("no scene has a character `{name}`"))
                    .suggest(near)
                    .help("put it in the cast of a scene or a script");
                continue;
            }
            // An editor's query may have passed over the scenes.
            let entities = self.cast[&name].into_iter().map(|it| (it, Vec::new()));
            let mut roles: IndexMap<EntityId, Vec<(SceneId, usize)>> = entities.collect();
            for (id, scene) in self.out.scenes.iter() {
                for (at, member) in scene.cast.iter().enumerate().filter(|it| it.1.name == name) {
                    roles.entry(member.entity).or_default().push((id, at));
                }
            }
            for (entity, roles) in roles {
                let code = self.enter(sheet.file, Runner::Entity(entity), |this| {
                    this.block_code(sheet.node.body())
                });
                roles
                    .into_iter()
                    .for_each(|(scene, at)| self.out.scenes[scene].cast[at].sheets.push(code));
            }
        }
    }

    /// The importance of a goal or an interest, which a character's sheet may set otherwise.
    pub(super) fn importance_by_sheet(&mut self, goal: &str, usual: Expr) -> Expr {
        let functions = &self.entities[self.repertoire.entity].functions;
        let Some(function) = functions.get("std.sheet.importance").and_then(|it| it.first()) else {
            return usual;
        };
        let (name, span) = (goal.rsplit('.').next().unwrap_or(goal), usual.span);
        Expr::call(function.callee, vec![Expr::text(name, span), usual], Ty::Double, span)
    }
}
