//! `enabl doc`

use crate::sandbox::Sandbox;

const BELL: &str = r#"
/// Rings a bell.
///
/// One ringer at a time.
module acme.bell level body;

use acme.rope;
/// Hauls on the rope.
needs act pull(int);
needs wme Hour { int count; }

public enum Peal {
    /// One stroke.
    Single,
    Full
}
getter wme Ringing { Peal peal; }
public final int STROKES = 12;
public shared resource tower;
/// Strokes a second.
tweak float pace = 1 in 0.5 .. 4;

/// Asks for a peal.
setter void ask(
    Peal peal, // which
    int times) { secret = 1; }
getter boolean isRinging() { return secret > 0; }
/// Quietly.
open sequential behavior ring() { precondition { (secret > 0) } }
/// Or loudly.
open sequential behavior ring() { }
setter interaction toast(Character host, Character guest) { initiator host; responder guest; }
cue knock() { phrases "knock", "rap *"; secret++; }

/// A secret.
int secret;
wme Secret { }
enum Secrets { A }
resource secrecy;
void keepSecret() { }
sequential behavior secretly() { }
manager { subgoal secretly(); }
"#;

#[test]
fn a_page_has_all_that_is_public_and_nothing_else() {
    let page = Sandbox::with(BELL).enabl("doc main.abl acme.bell").exits(0).stdout;
    assert!(!page.to_lowercase().contains("secre"));
    insta::assert_snapshot!(page);
}

#[test]
fn modules_of_the_project_its_dependencies_and_the_library_are_found() {
    let sandbox = Sandbox::with(BELL);
    sandbox.enabl("doc std.stage").exits(0).shows("`wme Spot`").shows("act walkTo(Spot target)");
    sandbox.write("enabl.toml", "dependencies.ropes.path = 'ropes'").write("ropes/enabl.toml", "");
    sandbox.write("ropes/a.abl", "/// Knots.\nmodule acme.knot;");
    let listed = sandbox.enabl("doc").exits(0).stdout;
    let words = listed.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        words.starts_with("acme.bell this project Rings a bell. acme.knot ropes Knots. std."),
        "{listed}"
    );
    sandbox.enabl("doc acme.knot").prints("# `acme.knot`\n\nKnots.\n");
    sandbox.enabl("doc . acme.not").exits(2).says("the modules are acme.bell, acme.knot");
    sandbox
        .write("ropes/b.abl", "module acme.knot; void (")
        .enabl("doc acme.knot")
        .exits(1)
        .says("ropes/b.abl");
}

#[test]
fn pages_replace_only_earlier_pages() {
    let sandbox = Sandbox::with(BELL);
    for _ in 0..2 {
        sandbox.enabl("doc main.abl --out pages").exits(0);
    }
    assert!(sandbox.read("pages/std.stage.md").contains("## Acts"));
    sandbox
        .write("pages/acme.bell.md", "Mine")
        .enabl("doc main.abl acme.bell --out pages")
        .exits(2);
    assert_eq!(sandbox.read("pages/acme.bell.md"), "Mine");
}

#[test]
fn nothing_breaks_out_of_its_place_on_the_page() {
    let source = "/// <b> `List<T>` \u{1b}\n/// # Big\n/// ===\n/// ` <i>\n/// ```abl\n/// <open\nmodule __a__;\n\
                  tweak String s = \"`` <b>\";";
    Sandbox::with(source).enabl("doc main.abl __a__").prints(
        "# `__a__`\n\n\\<b> `List<T>`\n\\# Big\n\\=\\=\\=\n\\` \\<i>\n```\n<open\n```\n\n\
         ## Tweaks\n\n- ``` tweak String s = \"`` <b>\" ```\n",
    );
}
