//! Keeps a spreadsheet from taking a text for a formula or a number, by an apostrophe before it.

/// Apostrophes are looked past, so that a text that starts with its own comes back as it was.
fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    let bare = text.trim();
    let is_number = bare.contains(|c: char| c.is_ascii_digit())
        && !bare.contains(|c: char| c.is_alphabetic() && !matches!(c, 'e' | 'E'));
    text.starts_with(['\t', '\r'])
        || bare.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || is_number
        || ["true", "false"].iter().any(|it| bare.eq_ignore_ascii_case(it))
}

/// A text as a cell of a CSV file that a spreadsheet takes for a text, and for no formula or number.
pub fn guard(text: &str) -> String {
    if needs_guard(text) { format!("'{text}") } else { text.to_owned() }
}

/// The text that [`guard`] has made a cell of.
pub fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|it| needs_guard(it)).unwrap_or(cell)
}
