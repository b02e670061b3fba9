//! Charts of population over time.

mod axis;
#[cfg(feature = "big")]
mod big;
mod chart;
mod raster;
mod series;
mod vector;

use std::fmt;
use std::io::{BufWriter, Write};
use std::ops::ControlFlow;
use std::path::Path;

pub use axis::Scale;
pub use series::Sampling;

use super::image::{ImageFormat, write_png};
use super::theme::Theme;
use crate::error::{Error, ErrorKind, Result};
use crate::format::write_atomically;
use crate::universe::Universe;
use crate::work::progress::{Meter, Progress, Unit};
use chart::Chart;
use series::Series;

/// A chart of population over time, as a PNG or an SVG of 1200 × 675 pixels.
///
/// ```
/// use lifeplane::render::{ImageFormat, Plot, Sampling, Scale};
/// use lifeplane::{Pattern, Universe};
///
/// let mut life = Universe::from(Pattern::from([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]));
/// let plot = Plot::record(&mut life, 1103, Sampling::Linear)?
///     .title("R-pentomino")
///     .population_scale(Scale::Logarithmic);
/// assert_eq!(plot.series().last(), Some(&(1103, 116)));
///
/// let mut svg = Vec::new();
/// plot.write(&mut svg, ImageFormat::Svg)?;
/// # Ok::<(), lifeplane::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Plot {
    series: Series,
    /// The series, and the extremes that were seen between its samples.
    drawn: Series,
    /// What is drawn in its place, for a `BigUniverse`.
    #[cfg(feature = "big")]
    big: Option<big::Series>,
    title: Option<String>,
    generation_scale: Scale,
    population_scale: Scale,
    theme: Theme,
}

impl Plot {
    /// A plot of pairs of generation and population, which may come in any order.
    pub fn new(series: impl IntoIterator<Item = (u128, u128)>) -> Self {
        let mut series: Vec<_> = series.into_iter().collect();
        series.sort_by_key(|&(generation, _)| generation);
        Self {
            drawn: series.clone(),
            series,
            #[cfg(feature = "big")]
            big: None,
            title: None,
            generation_scale: Scale::default(),
            population_scale: Scale::default(),
            theme: Theme::default(),
        }
    }

    /// Advances the universe and plots its population on the way. Its name becomes the title.
    ///
    /// # Errors
    /// If the run fails, or [`Sampling::Every`] is 0 or asks for more than
    /// [`MAX_PLOT_SAMPLES`](crate::limits::MAX_PLOT_SAMPLES).
    pub fn record(universe: &mut Universe, generations: u128, sampling: Sampling) -> Result<Self> {
        Self::record_with(universe, generations, sampling, |_| {
            ControlFlow::Continue(())
        })
    }

    /// As [`record`](Self::record), and calls `observer` as [`Universe::advance_with`] does.
    ///
    /// # Errors
    /// As [`record`](Self::record), or if the observer breaks.
    pub fn record_with(
        universe: &mut Universe,
        generations: u128,
        sampling: Sampling,
        mut observer: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Self> {
        let [series, mut drawn] = Meter::observe(Unit::Generations, &mut observer, |meter| {
            series::record(universe, generations, sampling, meter)
        })?;
        drawn.extend(&series);
        drawn.sort_unstable();
        Ok(Self {
            drawn,
            title: universe.metadata().name.clone(),
            ..Self::new(series)
        })
    }

    /// The pairs of generation and population, earliest first.
    pub fn series(&self) -> &[(u128, u128)] {
        &self.series
    }

    /// Sets the line above the chart. A PNG shows characters beyond Latin-1 as `?`.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.title = Some(title.into());
        self
    }

    /// Sets the scale of the horizontal axis.
    pub fn generation_scale(mut self, scale: Scale) -> Self {
        self.generation_scale = scale;
        self
    }

    /// Sets the scale of the vertical axis.
    pub fn population_scale(mut self, scale: Scale) -> Self {
        self.population_scale = scale;
        self
    }

    /// Sets the colours.
    pub fn theme(mut self, theme: Theme) -> Self {
        self.theme = theme;
        self
    }

    /// Saves the plot in the format that the extension names: `.png` or `.svg`.
    ///
    /// # Errors
    /// If the extension is another, or writing fails. An old file is then unchanged.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let format = ImageFormat::from_path(path)?;
        write_atomically(path, |out| self.write(out, format))
    }

    /// Writes the plot.
    ///
    /// # Errors
    /// If the format is GIF, or writing fails.
    pub fn write(&self, writer: impl Write, format: ImageFormat) -> Result<()> {
        let chart = Chart::new(self);
        #[cfg(feature = "big")]
        let chart = self.big_chart().unwrap_or(chart);
        let mut out = BufWriter::new(writer);
        match format {
            ImageFormat::Svg => vector::write(&chart, self.title.as_deref(), &mut out)?,
            ImageFormat::Png => {
                let pixels = raster::draw(&chart);
                write_png(&mut out, chart::SIZE, None, pixels.as_flattened())?;
            }
            ImageFormat::Gif => {
                let message = "a plot cannot be a GIF: use PNG or SVG";
                return Err(Error::new(ErrorKind::Unsupported, message));
            }
        }
        Ok(out.flush()?)
    }
}

impl fmt::Debug for Plot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plot")
            .field("title", &self.title)
            .field("samples", &self.series.len())
            .finish_non_exhaustive()
    }
}
