//! What an author is told about a wrong `about`, or a wrong line in a take.

use enabl_lab::{Edition, Take};

use crate::support::edition;

#[test]
fn in_an_about() {
    for (clause, message) in [
        ("about { vaule 2; }", "did you mean `value`?"),
        ("about { kind 2; }", "expected `String`"),
        ("about { value 1; value 2; }", "first here"),
        ("about { value Math.random(); }", "may only read"),
        ("about { value n++; }", "may only read"),
        ("about { 2; }", "expected an aspect"),
        ("{ about { } }", "cannot stand inside"),
    ] {
        let text =
            format!("behaving_entity A {{ int n; sequential behavior go() {{ {clause} }} }}");
        let error = Edition::compile(&text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let names =
        "behaving_entity A { sequential behavior go() { int about = 1; about { value about; } } }";
    assert!(Edition::compile(names).is_ok());
}

#[test]
fn in_a_take() {
    let inn = edition("examples/inn");
    for (line, message) in [
        ("at 1 Mara direct doze() urgency 11", "an urgency from 0 to 10"),
        ("at 1 Mara direct doze() within 0 seconds", "at least 1 ms"),
        ("at 1 Mara direct doze() urgency 1 urgency 2", "said this already"),
        ("at 1 Mara direct doze() becuase \"so\"", "`because`"),
        ("at 1 Mara direct dose()", "`doze`"),
        ("expect Mara direction underway", "`under_way`"),
    ] {
        let error = Take::parse(&inn, line).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
