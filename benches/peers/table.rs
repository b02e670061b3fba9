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
            Self::Seconds(f64::INFINITY) => f.write_str("timed out"),
            Self::Mib(value) | Self::Ratio(value) if !value.is_normal() => Ok(()),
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
    pub title: &'static str,
    headings: Vec<String>,
    rows: Vec<Vec<Entry>>,
    is_summarised: bool,
}

impl Table {
    pub fn new(title: &'static str, headings: &[&str]) -> Self {
        Self {
            title,
            headings: headings.iter().map(|&heading| heading.into()).collect(),
            rows: Vec::new(),
            is_summarised: false,
        }
    }

    pub fn push(&mut self, row: Vec<Entry>) {
        self.rows.push(row);
    }

    /// Ends the table with the geometric mean and the lowest of each column of ratios.
    pub fn summarised(self) -> Self {
        Self {
            is_summarised: true,
            ..self
        }
    }

    /// The ratios under a heading, each with the first entry of its row. A row that timed out has none.
    pub fn ratios(&self, heading: &str) -> impl Iterator<Item = (&Entry, f64)> + Clone {
        let column = self.headings.iter().position(|own| own == heading);
        self.rows.iter().filter_map(move |row| match row[column?] {
            Entry::Ratio(ratio) if ratio.is_normal() => Some((&row[0], ratio)),
            _ => None,
        })
    }

    fn summary(&self) -> [Vec<Entry>; 2] {
        let (mut means, mut lowest) = (vec![text("**Geometric mean**")], vec![text("**Worst**")]);
        for heading in &self.headings[1..] {
            let ratios = self.ratios(heading).map(|(_, ratio)| ratio);
            let count = ratios.clone().count() as f64;
            let mean = ratios.clone().map(f64::ln).reduce(|a, b| a + b);
            means.push(mean.map_or(text(""), |sum| Entry::Ratio((sum / count).exp())));
            lowest.push(ratios.reduce(f64::min).map_or(text(""), Entry::Ratio));
        }
        [means, lowest]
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
        let summary = self.is_summarised.then(|| self.summary());
        for row in self.rows.iter().chain(summary.iter().flatten()) {
            row.iter().try_for_each(|entry| write!(f, "| {entry} "))?;
            writeln!(f, "|")?;
        }
        Ok(())
    }
}
