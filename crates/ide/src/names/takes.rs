//! The names in a take.

use enabl_compiler::{SymbolKind as Kind, Usage};
use enabl_program::{FileId, Span};
use enabl_syntax::{
    SyntaxKind, TextRange,
    ast::{self, AstNode},
    take::{
        self, Argument, BehaviorName, Call, Decision, EventPattern, Expectation, Input, Name,
        Question, Reply, Setting, Statement, Step, Term, TermKind,
    },
};

use super::{Finder, Hint};

/// Reads one line, and remembers of whom it speaks.
struct Line<'f, 'w> {
    finder: &'f mut Finder<'w>,
    file: FileId,
    entity: Option<&'w str>,
    /// Where the ranges of its parts count from.
    base: u32,
}

impl Finder<'_> {
    pub(super) fn read_take(&mut self, file: FileId, text: &str) {
        for take::Line { range, statement } in take::parse(text).lines {
            let mut line = Line { finder: self, file, entity: None, base: 0 };
            match statement {
                Statement::Setting(it) => line.setting(&it),
                Statement::At(_, _, Step::Input(it)) => line.input(&it),
                Statement::At(_, _, Step::Answer(it)) => line.answer(&it),
                Statement::At(_, _, Step::Decision) => _ = line.decision(text, range),
                Statement::At(..) => {}
                Statement::Expect(it) => line.expectation(&it, text),
            }
        }
    }
}

impl Line<'_, '_> {
    fn start(&self, name: &Name) -> u32 {
        self.base + u32::from(name.range.start()) + u32::from(name.is_quoted)
    }

    fn add(&mut self, name: &str, start: u32, symbol: usize, usage: Usage) {
        let span = Span { file: self.file, start, end: start + name.len() as u32 };
        self.finder.add(span, symbol, usage);
    }

    fn find(
        &mut self,
        name: &str,
        start: u32,
        kinds: &[Kind],
        owner: Option<&str>,
    ) -> Option<usize> {
        let span = Span { file: self.file, start, end: start + name.len() as u32 };
        // A name with escapes in it is not where its length says.
        (self.finder.workspace.text(span) == name).then_some(())?;
        self.finder.find(name, span, kinds, Hint { owner, entity: self.entity })
    }

    /// A name, which may follow that of a module or an enum.
    fn path(&mut self, path: &str, start: u32, kinds: &[Kind]) -> Option<usize> {
        let Some((owner, name)) = path.rsplit_once('.') else {
            return self.find(path, start, kinds, None);
        };
        self.find(owner, start, &[Kind::Enum, Kind::Class], None);
        self.find(name, start + owner.len() as u32 + 1, kinds, Some(owner))
    }

    fn name(&mut self, name: &Name, kinds: &[Kind]) -> Option<usize> {
        self.path(&name.text, self.start(name), kinds)
    }

    fn who_at(&mut self, name: &str, start: u32) -> Option<usize> {
        let found = self.find(name, start, &[Kind::Character], None);
        let who = found.or_else(|| self.find(name, start, &[Kind::Entity], None))?;
        let itself = self.finder.by_name.get_key_value(name).map(|(&name, _)| name);
        self.entity = self.finder.symbol(who).ty.as_deref().or(itself);
        Some(who)
    }

    fn who(&mut self, name: &Name) -> &mut Self {
        self.entity = None;
        self.who_at(&name.text, self.start(name));
        self
    }

    fn tweak(&mut self, name: &Name, value: &Term) {
        let (mut path, mut start) = (name.text.as_str(), u32::from(name.range.start()));
        if let Some((first, rest)) = path.split_once('.')
            && self.who_at(first, start).is_some()
        {
            (path, start) = (rest, start + first.len() as u32 + 1);
        }
        if self.path(path, start, &[Kind::Tweak]).is_some() {
            self.wrote();
        }
        self.term(value);
    }

    fn wrote(&mut self) {
        self.finder.found.last_mut().into_iter().for_each(|it| it.usage = Usage::Write);
    }

    fn behavior(&mut self, BehaviorName { name, which }: &BehaviorName) {
        if name.is_quoted {
            return self.stable_name(&name.text, u32::from(name.range.start()) + 1);
        }
        self.name(name, &[Kind::Goal]);
        which.iter().for_each(|it| self.label(&name.text, &it.text, self.start(it)));
    }

    fn label(&mut self, goal: &str, label: &str, start: u32) {
        let goal = goal.rsplit('.').next().unwrap_or(goal);
        let is_of_goal = |&&symbol: &&usize| {
            let it = self.finder.symbol(symbol);
            it.kind == Kind::Label && it.owners.iter().any(|it| it.rsplit('.').next() == Some(goal))
        };
        if let Some(&symbol) =
            self.finder.by_name.get(label).and_then(|it| it.iter().find(is_of_goal))
        {
            self.add(label, start, symbol, Usage::Read);
        }
    }

    /// `module.Entity.goal(Type, Type):label`
    fn stable_name(&mut self, text: &str, start: u32) {
        let at = |part: &str| start + (part.as_ptr().addr() - text.as_ptr().addr()) as u32;
        let Some((path, rest)) = text.split_once('(') else { return };
        let mut segments = path.rsplitn(3, '.');
        let (Some(goal), Some(entity)) = (segments.next(), segments.next()) else { return };
        self.who_at(entity, at(entity));
        self.find(goal, at(goal), &[Kind::Goal], segments.next());
        let (types, mark) = rest.split_once(')').unwrap_or_default();
        for ty in types.split(',').map(|it| it.trim().trim_end_matches("[]")) {
            if !ty.is_empty() {
                self.path(ty, at(ty), &[Kind::Fact, Kind::Enum, Kind::Entity, Kind::Class]);
            }
        }
        mark.strip_prefix(':').into_iter().for_each(|it| self.label(goal, it, at(it)));
    }

    fn call(&mut self, call: &Call, kind: Kind) {
        self.name(&call.name, &[kind]);
        call.arguments().iter().for_each(|it| self.term(&it.value));
    }

    fn fact(&mut self, call: &Call, is_made: bool) -> Option<usize> {
        let fact = self.name(&call.name, &[Kind::Fact]);
        if fact.is_some() && is_made {
            self.wrote();
        }
        self.fields(fact, call.arguments(), is_made);
        fact
    }

    fn fields(&mut self, fact: Option<usize>, arguments: &[Argument], are_set: bool) {
        for Argument { name, value } in arguments {
            let field = |name: &Name| self.finder.field_of(fact?, &name.text);
            if let Some((name, field)) = name.as_ref().and_then(|it| Some((it, field(it)?))) {
                let usage = if are_set { Usage::Write } else { Usage::Read };
                self.add(&name.text, self.start(name), field, usage);
            }
            self.term(value);
        }
    }

    fn term(&mut self, term: &Term) {
        match &term.kind {
            TermKind::Name(it) => {
                let found = self.name(it, &[Kind::Character, Kind::Constant]);
                found.or_else(|| self.name(it, &[Kind::Entity]));
            }
            // The name of a prop or place is a string.
            TermKind::Text(it) => {
                self.find(it, self.base + u32::from(term.range.start()) + 1, &[Kind::Place], None);
            }
            TermKind::Handle(class, _) => _ = self.name(class, &[Kind::Class]),
            TermKind::Call(it) => _ = self.fact(it, false),
            TermKind::List(terms) => terms.iter().for_each(|it| self.term(it)),
            _ => {}
        }
    }

    fn setting(&mut self, setting: &Setting) {
        match setting {
            Setting::Scene(name) => _ = self.name(name, &[Kind::Scene]),
            Setting::Set(name, value) => self.tweak(name, value),
            Setting::Watch(name) => self.behavior(name),
            _ => {}
        }
    }

    fn input(&mut self, input: &Input) {
        match input {
            Input::Cue(call) => self.call(call, Kind::Cue),
            Input::Set(name, value) => self.tweak(name, value),
            Input::Spawn(_, call) => self.call(call, Kind::Entity),
            Input::Despawn(who) | Input::Withdraw(who) | Input::Late(who, ..) => _ = self.who(who),
            Input::Add(who, fact, _) => _ = self.who(who).fact(fact, true),
            Input::Remove(who, fact) => _ = self.who(who).fact(fact, false),
            Input::Change(who, fact, values) => {
                let fact = self.who(who).fact(fact, false);
                self.fields(fact, values, true);
            }
            Input::ChangeHeld(_, values) => {
                for Argument { name, value } in values {
                    name.iter().for_each(|it| _ = self.name(it, &[Kind::Field]));
                    self.term(value);
                }
            }
            Input::Start(who, goal) | Input::Instruct(who, goal, _) => {
                self.who(who).call(goal, Kind::Goal)
            }
            Input::Choose(who, name) => self.who(who).behavior(name),
            Input::Outcome(who, act, _) | Input::End(who, act, ..) | Input::Pass(who, act, _) => {
                self.who(who).name(act, &[Kind::Act]);
            }
            Input::Direct(who, direction) => {
                if let take::Direction::Act(_, act, _) | take::Direction::Cancel(act, _) = direction
                {
                    self.who(who).call(act, Kind::Act);
                } else {
                    self.who(who);
                }
            }
            Input::Claim(act) => _ = self.name(act, &[Kind::Act]),
            Input::Observe(fact) => _ = self.name(fact, &[Kind::Fact]),
            Input::RemoveHeld(_) | Input::Release(_) | Input::Reload(_) => {}
        }
    }

    fn answer(&mut self, answer: &take::Answer) {
        self.who(&answer.who);
        match &answer.question {
            Question::Call(call) => self.call(call, Kind::Function),
            Question::Sense(fact) => _ = self.name(fact, &[Kind::Fact]),
            Question::Pick(_) => {}
        }
        if let Reply::Value(value) = &answer.reply {
            self.term(value);
        }
    }

    fn decision(&mut self, text: &str, range: TextRange) -> Option<()> {
        let at = |part: &str| (part.as_ptr().addr() - text.as_ptr().addr()) as u32;
        let decision = Decision::read(&text[range])?;
        self.who_at(decision.who, at(decision.who));
        let object = at(decision.object);
        match decision.verb {
            "chose" => self.stable_name(decision.object.trim_matches('"'), object + 1),
            "reached" => _ = self.find(decision.object, object, &[Kind::Ending], None),
            "felt" | "printed" | "erred" => {}
            _ => {
                self.base = object;
                self.call(&decision.call()?, Kind::Act);
            }
        }
        Some(())
    }

    fn expectation(&mut self, expectation: &Expectation, text: &str) {
        let Expectation::Events(_, patterns, _) = expectation else { return };
        for pattern in patterns {
            self.entity = None;
            pattern.who.iter().for_each(|it| _ = self.who(it));
            match &pattern.event {
                EventPattern::Act(call, _) => self.call(call, Kind::Act),
                EventPattern::Choose(name) => self.behavior(name),
                EventPattern::Ending(Some(name)) => _ = self.name(name, &[Kind::Ending]),
                &EventPattern::Holds(range) => self.test(&text[range], range.start().into()),
                _ => {}
            }
        }
    }

    fn test(&mut self, text: &str, start: u32) {
        const VALUES: &[Kind] = &[
            Kind::Variable,
            Kind::Tweak,
            Kind::Constant,
            Kind::Character,
            Kind::Place,
            Kind::Enum,
        ];
        let root = enabl_syntax::parse_query(text).syntax();
        let mut fact = None;
        for name in root.descendants().filter_map(ast::Name::cast) {
            let at = start + u32::from(name.range().start());
            let Some(parent) = name.syntax().parent() else { continue };
            let before = parent.children().next().filter(|it| it != name.syntax());
            let owner = before.map(|it| it.to_string());
            let mut find = |kinds: &[Kind]| self.find(name.text(), at, kinds, owner.as_deref());
            match parent.kind() {
                SyntaxKind::Path
                    if parent.parent().is_some_and(|it| it.kind() == SyntaxKind::Pattern) =>
                {
                    fact = find(&[Kind::Fact]).or_else(|| find(VALUES));
                }
                SyntaxKind::FieldTest => {
                    if let Some(field) = fact.and_then(|it| self.finder.field_of(it, name.text())) {
                        self.add(name.text(), at, field, Usage::Read);
                    }
                }
                SyntaxKind::CallExpr => _ = find(&[Kind::Function]),
                SyntaxKind::FieldExpr => _ = find(VALUES).or_else(|| find(&[Kind::Field])),
                SyntaxKind::NameExpr | SyntaxKind::Test | SyntaxKind::MemoryGroup => {
                    find(VALUES).or_else(|| find(&[Kind::Entity]));
                }
                _ => {}
            }
        }
    }
}
