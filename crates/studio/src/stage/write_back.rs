//! Makes a tweak's present value the one that the source starts it with.
//!
//! The value may come from the declaration, from a cast block or from the scene's `setup`. So each
//! likely edit is compiled and started, and the first is taken that changes this tweak and no other.

use enabl::{Value, World, compiler::Source, program::short_name};
use enabl_lab::Edition;
use enabl_syntax::{
    SyntaxNode,
    ast::{self, AstNode},
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    StageService,
    tweaks::{scene_name, split_name, written_tweaks},
};
use crate::{
    build::with_text,
    fields::Field,
    splice::{Splice, appended, spliced},
    wire::{Answer, Job, Refusal, Routes},
};

#[derive(Deserialize, TS)]
struct WriteBack {
    tweak: String,
    /// The file to edit, as the page has it. Without one, the answer says which it would be.
    file: Option<TweakFile>,
}

#[derive(Serialize, Deserialize, TS)]
struct TweakFile {
    path: String,
    text: String,
}

/// What is to be written.
struct Wish {
    field: Field,
    scene: Option<String>,
    owner: Option<String>,
    /// As code names it: `patience`, `gaze.glanceTime`.
    variable: String,
    literal: String,
}

pub(super) fn routes(routes: &mut Routes<'_, StageService>) {
    routes.later(write_back);
}

fn write_back(
    stage: &mut StageService,
    WriteBack { tweak, file }: WriteBack,
) -> Answer<Job<TweakFile>> {
    let wish = Wish::new(stage.live()?.world(), &tweak)?;
    let mut project = stage.build()?.project.clone();
    if let Some(file) = &file {
        project = with_text(&project, &file.path, &file.text);
    }
    let mut own: Vec<_> = project.own_sources().cloned().collect();
    own.retain(|it| file.as_ref().is_none_or(|file| it.path == file.path));
    Ok(Box::new(move || {
        let edition =
            Edition::of(&project).map_err(|_| Refusal::new("mend the program's errors first"))?;
        let before = written_tweaks(&edition, wish.scene.clone());
        // The tweak of one of a crowd can only be written for all of them.
        let mut for_several = None;
        for (source, edit) in wish.edits(&own) {
            let text = spliced(&source.text, vec![edit]);
            let Ok(edition) = Edition::of(&with_text(&project, &source.path, &text)) else {
                continue;
            };
            let after = written_tweaks(&edition, wish.scene.clone());
            if after.contains(&wish.field) {
                let found = TweakFile { path: source.path.clone(), text };
                match after.iter().zip(&before).all(|(new, old)| new == old || *new == wish.field) {
                    true => return Ok(found),
                    false => _ = for_several.get_or_insert(found),
                }
            }
        }
        for_several.ok_or_else(|| {
            Refusal(format!("no place in this project's code sets `{tweak}` for the scene"))
        })
    }))
}

impl Wish {
    fn new(world: &World, name: &str) -> Answer<Self> {
        let tweak = world.tweaks().into_iter().find(|it| it.name == name);
        let tweak = tweak.ok_or_else(|| Refusal(format!("there is no tweak `{name}`")))?;
        let (field, (owner, variable)) = (Field::of_tweak(world, &tweak), split_name(world, name));
        let literal = match tweak.value {
            Value::Int(it) if i32::try_from(it).is_err() => format!("{it}L"),
            _ => world.spell_value(&tweak.value),
        };
        let (owner, variable) = (owner.map(str::to_owned), short_name(variable).to_owned());
        Ok(Self { field, scene: scene_name(world), owner, variable, literal })
    }

    /// The least intrusive come first: an assignment that is there, a default, a new assignment.
    fn edits<'s>(&self, sources: &'s [Source]) -> Vec<(&'s Source, Splice)> {
        let (mut assignments, mut defaults, mut additions) = (Vec::new(), Vec::new(), Vec::new());
        for source in sources {
            let root = enabl_syntax::parse(&source.text).syntax();
            let in_source = |edit| (source, edit);
            let is_played =
                |it: &ast::Scene| it.name().is_some_and(|name| Some(text(&name)) == self.scene);
            for scene in root.descendants().filter_map(ast::Scene::cast).filter(is_played) {
                assignments.extend(self.assigned(scene.syntax()).map(in_source));
                additions.extend(self.addition(&scene, &source.text).map(in_source));
            }
            let own_name = self.variable.rsplit('.').next();
            let tweaks = root.descendants().filter_map(ast::Tweak::cast);
            let namesakes =
                tweaks.filter(|it| it.name().map(|it| text(&it)).as_deref() == own_name);
            defaults.extend(
                namesakes
                    .filter_map(|it| it.default())
                    .flat_map(|it| self.replacements(&it))
                    .map(in_source),
            );
        }
        [assignments, defaults, additions].into_iter().flatten().collect()
    }

    fn assigned(&self, scene: &SyntaxNode) -> impl Iterator<Item = Splice> {
        let is_meant = |it: &ast::AssignExpr| {
            it.target()
                .is_some_and(|target| enabl::program::abbreviates(&self.variable, &text(&target)))
        };
        let assignments = scene.descendants().filter_map(ast::AssignExpr::cast).filter(is_meant);
        assignments.filter_map(|it| it.value()).flat_map(|it| self.replacements(&it))
    }

    /// The plainest spelling first: `Wary` before `Attitude.Wary`, and `2.5` before `2.5f`.
    fn replacements(&self, old: &ast::Expr) -> Vec<Splice> {
        let (range, is_plain) = (
            old.range(),
            !text(old).ends_with(['f', 'F']) && !text(old).contains(char::is_alphabetic),
        );
        let plain = match self.literal.rsplit_once('.') {
            _ if self.literal.starts_with('"') => None,
            _ if is_plain => self.literal.strip_suffix('f'),
            Some((_, constant))
                if constant.starts_with(char::is_alphabetic) && !text(old).contains('.') =>
            {
                Some(constant)
            }
            _ => None,
        };
        plain
            .into_iter()
            .chain([&*self.literal])
            .map(|it| Splice { range, text: it.to_owned() })
            .collect()
    }

    fn addition(&self, scene: &ast::Scene, source: &str) -> Option<Splice> {
        let statement = format!("{} = {};", self.variable, self.literal);
        let members = || scene.syntax().children();
        let Some(owner) = &self.owner else {
            let setup = members().filter_map(ast::Setup::cast).find_map(|it| it.body());
            return match setup {
                Some(block) => appended(block.syntax(), &statement, source),
                None => appended(scene.syntax(), &format!("setup {{ {statement} }}"), source),
            };
        };
        let mut cast = members().filter_map(ast::CastMember::cast);
        let member = cast.find(|it| it.name().is_some_and(|it| text(&it) == *owner))?;
        match member.body() {
            Some(block) => appended(block.syntax(), &statement, source),
            None => Some(Splice {
                range: member.syntax().last_token()?.text_range(),
                text: format!(" {{ {statement} }}"),
            }),
        }
    }
}

fn text(node: &impl AstNode) -> String {
    node.syntax().text().to_string()
}
