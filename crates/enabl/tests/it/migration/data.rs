//! What becomes of variables, facts and the cast.

use super::{Edits, check};

/// It prints what it has at tick 2. Before that it has changed all but `patience` and `LIMIT`.
const SHOP: &str = r#"
    enum Mood { Calm, Wary }
    wme Rumour { String about; int age; }
    wme Debt { int coins; }
    behaving_entity Keeper {
        tweak float patience = 4 in 0 .. 12;
        tweak int prices = 1 in 0 .. 500;
        final int LIMIT = 10;
        int visits = 0;
        double cash = 0;
        Mood mood = Mood.Calm;
        Rumour latest;
        WME held;
        List<WME> notes = new ArrayList<>();
        initial_tree { sequential {
            mental_act {
                prices = 300; visits = 7; cash = 2.5; mood = Mood.Wary;
                latest = new Rumour("war", 3); add(latest);
                held = new Debt(5); add(held); notes.add(held);
            }
            with (success_test { (System.currentTimeMillis() >= 200) }) wait;
            mental_act { System.out.println(0); }
        } }
    }"#;

#[track_caller]
fn shop(edits: Edits<'_>, shown: &str, expected: &str) {
    let print = format!("println(\"\" + {shown})");
    check(SHOP, 1, &[edits, &[("println(0)", &print)]].concat(), expected);
}

#[test]
fn variables_go_by_name() {
    shop(
        &[
            ("int visits = 0;", "int visits = 1; int fresh = visits + LIMIT;"),
            ("double cash = 0;", ""),
            ("cash = 2.5;", ""),
        ],
        "visits + ' ' + fresh",
        "The variable `Keeper.cash` is gone.
        The variable `Keeper.fresh` is new.
        2 Keeper 7 17",
    );
    shop(
        &[("int visits = 0;", "int calls = 0; renamed visits to calls;"), ("visits = 7;", "")],
        "calls",
        "2 Keeper 7",
    );
}

#[test]
fn a_number_converts_only_if_that_loses_nothing() {
    shop(
        &[("int visits", "double visits"), ("double cash", "float cash"), ("2.5;", "0;")],
        "visits + ' ' + cash",
        "2 Keeper 7.0 2.5",
    );
    shop(
        &[("double cash = 0", "int cash = -1"), ("2.5;", "0;"), ("int visits", "byte visits")],
        "visits + ' ' + cash",
        "The variable `Keeper.cash` is reset, as its value no longer fits.
        2 Keeper 7 -1",
    );
}

#[test]
fn a_tweak_follows_its_declaration_unless_it_has_been_moved() {
    shop(
        &[
            ("patience = 4", "patience = 6"),
            ("prices = 1", "prices = 2"),
            ("LIMIT = 10", "LIMIT = 11"),
        ],
        "patience + ' ' + prices + ' ' + LIMIT",
        "The variable `Keeper.patience` takes its newly declared value.
        The variable `Keeper.LIMIT` takes its newly declared value.
        2 Keeper 6.0 300 11",
    );
    shop(
        &[("0 .. 500", "0 .. 100")],
        "prices",
        "The variable `Keeper.prices` is reset, as its value no longer fits.
        2 Keeper 1",
    );
}

#[test]
fn enum_constants_go_by_name() {
    shop(&[("{ Calm, Wary }", "{ Wary, Glad, Calm }")], "mood", "2 Keeper Wary");
    let guarded = ("Mood.Wary", "Mood.Guarded");
    shop(
        &[guarded, ("Wary }", "Glad, Guarded } renamed Mood.Wary to Guarded;")],
        "mood",
        "2 Keeper Guarded",
    );
    shop(
        &[guarded, ("Wary }", "Guarded }")],
        "mood",
        "The variable `Keeper.mood` is reset, as its value no longer fits.
        2 Keeper Calm",
    );
}

#[test]
fn fields_go_by_name() {
    shop(
        &[("String about; int age;", "float trust = 0.5f; long age;"), (r#"("war", 3)"#, "()")],
        "latest.trust + ' ' + latest.age",
        "The field `Rumour.about` is gone.
        The field `Rumour.trust` is new.
        2 Keeper 0.5 3",
    );
    shop(
        &[
            (
                "wme Rumour { String about;",
                "renamed Rumour to Talk; renamed Talk.about to topic; wme Talk { String topic;",
            ),
            ("Rumour latest", "Talk latest"),
            ("new Rumour", "new Talk"),
        ],
        r#"latest.topic + entityMem.lookupWME("Talk").size()"#,
        "2 Keeper war1",
    );
}

#[test]
fn the_facts_of_a_type_that_is_gone_are_dropped_and_references_to_them_are_null() {
    shop(
        &[("wme Debt { int coins; }", ""), ("new Debt(5)", "latest")],
        r#"held + notes + entityMem.lookupWME("Rumour").size()"#,
        "The type `Debt` is gone, and 1 fact with it.
        2 Keeper null[null]1",
    );
}

const MARKET: &str = r#"
    behaving_entity Trader(String ware) {
        int price = 1;
        initial_tree { sequential {
            with (success_test { (System.currentTimeMillis() >= 200) }) wait;
            mental_act { System.out.println(ware + " " + price); }
        } }
    }
    scene market { cast Ann = Trader("figs"); cast Bob = Trader("tea") { price = 3; } }"#;

#[test]
fn characters_join_and_leave_with_the_scenes_cast() {
    check(
        MARKET,
        1,
        &[(r#"cast Ann = Trader("figs");"#, r#"cast Cy = Trader("salt") { price = 9; }"#)],
        "Ann leaves the cast.
        Cy joins the cast.
        2 Bob tea 3
        2 Cy salt 9",
    );
    check(
        MARKET,
        1,
        &[(
            "scene market { cast Ann",
            "renamed Ann to Anna; renamed market to fair; scene fair { cast Anna",
        )],
        "2 Anna figs 1\n2 Bob tea 3",
    );
    check(
        MARKET,
        1,
        &[("scene market { cast Ann", "scene fair { cast Anna")],
        "The scene `market` is gone.\n2 Ann figs 1\n2 Bob tea 3",
    );
}

#[test]
fn a_new_parameter_gets_its_value_from_the_scene() {
    check(
        MARKET,
        1,
        &[
            ("(String ware)", "(int stock, String ware)"),
            ("+ price", "+ stock"),
            ("(\"figs", "(4, \"figs"),
            ("(\"tea", "(8, \"tea"),
        ],
        "The variable `Trader.stock` is new.\n2 Ann figs 4\n2 Bob tea 8",
    );
}

#[test]
fn renaming_a_type_that_hid_a_library_type_leaves_that_one_alone() {
    let source = "wme Group { } renamed Set to Group;
        behaving_entity A {
            register act count(Set all) { duration 2 ticks; }
            initial_tree { act count(new HashSet()); }
        }";
    check(source, 1, &[("2 ticks", "3 ticks")], "2 A succeeded count([])");
}
