//! The settings of `std.direction` that a study compares.

/// A setting, as it differs from the project's own.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Variant {
    /// What to call it.
    pub name: String,
    /// Tweaks of `std.direction`, with their values.
    pub tweaks: Vec<(&'static str, &'static str)>,
}

/// The plain character first, the project's own setting second, and then one thing varied at a time.
pub fn variants() -> Vec<Variant> {
    let mut all = Vec::new();
    let mut add = |name: String, tweaks: &[_]| all.push(Variant { name, tweaks: tweaks.to_vec() });
    add("plain".to_owned(), &[("advocate", "false"), ("setSize", "1"), ("growth", "0")]);
    add("improvising".to_owned(), &[]);
    for size in ["1", "3", "6", "12", "24"] {
        add(format!("a fixed set of {size}"), &[("setSize", size), ("growth", "0")]);
    }
    add("a set of 1, growing by 1".to_owned(), &[("setSize", "1"), ("growth", "1")]);
    for count in ["0", "1", "2"] {
        add(format!("detours {count}"), &[("detours", count)]);
    }
    for name in ["order", "distance", "acts", "notes"] {
        add(format!("only {name}"), &[("heuristics", name)]);
    }
    // The order matters only when the ratings run out: these allow two heuristics for a set of 12.
    for order in ["distance order notes acts", "acts notes order distance"] {
        add(
            format!("50 ratings: {order}"),
            &[("heuristics", order), ("ratingSteps", "50"), ("setSize", "12")],
        );
    }
    for level in ["0", "0.8"] {
        add(format!("threshold {level}"), &[("threshold", level)]);
    }
    for level in ["0.4", "0.8"] {
        add(format!("smoothEnough {level}"), &[("smoothEnough", level)]);
    }
    for steps in ["8", "16"] {
        add(format!("searchSteps {steps}"), &[("searchSteps", steps)]);
    }
    add("ratingSteps 20".to_owned(), &[("ratingSteps", "20")]);
    all
}
