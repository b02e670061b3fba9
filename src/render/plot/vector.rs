//! Drawing a chart in SVG.

use std::io::{self, Write};

use super::chart::{Anchor, CURVE_WIDTH, Chart, FILL_OPACITY, SIZE};
use crate::render::svg::{self, Hex, Text};

pub(super) fn write(chart: &Chart, title: Option<&str>, out: &mut dyn Write) -> io::Result<()> {
    svg::begin(out, SIZE, title, chart.background)?;
    for rule in &chart.rules {
        let ((x, y), (width, height), color) = (rule.corner, rule.size, Hex(rule.color));
        writeln!(
            out,
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{color}"/>"#
        )?;
    }
    let (color, floor) = (Hex(chart.curve_color), chart.floor);
    for curve in &chart.curves {
        let (first, last) = (curve[0], curve[curve.len() - 1]);
        // A stretch of one sample needs two points to show as a dot.
        let spots = curve.iter().chain((curve.len() == 1).then_some(&first));
        let points: Vec<_> = spots.map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        let points = points.join(" ");
        writeln!(
            out,
            r#"<polygon fill="{color}" opacity="{FILL_OPACITY}" points="{:.1},{floor} {points} {:.1},{floor}"/>"#,
            first.0, last.0
        )?;
        writeln!(
            out,
            r#"<polyline fill="none" stroke="{color}" stroke-width="{CURVE_WIDTH}" stroke-linejoin="round" stroke-linecap="round" points="{points}"/>"#
        )?;
    }
    writeln!(
        out,
        r#"<g font-family="'Noto Sans Mono', 'DejaVu Sans Mono', Menlo, Consolas, monospace" font-size="15">"#
    )?;
    for label in &chart.labels {
        let anchor = match label.anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        let (x, baseline) = (label.at.0, label.at.1 + 5.0);
        writeln!(
            out,
            r#"<text x="{x:.1}" y="{baseline:.1}" text-anchor="{anchor}" fill="{}">{}</text>"#,
            Hex(label.color),
            Text(&label.text)
        )?;
    }
    writeln!(out, "</g>\n</svg>")
}
