//! Builds a gun of period 60 from two of Bill Gosper's guns of period 30. Where their streams
//! cross, three gliders in every four destroy each other.

use lifeplane::analysis::{self, Kind, Limits};
use lifeplane::format::Format;
use lifeplane::{Result, Symmetry, patterns};

fn main() -> Result<()> {
    let gun = patterns::gosper_gun();
    let both = gun.transformed(Symmetry::FlipX)?.translated(74, 5)? | gun;
    println!("{}\n", both.advanced(300)?);

    let identity = analysis::identify(&both, Limits::default())?;
    assert_eq!((identity.kind(), identity.period()), (Kind::Gun, Some(60)));
    print!("{}", both.to_text(Format::PlainRle)?);
    Ok(())
}
