//! Draws a sweep: a panel for each outcome, with the first tweak across and a line for each
//! combination of the others.

use std::fmt::Write;

use crate::{Row, Share, Sweep};

const WIDTH: f64 = 640.0;
const MARGIN: f64 = 56.0;
/// The heights of a panel, and of the part of it that the shares span.
const PANEL: [f64; 2] = [210.0, 140.0];
const MOST_LABELS: usize = 9;

/// They stay apart for colour-blind readers. With more lines than these, there are only points.
const INKS: [&str; 6] = ["#2b8fd0", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#888888"];

const STYLE: &str = "rect { fill: white } @media (prefers-color-scheme: dark) { \
    rect { fill: #1b1e25 } text:not([fill]) { fill: #e4e7ee } }";

/// Where the values of the first tweak lie, from 0 to 1.
struct Scale<'a> {
    values: Vec<&'a str>,
    /// Its ends, if all are numbers.
    range: Option<(f64, f64)>,
}

impl<'a> Scale<'a> {
    fn new(rows: &'a [Row]) -> Self {
        let mut values = Vec::new();
        for row in rows {
            values.extend(Some(row.values[0].as_str()).filter(|it| !values.contains(it)));
        }
        let numbers: Option<Vec<f64>> =
            values.iter().map(|it| it.parse().ok().filter(|it: &f64| it.is_finite())).collect();
        let range = numbers.map(|it| {
            it.iter().fold((f64::MAX, f64::MIN), |(low, high), &it| (low.min(it), high.max(it)))
        });
        Self { values, range: range.filter(|it| it.0 < it.1) }
    }

    fn x(&self, value: &str) -> f64 {
        let share = match (self.range, value.parse::<f64>()) {
            (Some((low, high)), Ok(number)) => 0.04 + 0.92 * (number - low) / (high - low),
            _ => {
                (self.values.iter().position(|it| *it == value).unwrap_or(0) as f64 + 0.5)
                    / self.values.len() as f64
            }
        };
        MARGIN + share * (WIDTH - 1.4 * MARGIN)
    }
}

/// As SVG, with a whisker over each interval.
pub fn plot(sweep: &Sweep) -> String {
    let (scale, mut series) = (Scale::new(&sweep.rows), Vec::<(&[String], Vec<&Row>)>::new());
    for row in &sweep.rows {
        match series.iter_mut().find(|it| it.0 == &row.values[1..]) {
            Some((_, rows)) => rows.push(row),
            None => series.push((&row.values[1..], vec![row])),
        }
    }
    let is_scatter = series.len() > INKS.len();
    let keys = if is_scatter || sweep.tweaks.len() == 1 { 0 } else { series.len() };
    let top = 10.0 + 18.0 * keys as f64;
    let height = top + PANEL[0] * sweep.outcomes.len() as f64;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"enabl-sweep\" viewBox=\"0 0 {WIDTH} {height}\" \
         font-family=\"sans-serif\" font-size=\"12\">\n<style>{STYLE}</style>\n<rect width=\"100%\" height=\"100%\"/>\n"
    );
    for ((values, _), (at, ink)) in series.iter().zip(INKS.iter().enumerate()).take(keys) {
        let words =
            sweep.tweaks[1..].iter().zip(*values).map(|(name, value)| format!("{name} = {value}"));
        let words = escape(&Vec::from_iter(words).join(", "));
        _ = writeln!(
            svg,
            r#"<text x="{MARGIN}" y="{}" fill="{ink}">● {words}</text>"#,
            20 + 18 * at
        );
    }
    for (outcome, name) in sweep.outcomes.iter().enumerate() {
        _ = writeln!(svg, r#"<g transform="translate(0 {})">"#, top + PANEL[0] * outcome as f64);
        frame(&mut svg, &scale, name, &sweep.tweaks[0]);
        for (at, (_, rows)) in series.iter().enumerate() {
            let nudge =
                if is_scatter { 0.0 } else { 5.0 * (at as f64 - (series.len() - 1) as f64 / 2.0) };
            let point = |it: &&Row| {
                (scale.x(&it.values[0]) + nudge, Share::new(it.counts[outcome], it.runs))
            };
            let points = rows.iter().map(point).collect();
            line(
                &mut svg,
                points,
                INKS[if is_scatter { 0 } else { at }],
                scale.range.is_some() && !is_scatter,
            );
        }
        svg += "</g>\n";
    }
    svg + "</svg>\n"
}

fn y(share: f64) -> f64 {
    28.0 + PANEL[1] * (1.0 - share)
}

fn frame(svg: &mut String, scale: &Scale<'_>, outcome: &str, tweak: &str) {
    _ = writeln!(svg, r#"<text x="{MARGIN}" y="16" font-weight="bold">{}</text>"#, escape(outcome));
    for percent in [0, 25, 50, 75, 100] {
        let (y, right) = (y(f64::from(percent) / 100.0), WIDTH - 0.4 * MARGIN);
        _ = writeln!(svg, r#"<path d="M{MARGIN} {y}H{right}" stroke="gray" opacity="0.3"/>"#);
        _ = writeln!(
            svg,
            r#"<text x="{}" y="{}" text-anchor="end">{percent}%</text>"#,
            MARGIN - 6.0,
            y + 4.0
        );
    }
    let labels = scale.values.iter().step_by(scale.values.len().div_ceil(MOST_LABELS).max(1));
    let labels = labels.map(|it| (scale.x(it), 16.0, *it));
    for (x, below, words) in labels.chain([(WIDTH / 2.0, 32.0, tweak)]) {
        _ = writeln!(
            svg,
            r#"<text x="{x:.1}" y="{}" text-anchor="middle">{}</text>"#,
            y(0.0) + below,
            escape(words)
        );
    }
}

/// Each point has a whisker over its interval.
fn line(svg: &mut String, mut points: Vec<(f64, Share)>, ink: &str, is_joined: bool) {
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    if is_joined {
        let corners =
            Vec::from_iter(points.iter().map(|(x, it)| format!("{x:.1},{:.1}", y(it.value))))
                .join(" ");
        _ = writeln!(
            svg,
            r#"<polyline points="{corners}" fill="none" stroke="{ink}" stroke-width="1.5"/>"#
        );
    }
    for (x, Share { value, low, high }) in points {
        _ = writeln!(
            svg,
            r#"<path d="M{x:.1} {:.1}V{:.1}" stroke="{ink}" stroke-width="3" opacity="0.35"/>"#,
            y(low),
            y(high)
        );
        _ = writeln!(svg, r#"<circle cx="{x:.1}" cy="{:.1}" r="3" fill="{ink}"/>"#, y(value));
    }
}

fn escape(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace(|it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}
