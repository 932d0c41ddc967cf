//! The debugger's core.

use std::sync::Arc;

use enabl::{
    CharacterId, Contents, Item, StackFrame,
    compiler::built_in_sources,
    program::{FileId, Id},
};
use enabl_lab::{
    Edition, End, Options, Replay, Take,
    debug::{Breakpoint, Debugger, Motion, OutputKind, Placement, StopReason},
};

use crate::support::{example, examples, finish, take};

const INN: &str = r#"
wme Guest { String name; int thirst; }
int barrels = 2;
cue arrive(int thirst in 1..3) { Keeper.add(new Guest("Ann", thirst)); }

behaving_entity Keeper {
    int poured;
    Map<String, Integer> tabs = new HashMap<>();
    register act pour(int pints) { duration 3 ticks; }
    register act wipe();

    int twice(int it) { return 2 * it; }

    sequential behavior serve(Guest guest) {
        List<String> words = new ArrayList<>();
        mental_act {
            words.add("Cheers");
            tabs.put(guest.name, guest.thirst);
        }
        subgoal draw(guest.thirst);
        with (timeout 2 seconds)
            act wipe();
        mental_act { remove(guest); System.out.println("served " + poured); }
    }

    sequential behavior draw(int pints) {
        repeat pints times {
            int round = poured + 1;
            act pour(round);
            mental_act { poured = round; }
        }
    }

    sequential behavior attend() {
        Guest next;
        with (success_test { next = (Guest) }) wait;
        subgoal serve(next);
    }

    sequential behavior blink() { wait 1 tick; succeed_step; }

    initial_tree {
        with (persistent) subgoal attend();
        repeat 20 times subgoal blink();
    }
}"#;

const MAIN: FileId = FileId(0);

/// A debugger, with the text of its only file.
struct Bench {
    debugger: Debugger,
    text: String,
    who: CharacterId,
}

impl Bench {
    fn new(program: &str, script: &str) -> Self {
        let debugger = Debugger::new(&take(program, script), &Options::default()).unwrap();
        let who = debugger.world().characters().next().unwrap();
        Self { debugger, text: program.to_owned(), who }
    }

    fn inn() -> Self {
        Self::new(INN, "at 2 cue arrive(3)")
    }

    /// A breakpoint at the start of the line that has this in it.
    fn on(&self, part: &str) -> Breakpoint {
        let line = self.text[..self.text.find(part).unwrap()].rfind('\n').map_or(0, |it| it + 1);
        Breakpoint { offset: line as u32, ..Breakpoint::default() }
    }

    fn set(&mut self, breakpoint: Breakpoint) -> Result<&str, String> {
        let Placement { step, .. } = self.debugger.set_breakpoints(MAIN, &[breakpoint]).remove(0);
        step.map(|it| self.text[it.start as usize..it.end as usize].lines().next().unwrap())
    }

    fn run_to(&mut self, part: &str) {
        self.set(self.on(part)).unwrap();
        assert!(matches!(self.go(Motion::Continue), StopReason::Breakpoint(_)));
        self.debugger.set_breakpoints(MAIN, &[]);
    }

    fn go(&mut self, motion: Motion) -> StopReason {
        go(&mut self.debugger, motion)
    }

    fn stack(&mut self) -> Vec<StackFrame> {
        self.debugger.paused().unwrap().stack(self.who)
    }

    fn step(&mut self, motion: fn(CharacterId) -> Motion) -> String {
        self.go(motion(self.who));
        self.here()
    }

    fn here(&mut self) -> String {
        let span = self.stack()[0].span;
        self.text[span.start as usize..span.end as usize].lines().next().unwrap().to_owned()
    }

    fn ask(&mut self, text: &str) -> String {
        let frame = self.stack().remove(0);
        let evaluation = self.debugger.paused().unwrap().evaluate(Some(&frame), text);
        evaluation.map_or_else(|it| format!("error: {it}"), |it| it.text)
    }

    fn items(&mut self, contents: Contents) -> Vec<Item> {
        self.debugger.paused().unwrap().items(contents, 0, usize::MAX).unwrap()
    }

    /// All that is inside, a line for each item.
    fn outline(&mut self, contents: Contents, depth: usize) -> String {
        let items = self.items(contents);
        let line = |it: Item| {
            let inside = it.contents.map(|it| self.outline(it, depth + 1)).unwrap_or_default();
            format!("{}{} = {}\n{inside}", "  ".repeat(depth), it.name, it.value)
        };
        items.into_iter().map(line).collect()
    }

    fn output(&mut self, kind: OutputKind) -> String {
        let output = self.debugger.drain_output().into_iter();
        output.filter(|it| it.kind == kind).map(|it| it.text).collect()
    }
}

fn go(debugger: &mut Debugger, motion: Motion) -> StopReason {
    debugger.resume(motion);
    std::iter::repeat_with(|| debugger.run()).flatten().next().unwrap().reason
}

#[test]
fn a_breakpoint_moves_to_the_nearest_step() {
    let mut bench = Bench::inn();
    for (line, step) in [
        ("subgoal draw", "subgoal draw(guest.thirst);"),
        ("words.add", "mental_act {"),
        ("with (timeout", "act wipe();"),
        ("behavior draw", "repeat pints times {"),
        ("int round", "act pour(round);"),
        ("success_test", "wait;"),
        ("initial_tree", "subgoal attend();"),
    ] {
        assert_eq!(bench.set(bench.on(line)), Ok(step), "{line}");
    }
    for line in ["wme Guest", "cue arrive", "int twice", "int poured"] {
        assert!(bench.set(bench.on(line)).is_err(), "{line}");
    }
    assert!(bench.set(Breakpoint { offset: u32::MAX, ..Breakpoint::default() }).is_err());
    let offset = INN.find("succeed_step").unwrap() as u32;
    assert_eq!(bench.set(Breakpoint { offset, ..Breakpoint::default() }), Ok("succeed_step;"));
}

#[test]
fn each_kind_of_step_stops_once_each_time() {
    let program = "behaving_entity Ann {
        register act nod();
        before act nod() { mental_act { } }
        sequential behavior rest() { }
        initial_tree { sequential {
            act nod();
            wait 2 ticks;
            with (timeout 1 second) subgoal rest();
            with (timeout 1 tick, ignore_failure) wait;
            spawngoal rest();
            if { (true) } succeed_step;
        } }
    }";
    let mut bench = Bench::new(program, "");
    let mut seen = Vec::new();
    while bench.go(Motion::Any) == StopReason::Step {
        seen.push(bench.here());
    }
    let expected = [
        "sequential {",
        "act nod();",
        "mental_act { }",
        "wait 2 ticks;",
        "subgoal rest();",
        "wait;",
        "spawngoal rest();",
        "if { (true) } succeed_step;",
        "succeed_step;",
    ];
    assert_eq!(seen, expected);
}

#[test]
fn stepping_over_and_out_passes_by_other_branches() {
    let mut bench = Bench::inn();
    bench.run_to("words.add");
    assert_eq!(bench.ask("words"), "[]");
    assert_eq!(bench.step(Motion::Over), "subgoal draw(guest.thirst);");
    assert_eq!(bench.ask("words"), r#"["Cheers"]"#);
    assert_eq!(bench.step(Motion::Over), "act wipe();");
    assert_eq!(bench.ask("poured"), "3");
    assert!(bench.step(Motion::Over).starts_with("mental_act { remove"));
    assert_eq!(bench.step(Motion::Over), "subgoal attend();");

    let mut bench = Bench::inn();
    bench.run_to("subgoal draw");
    assert_eq!(bench.step(Motion::In), "repeat pints times {");
    let titles: Vec<_> = bench.stack().into_iter().map(|it| it.title).collect();
    assert_eq!(
        titles,
        ["draw(3)", r#"serve(Guest(name: "Ann", thirst: 3))"#, "attend()", "initial_tree"]
    );
    assert_eq!(bench.step(Motion::Out), "act wipe();");
}

#[test]
fn stepping_back_retraces_each_step_and_its_state() {
    let mut bench = Bench::inn();
    let mut trail = Vec::new();
    while bench.go(Motion::In(bench.who)) == StopReason::Step {
        trail.push((bench.here(), bench.debugger.world().checksum()));
    }
    assert!(trail.len() > 80);
    while let Some(earlier) = trail.pop() {
        assert_eq!((bench.step(Motion::Back), bench.debugger.world().checksum()), earlier);
    }
    assert_eq!(bench.go(Motion::Back(bench.who)), StopReason::Start);
}

#[test]
fn reverse_continue_crosses_keyframes_within_one_tick() {
    let program = "behaving_entity Ann {
        int count;
        initial_tree { repeat 2000 times
            mental_act { count++; }
        }
    }";
    let mut bench = Bench::new(program, "");
    assert_eq!(bench.go(Motion::Continue), StopReason::End(End::Finished));
    let condition = Some("count % 900 == 5".to_owned());
    bench.set(Breakpoint { condition, ..bench.on("mental_act") }).unwrap();
    for count in ["1805", "905", "5"] {
        assert!(matches!(bench.go(Motion::Reverse), StopReason::Breakpoint(_)));
        assert_eq!(bench.ask("count"), count);
    }
    assert_eq!(bench.go(Motion::Reverse), StopReason::Start);
    bench.go(Motion::Continue);
    assert_eq!(bench.ask("count"), "5");
}

#[test]
fn conditions_hit_counts_and_log_points() {
    let rounds = |condition: &str, hits: &str| {
        let mut bench = Bench::inn();
        let (condition, hits) = (Some(condition.to_owned()), Some(hits.to_owned()));
        let message = Some("{round}/{pints} {{ (Guest) }};".to_owned());
        bench.set(Breakpoint { condition, hits, message, ..bench.on("act pour(round") })?;
        assert_eq!(bench.go(Motion::Continue), StopReason::End(End::Waiting));
        Ok::<_, String>(bench.output(OutputKind::Log).replace("/3 true;\n", ""))
    };
    assert_eq!(rounds("", "").unwrap(), "123");
    assert_eq!(rounds("round != 2 && twice(pints) == 6", "").unwrap(), "13");
    assert_eq!(rounds("(Guest thirst > round)", "").unwrap(), "12");
    assert_eq!(rounds("", "2").unwrap(), "2");
    assert_eq!(rounds("round > 1", ">= 2").unwrap(), "3");
    assert_eq!(rounds("", "%2").unwrap(), "2");
    assert!(rounds("round", "").unwrap_err().contains("`int`"));
    assert!(rounds("rond > 1", "").unwrap_err().contains("did you mean `round`"));
    assert!(rounds("poured++ > 1", "").unwrap_err().contains("only reads"));
    assert!(rounds("", "% 0").is_err() && rounds("", "often").is_err());
}

#[test]
fn a_hit_keeps_its_number_when_it_is_played_again() {
    let mut bench = Bench::inn();
    bench.set(Breakpoint { hits: Some("2".to_owned()), ..bench.on("act pour(round") }).unwrap();
    for motion in [Motion::Continue, Motion::Reverse] {
        bench.go(motion);
        assert_eq!(bench.ask("round"), "2");
        bench.go(motion);
    }
    bench.go(Motion::Continue);
    assert_eq!(bench.ask("round"), "2");
}

#[test]
fn a_condition_that_raises_an_error_stops() {
    let mut bench = Bench::inn();
    let condition = Some("1 / poured == 7".to_owned());
    bench.set(Breakpoint { condition, ..bench.on("act pour(round") }).unwrap();
    assert!(matches!(bench.go(Motion::Continue), StopReason::Breakpoint(_)));
    assert!(bench.output(OutputKind::Problem).contains("/ by zero"));
}

#[test]
fn the_prompt_evaluates_tests_and_expressions() {
    let mut bench = Bench::inn();
    bench.run_to("subgoal draw");
    let before = bench.debugger.world().checksum();
    let questions = [
        "words.get(0).length() + barrels",
        "guest",
        "guest.name.charAt(0)",
        "new int[] { 1, twice(2) }",
        "(Guest name :: n thirst :: poured) (poured > 2)",
        "g = (Guest)",
        "{ (Guest thirst < 2) }",
        "(Guest) (poured > barrels)",
        "World (Guest)",
        "!(Guest)",
        "words.get(4)",
        "poured = 9",
        "words.clear()",
        "words.add(\"x\")",
        "round",
        "(Gust)",
        "1 +",
        "1)) ((2",
        "",
    ];
    let answers = questions.map(|it| format!("> {it}\n{}\n", bench.ask(it)));
    insta::assert_snapshot!(answers.concat());
    assert_eq!(bench.debugger.world().checksum(), before);
    assert_eq!(bench.debugger.paused().unwrap().evaluate(None, "barrels").unwrap().text, "2");
}

#[test]
fn scopes_show_variables_memories_and_the_tree() {
    let mut bench = Bench::inn();
    bench.run_to("poured = round");
    let frame = bench.stack().remove(0);
    let scopes = bench.debugger.paused().unwrap().scopes(&frame);
    let outline =
        |it: &enabl_lab::debug::Scope| format!("{}\n{}", it.name, bench.outline(it.contents, 1));
    insta::assert_snapshot!(scopes.iter().map(outline).collect::<String>());
}

#[test]
fn an_error_is_shown_before_its_behavior_is_gone() {
    let program = "behaving_entity Ann {
        sequential behavior share(int guests) { mental_act { int each = 6 / guests; } }
        register act ask();
        sequential behavior hang() { act ask(); wait until { (CompletedActWME) }; }
        initial_tree { subgoal share(0); subgoal hang(); }
    }";
    let mut bench = Bench::new(program, "");
    (bench.debugger.catches.errors, bench.debugger.catches.alerts) = (true, true);
    let error = StopReason::Error("ArithmeticException: / by zero".to_owned());
    assert_eq!(bench.go(Motion::Continue), error);
    assert_eq!((bench.here(), bench.ask("guests")), ("6 / guests".to_owned(), "0".to_owned()));
    assert!(matches!(bench.go(Motion::Continue), StopReason::Alert("hang", _)));
    assert_eq!(bench.stack()[0].title, "hang()");
    assert_eq!(bench.go(Motion::Reverse), error);
}

#[test]
fn a_cue_replaces_the_future_and_is_part_of_the_past() {
    let mut bench = Bench::new(INN, "");
    assert_eq!(bench.go(Motion::Continue), StopReason::End(End::Waiting));
    assert_eq!(bench.debugger.cues()[1].0, "arrive(2)");
    for wrong in ["arrive(9)", "leave()", "arrive(", "arrive(1)\nat 0 remove Keeper"] {
        assert!(bench.debugger.give_cue(wrong).is_err(), "{wrong}");
    }
    bench.debugger.give_cue("arrive(2)").unwrap();
    bench.go(Motion::Continue);
    assert_eq!(bench.output(OutputKind::Story), "served 2\n");
    let (tick, checksum) = (bench.debugger.world().now(), bench.debugger.world().checksum());

    assert_eq!(bench.go(Motion::Reverse), StopReason::End(End::Waiting));
    let given_at = bench.debugger.world().now();
    assert!(given_at < tick);
    assert_eq!(bench.go(Motion::Reverse), StopReason::Start);
    bench.go(Motion::Continue);
    assert_eq!(bench.debugger.world().checksum(), checksum);
    assert_eq!(checksum, plain_checksum(&take(INN, &format!("at {given_at} cue arrive(2)"))));

    bench.go(Motion::Reverse);
    bench.debugger.drain_output();
    bench.debugger.give_cue("arrive(1)").unwrap();
    bench.go(Motion::Continue);
    assert_eq!(bench.output(OutputKind::Story), "served 1\n");
}

#[test]
fn a_run_that_never_ends_can_be_paused_either_way() {
    let program = "behaving_entity Dog { register act bark(); initial_tree { with (persistent) act bark(); } }";
    let mut bench = Bench::new(program, "");
    let mut ticks = Vec::new();
    for (motion, slices) in [(Motion::Continue, 40), (Motion::Reverse, 3)] {
        bench.debugger.resume(motion);
        assert!(
            (0..slices).all(|_| bench.debugger.run().is_none())
                && bench.debugger.paused().is_none()
        );
        assert_eq!(bench.debugger.pause().reason, StopReason::Paused);
        assert_eq!(bench.here(), "act bark();");
        ticks.push(bench.debugger.world().now());
    }
    assert!(ticks[0] > ticks[1] && ticks[1] > 0, "{ticks:?}");
}

fn plain_checksum(take: &Arc<Take>) -> u64 {
    let mut replay = Replay::start(take, &Options::default()).unwrap();
    finish(&mut replay);
    replay.world().checksum()
}

#[test]
fn inputs_within_a_tick_and_last_ticks_are_as_in_a_replay() {
    for script in [
        "at 2:1 cue arrive(3)\nat 2:2 cue arrive(1)",
        "at 0 cue arrive(3)\nticks 4",
        "at 900 cue arrive(1)",
    ] {
        let mut bench = Bench::new(INN, script);
        bench.go(Motion::Continue);
        assert_eq!(
            bench.debugger.world().checksum(),
            plain_checksum(&take(INN, script)),
            "{script}"
        );
    }
}

/// Opens all that can be seen of everyone, three levels deep.
fn look_around(debugger: &mut Debugger) {
    let cast: Vec<_> = debugger.world().characters().collect();
    let mut pause = debugger.paused().unwrap();
    for frame in cast.into_iter().flat_map(|who| pause.stack(who)).collect::<Vec<_>>() {
        let mut open: Vec<_> = pause.scopes(&frame).iter().map(|it| it.contents).collect();
        for _ in 0..3 {
            let items = open.iter().flat_map(|&it| pause.items(it, 0, 20).unwrap());
            open = items.filter_map(|it| it.contents).collect();
        }
    }
}

#[test]
fn debugging_does_not_change_an_examples_run() {
    for entry in examples()
        .read_dir()
        .unwrap()
        .map(Result::unwrap)
        .filter(|it| it.path().join("takes").is_dir())
    {
        let (project, edition) = example(entry.file_name().to_str().unwrap());
        for path in project.takes().unwrap().iter().take(2) {
            let take = Take::load(&edition, Take::read(path).unwrap()).unwrap();
            let options = Options { last_tick: Some(300), ..Options::default() };
            let mut plain = Replay::start(&take, &options).unwrap();
            finish(&mut plain);

            let mut debugger = Debugger::new(&take, &options).unwrap();
            let who = debugger.world().characters().next().unwrap();
            for motion in
                [Motion::In, Motion::Over, Motion::Back, Motion::Out, Motion::Over].repeat(4)
            {
                go(&mut debugger, motion(who));
                look_around(&mut debugger);
            }
            assert!(matches!(go(&mut debugger, Motion::Continue), StopReason::End(_)));
            look_around(&mut debugger);
            assert_eq!(debugger.world().checksum(), plain.world().checksum(), "{}", path.display());
        }
    }
}

#[test]
fn a_library_modules_steps_stop_and_see_its_private_names() {
    let (project, edition): (_, Arc<Edition>) = example("lost-interpreter");
    let take = Take::load(&edition, Take::read(&project.takes().unwrap()[0]).unwrap()).unwrap();
    let mut debugger = Debugger::new(&take, &Options::default()).unwrap();
    let at = built_in_sources().iter().position(|it| it.path == "std/gaze.abl").unwrap();
    let file = FileId::new(edition.sources.len() + at);
    let everywhere = debugger
        .stops(file)
        .into_iter()
        .map(|it| Breakpoint { offset: it.start, ..Breakpoint::default() });
    debugger.set_breakpoints(file, &everywhere.collect::<Vec<_>>());
    debugger.resume(Motion::Continue);
    let who = std::iter::repeat_with(|| debugger.run()).flatten().next().unwrap().who.unwrap();

    let mut pause = debugger.paused().unwrap();
    let frame = pause.stack(who).remove(0);
    assert_eq!(frame.span.file, file);
    let variables = pause.scopes(&frame)[1].contents;
    let items = pause.items(variables, 0, usize::MAX).unwrap();
    let own: Vec<_> =
        items.iter().filter_map(|it| Some((it.name.strip_prefix("gaze.")?, &it.value))).collect();
    assert!(!own.is_empty());
    for (name, value) in own.into_iter().take(3) {
        assert_eq!(&pause.evaluate(Some(&frame), name).unwrap().text, value);
    }
}
