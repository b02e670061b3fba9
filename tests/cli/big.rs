//! The commands past ±2^62 cells and 2^128 generations.

use lifeplane::big::BigUint;
use serde_json::json;

use crate::{Folder, lifeplane, with_stdin};

fn two_to(exponent: u32) -> String {
    (BigUint::from(1_u8) << exponent).to_string()
}

#[test]
fn a_run_goes_through_a_file_and_on() {
    let folder = Folder::new();
    let (first, second) = (folder.file("a.mc"), folder.file("b.mc.gz"));
    lifeplane(&["run", "gosper-gun", "-g", "1e30", "-o", &first]).success();
    lifeplane(&["convert", &first, &second]).success();
    let state = lifeplane(&["run", &second, "--until", "2^100", "--json"]).state();
    assert_eq!(state["population"], "211275100038038233582783867604");
    assert_eq!(state["generation"], two_to(100));
}

#[test]
fn a_series_has_big_generations() {
    let series = lifeplane(&["run", "glider", "-g", "2^200", "--every", "2^199", "--csv"]);
    let expected = format!(
        "generation,population\n0,5\n{},5\n{},5\n",
        two_to(199),
        two_to(200)
    );
    assert_eq!(series.success(), expected);
}

#[test]
fn a_list_with_the_whole_range_of_i64_steps_on_standard_input() {
    let (least, most) = (i64::MIN, i64::MAX);
    let list =
        format!("#Life 1.06\n{most} -1\n{most} 0\n{most} 1\n-1 {least}\n0 {least}\n1 {least}\n");
    let run =
        |more: &[&str]| with_stdin(&[&["run", "-", "-g", "1"], more].concat(), list.as_bytes());
    assert_eq!(
        run(&["-o", "-", "--format", "life106"]).stdout,
        "#Life 1.06\n0 -9223372036854775809\n0 -9223372036854775808\n0 -9223372036854775807\n\
         9223372036854775806 0\n9223372036854775807 0\n9223372036854775808 0\n"
    );
    let bounds = json!(["0", "-9223372036854775809", "9223372036854775808", "0"]);
    assert_eq!(run(&["--json"]).state()["bounds"], bounds);
}

#[test]
fn a_refused_save_is_rescued_with_its_far_cells() {
    let folder = Folder::new();
    let output = folder.file("gun.rle");
    let refused = lifeplane(&["run", "gosper-gun", "-g", "2^100", "-o", &output]);
    assert!(
        refused.stderr.contains(&format!("--until {}", two_to(100))),
        "{refused:?}"
    );
    let state = lifeplane(&["run", &folder.file("gun.rle.partial.mc"), "--json"]).state();
    assert_eq!(state["population"], "211275100038038233582783867604");
}

#[test]
fn far_cells_are_drawn_and_cut_out() {
    let render = |more: &[&str]| lifeplane(&[&["render", "glider", "-g", "2^200"], more].concat());
    assert_eq!(render(&[]).success(), ".O.\n..O\nOOO\n");
    assert_eq!(
        render(&["--window", "2^198,2^198,4,2"]).success(),
        ".O..\n..O.\n"
    );
    let zoomed = render(&["--window", "0,0,2^199,2^199", "--zoom", "1:2^198"]);
    assert_eq!(zoomed.success(), "..\n.O\n");
    render(&["--window", "0,0,2^199,2^199", "--zoom", "1:8"]).assert_fails(1, "too large");

    let folder = Folder::new();
    let (near, far) = (folder.file("near.gif"), folder.file("far.gif"));
    lifeplane(&["render", "glider", "-o", &near]).success();
    render(&["-o", &far]).success();
    assert!(std::fs::read(near).unwrap() == std::fs::read(&far).unwrap());
    lifeplane(&["render", "gosper-gun", "-g", "2^100", "-o", &far]).assert_fails(1, "window");

    let run = "run glider -g 2^200 --window 2^198,2^198,4,2 --format csv -o -";
    let cut = lifeplane(&run.split(' ').collect::<Vec<_>>());
    assert_eq!(cut.stdout, "0,1,0,0\n0,0,1,0\n");
}

#[test]
fn other_commands_work_where_the_cells_fit_and_refuse_by_name() {
    let folder = Folder::new();
    let (far, late) = (folder.file("far.mc"), folder.file("late.rle"));
    lifeplane(&["run", "glider", "-g", "2^200", "-o", &far]).success();
    for command in ["identify", "settle"] {
        lifeplane(&[command, &far]).assert_fails(1, &format!("{command}: this needs every cell"));
    }
    lifeplane(&["find", &far, "glider"]).assert_fails(1, "find: this needs every cell");
    lifeplane(&["edit", &far, "--canonical"]).assert_fails(1, "--canonical: this needs");

    lifeplane(&[
        "edit",
        &far,
        "--normalize",
        "--transform",
        "flip-x",
        "-o",
        &late,
    ])
    .success();
    let header = format!("#CXRLE Pos=-2,0 Gen={}\n", two_to(200));
    assert!(folder.read("late.rle").starts_with(&header));
    let identity = lifeplane(&["identify", &late]);
    assert!(identity.stdout.contains("xq4_153") && identity.stderr.contains("2^128"));
}
