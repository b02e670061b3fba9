//! Colours, and the shade that a density gets.

/// Red, green and blue.
pub(super) type Rgb = [u8; 3];

/// Shades run from 0, for no live cell, to this.
pub(super) const FULL: u8 = 64;

/// Life is seldom denser than this over more than a few cells.
const CROWDED: f64 = 0.4;

/// The colours of pictures and plots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// Bright cells on a night-blue ground.
    #[default]
    Dark,
    /// Dark cells on white, for print.
    Light,
}

impl Theme {
    /// The red, green and blue of a pixel, given its density and its viewport's cells per pixel.
    ///
    /// Only a density of 0 gets the background. The scale is logarithmic in part, so that a lone
    /// glider shows from any distance and still differs from a stream, ash or a soup.
    ///
    /// ```
    /// use lifeplane::render::Theme;
    ///
    /// assert_ne!(Theme::Dark.color(1e-18, 1 << 30), Theme::Dark.color(0.0, 1 << 30));
    /// ```
    pub fn color(self, density: f64, cells_per_pixel: u64) -> [u8; 3] {
        self.shade_color(shade(density, cells_per_pixel))
    }

    pub(super) fn shade_color(self, shade: u8) -> Rgb {
        match shade {
            0 => self.background(),
            _ => self.ramp(f64::from(shade - 1) / f64::from(FULL - 1)),
        }
    }

    pub(super) fn background(self) -> Rgb {
        match self {
            Self::Dark => [11, 15, 28],
            Self::Light => [255, 255, 255],
        }
    }

    /// The colour of the lines between cells.
    pub(super) fn line(self) -> Rgb {
        mix(self.background(), self.ramp(0.2), 0.12)
    }

    /// The colour of an envelope: warm, unlike every shade of a live pixel.
    #[cfg(feature = "images")]
    pub(super) fn envelope(self) -> Rgb {
        match self {
            Self::Dark => [82, 46, 50],
            Self::Light => [250, 222, 190],
        }
    }

    /// The colour of text.
    #[cfg(feature = "images")]
    pub(super) fn ink(self) -> Rgb {
        match self {
            Self::Dark => [226, 234, 250],
            Self::Light => [14, 22, 52],
        }
    }

    /// The colour of a plot's curve.
    #[cfg(feature = "images")]
    pub(super) fn accent(self) -> Rgb {
        self.ramp(match self {
            Self::Dark => 0.62,
            Self::Light => 0.45,
        })
    }

    /// The colours of live pixels, from the sparsest at 0 to the densest at 1.
    pub(super) fn ramp(self, position: f64) -> Rgb {
        let stops = match self {
            Self::Dark => [
                [76, 84, 214],
                [40, 150, 230],
                [64, 224, 196],
                [250, 250, 214],
            ],
            Self::Light => [[140, 182, 232], [52, 136, 208], [28, 76, 156], [14, 22, 52]],
        };
        let position = position * 3.0;
        let stop = (position as usize).min(2);
        mix(stops[stop], stops[stop + 1], position - stop as f64)
    }
}

pub(super) fn shade(density: f64, cells_per_pixel: u64) -> u8 {
    if density.is_nan() || density <= 0.0 {
        return 0;
    }
    if cells_per_pixel <= 1 {
        return FULL;
    }
    let cells = (cells_per_pixel as f64).powi(2);
    // Small squares can be much fuller than large ones.
    let crowded = CROWDED + (1.0 - CROWDED) / cells_per_pixel as f64;
    let logarithmic = (density * cells).ln_1p() / (crowded * cells).ln_1p();
    let tone = 0.6 * logarithmic + 0.4 * (density / crowded).sqrt();
    1 + (tone.clamp(0.0, 1.0) * f64::from(FULL - 1)).round() as u8
}

/// The colour that lies `share` of the way from one to the other.
pub(super) fn mix(from: Rgb, to: Rgb, share: f64) -> Rgb {
    std::array::from_fn(|i| {
        (f64::from(from[i]) * (1.0 - share) + f64::from(to[i]) * share).round() as u8
    })
}
