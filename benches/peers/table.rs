//! Markdown tables of times, sizes and ratios.

use std::fmt;

pub enum Entry {
    Text(String),
    Seconds(f64),
    Mib(f64),
    Ratio(f64),
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Text(ref text) => f.write_str(text),
            Self::Seconds(seconds @ 0.995..) => write!(f, "{} s", rounded(seconds)),
            Self::Seconds(seconds) => write!(f, "{} ms", rounded(seconds * 1e3)),
            Self::Mib(mib) => write!(f, "{} MiB", rounded(mib)),
            Self::Ratio(ratio) => write!(f, "{}×", rounded(ratio)),
        }
    }
}

/// Two significant digits, which is all that the noise supports.
fn rounded(value: f64) -> String {
    let value: f64 = format!("{value:.1e}").parse().unwrap_or(value);
    let decimals = (1.0 - value.log10().floor()).clamp(0.0, 9.0) as usize;
    format!("{value:.decimals$}")
}

pub fn text(value: impl ToString) -> Entry {
    Entry::Text(value.to_string())
}

pub struct Table {
    title: &'static str,
    headings: Vec<&'static str>,
    rows: Vec<Vec<Entry>>,
}

impl Table {
    pub fn new(title: &'static str, headings: &[&'static str]) -> Self {
        Self {
            title,
            headings: headings.to_vec(),
            rows: Vec::new(),
        }
    }

    pub fn push(&mut self, row: Vec<Entry>) {
        self.rows.push(row);
    }

    /// Adds the geometric mean and the lowest of each column of ratios.
    pub fn summarised(mut self) -> Self {
        let (mut means, mut lowest) = (vec![text("**Geometric mean**")], vec![text("**Worst**")]);
        for column in 1..self.headings.len() {
            let ratios = self.rows.iter().filter_map(|row| match row[column] {
                Entry::Ratio(ratio) => Some(ratio),
                _ => None,
            });
            let count = self.rows.len() as f64;
            let mean = ratios.clone().map(f64::ln).reduce(|a, b| a + b);
            means.push(mean.map_or(text(""), |sum| Entry::Ratio((sum / count).exp())));
            lowest.push(ratios.reduce(f64::min).map_or(text(""), Entry::Ratio));
        }
        if !self.rows.is_empty() {
            self.rows.extend([means, lowest]);
        }
        self
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "### {}\n", self.title)?;
        if self.rows.is_empty() {
            return writeln!(f, "No row matches --workload.");
        }
        writeln!(f, "| {} |", self.headings.join(" | "))?;
        writeln!(f, "|{}", "---|".repeat(self.headings.len()))?;
        for row in &self.rows {
            row.iter().try_for_each(|entry| write!(f, "| {entry} "))?;
            writeln!(f, "|")?;
        }
        Ok(())
    }
}
