//! Memory that the system refuses is an error, and no abort.

use lifeplane::{Board, Universe, patterns};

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

#[test]
fn a_run_that_is_refused_memory_is_kept_under_every_limit() {
    let folder = Folder::new();
    // Each blinker needs three more tiles as soon as it runs, and each glider is lifted.
    let mut start = Universe::new();
    for i in 0..10_000 {
        let (x, y) = (i % 100 * 192, i / 100 * 192);
        let glider = patterns::glider().translated(x + 9 + i % 23, y + 9 + i * i % 19);
        start.paste(&glider.unwrap()).unwrap();
        (start.paste(&(x..x + 3).map(|x| (x, y)).collect())).unwrap();
    }
    start.save(folder.file("start.rle")).unwrap();
    let mut kept = Vec::new();
    for (engine, limit) in ["auto", "tiles", "hashlife"]
        .into_iter()
        .flat_map(|engine| (26..66).step_by(5).map(move |limit| (engine, limit)))
    {
        let words = format!("run start.rle -g 50 --engine {engine} -o a.rle");
        let mut command = folder.command(&format!("ulimit -v {}", limit << 10), &words);
        let finished: Finished = command.output().unwrap().into();
        if finished.status == Some(0) {
            continue;
        }
        finished.assert_fails(1, "the system refused");
        // Only a load that fails leaves nothing to keep.
        let Some((_, rest)) = finished.stderr.split_once(" is kept in ") else {
            assert!(finished.stderr.contains("start.rle:"), "{finished:?}");
            continue;
        };
        let name = rest.split_once(". ").unwrap().0;
        let rescued = Universe::load(folder.file(name)).unwrap();
        assert!(rescued == start.advanced(rescued.generation()).unwrap());
        std::fs::remove_file(folder.file(name)).unwrap();
        kept.push(name.to_owned());
    }
    let has = |name| kept.iter().any(|own| own == name);
    assert!(has("a.rle.partial.rle") && kept.len() > 3, "{kept:?}");
}

#[test]
fn a_picture_that_is_refused_memory_is_an_error() {
    let words = "render glider --window 0,0,5000,5000 --zoom 1 -o a.png";
    let folder = Folder::new();
    let output = folder.command("ulimit -v 102400", words).output();
    let refused = Finished::from(output.unwrap());
    refused.assert_fails(1, "the system refused");
    assert!(!refused.stderr.contains("--memory"), "{refused:?}");
    let over_budget = folder.run("run acorn -g 1e9 --rule Seeds --memory 256K");
    over_budget.assert_fails(1, "(--memory sets the budget)");
}
