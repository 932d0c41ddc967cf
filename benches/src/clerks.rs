//! A large generated project.

use std::fmt::Write;

/// A file for each entity, with about so many lines in all. The first has the scene, after `uses`.
pub fn files(entities: usize, lines: usize, uses: &str) -> Vec<String> {
    let mut files: Vec<_> = (0..entities).map(|it| entity(it, lines / entities)).collect();
    let cast: String =
        (0..entities).map(|it| format!("    cast Ann{it} = Clerk{it}();\n")).collect();
    files[0] += &format!("{uses}\nregister act wave(int times);\nscene shop {{\n{cast}}}\n");
    files
}

/// An entity of about so many lines, whose behaviors call each other in a chain.
fn entity(e: usize, lines: usize) -> String {
    let mut text = format!(
        "enum Mood{e} {{ Calm{e}, Cross{e} }}
wme Order{e} {{ Character from; int count; Mood{e} mood; }}

behaving_entity Clerk{e} {{
    tweak int stock = 10 in 0 .. 100;
    initial_tree {{ subgoal errand{e}_0(self, 1); }}
"
    );
    let count = lines / 20;
    for b in 0..count {
        let next = (b + 1) % count;
        _ = write!(
            text,
            "
    /// Serves whoever has waited for number {b}.
    sequential behavior errand{e}_{b}(Character who, int wanted) {{
        context_condition {{ !(Order{e} from == who mood == Cross{e}) }}
        int served = 0;
        // here
        mental_act {{ add(new Order{e}(who, wanted + {b}, Calm{e})); }}
        if {{ order = (Order{e} count > wanted) (order.count <= stock) }} act wave(wanted);
        mental_act {{
            for (int i = 0; i < wanted; i++) served += price{e}_{b}(i);
            System.out.println(who + \" pays \" + served);
        }}
        with (ignore_failure, timeout 5 seconds) subgoal errand{e}_{next}(who, served);
    }}

    int price{e}_{b}(int item) {{
        int base = Math.max(item, {b}) * 2;
        return stock > 5 ? base : base + 1;
    }}

"
        );
    }
    text + "}\n"
}
