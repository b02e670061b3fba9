//! The steps of `edit`, in the order in which they were given.

use std::ffi::OsString;

use clap::builder::{
    IntoResettable, OsStringValueParser, StringValueParser, TypedValueParser, ValueParser,
};
use clap::{Arg, ArgAction, ArgMatches, Command};
use lifeplane::big::{BigInt, BigRect, BigUint};
use lifeplane::{BigUniverse, Symmetry};

use crate::shared::numbers;

/// One of the methods that combine two universes in place.
type Combine = fn(&mut BigUniverse, &BigUniverse) -> lifeplane::Result<()>;

#[derive(Clone)]
pub enum Step {
    Shift((BigInt, BigInt)),
    Transform(Symmetry),
    Normalize,
    Canonical,
    Crop(BigRect),
    Erase(BigRect),
    Fill(BigRect),
    Combine(Combine, OsString),
    Advance(BigUint),
    Rewind(u128),
    Metafy(Tiles),
    Name(String),
    Comment(String),
}

#[derive(Clone)]
pub struct Tiles {
    pub off: OsString,
    pub on: OsString,
    pub pitch: Option<(u64, u64)>,
}

/// Each step, with the name of its option. Clap's derive would sort them by option.
pub struct Steps(pub Vec<(String, Step)>);

#[rustfmt::skip]
fn options() -> [Arg; 16] {
    let area = |step: fn(BigRect) -> Step| numbers::rectangle.map(step);
    let text = |step: fn(String) -> Step| StringValueParser::new().map(step);
    let other = |combine: Combine| OsStringValueParser::new().map(move |input| Step::Combine(combine, input));
    let flag = |name, step: Step, help| {
        let parser = StringValueParser::new().map(move |_| step.clone());
        option(name, "", parser, help).num_args(0).default_missing_value("").value_name(None)
    };
    [
        option("shift", "DX,DY", numbers::offset.map(Step::Shift), "Move right and down").allow_hyphen_values(true),
        option("transform", "NAME", symmetry.map(Step::Transform), "Turn or mirror about (0, 0): rotate90 (clockwise), rotate180, rotate270, flip-x, flip-y, transpose or anti-transpose"),
        flag("normalize", Step::Normalize, "Move the top-left corner to (0, 0)"),
        flag("canonical", Step::Canonical, "Take the one form that all shifts, turns and mirrors share"),
        option("crop", "X,Y,W,H", area(Step::Crop), "Kill the cells outside a rectangle").allow_hyphen_values(true),
        option("erase", "X,Y,W,H", area(Step::Erase), "Kill the cells of a rectangle").allow_hyphen_values(true),
        option("fill", "X,Y,W,H", area(Step::Fill), "Bring the cells of a rectangle to life").allow_hyphen_values(true),
        option("or", "INPUT", other(BigUniverse::union_with), "Add the cells of another pattern"),
        option("and", "INPUT", other(BigUniverse::intersect_with), "Keep only the cells that another pattern has too"),
        option("xor", "INPUT", other(BigUniverse::xor_with), "Toggle the cells of another pattern"),
        option("minus", "INPUT", other(BigUniverse::subtract), "Kill the cells of another pattern"),
        option("advance", "N", numbers::big_count.map(Step::Advance), "Run for N generations"),
        option("rewind", "N", numbers::count.map(Step::Rewind), "Move the spaceships of a synthesis back by N generations"),
        option("metafy", "OFF,ON[,PITCH]", tiles.map(Step::Metafy), "Replace each dead and live cell by one of two patterns, PITCH (N or WxH) apart [default: their size]"),
        option("name", "TEXT", text(Step::Name), "Set the name").allow_hyphen_values(true),
        option("comment", "TEXT", text(Step::Comment), "Add a comment").allow_hyphen_values(true),
    ]
}

fn option(
    name: &'static str,
    value: &'static str,
    parser: impl IntoResettable<ValueParser>,
    help: &'static str,
) -> Arg {
    Arg::new(name)
        .long(name)
        .value_name(value)
        .value_parser(parser)
        .action(ArgAction::Append)
        .help(help)
        .help_heading("Steps, applied in the order given")
}

fn symmetry(name: &str) -> Result<Symmetry, &'static str> {
    let letters = name.replace(['-', '_'], "");
    let is_named = |symmetry: &Symmetry| format!("{symmetry:?}").eq_ignore_ascii_case(&letters);
    (Symmetry::ALL.into_iter().find(is_named))
        .ok_or("try rotate90, rotate180, rotate270, flip-x, flip-y, transpose or anti-transpose")
}

fn tiles(text: &str) -> Result<Tiles, String> {
    let (off, on, pitch) = match text.split(',').collect::<Vec<_>>()[..] {
        [off, on] => (off, on, None),
        [off, on, pitch] => (off, on, Some(numbers::size(pitch)?)),
        _ => return Err("name two patterns without commas of their own: off.mc,on.mc".into()),
    };
    Ok(Tiles {
        off: off.into(),
        on: on.into(),
        pitch,
    })
}

impl clap::Args for Steps {
    fn augment_args(command: Command) -> Command {
        command.args(options())
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Steps {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut steps = Vec::new();
        for option in options() {
            let name = option.get_id().as_str();
            let places = matches.indices_of(name).into_iter().flatten();
            let given = matches.get_many::<Step>(name).into_iter().flatten();
            steps.extend(places.zip(given.map(|step| (name.to_owned(), step.clone()))));
        }
        steps.sort_by_key(|&(place, _)| place);
        Ok(Self(steps.into_iter().map(|(_, step)| step).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|steps| *self = steps)
    }
}
