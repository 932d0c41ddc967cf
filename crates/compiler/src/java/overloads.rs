//! Choosing among signatures, in Java's three phases.

use enabl_program::{Builtin, Span};

use super::Call;
use crate::{
    compiler::Compiler,
    hir::{Expr, ExprKind},
    report::listing,
    ty::Ty,
};

/// The parameters of something that can be called.
#[derive(Clone)]
pub(crate) struct Signature {
    pub(crate) parameters: Vec<Ty>,
    /// Whether the last parameter, an `Object[]`, takes any number of arguments.
    pub(crate) is_variadic: bool,
    /// Whether a syntax error has made the parameters unreliable.
    pub(crate) is_damaged: bool,
}

impl Signature {
    pub(crate) fn new(parameters: Vec<Ty>) -> Self {
        Self { parameters, is_variadic: false, is_damaged: false }
    }
}

/// Which signature some arguments fit best.
pub(crate) enum Selection {
    /// With `gathers`, the last arguments go into an array.
    One {
        index: usize,
        gathers: bool,
    },
    Several(Vec<usize>),
    None,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Widening,
    Boxing,
    Gathering,
}

impl Compiler<'_> {
    /// Picks a signature and converts the arguments to it, or reports why none will do.
    pub(crate) fn resolve(
        &mut self,
        call: Call,
        signatures: &[Signature],
    ) -> Option<(usize, Vec<Expr>)> {
        match self.select(signatures, &call.types()) {
            Selection::One { index, gathers } => {
                Some((index, self.pass(call.arguments, &signatures[index], gathers, call.span)))
            }
            failure => {
                self.report_selection(call, signatures, failure);
                None
            }
        }
    }

    pub(crate) fn select(&self, signatures: &[Signature], arguments: &[Ty]) -> Selection {
        for phase in [Phase::Widening, Phase::Boxing, Phase::Gathering] {
            let applies = |&index: &usize| self.applies(&signatures[index], arguments, phase);
            let applicable: Vec<_> = (0..signatures.len()).filter(applies).collect();
            let beats = |a: usize, b: usize| {
                let mut pairs = signatures[a].parameters.iter().zip(&signatures[b].parameters);
                pairs.all(|(&a, &b)| self.is_subtype(a, b))
            };
            let best = applicable.iter().find(|&&a| applicable.iter().all(|&b| beats(a, b)));
            let is_guess = applicable.len() > 1 && arguments.contains(&Ty::Unknown);
            match best {
                Some(&index) if !is_guess => {
                    return Selection::One { index, gathers: phase == Phase::Gathering };
                }
                _ if applicable.is_empty() => {}
                _ => return Selection::Several(applicable),
            }
        }
        Selection::None
    }

    fn applies(&self, signature: &Signature, arguments: &[Ty], phase: Phase) -> bool {
        let mut parameters = signature.parameters.as_slice();
        if phase == Phase::Gathering {
            if !signature.is_variadic || arguments.len() + 1 < parameters.len() {
                return false;
            }
            parameters = &parameters[..parameters.len() - 1];
        } else if arguments.len() != parameters.len() {
            return false;
        }
        arguments.iter().zip(parameters).all(|(&from, &to)| match phase {
            Phase::Widening => self.is_subtype(from, to),
            Phase::Boxing | Phase::Gathering => self.is_assignable(from, to),
        })
    }

    fn pass(
        &mut self,
        mut arguments: Vec<Expr>,
        to: &Signature,
        gathers: bool,
        span: Span,
    ) -> Vec<Expr> {
        if gathers {
            let rest = arguments.split_off(to.parameters.len() - 1);
            let elements = rest.into_iter().map(|it| self.coerce(it, Ty::OBJECT)).collect();
            let array = ExprKind::Array(Builtin::ObjectArray.id(), elements);
            arguments.push(Expr::new(array, Ty::of(Builtin::ObjectArray), span));
        }
        arguments.into_iter().zip(&to.parameters).map(|(it, &ty)| self.convert(it, ty)).collect()
    }

    fn report_selection(&mut self, mut call: Call, signatures: &[Signature], failure: Selection) {
        if signatures.iter().any(|it| it.is_damaged) {
            return;
        }
        let (name, types) = (&call.name, call.types());
        let given = self.show_all(&types);
        if let Some(at) = types.iter().position(|it| matches!(it, Ty::EnumName(_))) {
            self.settle(call.arguments.swap_remove(at));
        } else if let Selection::Several(rivals) = failure {
            let rivals: Vec<_> = rivals.into_iter().map(|it| &signatures[it]).collect();
            let mut all_types = types.iter().chain(rivals.iter().flat_map(|it| &it.parameters));
            if !all_types.any(|it| it.is_unknown()) {
                let rivals = listing(rivals.iter().map(|it| self.show_signature(name, it)));
                self.error(
                    "ambiguous",
                    call.span,
                    format!("`{name}({given})` fits {rivals} alike"),
                )
                .help("cast an argument to say which is meant");
            }
        } else {
            let known = listing(signatures.iter().map(|it| self.show_signature(name, it)));
            self.error("wrong-arguments", call.span, format!("`{name}` cannot take `({given})`"))
                .help(format!("it is declared as {known}"));
        }
    }

    fn show_signature(&self, name: &str, signature: &Signature) -> String {
        let parameters = self.show_all(&signature.parameters);
        match parameters.strip_suffix("[]") {
            Some(parameters) if signature.is_variadic => format!("{name}({parameters}...)"),
            _ => format!("{name}({parameters})"),
        }
    }
}
