//! The style, case by case: tidy text is left alone, and untidy text becomes this.

use enabl_syntax::{format, take};

#[track_caller]
fn tidy(text: &str) {
    becomes(text, text);
}

/// Both texts may start with a line break, which is dropped.
#[track_caller]
fn becomes(untidy: &str, expected: &str) {
    let expected = expected.strip_prefix('\n').unwrap_or(expected);
    for text in [untidy, expected] {
        let actual = format(text).unwrap();
        assert!(actual == expected, "got:\n{actual}\ninstead of:\n{expected}");
    }
}

#[test]
fn short_things_stay_on_one_line() {
    tidy(
        r#"
wme T { int a; int b; }
enum Mood { Calm, Sullen }
sequential behavior rest() { }
sequential behavior count() as twice {
    precondition { World t = (T a :: n b > -1) !(U) { Ann (V) } (n < 3) }
    uses hands, seat("sofa") else restart;
    mental_act { x++; }
    with (priority -2, success_test { (T) }, searchMem = {a, b}) wait;
    if { (T) } act nod(); else act shrug();
    guest: subgoal gaze.look(self);
}
rule r { t = (T) -> (! t) (U n = 1) ({ x--; }) }
renamed greet:warm to fond;
tweak float f = 1 in 0 .. 2;
import a.b.*;
"#,
    );
}

#[test]
fn what_the_author_spread_out_stays_so() {
    becomes(
        "sequential behavior a()\n{\n\tprecondition{(A)\n(B)}\n\n\n\n\tmental_act\n\t{\n\n\t\tx++;y++;\n\n\t}\n}",
        "
sequential behavior a() {
    precondition {
        (A)
        (B)
    }

    mental_act {
        x++;
        y++;
    }
}
",
    );
}

#[test]
fn java_is_spaced_as_java() {
    becomes(
        "void f ( final List < List<? extends A> >[ ] l ){\nint [ ] a={1,2},b ;x=( int )- -y+a [0]++>>2;\
         for(int i=0;i<n;i++)g(! p,1 .h());for(;;);outer:while(a)break outer;\
         if(a){\nb();\n}\nelse if(c)d();\nelse{e();}\
         try{\na();\n}\ncatch(E e){\n}finally{\nb();\n}do{\nx--;\n}\nwhile(x>0);\
         switch(x){\ncase 1:case 2:return;default:\na();break;}}",
        "
void f(final List<List<? extends A>>[] l) {
    int[] a = {1, 2}, b;
    x = (int) - -y + a[0]++ >> 2;
    for (int i = 0; i < n; i++) g(!p, 1 .h());
    for (;;) ;
    outer: while (a) break outer;
    if (a) {
        b();
    } else if (c) d();
    else { e(); }
    try {
        a();
    } catch (E e) { }
    finally {
        b();
    }
    do {
        x--;
    } while (x > 0);
    switch (x) {
        case 1:
        case 2: return;
        default:
            a();
            break;
    }
}
",
    );
}

#[test]
fn long_lines_are_broken_at_the_outermost_place() {
    let expected = r#"
sequential behavior announceTheWinner(
    Character winner, Character loser, String prize, int margin, boolean isFinal
) {
    precondition {
        result = (Result winner == winner loser == loser margin :: lead)
        !(Objection against == result)
    }
    with (ignore_failure, success_test {
        (Applause volume > 3 from :: someone) (someone != winner && someone != loser)
    }) wait;
    with (ignore_failure, priority 10, effect_only)
        subgoal speech.say(winner, "Well done, all the same.");
    mental_act {
        if (best == null || interest.urgency > best.urgency
            || (interest.urgency == best.urgency && interest.served < best.served)) { best = it; }
        Spot middle =
            new Spot(there.x + (here.x - there.x) * share, there.y + (here.y - there.y) * share);
        addTopic("the lift", Odile, List.of(
            "They have written again about the lift.",
            "What do they say?",
            "That they regret it. They have regretted it since March."));
        return manner.equals(SHUFFLING) ? ""
            : self + " walks on" + (manner.isEmpty() ? "." : ", " + manner + ".");
    }
}
"#;
    becomes(&expected.replace('\n', " "), expected);
}

#[test]
fn a_line_may_have_a_hundred_columns() {
    let line = |width: usize| format!("String s = \"{}\";\n", "é".repeat(width - 14));
    tidy(&line(100));
    becomes(&line(101), &line(101).replace("= ", "=\n    "));
}

#[test]
fn comments_stay_where_they_are() {
    becomes(
        "\n\n// head  \n\n\n/// doc\nwme T{ // why\n\nint /* a */ a/* b */;   // trailing\n\n// last\n\n}\n\
         \t/**\n\t * stars\n\t */\nvoid f(/* none */){/* nothing */}\n/* a\n     drawing */\n\
         int x=1+ // one\n2;\nvoid g(){\nif(a){\nb();\n}\n// or\nelse c();}// end",
        "
// head

/// doc
wme T { // why

    int /* a */ a /* b */; // trailing

    // last
}
/**
 * stars
 */
void f(/* none */) { /* nothing */ }
/* a
     drawing */
int x = 1
    + // one
        2;
void g() {
    if (a) {
        b();
    }
    // or
    else c();
} // end
",
    );
}

#[test]
fn line_ends_and_the_byte_order_mark_are_kept() {
    becomes(
        "\u{FEFF}int a;\r\n/* b\n*/ int c;\rint d;",
        "\u{FEFF}int a;\r\n/* b\r\n */ int c;\r\nint d;\r\n",
    );
    becomes("int a;\rint b;\x1A", "int a;\nint b;\n");
    becomes(" \n\n", "");
    becomes("// alone", "// alone\n");
}

#[test]
fn a_text_with_errors_is_refused() {
    assert_eq!(format("int a").unwrap_err(), enabl_syntax::parse("int a").errors());
    for text in ["at 1 cue a()\nat soon", "take 99\nseed 1"] {
        assert_eq!(take::format(text).unwrap_err(), take::parse(text).errors);
    }
}

#[track_caller]
fn take_becomes(untidy: &str, expected: &str) {
    assert_eq!(take::format(untidy).unwrap(), expected);
    assert_eq!(take::format(expected).unwrap(), expected);
}

#[test]
fn the_ticks_of_a_run_are_aligned() {
    take_becomes(
        "\n  take  1\nat 3 cue a( )\n # why\nat 120 : 2 cue b()   # so\nat 200\n\n\n\nat 9 cue c()\n\n",
        "take 1\nat 3      cue a()\n# why\nat 120:2  cue b() # so\nat 200\n\nat 9    cue c()\n",
    );
    take_becomes("\u{FEFF}seed  1\r\nticks 2", "\u{FEFF}seed 1\r\nticks 2\r\n");
}

#[test]
fn a_takes_words_are_spaced() {
    take_becomes(
        "at 10 Ann change R (a :\"# x\",b:[ 1,-2 ]) to(u:Unit@3)\nat 11 remove @ 0\nat 12 cue to (1)\n\
         expect Ann choose a : b then Ann holds{(R n>1)!(S)}by 3\nexpect holds { (  }\nset x=1",
        "at 10   Ann change R(a: \"# x\", b: [1, -2]) to (u: Unit@3)\nat 11   remove @0\nat 12   cue to(1)\n\
         expect Ann choose a:b then Ann holds { (R n > 1) !(S) } by 3\nexpect holds { (  }\nset x = 1\n",
    );
}

#[test]
fn a_recording_stays_as_it_was_written() {
    let recording = include_str!("../../../lab/tests/fixtures/recording-1.take");
    take_becomes(recording, recording);
}
