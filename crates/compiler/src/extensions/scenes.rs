//! Scenes, their casts and endings.

use enabl_program::{Billing, CastMember, ClassKind, Ending, EntityId, Scene, SceneId};
use enabl_syntax::ast::{self, LiteralValue, SceneMember};

use super::{
    floors::{self, Entrance},
    sequels::WrittenSequel,
};
use crate::{compiler::Compiler, conditions::Role, declare::Items, scope::Runner};

/// How many characters a scene's crowds can bring it to.
const MAX_CAST: usize = 50_000;

impl Compiler<'_> {
    /// Finds the names by which code can mean a character.
    pub(crate) fn declare_cast(&mut self, items: &Items) {
        self.has_scenes = !items.scenes.is_empty() || !items.scripts.is_empty();
        if !self.has_scenes {
            let names = items
                .entities
                .iter()
                .map(|it| (self.out.entities[it.id].name.clone(), Some(it.id)));
            self.cast.extend(names);
        }
        for member in items.scenes.iter().flat_map(|it| it.node.members()) {
            let SceneMember::Cast(member) = member else { continue };
            let Some(name) = member.name() else { continue };
            let entity = member.entity().and_then(|it| self.entity_named(it.text()));
            let known = self.cast.entry(name.text().to_owned()).or_insert(entity);
            *known = known.filter(|_| *known == entity);
        }
    }

    pub(crate) fn entity_named(&self, name: &str) -> Option<EntityId> {
        match self.out.classes[*self.classes.declared.get(name)?].kind {
            ClassKind::Entity(entity) => Some(entity),
            _ => None,
        }
    }

    pub(crate) fn define_scenes(&mut self, items: &Items) {
        let mut names = Vec::new();
        for cue in &items.cues {
            self.enter(cue.file, Runner::World, |this| this.cue(&cue.node, None));
        }
        for ending in &items.endings {
            self.enter(ending.file, Runner::World, |this| this.ending(&ending.node, None));
        }
        self.define_invariants(&items.shared, Runner::World);
        for scene in &items.scenes {
            self.enter(scene.file, Runner::World, |this| {
                if this.can_skip_node(&scene.node) {
                    return;
                }
                let (name, span) = this.name(scene.node.name()).unwrap_or_default();
                names.push((format!("the scene `{name}`"), span));
                this.scene(name, &scene.node);
            });
        }
        self.check_unique(names);
        self.define_script_scenes();
        self.define_sheets(items);
        self.link_sequels();
        self.check_cue_names();
        if !self.has_scenes {
            self.check_parameters_are_given(items);
        }
    }

    fn check_parameters_are_given(&mut self, items: &Items) {
        for entity in &items.entities {
            let Some(first) = entity.node.params().next() else { continue };
            self.scope.file = entity.file;
            let message = "with no scene, this entity's parameters are zero, false or null";
            self.warning("no-arguments", self.span(&first), message)
                .help("give their values in a `scene`, as in `cast Ann = Entity(...);`");
        }
    }

    fn scene(&mut self, name: String, node: &ast::Scene) {
        let id = self.out.scenes.next_id();
        let mut scene =
            Scene { name, narration: None, cast: Vec::new(), setup: Vec::new(), set: None };
        let (mut unique, mut entrances, mut props, mut floor) =
            (Vec::new(), Vec::new(), Vec::new(), None);
        let character = |name: &str| format!("the character `{name}`");
        for member in node.members() {
            let start = scene.cast.len();
            match member {
                SceneMember::Cast(it) => {
                    let Some((name, span)) = self.name(it.name()) else { continue };
                    unique.push((character(&name), span));
                    unique.extend(it.is_player().then(|| ("`player`".to_owned(), span)));
                    let billing = billing(&it);
                    let member = self.cast_member(it.entity(), it.args(), it.body());
                    scene.cast.extend(member.map(|it| CastMember { name, billing, ..it }));
                    let (placement, facing) = (it.placement(), it.facing());
                    if billing != Billing::Offstage {
                        let members = start..scene.cast.len();
                        entrances.push(Entrance { members, span, placement, facing });
                    } else if placement.is_some() || facing.is_some() {
                        self.error("no-place", span, "a character who is offstage has no place")
                            .help("write `cast` to give it a body");
                    }
                }
                SceneMember::Crowd(it) => {
                    self.crowd(&mut scene.cast, &it);
                    let (members, span) = (start..scene.cast.len(), self.header(&it));
                    unique.extend(scene.cast[start..].iter().map(|it| (character(&it.name), span)));
                    entrances.push(Entrance {
                        members,
                        span,
                        placement: it.placement(),
                        facing: it.facing(),
                    });
                }
                SceneMember::Narration(it) => {
                    scene.narration = Some(self.text_code(it.value()));
                    unique.push(("`narration`".to_owned(), self.span(&it)));
                }
                SceneMember::Floor(it) => {
                    unique.push(("`floor`".to_owned(), self.header(&it)));
                    floor.get_or_insert(it);
                }
                SceneMember::Prop(it) => props.push(it),
                SceneMember::Setup(it) => scene.setup.push(self.block_code(it.body())),
                SceneMember::Cue(it) => self.scoped(|this| this.cue(&it, Some(id))),
                SceneMember::Ending(it) => self.ending(&it, Some(id)),
                SceneMember::Invariant(it) => self.invariant(&it, Some(id)),
            }
        }
        let places = floors::place_names(node)
            .map(|it| (format!("the name `{}`", it.text()), self.span(&it)));
        unique.extend(places);
        self.check_unique(unique);
        self.dress(&mut scene, floor.as_ref(), &entrances, &props);
        self.out.scenes.push(scene);
    }

    /// Its members are named after their entity, and numbered through the scene from 1.
    fn crowd(&mut self, cast: &mut Vec<CastMember>, node: &ast::Crowd) -> Option<()> {
        let member = self.cast_member(node.entity(), node.args(), node.body())?;
        let count = node.count()?;
        let room = 1..=MAX_CAST.saturating_sub(cast.len());
        let Some(count) = usize::try_from(count.value()?).ok().filter(|it| room.contains(it))
        else {
            let message =
                format!("a crowd has at least one character, and a scene at most {MAX_CAST}");
            self.error("out-of-range", self.span(&count), message);
            return None;
        };
        let earlier = cast
            .iter()
            .filter(|it| (it.entity, it.billing) == (member.entity, Billing::Extra))
            .count();
        let entity = &self.out.entities[member.entity].name;
        cast.extend((1..=count).map(|number| CastMember {
            name: format!("{entity}{}", earlier + number),
            billing: Billing::Extra,
            ..member.clone()
        }));
        Some(())
    }

    /// A member that has no name yet.
    fn cast_member(
        &mut self,
        entity: Option<ast::Name>,
        args: ast::Children<ast::Expr>,
        body: Option<ast::Block>,
    ) -> Option<CastMember> {
        let (entity_name, span) = self.name(entity)?;
        let call = self.call_site(Some((entity_name, span)), args.clone(), span)?;
        let Some(entity) = self.entity_named(&call.name) else {
            let near =
                self.closest(&call.name, self.out.entities.values().skip(1).map(|it| &it.name));
            self.error(
                "unknown-entity",
                span,
                format!("there is no `behaving_entity {}`", call.name),
            )
            .suggest(near);
            return None;
        };
        self.note_class(self.out.entities[entity].class, &call.name, span);
        let signature = self.entities[entity].signature.clone();
        let arguments = self.resolve_abl(call, args, &[signature]);
        let arguments = arguments.and_then(|(_, arguments)| self.arguments_code(arguments));
        let setup = body.map(|body| {
            self.enter(span.file, Runner::Entity(entity), |this| this.block_code(Some(body)))
        });
        Some(CastMember {
            name: String::new(),
            entity,
            arguments,
            sheets: Vec::new(),
            setup,
            billing: Billing::Named,
            stance: None,
        })
    }

    fn ending(&mut self, node: &ast::Ending, scene: Option<SceneId>) {
        let name = node.name().map(|it| it.text().to_owned()).unwrap_or_default();
        let narration = node.description().and_then(|it| match it.value() {
            Ok(LiteralValue::String(text)) => Some(text),
            _ => None,
        });
        let condition = self.condition(node.test(), Role::Plain);
        let ending =
            self.out.endings.push(Ending { name, scene, narration, condition, sequel: None });
        let mut names = node
            .sequel()
            .into_iter()
            .flat_map(|it| it.names())
            .filter_map(|it| self.name(Some(it)));
        if let Some(next) = names.next() {
            let kept = Some(names.collect::<Vec<_>>()).filter(|it| !it.is_empty());
            self.scripts.sequels.push(WrittenSequel { ending, next, kept });
        }
    }
}

fn billing(member: &ast::CastMember) -> Billing {
    if member.is_player() {
        Billing::Player
    } else if member.is_offstage() {
        Billing::Offstage
    } else {
        Billing::Named
    }
}
