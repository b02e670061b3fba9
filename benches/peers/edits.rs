//! Editing and searching large patterns, against lifelib.
//!
//! Each run is a process of its own, which loads a file and times one operation on it. For ours,
//! this program starts itself.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use clap::ValueEnum;
use lifeplane::analysis::{Finder, Limits};
use lifeplane::format::Format;
use lifeplane::{Board, Rect, Symmetry, Universe, patterns};

use crate::contestant::{LIFELIB_MODULUS, Measure, last};
use crate::process::{Limit, watch};
use crate::race::{TIME_LIMIT, take_turns};
use crate::table::Entry::{Mib, Ratio, Seconds};
use crate::table::{Table, text};
use crate::workload::{golly_pattern, plain_macrocell};
use crate::{Bench, Result};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Operation {
    /// The top-left quarter of the bounds, in place
    Erase,
    /// To the same quarter, in place
    Crop,
    Shift,
    Mirror,
    /// To macrocell text in memory
    RotateAndSave,
    /// With the next generation, which is there already
    XorGenerations,
    SideBySide,
    Metafy,
    CountGliders,
}

use Operation::{
    CountGliders, Crop, Erase, Metafy, Mirror, RotateAndSave, Shift, SideBySide, XorGenerations,
};

impl Operation {
    fn name(self) -> String {
        let value = self.to_possible_value();
        value.map_or_else(String::new, |value| value.get_name().to_owned())
    }
}

/// Times one operation on the first file, and prints what lifelib's timer does. The other files
/// are the tiles.
pub fn time_ours(operation: Operation, files: &[PathBuf]) -> Result<()> {
    let loaded = files.iter().map(Universe::load);
    let mut others = loaded.collect::<lifeplane::Result<Vec<_>>>()?;
    let mut cells = others.remove(0);
    let bounds = cells.bounds().ok_or("the pattern is empty")?;
    let (corner, width) = (bounds.top_left(), bounds.width());
    let quarter = Rect::new(corner.x, corner.y, width / 2, bounds.height() / 2);
    if operation == XorGenerations {
        others.push(cells.advanced(1)?);
    }
    let (start, mut count) = (Instant::now(), None);
    match operation {
        Erase => cells.erase(quarter)?,
        Crop => cells.crop(quarter)?,
        Shift => cells = cells.translated(1001, -333)?,
        Mirror => cells = cells.transformed(Symmetry::FlipX)?,
        RotateAndSave => {
            cells = cells.transformed(Symmetry::Rotate90)?;
            cells.write(Vec::new(), Format::Macrocell)?;
        }
        XorGenerations => cells.xor_with(&others[0])?,
        SideBySide => cells.union_with(&cells.translated(width as i64 + 101, 7)?)?,
        Metafy => cells = cells.metafied(&others[0], &others[1], (2048, 2048))?,
        CountGliders => {
            let gliders = Finder::any_phase(patterns::glider(), Limits::default())?;
            count = Some(gliders.count_in(&cells)?);
        }
    }
    println!("seconds {}", start.elapsed().as_secs_f64());
    println!(
        "population {}",
        count.unwrap_or_else(|| cells.population()) % LIFELIB_MODULUS
    );
    Ok(())
}

pub fn edits(bench: &Bench) -> Result<Table> {
    let headings = [
        "Pattern",
        "Operation",
        "lifelib",
        "Our time",
        "Speed-up",
        "Its memory",
        "Our memory",
    ];
    let mut table = Table::new("Editing and searching", &headings);
    let all = [
        Erase,
        Crop,
        Shift,
        Mirror,
        RotateAndSave,
        XorGenerations,
        SideBySide,
        CountGliders,
    ];
    let mut rows = vec![
        (golly_pattern("HashLife/metapixel-galaxy.mc.gz")?, &all[..]),
        (
            golly_pattern("HashLife/metapixel-parity64.mc.gz")?,
            &all[..],
        ),
    ];
    // lifelib does not count the Caterpillar's gliders within the time limit.
    let edits = &all[..all.len() - 1];
    rows.extend(bench.machine("caterpillar.mc.gz").map(|file| (file, edits)));
    for (file, operations) in rows {
        let file = [plain_macrocell(&file, &bench.peers)?];
        for &operation in operations {
            duel(bench, operation, &file, &mut table)?;
        }
    }
    if let Some((off, on)) = bench
        .machine("otca_0.mc.gz")
        .zip(bench.machine("otca_1.mc.gz"))
    {
        let soup = bench.peers.path("soup-64.mc");
        Universe::from(Board::soup(64, 64, 0.5, 1)?).save(&soup)?;
        let files = [
            soup,
            plain_macrocell(&off, &bench.peers)?,
            plain_macrocell(&on, &bench.peers)?,
        ];
        duel(bench, Metafy, &files, &mut table)?;
    }
    Ok(table.summarised())
}

fn duel(bench: &Bench, operation: Operation, files: &[PathBuf], table: &mut Table) -> Result<()> {
    let name = files[0]
        .file_stem()
        .unwrap_or_default()
        .display()
        .to_string();
    if !bench.lets_through(&format!("{name} {}", operation.name())) {
        return Ok(());
    }
    let commands = [
        theirs(bench, operation, &files[0], &files[1..])?,
        ours(operation, files)?,
    ];
    let mut agreed = None;
    let measures = take_turns(bench, commands.len(), |turn| {
        let limit = Limit {
            seconds: TIME_LIMIT,
            after: None,
            until: "seconds",
        };
        let finished = watch(&commands[turn], limit)?.ok_or("an edit timed out")?;
        let population: u128 = last(&finished.lines, "population ")?;
        let other = *agreed.get_or_insert(population);
        if other != population {
            return Err(format!("{name}, {}: {other} or {population}?", operation.name()).into());
        }
        Ok(Measure {
            seconds: last(&finished.lines, "seconds ")?,
            peak_mib: finished.peak_mib,
        })
    })?;
    let (theirs, ours) = (measures[0], measures[1]);
    table.push(vec![
        text(name),
        text(operation.name()),
        Seconds(theirs.seconds),
        Seconds(ours.seconds),
        Ratio(theirs.seconds / ours.seconds),
        Mib(theirs.peak_mib),
        Mib(ours.peak_mib),
    ]);
    Ok(())
}

fn ours(operation: Operation, files: &[PathBuf]) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command
        .args(["--time-edit", &operation.name(), "--files"])
        .args(files);
    Ok(command)
}

fn theirs(bench: &Bench, operation: Operation, file: &Path, tiles: &[PathBuf]) -> Result<Command> {
    let bounds = Universe::load(file)?.bounds().unwrap_or_default();
    let mut command = Command::new(bench.peers.lifelib()?);
    command.args(["edit", &operation.name()]).arg(file);
    command.args([bounds.top_left().x, bounds.top_left().y].map(|at| at.to_string()));
    command.args([bounds.width(), bounds.height()].map(|size| size.to_string()));
    command.args(tiles);
    Ok(command)
}
