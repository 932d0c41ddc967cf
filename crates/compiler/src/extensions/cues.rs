//! Cues: the inputs that a player can give.

use enabl_program::{Builtin, Cue, CueParameter, CueValues, Phrase, SceneId};
use enabl_syntax::ast::{self, CueClause, LiteralValue};
use rustc_hash::FxHashMap;

use crate::{compiler::Compiler, conditions::Role, declare::Parameter, ty::Ty};

impl Compiler<'_> {
    pub(super) fn cue(&mut self, node: &ast::Cue, scene: Option<SceneId>) {
        let name = node.name().filter(|_| !self.can_skip_node(node));
        let Some((name, _)) = self.name(name) else { return };
        let (span, declared) = (self.header(node), self.parameters(node.params()));
        let parameters = (node.params().zip(&declared))
            .map(|(node, it)| CueParameter {
                field: it.field(),
                values: match node.domain() {
                    None if it.ty == Ty::STRING && declared.len() == 1 => CueValues::AnyText,
                    domain => self.cue_values(domain, it),
                },
            })
            .collect();
        self.add_parameters(&declared, Some("only the cue's own statements can change it"));

        let (mut precondition, mut label, mut narration) = (None, None, None);
        let (mut words, mut phrases) = (Vec::new(), Vec::new());
        // The other clauses see the precondition's bindings, wherever it is written.
        let mut clauses: Vec<_> = node.clauses().collect();
        clauses.sort_by_key(|it| !matches!(it, CueClause::Precondition(_)));
        for clause in clauses {
            let word = match &clause {
                CueClause::Precondition(it) => {
                    precondition = Some(self.open_condition(it.test(), Role::Plain));
                    "precondition"
                }
                CueClause::Label(it) => {
                    label = Some(self.text_code(it.value()));
                    "label"
                }
                CueClause::Narration(it) => {
                    narration = Some(self.text_code(it.value()));
                    "narration"
                }
                CueClause::Phrases(it) => {
                    phrases.extend(it.literals().filter_map(|it| self.phrase(&it, &declared)));
                    continue;
                }
            };
            words.push((format!("`{word}`"), self.header(&clause)));
        }
        self.check_unique(words);
        self.scope.locals.iter_mut().for_each(|(_, local)| local.fixed = None);
        let body = self.block_code(node.body());
        self.out.cues.push(Cue {
            name,
            scene,
            parameters,
            precondition,
            label,
            narration,
            phrases,
            body,
            span,
        });
    }

    fn phrase(&mut self, literal: &ast::Literal, parameters: &[Parameter]) -> Option<String> {
        self.note_placeholders(self.span(literal));
        let names: Vec<_> = parameters.iter().map(|it| it.name.as_str()).collect();
        let fault = match literal.value().ok()? {
            LiteralValue::String(text) => match Phrase::parse(&text, &names) {
                Ok(_) => return Some(text),
                Err(fault) => fault,
            },
            _ => "a phrase is a string".to_owned(),
        };
        self.error("bad-phrase", self.span(literal), fault).help(
            "a phrase has words, `(this|that)`, `[optional words]`, `*` for any words, and `{parameter}`",
        );
        None
    }

    fn cue_values(&mut self, domain: Option<ast::Domain>, parameter: &Parameter) -> CueValues {
        let Parameter { ref name, ty, span, .. } = *parameter;
        match domain {
            Some(ast::Domain::List(list)) => {
                let value = |it| {
                    let value = self.abl_value(Some(it), ty);
                    self.code_returning(value)
                };
                return CueValues::List(list.values().map(value).collect());
            }
            _ if ty.is_unknown() => {}
            Some(ast::Domain::Range(range)) if ty.is_integral() => {
                let ty = if ty == Ty::Long { Ty::Int } else { ty };
                let (low, high) = self.constant_range(&range, ty).unwrap_or_default();
                return CueValues::Range(low as i32, high as i32);
            }
            Some(ast::Domain::Range(range)) => {
                self.error(
                    "bad-cue",
                    self.span(&range),
                    "a player can pick from a range only of integers",
                )
                .help("list the values instead, as in `in {a, b}`");
            }
            None if ty == Ty::Boolean || self.is_enum(ty) || self.is_a(ty, Builtin::Character) => {}
            None if ty == Ty::STRING => {
                self.error("bad-cue", span, format!("nothing says which values `{name}` can have"))
                    .help(format!(
                        "list them, as in `{name} in {{\"a\", \"b\"}}`; to take any text, it must be the only parameter"
                    ));
            }
            None => {
                let example = if ty.is_integral() { "1 .. 3" } else { "{a, b}" };
                self.error("bad-cue", span, format!("nothing says which values `{name}` can have"))
                    .help(format!("list what a player can pick, as in `{name} in {example}`"));
            }
        }
        CueValues::Every
    }

    /// The cues for all scenes must have been compiled first.
    pub(super) fn check_cue_names(&mut self) {
        let mut seen = FxHashMap::default();
        let mut repeats = Vec::new();
        for Cue { name, scene, span, .. } in self.out.cues.values() {
            let first =
                seen.get(&(name, None)).copied().or_else(|| seen.insert((name, *scene), *span));
            repeats.extend(first.map(|first| (format!("the cue `{name}`"), *span, first)));
        }
        for (what, span, first) in repeats {
            self.duplicate(what, span, first);
        }
    }

    /// Menus ask about cues at any time, which must not change a run.
    pub(crate) fn check_cue_purity(&mut self) {
        let mut faults = Vec::new();
        for cue in self.out.cues.values() {
            if let Some(condition) = cue.precondition {
                faults.extend(self.sensings(condition).chain(self.impurities(condition)));
            }
            let listed = cue.parameters.iter().flat_map(|it| match &it.values {
                CueValues::List(values) => values.as_slice(),
                CueValues::Every | CueValues::Range(..) | CueValues::AnyText => &[],
            });
            faults.extend(listed.chain(&cue.label).filter_map(|&code| self.impurity(code)));
        }
        let help = "menus look at a cue's precondition, label and values at any time, so they may \
            only read";
        self.report_impurities("impure-cue", faults, help);
    }
}
