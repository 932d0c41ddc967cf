//! Rows of text in columns.

use std::io::{self, Write};

use textwrap::core::display_width;

use crate::failure::{Done, printable};

/// The first row is the heading. A column in which every other row begins with a digit is set right.
pub(crate) fn print(rows: Vec<Vec<String>>) -> Done {
    let clean = |row: Vec<String>| {
        Vec::from_iter(row.iter().map(|it| printable(it).replace(['\n', '\t'], " ")))
    };
    let rows: Vec<_> = rows.into_iter().map(clean).collect();
    let column = |at: usize| rows.iter().filter_map(move |row| row.get(at));
    let layout: Vec<_> = (0..rows.first().map_or(0, Vec::len))
        .map(|at| {
            let is_number = column(at)
                .skip(1)
                .all(|it| it.is_empty() || it.starts_with(|it: char| it.is_ascii_digit()));
            (column(at).map(|it| display_width(it)).max().unwrap_or(0), is_number)
        })
        .collect();
    for row in &rows {
        let cells = row.iter().zip(&layout).map(|(cell, &(width, is_number))| {
            let gap = " ".repeat(width - display_width(cell));
            if is_number { gap + cell } else { format!("{cell}{gap}") }
        });
        writeln!(io::stdout(), "{}", Vec::from_iter(cells).join("  ").trim_end())?;
    }
    Ok(())
}

/// The same below a title, unless it has no rows.
pub(crate) fn section(
    title: &str,
    heading: &[&str],
    rows: impl Iterator<Item = Vec<String>>,
) -> Done {
    let rows: Vec<_> =
        [heading.iter().map(|&it| it.to_owned()).collect()].into_iter().chain(rows).collect();
    if rows.len() > 1 {
        writeln!(io::stdout(), "\n{title}\n")?;
        print(rows)?;
    }
    Ok(())
}
