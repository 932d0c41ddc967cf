//! The methods, constructors and static members of WME types.

use crate::support::{story, world};

/// What the steps print, after these declarations.
fn printed(declarations: &str, steps: &str) -> Vec<String> {
    let source = format!(
        "void show(Object it) {{ System.out.println(it); }} {declarations}
         behaving_entity A {{ initial_tree {{ sequential {{ {steps} }} }} }}"
    );
    story(&mut world(&source))
        .iter()
        .map(|it| it.rsplit(": ").next().unwrap().rsplit(' ').next().unwrap().to_owned())
        .collect()
}

const SHAPES: &str = r#"
    wme Shape {
        static int made = 0;
        final String name;
        int size = 1;
        Shape() { this("shape"); }
        Shape(String name) { this.name = name; made++; }
        int getArea() { return size; }
        int getArea(int times) { return times * getArea(); }
        String getLabel() { return name + size; }
    }
    wme Square extends Shape { int getArea() { return size * size; } }
    wme Cube extends Square { Cube(int size) { setSize(size); } int getArea() { return 6 * super.getArea(); } }
"#;

#[test]
fn a_call_goes_by_the_objects_own_type_and_super_by_the_one_above() {
    let code = "mental_act { Shape it = new Cube(2); show(it.getArea()); show(it.getArea(2)); show(new Square().getArea()); }";
    assert_eq!(printed(SHAPES, code), ["24", "48", "1"]);
}

#[test]
fn each_constructor_starts_with_another_once() {
    let code = r#"mental_act { show(new Cube(3).getLabel()); show(new Shape("dot").name); show(Cube.made); }"#;
    assert_eq!(printed(SHAPES, code), ["shape3", "dot", "2"]);
}

#[test]
fn a_pattern_tests_and_binds_what_a_getter_works_out() {
    let steps = r#"
        int area, least;
        mental_act { add(new Square()); add(new Cube(1)); add(new Cube(2)); }
        if { (Shape area > 1 area :: area label != "shape1") } mental_act { show(area); }
        if { !(Shape area > 24) (Shape area :: least) !(Shape area < least) } mental_act { show(least); }"#;
    assert_eq!(printed(SHAPES, steps), ["24", "1"]);
}

#[test]
fn a_wait_wakes_when_what_a_getter_reads_changes() {
    let steps = "
        Shape it = new Square();
        mental_act { add(it); }
        parallel {
            { wait until { (Shape area == 9) }; mental_act { show(System.currentTimeMillis()); } }
            { wait 2 seconds; mental_act { it.size = 3; } }
        }";
    assert_eq!(printed(SHAPES, steps), ["2000"]);
}

#[test]
fn a_class_has_static_members_nested_names_and_host_methods() {
    let class = "
        constants Box;
        enum Lid { On, Off }
        class Box {
            static final int SIDES = 6;
            static int twice(int n) { return 2 * n; }
            Map<String, Integer> items = new HashMap<>();
            int edges = twice(SIDES);
            host query int weight() { return edges + 1; }
        }";
    let code = r#"mental_act {
        Box it = new Box();
        it.items.replace("a", 1); show(it.items.size());
        it.items.put("a", 2); show(it.items.replace("a", 3) + it.items.get("a"));
        show(it.weight() + SIDES); show(Box.Lid.Off);
    }"#;
    assert_eq!(printed(class, code), ["0", "5", "19", "Off"]);
}
