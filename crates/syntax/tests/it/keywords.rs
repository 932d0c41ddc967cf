//! Every ABL keyword is also a name.

use enabl_syntax::SyntaxKind;

use crate::support::{parse, valid};

/// `NAME` stands in every place where a name can.
const PROGRAM: &str = "
    package NAME.NAME;
    enum Mood { NAME }
    behaving_entity NAME {
        wme NAME { int NAME; NAME other; }
        NAME NAME = new NAME(NAME);
        int NAME(NAME NAME) { return NAME(NAME.NAME); }
        register act NAME(NAME) with NAME;
        tweak int NAME = NAME in NAME .. NAME;
        conflict NAME NAME;
        property NAME NAME;
        invariant NAME { (NAME) }
        renamed NAME to NAME;
        renamed NAME.NAME:NAME to NAME;
        sequential behavior NAME(NAME NAME) as NAME {
            teammembers NAME NAME;
            precondition { NAME = (NAME NAME :: NAME NAME == NAME) (NAME > 1) { NAME (NAME) } }
            NAME NAME = null;
            List<NAME> all;
            act NAME(NAME);
            with (property NAME NAME) spawngoal NAME.NAME() at NAME;
            mental_act {
                NAME NAME = (NAME) NAME;
                NAME = 1;
                NAME++;
                NAME.NAME();
                NAME();
                NAME[0] = 1;
                NAME: for (NAME NAME : NAME) { break NAME; }
            }
        }
        rule NAME { (NAME) -> NAME = (NAME NAME = NAME) }
    }
    scene NAME { cast NAME = NAME; invariant NAME { (NAME) } }
    cue NAME(int NAME in 1..2) { label NAME; NAME = 1; NAME.NAME(); }
    ending NAME { (NAME) }
";

fn kinds(text: &str) -> Vec<SyntaxKind> {
    valid(text).descendants_with_tokens().map(|element| element.kind()).collect()
}

#[test]
fn a_contextual_keyword_parses_like_any_other_name() {
    let expected = kinds(&PROGRAM.replace("NAME", "plain"));
    for keyword in SyntaxKind::ALL.iter().filter(|kind| kind.is_contextual_keyword()) {
        assert!(kinds(&PROGRAM.replace("NAME", keyword.text())) == expected, "{keyword:?}");
    }
}

#[test]
fn a_word_has_its_keyword_kind_only_as_a_keyword() {
    let words = kinds("initial_tree { act act(); }").into_iter();
    let words: Vec<_> =
        words.filter(|&kind| kind == SyntaxKind::Ident || kind.is_keyword()).collect();
    assert_eq!(words, [SyntaxKind::InitialTreeKw, SyntaxKind::ActKw, SyntaxKind::Ident]);
}

#[test]
fn a_step_without_brackets_is_a_variable_only_if_there_is_such_a_type() {
    assert!(kinds("wme act {} initial_tree { act nod; }").contains(&SyntaxKind::VarDecl));
    assert_eq!(parse("initial_tree { act nod; }").errors().len(), 1);
}
