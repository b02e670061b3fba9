//! A save warns of Golly just when Golly does not read the file back.

use lifeplane::Universe;
use lifeplane::format::{Format, WarningKind};

use super::bgolly;
use crate::writing::saves_for_golly;
use crate::{cells, kinds, load};

#[test]
#[ignore = "needs Golly"]
fn bgolly_fails_on_the_saves_that_are_warned_of_and_on_no_others() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    for (life, format, _) in saves_for_golly() {
        let warnings = life.save_as(&path, format).unwrap();
        let algorithm = if format == Format::Macrocell {
            "HashLife"
        } else {
            "QuickLife"
        };
        let ours = life.advanced(2).unwrap();
        let is_right = |theirs: Universe| {
            theirs.rule() == ours.rule() && cells(&theirs).is_translation_of(&cells(&ours))
        };
        let theirs = bgolly(algorithm, &path, 2, "rle").map(|text| load(text).universe);
        assert_eq!(
            kinds(&warnings).contains(&WarningKind::Ambiguous),
            !theirs.is_some_and(is_right),
            "{life:?} as {format}"
        );
    }
}
