//! A bar chart of the speed-ups over the fastest peer.

use std::fmt::{self, Write};

use crate::table::{Entry, Table};

/// In pixels: where the bars start, the length of the longest, and the height of a row.
const LEFT: f64 = 230.0;
const LONGEST: f64 = 400.0;
const ROW: usize = 20;

/// The rows' names are this benchmark's own, and hold nothing that needs escaping.
pub fn svg(tables: &[Table]) -> Result<String, fmt::Error> {
    let all = tables.iter().flat_map(|table| table.ratios("Speed-up"));
    let scale = LONGEST / all.fold(1.0, |most, (_, ratio)| ratio.max(most));
    let (mut body, mut y) = (String::new(), 0);
    for table in tables {
        y += 3 * ROW / 2;
        let (title, top) = (table.title, y + ROW / 3);
        writeln!(
            body,
            r#"<text x="10" y="{y}" font-weight="bold">{title}</text>"#
        )?;
        for (name, ratio) in table.ratios("Speed-up") {
            y += ROW;
            let (width, bar, label) = (ratio * scale, y - 12, Entry::Ratio(ratio));
            let (before, after) = (LEFT - 8.0, LEFT + width.max(scale) + 6.0);
            writeln!(
                body,
                r##"<text x="{before}" y="{y}" text-anchor="end">{name}</text>
<rect x="{LEFT}" y="{bar}" width="{width:.0}" height="14" fill="#4a86c5"/>
<text x="{after:.0}" y="{y}">{label}</text>"##
            )?;
        }
        let (x, bottom) = (LEFT + scale, y + ROW / 3);
        writeln!(body, r#"<path d="M{x:.0} {top}V{bottom}" stroke="black"/>"#)?;
    }
    let (width, caption, height) = (LEFT + LONGEST + 50.0, y + 3 * ROW / 2, y + 2 * ROW);
    Ok(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" font-size="13">
<rect width="100%" height="100%" fill="white"/>
{body}<text x="{LEFT}" y="{caption}">Longer is faster. The line is the fastest peer on that workload.</text>
</svg>
"#
    ))
}
