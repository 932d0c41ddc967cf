//! Help for the slips that people bring along from other languages, and from the rest of Java.

use crate::report::HOST_HELP;

/// What to do about a type that does not exist.
pub(crate) fn for_type(name: &str) -> &'static str {
    match name {
        "var" | "auto" | "let" | "const" => "write the variable's type, such as `int` or `String`",
        "bool" => "write `boolean`",
        "TreeMap" | "SortedMap" | "TreeSet" | "SortedSet" | "PriorityQueue" => {
            "no collection keeps itself sorted; put the items in a list and call `Collections.sort`"
        }
        "Deque" | "ArrayDeque" => "write `LinkedList`, which works at both ends",
        "Comparator" | "Comparable" => {
            "`Collections.sort` orders numbers, strings and enums; sort anything else in a loop"
        }
        "StringTokenizer" => "use the string's `split`",
        "EmptyStackException" => "an empty stack throws `NoSuchElementException`",
        "Thread" | "InterruptedException" => {
            "code never blocks; to let time pass, use a `wait` step with a `success_test`"
        }
        _ => HOST_HELP,
    }
}

/// What to do about a function that does not exist.
pub(crate) fn for_function(name: &str) -> &'static str {
    match name {
        "print" | "println" | "printf" => "write `System.out.` before it",
        "random" | "abs" | "min" | "max" | "sqrt" | "pow" | "floor" | "ceil" | "round" | "sin"
        | "cos" => "write `Math.` before it",
        _ => HOST_HELP,
    }
}

/// Whether the name is one of the several that languages have for how much something holds.
pub(crate) fn asks_for_size(name: &str) -> bool {
    matches!(name, "length" | "size" | "len" | "count" | "Length" | "Count")
}
