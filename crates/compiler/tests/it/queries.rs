//! Conditions that are compiled against a program from outside it.

use std::fmt::Debug;

use enabl_compiler::{Query, compile_queries};
use enabl_program::{Id, Table};

use crate::{program, sources};

const TOWN: &str = r#"wme Rumour { String about; int age; } int score;
    behaving_entity Civilian {
        tweak float patience = 4;
        sequential behavior ask() { precondition { (Rumour age == 1) } wait; }
        initial_tree { with (success_test { (Rumour) }) subgoal ask(); }
    }
    ending over { (score > 10000000000L) }"#;

fn query(entity: Option<&str>, text: &str) -> Query {
    Query { entity: entity.map(str::to_owned), text: text.to_owned() }
}

#[track_caller]
fn assert_extends<I: Id, T: Debug>(longer: &Table<I, T>, shorter: &Table<I, T>) {
    let shown = |table: &Table<I, T>| Vec::from_iter(table.values().map(|it| format!("{it:?}")));
    assert_eq!(shown(longer)[..shorter.len()], shown(shorter));
}

#[test]
fn queries_only_append_to_the_program() {
    let queries = [
        query(Some("Civilian"), r#"{ (Rumour about == "x") (patience > 2) }"#),
        query(None, "{ (new long[2][2].length + score > 20000000000L) !(Rumour age == 1) }"),
    ];
    let (plain, asked) = (program(&[TOWN]), compile_queries(&sources(&[TOWN]), &queries).unwrap());
    let added: Vec<_> = asked.conditions.iter().map(|it| it.index()).collect();
    assert_eq!(added, [plain.conditions.len(), plain.conditions.len() + 1]);

    let asked = asked.program;
    macro_rules! tables {
        ($($table:ident)*) => { $(assert_extends(&asked.$table, &plain.$table);)* };
    }
    tables!(files texts numbers classes code conditions patterns entities behaviors steps goals);
    assert_extends(&asked.analysis().indexes, &plain.analysis().indexes);
    assert_extends(&asked.analysis().plans, &plain.analysis().plans);
    assert_eq!(asked.analysis().indexes.len(), plain.analysis().indexes.len() + 1);
}

#[test]
fn a_mistake_is_reported_within_its_query() {
    let queries = [
        query(None, "{ (score > 1) }"),
        query(Some("Civilian"), r#"{ (Rumor about == "x") }"#),
        query(None, "{ (patience > 2) }"),
        query(Some("Soldier"), "{ (Rumour) }"),
        query(None, "{ (Rumour) } and more"),
        query(None, "{ (score++ > 1) }"),
        query(None, ""),
    ];
    let errors = compile_queries(&sources(&[TOWN]), &queries).unwrap_err();
    let found = errors.iter().map(|(at, it)| {
        (*at, it.code, &queries[*at].text[it.span.start as usize..it.span.end as usize])
    });
    assert_eq!(
        found.collect::<Vec<_>>(),
        [
            (1, "unknown-type", "Rumor"),
            (2, "unknown-name", "patience"),
            (3, "unknown-entity", "{ (Rumour) }"),
            (4, "syntax", "and"),
            (5, "impure-query", "score++"),
            (6, "syntax", ""),
        ]
    );
}

#[test]
fn a_query_that_is_nested_too_deeply_or_asks_about_a_broken_program_is_refused() {
    let code = |source, text: &str| {
        compile_queries(&sources(&[source]), &[query(None, text)]).unwrap_err()[0].1.code
    };
    assert_eq!(code(TOWN, &format!("{{ {}", "(".repeat(5000))), "syntax");
    assert_eq!(code("behaving_entity A { int n = m; }", "{ (true) }"), "broken-program");
    assert_eq!(code("", "{ (true) }"), "broken-program");
}
