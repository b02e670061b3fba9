//! `lifeplane render`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use lifeplane::analysis::{self, Limits};
use lifeplane::big::{BigRect, BigUint, Overview};
use lifeplane::render::{self, ImageFormat, Picture, TextStyle, Theme, Viewport, Zoom};
use lifeplane::{BigUniverse, Rect, Universe};

use crate::shared::destination::{writable, write_to};
use crate::shared::extent;
use crate::shared::failure::{Outcome, usage};
use crate::shared::input::Input;
use crate::shared::options::EngineOptions;
use crate::shared::progress::{self, Bar};
use crate::shared::stream::is_stream;
use crate::shared::{numbers, output};

/// The columns and lines that text takes at most, unless told otherwise.
const TEXT_SIZE: (u32, u32) = (100, 60);

const ASH_MARGIN: u64 = 4;

/// Draw a pattern as a PNG, an animated GIF, an SVG or text
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lifeplane render pulsar
  lifeplane render gosper-gun --trails -o gun.gif
  lifeplane render breeder.rle -g 2^40 -o breeder.png
  lifeplane render r-pentomino -g 1103 --history -o history.png
  lifeplane render acorn -g 5206 --ash --zoom 4 -o ash.svg

The GIF of an oscillator, a spaceship, a gun or a puffer shows one period, and loops without a jump.")]
pub struct Args {
    #[command(flatten)]
    subject: Subject,

    /// The picture to write: .png, .gif or .svg [default: print text]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The cells to show: left, top, width and height [default: the whole pattern]
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, value_parser = numbers::rectangle)]
    window: Option<BigRect>,

    /// Show the ash that the pattern leaves in the end, without the ships that escape
    #[arg(long, conflicts_with = "window")]
    ash: bool,

    /// Draw every cell that was alive during -g behind the live ones, in text as `+`
    #[arg(long, conflicts_with = "style")]
    history: bool,

    /// Pixels to cells: 8 draws a cell 8 pixels wide, and 1:64 or 1:2^30 zooms out
    #[arg(long, value_parser = zoom)]
    zoom: Option<Scale>,

    /// Zoom to fit in this size [default: 1200x900 pixels, 800x600 for a GIF, or 100x60 characters]
    #[arg(long, value_name = "WxH", conflicts_with = "zoom", value_parser = numbers::size::<u32>)]
    size: Option<(u32, u32)>,

    /// The colours [default: dark]
    #[arg(long, requires = "output", value_parser = theme())]
    theme: Option<Theme>,

    /// The characters of text [default: plain if it fits, or else braille]
    #[arg(long, conflicts_with = "output", value_parser = style())]
    style: Option<TextStyle>,

    #[command(flatten)]
    animation: Animation,
}

// What to look at. Clap would show a doc comment as the command's.
#[derive(clap::Args)]
pub struct Subject {
    #[command(flatten)]
    input: Input,

    /// The generations to add first: 1000, 1_000, 1e12 or 2^100
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = numbers::big_count)]
    generations: BigUint,

    #[command(flatten)]
    engine: EngineOptions,
}

impl Subject {
    pub fn load(&self) -> Outcome<BigUniverse> {
        let mut universe = self.start()?;
        progress::advance(&mut universe, &self.generations)?;
        Ok(universe)
    }

    /// The same, and the envelope of the run.
    fn load_with_envelope(&self) -> Outcome<(BigUniverse, Option<BigUniverse>)> {
        let generations = u128::try_from(&self.generations)
            .map_err(|_| "--history needs fewer than 2^128 generations")?;
        let (mut universe, mut bar) = (self.start()?, Bar::new(0, "generations"));
        let envelope =
            universe.edit(|near| near.advance_with_envelope(generations, |now| bar.follow(now)))?;
        Ok((universe, Some(envelope.into())))
    }

    fn start(&self) -> Outcome<BigUniverse> {
        let mut universe = self.input.load()?;
        self.engine.apply(&mut universe)?;
        Ok(universe)
    }
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "GIF options")]
struct Animation {
    /// Exactly this many frames, seen from one place [default: one period, or else 200]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    frames: Option<u32>,

    /// The generations between frames [default: 1]
    #[arg(long, value_name = "K", value_parser = numbers::positive_count)]
    every: Option<u128>,

    /// How long a frame shows, in milliseconds [default: 50, and more in a short loop]
    #[arg(long, value_name = "MS")]
    delay: Option<u64>,

    /// Let dying cells fade
    #[arg(long)]
    trails: bool,
}

pub fn execute(mut args: Args) -> Outcome {
    let format = args.output.as_deref().map(image_format).transpose()?;
    if args.animation != Animation::default() && format != Some(ImageFormat::Gif) {
        return Err(usage(
            "--frames, --every, --delay and --trails need -o FILE.gif",
        ));
    }
    if format.is_none() && matches!(args.zoom, Some(Scale::In(2..))) {
        return Err(usage(
            "text cannot zoom in: give -o FILE, or zoom out as in 1:8",
        ));
    }
    let (universe, envelope) = match args.history {
        true => args.subject.load_with_envelope()?,
        false => (args.subject.load()?, None),
    };
    if args.ash {
        let near = (universe.as_universe()).map_err(|error| format!("--ash: {error}"))?;
        args.window = Some(ash_window(near)?.into());
    }
    let view = universe.overview(args.window.as_ref())?;
    if format == Some(ImageFormat::Gif) {
        view.check_animation(args.animation.every.unwrap_or(1))?;
    }
    let zoom = (args.zoom.as_ref().map(|scale| scale.zoom(view.halvings))).transpose()?;
    let behind = (envelope.as_ref()).map(|cells| cells.overview(args.window.as_ref()));
    let behind = behind.transpose()?.map(|view| view.universe);
    match args.output.as_deref().zip(format) {
        Some(file) => save(&args, &view, behind.as_deref(), zoom, file),
        None => print(&args, &view, behind.as_deref(), zoom),
    }
}

/// `--zoom`, which may go further out than a [`Zoom`].
#[derive(Clone)]
enum Scale {
    In(u32),
    Out(BigUint),
}

impl Scale {
    /// The zoom on an overview with so many halvings.
    fn zoom(&self, halvings: u64) -> Outcome<Zoom> {
        let side = match self {
            &Self::In(pixels) if halvings == 0 => return Ok(Zoom::In(pixels)),
            Self::In(_) => BigUint::ZERO,
            Self::Out(side) => side >> halvings,
        };
        match u64::try_from(side) {
            // No picture has 2^20 pixels along a side, and a scaled overview has 2^59 cells.
            Ok(side) if halvings > 0 && side < 1 << 39 => {
                Err("the picture would be too large: zoom further out, or give --window".into())
            }
            Ok(side) => Ok(Zoom::Out(side)),
            Err(_) => {
                Err("one pixel would be far larger than all there is to show: zoom in".into())
            }
        }
    }
}

/// The box of the objects that stay when the pattern has settled, with a margin for their phases.
fn ash_window(universe: &Universe) -> Outcome<Rect> {
    let mut bar = Bar::new(0, "generations");
    let fate = analysis::settle_with(universe, Limits::default(), |progress| bar.follow(progress))?;
    let ash = fate
        .ash()
        .ok_or("--ash needs a pattern that settles: see `lifeplane settle`")?;
    let staying = ash
        .objects()
        .iter()
        .filter(|object| object.displacement() == (0, 0));
    let area = staying.map(|object| object.bounds()).reduce(Rect::union);
    Ok(area
        .ok_or("--ash finds no object that stays")?
        .expanded(ASH_MARGIN))
}

fn save(
    args: &Args,
    view: &Overview<'_>,
    envelope: Option<&Universe>,
    zoom: Option<Zoom>,
    (path, format): (&Path, ImageFormat),
) -> Outcome {
    let animation = &args.animation;
    let mut picture = Picture::new(&view.universe)
        .theme(args.theme.unwrap_or_default())
        .trails(animation.trails);
    if let Some(envelope) = envelope {
        picture = picture.envelope(envelope);
    }
    if let Some(window) = view.area {
        picture = picture.window(window);
    }
    if let Some(zoom) = args.size.map(|(x, y)| Zoom::Fit(x, y)).or(zoom) {
        picture = picture.zoom(zoom);
    }
    if let Some(frames) = animation.frames {
        picture = picture.frames(frames);
    }
    if let Some(generations) = animation.every {
        picture = picture.generations_per_frame(generations);
    }
    if let Some(delay) = animation.delay {
        picture = picture.frame_delay(Duration::from_millis(delay));
    }
    // A bar defers signals, which would then be lost on a stream that blocks.
    if is_stream(path) {
        return Ok(picture.save(path)?);
    }
    let mut bar = Bar::new(0, "generations");
    let camera = write_to(path, |out| {
        picture.write_with(out, format, |now| bar.follow(now))
    })?;
    drop(bar);
    let zoom = match camera.zoom() {
        Zoom::In(pixels) if view.halvings == 0 => pixels.to_string(),
        Zoom::Out(side) => format!("1:{}", BigUint::from(side) << view.halvings),
        _ => format!("1:{}", BigUint::from(1_u8) << view.halvings),
    };
    let BigRect {
        x,
        y,
        width,
        height,
    } = view.place(camera.area());
    Ok(output::line(format_args!(
        "window  {x},{y},{width},{height}\nzoom    {zoom}"
    ))?)
}

fn print(
    args: &Args,
    view: &Overview<'_>,
    envelope: Option<&Universe>,
    zoom: Option<Zoom>,
) -> Outcome {
    let universe = &*view.universe;
    let Some(area) = view
        .area
        .or_else(|| extent::of(envelope.unwrap_or(universe)))
    else {
        output::note("no cell is alive");
        return Ok(());
    };
    let (columns, lines) = args.size.unwrap_or(TEXT_SIZE);
    let fits = area.width() <= columns.into() && area.height() <= lines.into();
    let style = args
        .style
        .unwrap_or(match fits || zoom.is_some() || envelope.is_some() {
            true => TextStyle::Plain,
            false => TextStyle::Braille,
        });
    let (across, down) = style.pixels_per_char();
    let viewport = match zoom {
        Some(Zoom::Out(side)) => Viewport::new(area, side)?,
        Some(_) => Viewport::new(area, 1)?,
        None => Viewport::fit(area, columns as usize * across, lines as usize * down)?,
    };
    let mut text = render::text(universe, viewport, style);
    if let Some(envelope) = envelope {
        let behind = render::text(envelope, viewport, style).replace('O', "+");
        let pairs = text.chars().zip(behind.chars());
        text = (pairs.map(|(own, behind)| if own == '.' { behind } else { own })).collect();
    }
    io::stdout().write_all(text.as_bytes())?;
    if let (side @ 2.., None) = (viewport.cells_per_pixel(), zoom) {
        let area = view.place(area);
        let side = BigUint::from(side) << view.halvings;
        output::note(format_args!("{area}, zoomed out to 1:{side}"));
    }
    Ok(())
}

/// Refuses now what would fail only after a long run.
pub fn image_format(path: &Path) -> Outcome<ImageFormat> {
    let format = ImageFormat::from_path(path)?;
    writable(path)?;
    Ok(format)
}

pub fn theme() -> impl TypedValueParser<Value = Theme> {
    PossibleValuesParser::new(["dark", "light"]).map(|name| match name.as_str() {
        "light" => Theme::Light,
        _ => Theme::Dark,
    })
}

fn style() -> impl TypedValueParser<Value = TextStyle> {
    PossibleValuesParser::new(["plain", "blocks", "braille"]).map(|name| match name.as_str() {
        "blocks" => TextStyle::Blocks,
        "braille" => TextStyle::Braille,
        _ => TextStyle::Plain,
    })
}

fn zoom(text: &str) -> Result<Scale, String> {
    match text.split_once([':', '/']).unwrap_or((text, "1")) {
        (pixels, "1") if !pixels.contains('.') => numbers::positive(pixels).map(Scale::In),
        ("1", cells) => numbers::positive_big_count(cells).map(Scale::Out),
        _ => Err("write a zoom as 8 to go in, or as 1:8 to go out".into()),
    }
}
