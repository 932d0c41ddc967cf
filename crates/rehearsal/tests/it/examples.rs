//! The examples' characters have nothing but what their rehearsals teach.

use std::path::Path;

use enabl::Project;
use enabl_lab::Take;
use enabl_rehearsal::learn;

#[test]
fn each_is_learned_from_nothing_in_a_few_rehearsals() {
    for (name, role, most, may_give_reasons) in
        [("bartender", "Bartender", 8, false), ("party-rehearsed", "Host", 5, true)]
    {
        let project = Project::load(&[Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../../examples")
            .join(name)])
        .unwrap();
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
