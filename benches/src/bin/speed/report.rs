//! The table and the plot.

use std::fmt::Write;

use enabl_benches::spread;

/// A figure, and what it ought to be.
pub(crate) struct Target {
    pub(crate) work: String,
    pub(crate) unit: &'static str,
    pub(crate) bound: Bound,
    pub(crate) measured: f64,
}

#[derive(Clone, Copy)]
pub(crate) enum Bound {
    AtLeast(f64),
    AtMost(f64),
}

impl Target {
    pub(crate) fn new(work: &str, measured: f64, unit: &'static str, bound: Bound) -> Self {
        Self { work: work.to_owned(), unit, bound, measured }
    }

    /// How many times better it is than it need be. Under 1 is a miss.
    fn margin(&self) -> f64 {
        match self.bound {
            Bound::AtLeast(bound) => self.measured / bound,
            Bound::AtMost(bound) => bound / self.measured,
        }
    }
}

/// With two significant digits at least.
fn figure(value: f64) -> String {
    let decimals = (1.0 - value.max(1e-6).log10().floor()).max(0.0) as usize;
    format!("{value:.decimals$}")
}

/// The median, with the range in brackets.
pub(crate) fn summary(values: &[f64]) -> String {
    let [median, least, greatest] = spread(values.to_vec()).map(figure);
    format!("{median} ({least}–{greatest})")
}

pub(crate) fn median(values: &[f64]) -> f64 {
    spread(values.to_vec())[0]
}

pub(crate) fn table(targets: &[Target]) -> String {
    let mut table = "| Work | Target | Measured | Met |\n|---|---|--:|---|\n".to_owned();
    for target @ Target { work, unit, bound, measured } in targets {
        let bound = match bound {
            Bound::AtLeast(it) => format!("{it} {unit} or more"),
            Bound::AtMost(it) => format!("{it} {unit} or less"),
        };
        let met = if target.margin() >= 1.0 { "yes" } else { "**no**" };
        _ = writeln!(table, "| {work} | {bound} | {} | {met} |", figure(*measured));
    }
    table
}

/// A bar for each target's margin, on a logarithmic scale.
pub(crate) fn plot(targets: &[Target]) -> String {
    const ROW: usize = 26;
    let x = |margin: f64| 620.0 + 110.0 * margin.log10().clamp(-2.0, 1.0);
    let bottom = 36 + ROW * targets.len();
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 780 {height}" font-family="sans-serif" font-size="13">
<title>How far each target for speed is met or missed</title>
<rect width="780" height="{height}" fill="#fff"/>
"##,
        height = bottom + 10
    );
    for (margin, label) in
        [(0.01, "100× short"), (0.1, "10× short"), (1.0, "target"), (10.0, "10× better")]
    {
        let (x, colour) = (x(margin), if margin == 1.0 { "#222" } else { "#ddd" });
        _ = writeln!(
            svg,
            r#"<path d="M{x:.0} 28V{bottom}" stroke="{colour}"/><text x="{x:.0}" y="20" text-anchor="middle">{label}</text>"#
        );
    }
    for (row, target) in targets.iter().enumerate() {
        let (top, end) = (38 + ROW * row, x(target.margin()));
        let colour = if target.margin() >= 1.0 { "#1b7f6b" } else { "#c2410c" };
        let (left, width) = (end.min(x(1.0)), (end - x(1.0)).abs().max(1.0));
        _ = writeln!(
            svg,
            r#"<text x="10" y="{}">{}</text><rect x="{left:.0}" y="{top}" width="{width:.0}" height="16" fill="{colour}"/>"#,
            top + 13,
            target.work
        );
    }
    svg + "</svg>\n"
}
