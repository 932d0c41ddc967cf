//! The examples' characters have nothing but what their rehearsals teach.

use std::path::{Path, PathBuf};

use enabl::Project;
use enabl_lab::Take;
use enabl_rehearsal::learn;

use crate::support::says;

fn example(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(name)
}

#[test]
fn each_is_learned_from_nothing_in_a_few_rehearsals() {
    for (name, role, most, may_give_reasons) in
        [("bartender", "Bartender", 8, false), ("party-rehearsed", "Host", 5, true)]
    {
        let project = Project::load(&[example(name)]).unwrap();
        let rehearsals =
            Vec::from_iter(project.rehearsals().unwrap().iter().map(|it| Take::read(it).unwrap()));
        let lines =
            || rehearsals.iter().flat_map(|it| it.text.lines()).filter(|it| it.starts_with("at "));
        let has_reasons = lines().any(|it| it.contains(" because ") || it.contains(") for "));
        assert!(rehearsals.len() <= most && has_reasons == may_give_reasons);

        let blank = learn(&project, &[]).unwrap().project;
        assert!(
            blank
                .sources
                .iter()
                .any(|it| it.text.contains(&format!("behaving_entity {role} {{\n}}")))
        );
        assert_eq!(learn(&blank, &rehearsals).unwrap().project.sources, project.sources);
    }
}

#[test]
fn the_bartenders_shortcut_teaches_the_age_limit() {
    let folder = example("bartender");
    let shortcut = ["1-a-sale.take", "2-a-minor.take"]
        .map(|it| Take::read(&folder.join("shortcut").join(it)).unwrap());
    let learning = learn(&Project::load(&[folder]).unwrap(), &shortcut).unwrap();
    says(&learning, "their age is not below 18");
}
