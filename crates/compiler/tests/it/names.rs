//! Stable names, declared renames, and the digest.

use enabl_compiler::{Options, Source, compile};
use enabl_program::{EntityId, Namespace, Program};

use crate::{JAVA, MARKET, program};

fn entity(members: &str) -> Program {
    program(&[&format!("package town; behaving_entity A {{ int n; String s; {members} }}")])
}

/// Without the two roots.
fn names(program: &Program) -> Vec<&str> {
    program.behaviors.values().skip(2).map(|it| it.name.as_str()).collect()
}

fn heirs<'p>(program: &'p Program, old: &str) -> Vec<&'p str> {
    let found = program.behaviors_once_named(old).into_iter();
    found.map(|it| program.behaviors[it].name.as_str()).collect()
}

#[test]
fn a_name_survives_layout_neighbours_numbers_and_strings() {
    let before = entity(r#"sequential behavior b() { precondition { (n > 1 && s.equals("x")) } }"#);
    let after = entity(
        r#"sequential behavior b() {}
        sequential behavior b() {}
        sequential behavior b() {
            precondition { (n/**/>-2.5 && s.equals("y")) }
            if { (n > 2) } wait; else wait;
        }
        sequential behavior b() { precondition { (n > 7 && s.equals("z")) } }
        sequential behavior b() as last { precondition { (n > 7) } }"#,
    );
    let name = names(&before)[0];
    assert!(name.starts_with("town.A.b()#"), "{name}");
    let [second, then, otherwise] = [".2", "/1", "/1e"].map(|it| format!("{name}{it}"));
    assert_eq!(
        names(&after),
        ["town.A.b()", "town.A.b().2", name, &second, "town.A.b():last", &then, &otherwise],
    );
}

#[test]
fn an_old_name_means_its_heir_or_else_the_siblings_that_it_may_have_become() {
    let program = entity(
        "wme Gossip {}
        sequential behavior welcome(Gossip[] all) as fond { sequential { wait; } }
        sequential behavior welcome(Gossip[] all) { wait; }
        renamed Clerk to A; renamed Rumour to Gossip;
        renamed hail to greet; renamed greet to welcome; renamed greet:warm to fond;",
    );
    let (fond, plain) = ("town.A.welcome(Gossip[]):fond", "town.A.welcome(Gossip[])");
    assert_eq!(heirs(&program, plain), [plain]);
    assert_eq!(heirs(&program, "Clerk.hail(Rumour[]):warm"), [fond]);
    assert_eq!(heirs(&program, "Clerk.hail(Rumour[]):warm/1"), [format!("{fond}/1")]);
    assert_eq!(heirs(&program, "town.A.greet(Gossip[])#abcdef.2"), [fond, plain]);
    assert_eq!(heirs(&program, "town.A.greet(Gossip[]):cold"), [plain]);
    assert_eq!(heirs(&program, "town.Clerk.initial_tree"), ["town.A.initial_tree"]);
    for gone in ["town.A.welcome()", "town.B.welcome(Gossip[])", "", ")(/."] {
        assert_eq!(heirs(&program, gone), [""; 0], "{gone}");
    }
}

#[test]
fn a_rename_applies_within_its_reach_and_is_stored() {
    let compiled = program(&["enum Mood { Guarded } wme Gossip { int topic; }
        wme Secret extends Gossip {} register act speak(); int score;
        behaving_entity A { int calm; renamed patience to calm; } behaving_entity B { int calm; }
        scene square { cast Omar = A; }
        renamed Rumour.about to subject; renamed Gossip.subject to topic; renamed Rumour to Gossip;
        renamed Mood.Wary to Guarded; renamed say to speak; renamed points to score;
        renamed market to square; renamed Farid to Omar;"]);
    let program = Program::from_bytes(&compiled.to_bytes()).unwrap();
    let members = |name| Namespace::Members(program.analysis().class(name).unwrap());
    for (namespace, old, new) in [
        (Namespace::Types, "Rumour", "Gossip"),
        (members("Gossip"), "about", "topic"),
        (members("Secret"), "about", "topic"),
        (members("Mood"), "Wary", "Guarded"),
        (Namespace::Acts, "say", "speak"),
        (Namespace::Types, "say", "say"),
        (Namespace::Variables(EntityId::WORLD), "points", "score"),
        (Namespace::Variables(EntityId(1)), "patience", "calm"),
        (Namespace::Variables(EntityId(2)), "patience", "patience"),
        (Namespace::Scenes, "market", "square"),
        (Namespace::Characters, "Farid", "Omar"),
    ] {
        assert_eq!(program.current_name(namespace, old), new, "{namespace:?}");
    }
}

#[test]
fn a_digest_ignores_paths_comments_and_layout_and_nothing_else() {
    let digest = |path: &str, text: &str| {
        let sources = [Source { path: path.to_owned(), text: text.to_owned() }];
        compile(&sources, &Options::default()).program.unwrap().digest()
    };
    for text in [MARKET, JAVA] {
        let text = format!("{text}\nint level; invariant sane {{ (level < 2) }}");
        let moved = format!("// Moved.\n{}", text.replace('\n', "  \n\n"));
        assert_eq!(digest("a.abl", &text), digest("elsewhere/b.abl", &moved));
        assert_ne!(
            digest("a.abl", &text),
            digest("a.abl", &text.replace("(level < 2)", "(level < 3)"))
        );
    }
}
