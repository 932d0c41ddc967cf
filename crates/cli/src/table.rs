//! Rows of text in columns.

use std::io::{self, Write};

use textwrap::core::display_width;

use crate::failure::{Done, printable};

/// The first row is the heading. A column in which every other row begins with a digit is set right.
pub(crate) fn lay_out(rows: Vec<Vec<String>>) -> Vec<String> {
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
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&layout).map(|(cell, &(width, is_number))| {
            let gap = " ".repeat(width - display_width(cell));
            if is_number { gap + cell } else { format!("{cell}{gap}") }
        });
        Vec::from_iter(cells).join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

/// Prints them so.
pub(crate) fn print(rows: Vec<Vec<String>>) -> Done {
    Ok(lay_out(rows).iter().try_for_each(|line| writeln!(io::stdout(), "{line}"))?)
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
