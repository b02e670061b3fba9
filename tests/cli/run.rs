use crate::{Folder, lifeplane};

/// The lines of `--json`, with the time, which must be a number, replaced.
fn golden(args: &[&str]) -> Vec<String> {
    let hide_time = |line: &str| {
        let (start, seconds) = line.split_once(r#""step_seconds":"#).unwrap();
        assert!(seconds.strip_suffix('}').unwrap().parse::<f64>().unwrap() >= 0.0);
        format!(r#"{start}"step_seconds":T}}"#)
    };
    lifeplane(args).success().lines().map(hide_time).collect()
}

#[test]
fn golden_json() {
    assert_eq!(
        golden(&[
            "run",
            "bo$2bo$3o!",
            "-g",
            "2^60",
            "--engine",
            "hashlife",
            "--json"
        ]),
        [concat!(
            r#"{"generation":"1152921504606846976","population":"5","bounds":["288230376151711744","#,
            r#""288230376151711744","288230376151711746","288230376151711746"],"rule":"B3/S23","#,
            r#""engine":"hashlife","step_seconds":T}"#
        )]
    );
    assert_eq!(
        golden(&[
            "run",
            "2o!",
            "-g1",
            "--every=1",
            "--rule=23/36",
            "--engine=set",
            "--json"
        ]),
        [
            r#"{"generation":"0","population":"2","bounds":["0","0","1","0"],"rule":"B36/S23","engine":"set","step_seconds":T}"#,
            r#"{"generation":"1","population":"0","bounds":null,"rule":"B36/S23","engine":"set","step_seconds":T}"#,
        ]
    );
}

#[test]
fn every_engine_gives_the_published_population() {
    for engine in ["auto", "set", "tiles", "hashlife"] {
        let options = [
            "--engine",
            engine,
            "--threads",
            "1",
            "--backend",
            "portable",
            "--memory",
            "64M",
        ];
        let state = lifeplane(
            &[
                &["run", "r-pentomino", "-g", "1_103", "--json"],
                &options[..],
            ]
            .concat(),
        )
        .state();
        assert_eq!(state["population"], "116");
        assert!(engine == "auto" || state["engine"] == engine);
    }
}

#[test]
fn a_series_starts_at_the_start_and_ends_at_the_end() {
    // A beacon has 8 cells in this phase and 6 in the other.
    let beacon = "#CXRLE Gen=10\n2o$2o$2b2o$2b2o!";
    let series = |generations| {
        lifeplane(&["run", beacon, "-g", generations, "--every", "3", "--csv"]).success()
    };
    assert_eq!(
        series("7"),
        "generation,population\n10,8\n13,6\n16,8\n17,6\n"
    );
    assert_eq!(series("3"), "generation,population\n10,8\n13,6\n");
    assert_eq!(series("0"), "generation,population\n10,8\n");
}

#[test]
fn a_saved_run_carries_on() {
    let folder = Folder::new();
    let direct = lifeplane(&["run", "acorn", "-g", "5206", "--json"]).state();
    for file in [folder.file("a.rle"), folder.file("a.mc.gz")] {
        lifeplane(&["run", "acorn", "-g", "200", "-o", &file]).success();
        lifeplane(&["run", &file, "-g", "6", "-o", &file]).success();
        let state = lifeplane(&["run", &file, "-g", "5e3", "--json"]).state();
        assert_eq!(
            (&state["generation"], &state["population"]),
            (&"5206".into(), &"633".into())
        );
        assert_eq!(state["bounds"], direct["bounds"]);
    }
}

#[test]
fn a_pattern_on_standard_output_stands_alone() {
    assert_eq!(
        lifeplane(&["run", "3o!", "-g", "1", "-o", "-"]).success(),
        "#CXRLE Pos=1,-1 Gen=1\nx = 1, y = 3, rule = B3/S23\no$o$o!\n"
    );
}

#[test]
fn a_glider_goes_round_a_torus_that_it_was_moved_onto() {
    let finished = lifeplane(&[
        "run",
        "#CXRLE Pos=50,50\nbo$2bo$3o!",
        "--rule",
        "Life:T8,8",
        "-g",
        "32",
        "--json",
    ]);
    assert!(
        finished.stderr.contains("moved the pattern"),
        "{finished:?}"
    );
    assert_eq!(
        finished.state()["bounds"],
        serde_json::json!(["-1", "-1", "1", "1"])
    );
    assert_eq!(finished.state()["engine"], "board");
}

#[test]
fn a_limit_ends_the_run_and_leaves_the_output_alone() {
    let folder = Folder::new();
    let file = folder.file("a.rle");
    std::fs::write(&file, "bo$2bo$3o!").unwrap();
    let late = "#CXRLE Gen=1\nbo$2bo$3o!";
    let most = (lifeplane::big::BigUint::from(1_u8) << 1100_u32) - 1_u8;
    lifeplane(&["run", late, "-g", &most.to_string(), "-o", &file]).assert_fails(1, "2^1100");
    lifeplane(&[
        "run", &file, "-g", "1e9", "--rule", "Seeds", "--memory", "256K", "-o", &file,
    ])
    .assert_fails(1, "256 KiB");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "bo$2bo$3o!");
}

#[test]
fn a_bad_output_is_refused_before_the_run() {
    for (file, message) in [
        ("a.xyz", "names no pattern format"),
        ("no/such/a.rle", "folder"),
        ("a.mcl", "not written"),
    ] {
        lifeplane(&[
            "run",
            "gosper-gun",
            "-g",
            "1e30",
            "--engine",
            "set",
            "-o",
            file,
        ])
        .assert_fails(1, message);
    }
}

#[test]
fn trace_tells_why_the_engine_changed() {
    let run = |options: &[&str]| {
        lifeplane(&[&["run", "gosper-gun", "-g", "2^30"], options].concat()).stderr
    };
    let trace = run(&["--trace"]);
    assert!(
        trace.starts_with("auto: generation ") && trace.contains("hashlife takes over"),
        "{trace}"
    );
    assert_eq!(run(&[]), "");
}
