//! The wrangles and exports of replay 1 in `tests/released`, against today's commands.

use std::fs;
use std::path::Path;

use super::desk::Desk;

/// A desk with the files of `set`: as they were released, and with the tile set upgraded as `new.toml`.
fn desk_for(set: &str) -> Desk {
    let (desk, released) = (
        Desk::with(&[]),
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released"),
    );
    for (from, to) in [
        (format!("sets/{set}.toml"), "old.toml"),
        (format!("wrangles/{set}.vfl"), "old.vfl"),
        (format!("exports/{set}.bgeo.sc"), "old.bgeo.sc"),
        (format!("exports/{set}-input.csv"), "input.csv"),
    ] {
        if released.join(&from).exists() {
            fs::copy(released.join(from), desk.path(to)).unwrap();
        }
    }
    desk.write(
        "new.toml",
        format!("ties = \"first\"\nbudget = 2048\n{}", desk.read("old.toml")),
    );
    desk
}

#[test]
fn a_released_wrangle_verifies_after_the_upgrade_step_which_is_given_before_it() {
    for set in ["connectors", "grove", "metro", "village"] {
        let desk = desk_for(set);
        desk.run("verify new.toml --vex old.vfl")
            .exits(0)
            .says("so it was checked less");
        desk.run("verify old.toml --vex old.vfl")
            .exits(1)
            .says("`budget = 2048` at the top of the tile set");
    }
}

#[test]
fn a_broken_released_wrangle_does_not_agree() {
    for (set, old, new) in [
        ("connectors", "array(2016 +", "array(2017 +"),
        ("village", "if (has_names) name =", "if (0) name ="),
        ("metro", "pass < 4", "pass < 5"),
    ] {
        let desk = desk_for(set);
        desk.edit("old.vfl", "broken.vfl", old, new);
        desk.run("verify new.toml --vex broken.vfl --quiet")
            .exits(1);
    }
}

#[test]
fn a_released_export_cross_checks_after_the_upgrade_step_which_is_given_before_it() {
    for (set, flags, words) in [
        ("connectors", "", "`weight` of `t05` is 5 (the file has 1)"),
        ("grove", "", "`size` is [20, 18] (the file has [64, 18])"),
        ("loops", "--input input.csv", "`seed` is 2 (the file has 0)"),
        ("metro", "", "`cell` is 16 (the file has 20)"),
        ("village", "", "Equals the reference: yes"),
    ] {
        let desk = desk_for(set);
        desk.run(&format!("crosscheck old.bgeo.sc new.toml {flags}"))
            .exits(0)
            .says(words);
    }
    desk_for("metro")
        .run("crosscheck old.bgeo.sc old.toml")
        .exits(2)
        .complains("put `ties = \"first\"` and `budget = 2048`");
}

#[test]
fn the_connectors_preset_still_takes_its_released_wrangle_and_export() {
    let desk = desk_for("connectors");
    desk.run("crosscheck old.bgeo.sc connectors").exits(0);
    desk.run("verify connectors --vex old.vfl").exits(0);
}
