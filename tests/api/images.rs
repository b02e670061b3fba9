use std::fmt::Display;
use std::io::Write;
use std::time::Duration;

use lifeplane::render::{ImageFormat, Picture, Plot, Sampling, Scale, Theme, Zoom};
use lifeplane::{Rect, Result, Universe};

use crate::{Observer, Plain};

#[test]
fn picture() {
    type Own = Picture<'static>;
    signatures! {
        Picture::new => fn(&'static Universe) -> Own;
        Picture::window => fn(Own, Rect) -> Own;
        Picture::zoom => fn(Own, Zoom) -> Own;
        Picture::theme => fn(Own, Theme) -> Own;
        Picture::frames => fn(Own, u32) -> Own;
        Picture::generations_per_frame => fn(Own, u128) -> Own;
        Picture::frame_delay => fn(Own, Duration) -> Own;
        Picture::trails => fn(Own, bool) -> Own;
        Picture::save => fn(&Own, String) -> Result<()>;
        Picture::save_with => fn(&Own, String, Observer) -> Result<()>;
        Picture::write => fn(&Own, Box<dyn Write>, ImageFormat) -> Result<()>;
        Zoom::In => fn(u32) -> Zoom;
        Zoom::Out => fn(u64) -> Zoom;
        Zoom::Fit => fn(u32, u32) -> Zoom;
        ImageFormat::from_path => fn(String) -> Result<ImageFormat>;
        [ImageFormat::Png, ImageFormat::Gif, ImageFormat::Svg] => [ImageFormat; 3];
    }
    implements!(Picture<'_> => Clone);
    implements!(Zoom => Plain);
    implements!(ImageFormat => Plain + Display);
}

#[test]
fn plot() {
    type Sample = (u128, u128);
    signatures! {
        Plot::new => fn([Sample; 2]) -> Plot;
        Plot::record => fn(&mut Universe, u128, Sampling) -> Result<Plot>;
        Plot::record_with => fn(&mut Universe, u128, Sampling, Observer) -> Result<Plot>;
        Plot::series => fn(&Plot) -> &[Sample];
        Plot::title => fn(Plot, &'static str) -> Plot;
        Plot::generation_scale => fn(Plot, Scale) -> Plot;
        Plot::population_scale => fn(Plot, Scale) -> Plot;
        Plot::theme => fn(Plot, Theme) -> Plot;
        Plot::save => fn(&Plot, String) -> Result<()>;
        Plot::write => fn(&Plot, Box<dyn Write>, ImageFormat) -> Result<()>;
        [Sampling::Linear, Sampling::Logarithmic] => [Sampling; 2];
        Sampling::Every => fn(u128) -> Sampling;
        [Scale::Linear, Scale::Logarithmic] => [Scale; 2];
    }
    implements!(Plot => Clone);
    implements!(Sampling, Scale => Plain + Default);
}

#[test]
fn envelopes_and_cameras() {
    use lifeplane::render::Camera;
    signatures! {
        Picture::envelope => fn(Picture<'static>, &'static Universe) -> Picture<'static>;
        Picture::write_with => fn(&Picture<'static>, Vec<u8>, ImageFormat, crate::Observer) -> Result<Camera>;
    }
}
