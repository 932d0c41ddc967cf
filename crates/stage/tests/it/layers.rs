//! What layers do to the body.

use crate::support::Run;

/// Ann starts at (10, 10). Her top layer has this text, and the one below walks east and talks.
fn under(top: &str) -> Run {
    Run::new(&format!(
        r#"behaving_entity Walker {{
            sequential behavior go(String place) {{ act walkTo(place); }}
            parallel behavior chat() {{ act walkTo(east); {{ act say("Hm."); mental_act {{ System.out.println("said"); }} }} }}
            sequential behavior stay() {{ wait; }}
            layers {{ {top}; do chat(); }}
        }}
        scene field {{
            floor {{ outline (0, 0) (999, 999); point east (990, 10); point south (10, 990); }}
            cast Ann = Walker() at (10, 10) facing east;
        }}"#
    ))
}

/// How far she gets east and south in five seconds, as shares of a plain walk.
fn progress(top: &str) -> [f32; 2] {
    let [plain, own] = ["off do stay()", top].map(|it| under(it).to(50).figure("Ann").at);
    [own.x, own.y].map(|it| ((it - 10.0) / (plain.x - 10.0) * 20.0).round() / 20.0)
}

#[test]
fn a_throttling_walk_blends_with_the_one_below() {
    assert_eq!(progress("do go(south) throttling legs by 0.25"), [0.75, 0.25]);
    assert_eq!(progress("do stay() throttling by 0.5"), [0.5, 0.0]);
}

#[test]
fn suppressing_a_part_of_the_body_leaves_the_others() {
    assert_eq!(progress("do stay() suppressing legs"), [0.0, 0.0]);
    assert_eq!(under("do stay() suppressing legs").to(20).when("said"), 8);
    assert_eq!(progress("do stay() suppressing voice"), [1.0, 0.0]);
    assert!(under("do stay() suppressing voice").to(50).log.iter().all(|it| !it.ends_with("said")));
}

#[test]
fn side_by_side_the_higher_layer_has_what_both_want() {
    assert_eq!(progress("do go(south) alongside"), [0.0, 1.0]);
    assert_eq!(progress("do stay() alongside"), [1.0, 0.0]);
}

#[test]
fn a_layers_adverb_is_the_manner_of_its_acts() {
    assert_eq!(progress(r#"do go(east) "slowly""#), [0.5, 0.0]);
}
