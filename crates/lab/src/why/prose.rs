//! Puts reasons into sentences.

use std::sync::Arc;

use enabl::{
    Activity, Branch, Cause, CauseKind, Contender, Deed, Detour, DetourKind, Evidence, Halt, Miss,
    Pursuit, Score, Selection, Site, Standing, Stop, StopKind, TaskKind, Verdict, Wait,
    program::{Loss, Span},
};

use super::{Answer, Finding, Sentence, history::Dated};
use crate::Edition;

/// How many characters of source are quoted.
const LONGEST_QUOTE: usize = 90;

pub(super) struct Prose {
    editions: Vec<Arc<Edition>>,
    pub(super) who: String,
    answer: Answer,
}

/// Why a condition that stands in no source file does not hold.
pub fn describe_miss(verdict: &Verdict) -> String {
    let mut prose = Prose::new(Vec::new(), "");
    prose.miss(0, verdict, None);
    prose.finish().to_string().trim_end().to_owned()
}

/// Whether a place is in the workings of a mind, which its appraisals and deliberations tell better.
pub(super) fn is_machinery(site: &Site) -> bool {
    ["std/mind.abl", "std/occ.abl", "std/ekman.abl"].contains(&&*site.file)
}

impl Prose {
    pub(super) fn new(editions: Vec<Arc<Edition>>, who: &str) -> Self {
        Self { editions, who: who.to_owned(), answer: Answer::default() }
    }

    pub(super) fn finish(self) -> Answer {
        self.answer
    }

    pub(super) fn say(&mut self, depth: usize, text: String) {
        self.push(depth, text, None, None);
    }

    pub(super) fn say_of(&mut self, depth: usize, text: String, tick: Option<u64>, site: &Site) {
        self.push(depth, text, tick, Some(site));
    }

    pub(super) fn found(&mut self, finding: Finding) {
        if !self.answer.findings.contains(&finding) {
            self.answer.findings.push(finding);
        }
    }

    fn push(&mut self, depth: usize, text: String, tick: Option<u64>, site: Option<&Site>) {
        let text = text.replace(char::is_control, " ");
        self.answer.sentences.push(Sentence {
            depth,
            text,
            tick,
            site: site.cloned(),
            is_miss: false,
        });
    }

    /// The source at a place, on one line, from the edition that ran then.
    fn source(&self, site: &Site) -> Option<String> {
        let sources = &self.editions.get(site.edition as usize)?.sources;
        let text = enabl::compiler::source_of(sources, site.span.file)?
            .text
            .get(site.span.start as usize..site.span.end as usize)?;
        let mut text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        if let Some((cut, _)) = text.char_indices().nth(LONGEST_QUOTE) {
            text.replace_range(cut.., "…");
        }
        Some(text)
    }

    pub(super) fn quote(&self, site: &Site) -> String {
        self.source(site).map_or(format!("the test at {site}"), |it| format!("`{it}` ({site})"))
    }

    pub(super) fn deed(&mut self, deed: &Dated<Deed>) {
        let (Deed { act, goals, cause }, tick) = (&*deed.it, deed.tick);
        self.say_of(0, format!("At tick {tick}, {} began {act}.", self.who), Some(tick), &act.site);
        for (position, goal) in
            goals.iter().filter(|it| !is_machinery(&it.behavior.site)).enumerate()
        {
            let Pursuit { who, behavior, since, invited_by, bid } = goal;
            let opening = match position {
                0 => format!("It is a step of {behavior}"),
                _ if *who == self.who => format!("That serves {behavior}"),
                _ => format!("That serves {}", behavior.of(who)),
            };
            let text = match (invited_by, behavior.kind) {
                (Some(asker), TaskKind::Block) => {
                    format!("{opening}, as {asker} asked at tick {since}.")
                }
                (None, TaskKind::Block) => format!("{opening}."),
                (Some(inviter), _) => {
                    format!("{opening}, joined at tick {since} when {inviter} asked.")
                }
                (None, _) => format!("{opening}, chosen at tick {since}."),
            };
            self.say_of(1, text, Some(*since), &behavior.site);
            bid.iter().for_each(|bid| self.bid(2, bid));
        }
        self.causes(0, cause.as_deref());
        self.answer.findings.push(Finding::Act(tick, Arc::clone(&deed.it)));
    }

    pub(super) fn causes(&mut self, depth: usize, cause: Option<&Cause>) {
        let is_told = |it: &&Cause| !it.site.as_ref().is_some_and(is_machinery);
        let Some(cause) = cause.filter(|it| it.chain().any(|it| is_told(&it))) else { return };
        self.say(depth, "What led to it, the latest first:".to_owned());
        for link in cause.chain().filter(is_told) {
            let Cause { tick, who, site, .. } = link;
            let quoted = || site.as_ref().map(|it| self.quote(it)).unwrap_or_default();
            let text = match &link.kind {
                CauseKind::Start => "The scene began.".to_owned(),
                CauseKind::System => continue,
                CauseKind::Input(words) => {
                    format!("At tick {tick} came the input `{words}`{}.", place(link))
                }
                // An input's line already says what it changed, unless it is a cue's code that did.
                CauseKind::Change(_)
                    if input_of(link)
                        .is_some_and(|it| !it.starts_with("cue ") && !it.contains(" sense ")) =>
                {
                    continue;
                }
                CauseKind::Change(what) => {
                    format!("At tick {tick}, {} {what}{}.", doer(link), place(link))
                }
                CauseKind::Held => {
                    format!("At tick {tick}, {who}'s wait for {} was over.", quoted())
                }
                CauseKind::Lapsed => format!(
                    "At tick {tick}, {who}'s context condition {} stopped holding.",
                    quoted()
                ),
                CauseKind::TimeUp => {
                    format!("At tick {tick}, the time of {who}'s {} was over.", quoted())
                }
                CauseKind::Launched(title) => {
                    format!("At tick {tick}, {who}'s nomination{} launched {title}.", place(link))
                }
                CauseKind::Chose(title) => {
                    format!("At tick {tick}, {who} could choose {title}, as {} held.", quoted())
                }
                _ => "Many steps before that are left out.".to_owned(),
            };
            self.push(depth + 1, text, Some(*tick), site.as_ref());
        }
    }

    /// Why the winner won, and what became of its rivals.
    pub(super) fn choice(&mut self, selection: &Dated<Selection>) {
        let Some(winner) = selection.it.winner() else { return };
        self.contender(0, selection, &winner.behavior.name);
        self.losers(1, &selection.it);
        selection.it.bid.iter().for_each(|bid| self.bid(0, bid));
        self.causes(0, selection.it.cause.as_deref());
    }

    fn losers(&mut self, depth: usize, selection: &Selection) {
        const MOST: usize = 8;
        let losers: Vec<_> =
            selection.candidates.iter().filter(|&it| Some(it) != selection.winner()).collect();
        for loser in losers.iter().take(MOST) {
            let text = format!("Not {}: {}.", loser.behavior, self.rule(selection, loser));
            self.say_of(depth, text, None, &loser.behavior.site);
            self.grounds(depth + 1, loser);
        }
        if losers.len() > MOST {
            self.say(depth, format!("Nor {} more.", losers.len() - MOST));
        }
    }

    /// How one behavior fared in a selection.
    pub(super) fn contender(&mut self, depth: usize, selection: &Dated<Selection>, name: &str) {
        let (tick, goal) = (selection.tick, &selection.it.goal);
        let Some(contender) = selection.it.candidates.iter().find(|it| it.behavior.name == name)
        else {
            return;
        };
        let (behavior, rule) = (&contender.behavior, self.rule(&selection.it, contender));
        let (verbs, what) = match selection.it.is_wrap_on {
            true => (["ran", "did not run"], "step"),
            false => (["chose", "did not choose"], "goal"),
        };
        let verb = verbs[usize::from(selection.it.winner() != Some(contender))];
        // A goal that was given from outside has no step of its own.
        let is_given = selection.it.candidates.iter().any(|it| it.behavior.site == goal.site);
        let occasion =
            if is_given { String::new() } else { format!(" for the {what} at {},", goal.site) };
        let text = format!("At tick {tick},{occasion} {} {verb} {behavior}: {rule}.", self.who);
        self.say_of(depth, text, Some(tick), &behavior.site);
        self.grounds(depth + 1, contender);
        if !selection.it.is_wrap_on
            && matches!(contender.standing, Standing::Unmet(_) | Standing::Spent(_))
        {
            match selection.it.winner() {
                Some(it) => self.say_of(
                    depth + 1,
                    format!("It chose {}.", it.behavior),
                    Some(tick),
                    &it.behavior.site,
                ),
                None if selection.it.candidates.iter().any(has_erred) => {
                    self.say(depth + 1, "An error in a precondition fails the goal.".to_owned())
                }
                None => self.say(depth + 1, "No other applied, so the goal failed.".to_owned()),
            }
        }
        self.found(Finding::Choice(tick, Arc::clone(&selection.it)));
    }

    fn rule(&self, selection: &Selection, contender: &Contender) -> String {
        let count =
            |standing| selection.candidates.iter().filter(|it| it.standing == standing).count();
        let (winner, specificity) = selection
            .winner()
            .map_or((String::new(), 0), |it| (it.behavior.to_string(), it.specificity));
        let weight = |it: &Contender| it.weight.as_ref().map(|it| it.total);
        let weights = selection.winner().and_then(weight).zip(weight(contender));
        match contender.standing {
            Standing::Chosen if selection.is_wrap_on => "it applied".to_owned(),
            Standing::Shielded => "that step is below a wrap-on for the same thing".to_owned(),
            Standing::Unmet(ref it) if matches!(it.miss, Miss::Early(_)) => {
                "it was cooling down".to_owned()
            }
            Standing::Unmet(ref it) if matches!(it.miss, Miss::Role(_)) => {
                "its roles could not be cast".to_owned()
            }
            Standing::Unmet(_) if selection.is_wrap_on && !has_erred(contender) => {
                "its `when` did not hold".to_owned()
            }
            Standing::Chosen if let Some((own, _)) = weights => format!(
                "it won the draw among {} of equal specificity, with weight {own}",
                count(Standing::LostDraw) + 1
            ),
            Standing::LostDraw if let Some((best, own)) = weights => {
                match own.0 > 0.0 || own == best {
                    true => format!(
                        "it applied with weight {own}, but the seed's draw picked {winner}, with weight {best}"
                    ),
                    false => format!(
                        "it applied, but its weight of {own} left it no chance against {winner}, with weight {best}"
                    ),
                }
            }
            Standing::Chosen if count(Standing::LostDraw) > 0 => {
                format!(
                    "it won the draw among {} of equal specificity",
                    count(Standing::LostDraw) + 1
                )
            }
            Standing::Chosen if count(Standing::Outranked) > 0 => {
                "it is the most specific of those that applied".to_owned()
            }
            Standing::Chosen => "it was the only one that applied".to_owned(),
            Standing::Forced => "that was forced".to_owned(),
            Standing::Spent(_) => "it had already failed for this goal".to_owned(),
            Standing::Unmet(_) if has_erred(contender) => "its precondition went wrong".to_owned(),
            Standing::Unmet(_) => "its precondition did not hold".to_owned(),
            Standing::OtherTeam => "it is for another team".to_owned(),
            Standing::Outranked => format!(
                "it applied, but {winner} has specificity {specificity} against its {}",
                contender.specificity
            ),
            Standing::LostDraw => {
                format!("it applied, but {winner} is as specific, and the seed's draw picked that")
            }
            Standing::Overruled => format!("{winner} was forced"),
            _ => "an error ended the search first".to_owned(),
        }
    }

    fn grounds(&mut self, depth: usize, contender: &Contender) {
        contender.weight.iter().for_each(|it| self.shares(depth, it));
        match &contender.standing {
            Standing::Unmet(verdict) => self.verdict(depth, verdict),
            Standing::Spent(Some(stop)) => {
                self.say_of(
                    depth,
                    format!("That was because {}.", stop.halt.for_task(&stop.task)),
                    None,
                    &stop.task.site,
                );
                self.halt(depth + 1, &stop.halt);
            }
            _ => {}
        }
    }

    /// The details of what stopped something.
    fn halt(&mut self, depth: usize, halt: &Halt) {
        if let Halt::Context { verdict: Some(verdict), .. } = halt {
            self.verdict(depth, verdict);
        } else if let Halt::Resource(contest) = halt {
            let sequel = match (contest.loss, contest.has_begun) {
                (Loss::Fallback, _) => "fails, as it says `else fallback`",
                (Loss::Restart, true) if !contest.ends_deadlock => {
                    "starts afresh when it can have it again"
                }
                (_, true) => "goes on where it was when it can have it again",
                (_, false) => "begins when it can have it",
            };
            self.say(depth, capitalised(format!("{} {sequel}.", contest.loser.title)));
        } else if let Some(selection) = halt.selection() {
            self.losers(depth, selection);
        }
    }

    pub(super) fn verdict(&mut self, depth: usize, verdict: &Verdict) {
        let clause = self.quote(&verdict.clause);
        let text = match &verdict.miss {
            Miss::False(_) => format!("{clause} was false."),
            Miss::Blocked(_) => format!("{clause} found what must not be there."),
            Miss::Early(tick) => format!("{clause} lasts until tick {tick}."),
            Miss::Role(what) => format!("{what}."),
            Miss::Suppressed(by) => format!("The layer {} suppresses it.", self.quote(by)),
            Miss::Off => "The layer is switched off.".to_owned(),
            Miss::Inapplicable => format!("No behavior for {clause} applied."),
            Miss::NoSignal => format!("{clause} had no new match."),
            Miss::Error(message) => format!("{clause} raised an error: {message}."),
            Miss::NoFact { .. } | Miss::Nearest { .. } => format!("{clause} matched nothing."),
        };
        self.say_of(depth, capitalised(text), None, &verdict.clause);
        self.answer.sentences.last_mut().into_iter().for_each(|it| it.is_miss = true);
        self.miss(depth + 1, verdict, self.source(&verdict.clause).as_deref());
    }

    /// The clause's text, where it is known, tells which bindings matter.
    fn miss(&mut self, depth: usize, verdict: &Verdict, clause: Option<&str>) {
        match &verdict.miss {
            Miss::False(values) => {
                for Evidence { name, value, changed } in values {
                    self.evidence(
                        depth,
                        capitalised(format!("{name} was {value}")),
                        changed.as_deref(),
                    );
                }
            }
            Miss::NoFact { class, memory, removed } => {
                self.evidence(
                    depth,
                    format!("There was no {class} in {memory}"),
                    removed.as_deref(),
                );
            }
            Miss::Nearest { count, fact, test, field, wanted } => {
                let which = if *count == 1 {
                    "The only one was".to_owned()
                } else {
                    format!("The nearest of {count} was")
                };
                let need = match wanted {
                    Some(wanted) => format!("had to be {wanted}"),
                    None => format!("failed {}", self.quote(test)),
                };
                self.say_of(
                    depth,
                    format!("{which} {fact}, whose {} {need}.", field.name),
                    None,
                    test,
                );
                let value = format!("Its {} was {}", field.name, field.value);
                self.evidence(depth, value, field.changed.as_deref());
            }
            Miss::Blocked(Evidence { name, value, changed }) => {
                self.evidence(depth, format!("{value} was in {name}"), changed.as_deref());
            }
            Miss::Early(_) | Miss::Role(_) | Miss::NoSignal => return,
            Miss::Suppressed(_) | Miss::Off | Miss::Inapplicable => return,
            Miss::Error(_) => {}
        }
        let is_mentioned = |it: &&Evidence| {
            clause.is_none_or(|text| {
                text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == it.name)
            })
        };
        for Evidence { name, value, .. } in verdict.bindings.iter().filter(is_mentioned) {
            self.say(depth, format!("{name} was {value}."));
        }
        if !verdict.matched.is_empty() {
            let facts: Vec<_> = verdict.matched.iter().map(|it| it.value.as_str()).collect();
            self.say(depth, format!("The clauses before it had matched {}.", facts.join(" and ")));
        }
    }

    /// A statement, and who last made it so.
    fn evidence(&mut self, depth: usize, statement: String, changed: Option<&Cause>) {
        let Some(change @ Cause { kind: CauseKind::Change(what), tick, .. }) = changed else {
            return self.say(depth, format!("{statement}."));
        };
        let how = match change.earlier.as_deref().map(|it| &it.kind) {
            Some(CauseKind::Start) if change.site.is_none() => {
                "as it had been from the start".to_owned()
            }
            Some(CauseKind::Input(words)) if change.site.is_none() => {
                format!("since the input `{words}` at tick {tick}")
            }
            Some(CauseKind::System) if change.site.is_none() => {
                format!("since the simulation {what} at tick {tick}")
            }
            _ => format!("since {} {what} at tick {tick}{}", change.who, place(change)),
        };
        self.push(depth, format!("{statement}, {how}."), Some(*tick), change.site.as_ref());
    }

    pub(super) fn stop(&mut self, depth: usize, stop: &Dated<Stop>, with_causes: bool) {
        let (Stop { task, kind, halt, cause }, tick) = (&*stop.it, stop.tick);
        let verb =
            if *kind == StopKind::Failed { "failed".to_owned() } else { format!("was {kind}") };
        let text = format!(
            "At tick {tick}, {} {verb}, because {}.",
            task.of(&self.who),
            halt.for_task(task)
        );
        self.say_of(depth, text, Some(tick), &task.site);
        self.halt(depth + 1, halt);
        if with_causes {
            self.causes(depth, cause.as_deref());
        }
        self.answer.findings.push(Finding::Stop(tick, Arc::clone(&stop.it)));
    }

    /// `passed` is the step that it left out, if the question is about one.
    pub(super) fn detour(&mut self, depth: usize, detour: &Dated<Detour>, passed: Option<Span>) {
        let (Detour { task, kind }, tick) = (&*detour.it, detour.tick);
        let text = match kind {
            DetourKind::If { verdict: Some(_), .. } => format!("the test of {task} did not hold"),
            DetourKind::If { test, .. } => {
                format!("{task} left out its else, as {} held", self.quote(test))
            }
            DetourKind::Met { test }
                if matches!(task.kind, TaskKind::Behavior | TaskKind::Block) =>
            {
                format!("{task} was over, as its success condition {} held", self.quote(test))
            }
            DetourKind::Met { test } => {
                format!("{task} was skipped, as its success test {} already held", self.quote(test))
            }
            DetourKind::Counted => format!("{task} had no round left"),
            DetourKind::Replaced { by } => format!("{by} took the place of {task}"),
            DetourKind::Choose { policy, options } => {
                format!("in {task}, {}", scores(policy, options, passed))
            }
            _ => return,
        };
        self.say_of(depth, format!("At tick {tick}, {text}."), Some(tick), &task.site);
        if let DetourKind::If { verdict: Some(verdict), .. } = kind {
            self.verdict(depth + 1, verdict);
        }
        self.answer.findings.push(Finding::Detour(tick, Arc::clone(&detour.it)));
    }

    /// An act or behavior that a save holds, with the branches that come before it in its tree.
    pub(super) fn inherited(&mut self, depth: usize, branch: &Branch, earlier: &[Branch]) {
        let Branch { task, since, .. } = branch;
        let verb = if task.kind == TaskKind::Act { "began" } else { "chose" };
        let text = format!("At tick {since}, {} {verb} {task}.", self.who);
        self.say_of(depth, text, Some(*since), &task.site);
        let mut level = branch.depth;
        for above in earlier.iter().rev() {
            if above.depth < level && above.task.kind == TaskKind::Behavior {
                let text = format!("That serves {}, chosen at tick {}.", above.task, above.since);
                self.say_of(depth + 1, text, Some(above.since), &above.task.site);
            }
            level = level.min(above.depth);
        }
        let text = "That was before the save that this run starts from, which keeps no causes.";
        self.say(depth + 1, text.to_owned());
    }

    pub(super) fn breach(&mut self, name: &str, breach: &Dated<Verdict>) {
        let text = format!("At tick {}, the invariant `{name}` stopped holding.", breach.tick);
        self.say_of(0, text, Some(breach.tick), &breach.it.clause);
        self.verdict(1, &breach.it);
        self.answer.findings.push(Finding::Breach(breach.tick, Arc::clone(&breach.it)));
    }

    pub(super) fn wait(&mut self, depth: usize, wait: Wait) {
        let Branch { task, since, activity, .. } = &wait.step;
        let within =
            wait.goals.first().map_or(String::new(), |it| format!(", in {}", it.behavior.title));
        let (who, site) = (&self.who, &task.site);
        let text = match task.kind {
            TaskKind::Wait => format!("{who} has waited at {site} since tick {since}{within}."),
            _ => format!("{who} keeps at {task} until its success test holds{within}."),
        };
        self.say_of(depth, text, Some(*since), site);
        match (&wait.verdict, activity) {
            (_, Activity::Suspended(Some(halt))) => {
                self.say(depth + 1, format!("It is suspended, because {halt}."))
            }
            (Some(verdict), _) => self.verdict(depth + 1, verdict),
            (None, _) if wait.has_test => {
                self.say(depth + 1, "Its test is due to be tried again.".to_owned())
            }
            (None, _) if !wait.conditions.is_empty() || wait.timeout.is_some() => {}
            (None, _) => self.say(
                depth + 1,
                "It has no test, so it lasts until something else ends it.".to_owned(),
            ),
        }
        if let Some(tick) = wait.timeout {
            self.say(depth + 1, format!("It times out at tick {tick}."));
        }
        for (owner, verdict) in &wait.conditions {
            let text = format!("It ends when the success condition of {owner} holds.");
            self.say_of(depth + 1, text, None, &owner.site);
            self.verdict(depth + 2, verdict);
        }
        self.answer.findings.push(Finding::Wait(Box::new(wait)));
    }

    pub(super) fn stalled(&mut self, step: &Branch, selection: Option<&Dated<Selection>>) {
        self.branch(0, step);
        if let Some(selection) = selection {
            self.losers(1, &selection.it);
            self.answer.findings.push(Finding::Choice(selection.tick, Arc::clone(&selection.it)));
        }
    }

    pub(super) fn branch(&mut self, depth: usize, branch: &Branch) {
        let Branch { task, since, .. } = branch;
        let state = match &branch.activity {
            Activity::Suspended(Some(halt)) => {
                format!("has been suspended since tick {since}, because {}", halt.for_task(task))
            }
            Activity::Suspended(None) => format!("has been suspended since tick {since}"),
            Activity::Ready => {
                format!("has been ready since tick {since}, and has not had its turn")
            }
            Activity::Asleep => format!(
                "came to nothing at tick {since}, and is tried again when something that it read changes"
            ),
            Activity::Waiting => "is through, and waits for its team".to_owned(),
            _ => format!("has been running since tick {since}"),
        };
        let text = format!("{} {state}.", task.of(&self.who));
        self.say_of(depth, text, Some(*since), &task.site);
    }
}

fn has_erred(contender: &Contender) -> bool {
    matches!(&contender.standing, Standing::Unmet(it) if matches!(it.miss, Miss::Error(_)))
}

/// Who won a `choose`, against the option at this place or else against the runner-up.
fn scores(policy: &[String], options: &[Score], loser: Option<Span>) -> String {
    let (policy, winner) = (policy.join(", "), options.iter().find(|it| it.is_chosen));
    let losers = options.iter().filter(|it| !it.is_chosen);
    let loser = losers
        .filter(|it| loser.is_none_or(|span| it.goal.site.span == span))
        .max_by_key(|it| it.score);
    let Some(Score { goal, score: Some(best), .. }) = winner else {
        return format!("{policy} deleted every option");
    };
    let won = format!("{} won", goal.title);
    match loser.map(|it| (&it.goal.title, it.score)) {
        Some((other, Some(score))) if score == *best => {
            format!("{won} the draw against {other}, both with score {best} under {policy}")
        }
        Some((other, Some(score))) => {
            format!("{won}, with score {best} against {score} for {other} under {policy}")
        }
        Some((other, None)) => format!("{won}, and {policy} deleted {other}"),
        None => format!("{won}, as the only option"),
    }
}

fn place(link: &Cause) -> String {
    link.site.as_ref().map(|it| format!(" ({it})")).unwrap_or_default()
}

/// The input that made a change itself, with no step in between.
fn input_of(change: &Cause) -> Option<&str> {
    match &change.earlier.as_ref().filter(|_| change.site.is_none())?.kind {
        CauseKind::Input(words) => Some(words),
        _ => None,
    }
}

fn doer(change: &Cause) -> &str {
    match (input_of(change), change.earlier.as_deref().map(|it| &it.kind)) {
        (_, Some(CauseKind::System)) if change.site.is_none() => "the simulation",
        (Some(words), _) if words.starts_with("cue ") => "the cue",
        (Some(_), _) => "the sensor",
        (None, Some(CauseKind::Start)) if change.site.is_none() => "the set-up",
        _ => &change.who,
    }
}

fn capitalised(text: String) -> String {
    text.strip_prefix("the ").map(|rest| format!("The {rest}")).unwrap_or(text)
}
