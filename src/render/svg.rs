//! What the SVG of a picture and of a plot share.

use std::fmt::{self, Write as _};
use std::io::{self, Write};

use super::theme::Rgb;
use crate::error::Printable;

/// Opens a document and paints its background.
pub(super) fn begin(
    out: &mut dyn Write,
    (width, height): (usize, usize),
    title: Option<&str>,
    background: Rgb,
) -> io::Result<()> {
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
    )?;
    if let Some(title) = title {
        writeln!(out, "<title>{}</title>", Text(title))?;
    }
    writeln!(
        out,
        r#"<rect width="{width}" height="{height}" fill="{}"/>"#,
        Hex(background)
    )
}

/// A colour as `#rrggbb`.
pub(super) struct Hex(pub Rgb);

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// A user's text, which can neither add markup nor hold a character that XML forbids.
pub(super) struct Text<'a>(pub &'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let printable = Printable(self.0).to_string();
        printable.chars().try_for_each(|character| match character {
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '&' => f.write_str("&amp;"),
            '\u{fffe}' | '\u{ffff}' => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(character),
        })
    }
}
