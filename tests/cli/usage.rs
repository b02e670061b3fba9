use crate::lifeplane;

#[test]
fn bad_usage_exits_with_2() {
    for (option, value, message) in [
        ("-g", "1.5", "whole number"),
        ("-g", "2^99999999", "2^1100 - 1"),
        ("--every", "0", "at least 1"),
        ("--memory", "lots", "512M"),
        ("--engine", "quick", "hashlife"),
        ("--backend", "gpu", "portable"),
        ("--json", "--csv", "cannot be used with"),
    ] {
        lifeplane(&["run", "glider", option, value]).assert_fails(2, message);
    }
    lifeplane(&["run"]).assert_fails(2, "<INPUT>");
}

#[test]
fn help_has_examples_and_the_built_in_names() {
    let help = lifeplane(&["--help"]).success();
    assert!(help.contains("Examples:") && help.contains("diehard"));
    for subcommand in ["run", "convert", "completions"] {
        assert!(
            lifeplane(&[subcommand, "--help"])
                .success()
                .contains("Examples:")
        );
    }
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish"] {
        let script = lifeplane(&["completions", shell]).success();
        assert!(
            script.contains("convert") && script.contains("hashlife"),
            "{shell}"
        );
    }
}
