//! Memory that the system refuses is an error, and no abort.

use lifeplane::{Board, Universe};

use crate::{Finished, Folder};

#[test]
fn no_command_aborts_in_a_small_address_space() {
    let folder = Folder::new();
    let mut soup = Universe::new();
    let cells = Board::soup(4096, 4096, 0.5, 1).unwrap();
    soup.paste_board(&cells, (0, 0)).unwrap();
    soup.save(folder.file("soup.mc")).unwrap();
    let limited = |words: &str| -> Finished {
        folder
            .command("ulimit -v 204800", words)
            .output()
            .unwrap()
            .into()
    };
    for words in [
        "run soup.mc --engine set -g 1",
        "run soup.mc --engine hashlife -g 1e6 --threads 1",
        "settle soup.mc --max-population 1e9 --max-generations 0",
    ] {
        limited(words).assert_fails(1, "the system refused");
    }
    limited("edit soup.mc --engine set --shift 1,0").assert_fails(1, "the system refused");
    limited("find soup.mc block --json").success();
}
