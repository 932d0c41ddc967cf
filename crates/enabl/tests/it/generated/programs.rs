//! Writes programs that compile, and whose conditions often change their minds.

use std::fmt;

use proptest::prelude::{Strategy, prop};

pub(super) struct Source(pub(super) String);

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The program is a function of a list of numbers, so shrinking those simplifies it.
pub(super) fn any() -> impl Strategy<Value = Source> {
    prop::collection::vec(prop::num::u8::ANY, 980..=980).prop_map(|numbers| {
        let mut writer = Writer::new(numbers);
        writer.reflects = writer.one_in(3);
        Source(format!("{PRELUDE}{}{}", writer.entity("Ann", "Bob"), writer.entity("Bob", "Ann")))
    })
}

const PRELUDE: &str = "
wme Item { int x; int y; String tag; boolean on; Item link; }
wme Gem extends Item { int carat; }
wme Flash extends TransientWME { int x; }
register act hold(String label, int n) { duration n ticks; fail_chance 0.2; }
WorkingMemory shelf = new WorkingMemory(\"Shelf\");
int shared = 0;
";

const GOALS: usize = 5;

pub(super) struct Writer {
    numbers: std::vec::IntoIter<u8>,
    reflects: bool,
    labels: usize,
}

impl Writer {
    pub(super) fn new(numbers: Vec<u8>) -> Self {
        Self { numbers: numbers.into_iter(), reflects: false, labels: 0 }
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        usize::from(self.numbers.next().unwrap_or(0)) % bound
    }

    pub(super) fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == odds - 1
    }

    pub(super) fn pick<'a>(&mut self, options: &[&'a str]) -> &'a str {
        options[self.below(options.len())]
    }

    pub(super) fn several(
        &mut self,
        most: usize,
        separator: &str,
        mut one: impl FnMut(&mut Self) -> String,
    ) -> String {
        let parts: Vec<_> = (0..=self.below(most)).map(|_| one(self)).collect();
        parts.join(separator)
    }

    pub(super) fn label(&mut self) -> String {
        self.labels += 1;
        format!("\"#{}\"", self.labels)
    }

    fn entity(&mut self, name: &str, other: &str) -> String {
        // Above eight WMEs, a memory uses its indexes.
        let stock = self.pick(&["12", "2", "30", "7"]);
        let conflict =
            self.pick(&["", "conflict g1 g2;", "conflict g2 g2 hold;", "conflict together g3;"]);
        let mut text = format!(
            "behaving_entity {name} {{\n{conflict}\nint a = 0; int b = 1; List<Item> bag = new ArrayList<>();\n\
             Item item = fill({stock});\n\
             Item fill(int n) {{ Item last = null; for (int i = 0; i < n; i++) {{\n\
             last = i % 3 == 0 ? new Gem(i % 4, i / 4 % 4, \"a\", true, last, i) : \
             new Item(i % 4, i / 2 % 4, \"\" + (char) ('a' + i % 3), i % 2 == 0, last);\n\
             add(last); }} return last; }}\n"
        );
        text += "int count(int x) { int n = 0; for (Item it : lookupWME(\"Item\")) if (it.x == x) n++; return n; }\n";
        if self.one_in(2) {
            text += &self.volition();
        }
        for goal in 0..GOALS {
            text +=
                &self.several(3, "", |it| it.behavior("", &format!("g{goal}"), goal + 1, other));
        }
        text += &self.several(2, "", |it| it.behavior("joint ", "together", GOALS - 1, other));
        let roots = self.several(4, "\n", |it| {
            let (persistence, priority) =
                (it.pick(&["persistent", "persistent", "ignore_failure"]), it.below(4));
            format!(
                "with ({persistence}, priority {priority}) subgoal g{}({});",
                it.below(3),
                it.below(4)
            )
        });
        text + &format!("initial_tree {{\n{roots}\n}}\n}}\n")
    }

    fn volition(&mut self) -> String {
        let mut number = 0;
        self.several(4, "", |it| {
            number += 1;
            let (relation, than) = (it.relation(), it.pick(&["0", "1", "2", "a", "shared"]));
            let (class, rest) =
                (it.pick(&["Item", "Gem"]), it.pick(&["", "on == true", "tag != \"a\""]));
            let pattern =
                format!("s = ({class} {} {relation} {than} {rest})", it.pick(&["x", "y"]));
            let more = it.pick(&["", "", "(Gem x == s.y)", "(s.on)", "(6 / s.y > 1)"]);
            let goal = format!("g{}(s.x)", GOALS - 1 - it.below(2));
            match it.below(6) {
                3 => {
                    format!("nomination n{number} every 2 ticks when {{ {pattern} }} -> {goal};\n")
                }
                4 => format!("trigger n{number} {{ {pattern} -> (s x = s.y) }}\n"),
                5 => format!("nomination n{number} on {{ s = (Flash) }} -> {goal};\n"),
                _ => format!("nomination n{number} on {{ {pattern} {more} }} -> {goal};\n"),
            }
        })
    }

    /// It calls only goals from `callable` on, so nothing recurses.
    fn behavior(&mut self, joint: &str, name: &str, callable: usize, other: &str) -> String {
        let kind = self.pick(&[
            "sequential",
            "sequential",
            "sequential",
            "parallel",
            "collection",
            "atomic sequential",
        ]);
        let mut text =
            format!("{joint}{kind} behavior {name}(int p) {{\n  specificity {};\n", self.below(3));
        if !joint.is_empty() {
            text += "  teammembers Ann Bob;\n";
        }
        for (clause, odds) in [
            ("precondition", 2),
            ("context_condition", 4),
            ("success_condition", 8),
            ("entry_condition", 10),
        ] {
            if self.one_in(odds) {
                text += &format!("  {clause} {{ {} }}\n", self.test(other));
            }
        }
        let steps = self.several(4, "\n  ", |it| it.step(callable, other));
        text + &format!("  int v; Item w;\n  {steps}\n}}\n")
    }

    fn step(&mut self, callable: usize, other: &str) -> String {
        let goal =
            |it: &mut Self| format!("g{}({})", callable + it.below(GOALS - callable), it.number());
        let mut modifiers = vec![];
        let step = match self.below(13) {
            0..=2 => format!("mental_act {{ {} }}", self.several(2, " ", |it| it.statement(other))),
            3..=5 if callable < GOALS => format!("subgoal {};", goal(self)),
            6 => format!("act hold({}, {});", self.label(), self.below(3)),
            7 | 8 => {
                modifiers.push(format!("success_test {{ {} }}", self.test(other)));
                "wait;".to_owned()
            }
            9 => format!("if {{ {} }} {{ {} }}", self.test(other), self.step(callable, other)),
            10 if callable < GOALS && self.one_in(2) => format!("spawngoal {};", goal(self)),
            11 if callable < GOALS - 1 => {
                modifiers.push(
                    self.pick(&["one_needed_for_success", "team_needed_for_success"]).to_owned(),
                );
                "joint subgoal together(p);".to_owned()
            }
            12 => self.pick(&["succeed_step;", "fail_step;"]).to_owned(),
            _ => format!(
                "mental_act {{ System.out.println({} + p + v + a + b + (w == null ? -1 : w.x)); }}",
                self.label()
            ),
        };
        if self.one_in(4) {
            let options = [
                "ignore_failure",
                "persistent when_fails",
                "persistent",
                "priority_modifier 2",
                "effect_only",
                "post",
            ];
            modifiers.push(self.pick(&options).to_owned());
        } else if modifiers.is_empty() && self.one_in(8) {
            modifiers.push(format!("success_test {{ {} }}", self.test(other)));
        }
        if modifiers.is_empty() { step } else { format!("with ({}) {step}", modifiers.join(", ")) }
    }

    fn number(&mut self) -> &'static str {
        self.pick(&["0", "1", "2", "3", "p", "a", "b", "shared", "(a + 1) % 4"])
    }

    fn statement(&mut self, other: &str) -> String {
        let (number, field) = (self.number(), self.pick(&["x", "y"]));
        let memory = self.pick(&["entityMem", "entityMem", "shelf", other]);
        match self.below(14) {
            0 => format!("{} = {number};", self.pick(&["a", "b", "v", "shared"])),
            1 => format!("{0} = ({0} + 1) % 4;", self.pick(&["a", "b", "shared"])),
            2 => format!("{memory}.add(new Item({number}, {}, \"b\", true, item));", self.number()),
            3 => format!("{memory}.add(w == null ? item : w);"),
            4 => format!("if (w != null) {memory}.remove(w);"),
            5 => format!("if (w != null) w.{field} = {number};"),
            6 => format!("item.{field} = (item.{field} + 1) % 4; item.on = !item.on;"),
            7 => format!(
                "if (w != null) {{ item = w; w.tag = \"\" + (char) ('a' + {number}); w.link = item.link; }}"
            ),
            8 => format!(
                "for (Item each : {memory}.lookupWME(\"Item\")) if (each.{field} == {number}) {memory}.remove(each);"
            ),
            9 => "if (bag.size() > 1) bag.clear(); else bag.add(item);".to_owned(),
            10 => format!("{memory}.add(new Flash({number}));"),
            11 if self.reflects => format!(
                "for (GoalStepWME g : entityMem.lookupWME(\"GoalStepWME\")) if (g.getSignature().equals(\"g{}(int)\")) g.{};",
                self.below(GOALS),
                self.pick(&[
                    "fail()",
                    "succeed()",
                    "suspend()",
                    "unsuspend()",
                    "resetStep()",
                    "setPriority(a)",
                    "setPersistent(b > 1)"
                ]),
            ),
            12 => format!("b = 6 / {number} % 4;"),
            _ => "a = new Random().nextInt(4);".to_owned(),
        }
    }

    fn test(&mut self, other: &str) -> String {
        let mut has_v = false;
        self.several(3, " ", |it| match it.below(8) {
            0 => format!(
                "({} {} {})",
                it.pick(&["a", "b", "shared", "item.x", "bag.size()"]),
                it.relation(),
                it.number()
            ),
            1 => it.rare_check(),
            _ => {
                let pattern = it.pattern(&mut has_v);
                match it.below(6) {
                    4 => format!("{{ Shelf {pattern} }}"),
                    5 => format!("{{ {other} {pattern} }}"),
                    _ => pattern,
                }
            }
        })
    }

    fn relation(&mut self) -> &'static str {
        self.pick(&["==", "==", "==", "!=", "<", ">="])
    }

    fn rare_check(&mut self) -> String {
        let (not, number) = (self.pick(&["", "!"]), self.number());
        match self.below(8) {
            0 if self.reflects => {
                let state =
                    self.pick(&["isExecuting == true", "isSuspended == true", "priority > 1", ""]);
                format!("{not}(GoalStepWME signature == \"g{}(int)\" {state})", self.below(GOALS))
            }
            1 => format!("(System.currentTimeMillis() {} 150 * {number})", self.pick(&[">", "<="])),
            2 => format!("{not}(Flash x == {number})"),
            3 => format!("{not}(CompletedGoalWME completionStatus == 1)"),
            4 => format!("(entityMem.lookupWME(\"Gem\").size() > {number})"),
            5 => format!("(count({number}) > 2)"),
            6 => format!("({not}{}.containsThisWME(item))", self.pick(&["entityMem", "shelf"])),
            _ => "(item.link != null && item.link.on)".to_owned(),
        }
    }

    /// `has_v` says whether an earlier pattern has bound `v`, which this one can then join on.
    fn pattern(&mut self, has_v: &mut bool) -> String {
        let class = self.pick(&["Item", "Item", "Gem"]);
        let tests = self.several(3, " ", |it| match it.below(7) {
            0 => format!("tag {} \"{}\"", it.pick(&["==", "!="]), it.pick(&["a", "b", "c"])),
            1 => format!("on == {}", it.pick(&["true", "false"])),
            2 => format!("link == {}", it.pick(&["item", "null"])),
            3 if *has_v => format!("{} == v", it.pick(&["x", "y"])),
            _ => format!("{} {} {}", it.pick(&["x", "y"]), it.relation(), it.number()),
        });
        if self.one_in(4) {
            return format!("!({class} {tests})");
        }
        *has_v = true;
        format!("w = ({class} {tests} {} :: v)", self.pick(&["x", "y"]))
    }
}
