//! What a script adds to its scene, which it makes if no `scene` has its name.

use enabl_program::{Billing, CastMember, Ending, Scene, SceneId};
use enabl_syntax::script::{Directive, Passage, Text, identifier};

use super::{PROMPTER, Script, UNDERSTUDY, directives, library::character};
use crate::{
    SymbolKind, Usage,
    compiler::Compiler,
    extensions::sequels::WrittenSequel,
    hir::{Expr, Stmt},
    scope::Runner,
};

impl Compiler<'_> {
    /// The scenes that are written as such must have been compiled.
    pub(in crate::extensions) fn define_script_scenes(&mut self) {
        for script in self.scripts.all.clone() {
            self.enter(script.file, Runner::World, |this| {
                let known = this.out.scenes.find(|it| it.name == script.name);
                let scene = known.unwrap_or_else(|| this.plain_scene(&script));
                this.add_prompter(&script, scene);
                let mut endings = Vec::new();
                for passage in &script.passages {
                    if !this.can_skip(script.span(passage.node.text_range())) {
                        this.define_choice_cues(&script, passage, scene);
                        this.define_script_endings(&script, passage, scene, &mut endings);
                    }
                }
            });
        }
    }

    fn plain_scene(&mut self, script: &Script) -> SceneId {
        let cast = script.cast.iter().filter(|_| !script.has_scene).filter_map(|name| {
            let billing =
                if script.player.as_ref() == Some(name) { Billing::Player } else { Billing::Named };
            self.plain_member(script, name, billing)
        });
        let cast = cast.collect();
        self.out.scenes.push(Scene {
            name: script.name.clone(),
            narration: None,
            cast,
            setup: Vec::new(),
            set: None,
        })
    }

    fn plain_member(
        &mut self,
        script: &Script,
        name: &str,
        billing: Billing,
    ) -> Option<CastMember> {
        let known = self.cast.get(name).copied().flatten().filter(|_| name != PROMPTER);
        let entity = known.or(self.entity_named(name)).or(self.entity_named(UNDERSTUDY))?;
        if self.out.entities[entity].parameters > 0 {
            let message = format!(
                "`{name}` is a `{}`, which needs arguments",
                self.out.entities[entity].name
            );
            let help =
                format!("give the script a scene: `scene {} {{ cast {name} = …; }}`", script.name);
            self.error("no-arguments", script.name_span, message).help(help);
        }
        Some(CastMember {
            name: name.to_owned(),
            entity,
            arguments: None,
            sheets: Vec::new(),
            setup: None,
            billing,
            stance: None,
        })
    }

    fn add_prompter(&mut self, script: &Script, scene: SceneId) {
        let span = script.name_span;
        if script.cast.iter().any(|it| it == PROMPTER) {
            self.error(
                "duplicate",
                span,
                format!("`{PROMPTER}` is the name of the one who follows the script"),
            )
            .help("call your character something else");
        }
        let prompter = self.plain_member(script, PROMPTER, Billing::Offstage);
        let begin = self.script_call(
            "begin",
            vec![Expr::text(&script.name, span), character(script.player.as_deref(), span)],
            span,
        );
        let begin = self.code(&[Stmt::Expr(begin)], span);
        self.out.scenes[scene].cast.extend(prompter);
        self.out.scenes[scene].setup.insert(0, begin);
    }

    /// `known` has each ending so far, with what follows it.
    fn define_script_endings(
        &mut self,
        script: &Script,
        passage: &Passage,
        scene: SceneId,
        known: &mut Vec<(String, Vec<String>, Text)>,
    ) {
        let placed = |it: Text| (it.text, script.span(it.range));
        for entry in passage.all_entries() {
            let (mut end, mut next, mut kept) = (None, None, None);
            for (directive, _) in directives(&entry) {
                match directive {
                    Directive::End(it) => end = Some(it),
                    Directive::Then(it) => next = Some(placed(it)),
                    Directive::Keeping(names) => {
                        kept = Some(names.into_iter().map(placed).collect::<Vec<_>>())
                    }
                    _ => {}
                }
            }
            let Some(end) = end else { continue };
            let (name, span) = (identifier(&end.text), script.span(end.range));
            self.note_named(SymbolKind::Ending, "", (&name, span), Usage::Declare);
            let following =
                Vec::from_iter(next.iter().chain(kept.iter().flatten()).map(|it| it.0.clone()));
            match known.iter().find(|it| it.0 == name) {
                Some((_, first, _)) if *first == following => continue,
                Some((_, _, first)) => {
                    self.error(
                        "bad-script",
                        span,
                        format!("the ending `{name}` goes on in two ways"),
                    )
                    .related(script.span(first.range), "the other one")
                    .help("give both the same `then` and `keeping`, or give one another name");
                    continue;
                }
                None => known.push((name.clone(), following, end)),
            }
            let test = self.script_call_on("hasEnded", &name, span);
            let condition = self.code_condition(test);
            let ending = self.out.endings.push(Ending {
                name,
                scene: Some(scene),
                narration: None,
                condition,
                sequel: None,
            });
            self.scripts.sequels.extend(next.map(|next| WrittenSequel { ending, next, kept }));
        }
    }
}
