//! How far a search gets, where it starts, and what it depends on.

use enabl_explore::{Kind, MergeError, Origin, Report, Shard, Strategy, Wishes};
use enabl_lab::{Lookout, Options, Replay, Take};

use crate::support::{compile, found, moves, search, start, takes};

/// One run in 3.5 billion opens it, and the noise keeps any two states from being alike.
const LOCK: &str = "behaving_entity A {
    int turn = 0;
    int right = 0;
    double noise = 0;
    sequential behavior dial() { mental_act { if (turn % 3 == 1) right++; } }
    sequential behavior dial() { mental_act { if (turn % 3 == 0) right++; } }
    sequential behavior dial() { mental_act { if (turn % 3 == 2) right++; } }
    initial_tree { sequential {
        repeat 20 times { subgoal dial(); act hold(1); mental_act { turn++; noise += Math.random(); } }
        mental_act { right = 1 / (20 - right); }
    } }
}";

#[test]
fn a_fault_behind_twenty_choices_is_found_where_random_play_is_lost() {
    let edition = compile(LOCK);
    let guided = search(start(&edition), takes(6000));
    assert_eq!(found(&edition, &guided), ["error: mental_act { right = 1 / (20 - right); }"]);
    assert!(!guided.exhaustive && guided.findings[0].moves <= 20);
    let random = search(start(&edition), Wishes { strategy: Strategy::Random, ..takes(6000) });
    assert_eq!(random.findings, []);
}

#[test]
fn the_number_of_threads_changes_nothing() {
    for program in [LOCK.to_owned(), LOCK.replace("Math.random()", "0")] {
        let edition = compile(&program);
        let [one, five] = [1, 5].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| search(start(&edition), takes(1500)))
        });
        assert_eq!(one, five);
    }
}

const VAULT: &str = r#"
    int gold = 0;
    cue enter(String word) { gold = word.length() == 41 ? 1 : gold; }
    cue spend() { precondition { (gold > 0) } gold = 1 / (gold - 1); }
    behaving_entity A { initial_tree { act hold(5); } }"#;

#[test]
fn a_search_starts_from_a_take_or_a_save() {
    let edition = compile(VAULT);
    assert_eq!(search(start(&edition), takes(300)).findings, []);
    let entry = format!("at 9 cue enter({:?})", "x".repeat(41));
    let take = Take::parse(&edition, &entry).unwrap();
    let report = search(Origin::within(&take, &Options::default(), None).unwrap(), takes(300));
    assert_eq!(moves(&report.findings[0]), [&entry, "at 10 cue spend()"]);

    let mut replay = Replay::start(&take, &Options::default()).unwrap();
    replay.run_to(enabl::Moment::before(30));
    let options = Options { save: Some(replay.world().save().into()), ..Options::default() };
    let report = search(Origin::start(&edition, &options).unwrap(), takes(300));
    assert_eq!(moves(&report.findings[0]), ["at 30 cue spend()"]);
}

#[test]
fn a_run_is_found_in_which_something_happens() {
    let edition = compile(LOCK);
    let find = |words: &str, count| {
        let wanted = Some(Lookout::new(&edition, &start(&edition).world(), words).unwrap());
        search(start(&edition), Wishes { wanted, ..takes(count) }).findings
    };
    assert_eq!(find("A holds { (right == 15) } then A act hold", 6000)[0].kind, Kind::Found);
    assert_eq!(find("A holds { (right > turn + 1) }", 300), []);
    let refusal = |words| Lookout::new(&edition, &start(&edition).world(), words).unwrap_err();
    assert!(refusal("never A act hold").contains("name something that happens"));
    assert!(refusal("A act fly").contains("fly"));
}

#[test]
fn shards_have_different_runs_and_merge() {
    let edition = compile(&LOCK.replace("20", "3"));
    let shard =
        |index| search(start(&edition), Wishes { shard: Shard { index, count: 2 }, ..takes(400) });
    let stored =
        |index| Report::from_json(shard(index).to_json().as_bytes(), &start(&edition)).unwrap();
    let (mut all, second) = (stored(0), stored(1));
    assert_eq!(second, shard(1));
    assert_ne!(all.coverage, second.coverage);
    let runs = all.sample.story.runs + second.sample.story.runs;
    all.merge(second, &edition.program).unwrap();
    assert_eq!((all.takes, all.sample.story.runs, all.findings.len()), (800, runs, 1));

    assert!(matches!(all.merge(stored(1), &edition.program), Err(MergeError::Repeated)));
    let foreign = Report::from_json(all.to_json().as_bytes(), &start(&compile(LOCK)));
    assert!(matches!(foreign, Err(MergeError::Foreign)));
    assert!(matches!(
        Report::from_json(br#"{"format":2}"#, &start(&edition)),
        Err(MergeError::Newer(2))
    ));
}
