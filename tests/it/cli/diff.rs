//! What changed in meaning between two wrangles or tile sets.

use serde_json::json;

use super::desk::{Desk, IMPOSSIBLE, PIPES, Run};
use super::verify::CROSSES;
use crate::support::snapshot;

/// Compares the pipes with themselves after an edit.
fn after_edit(old: &str, new: &str, flags: &str) -> Run {
    let desk = Desk::with(&[("old.toml", PIPES)]);
    desk.edit("old.toml", "new.toml", old, new);
    desk.run(&format!("diff old.toml new.toml {flags}"))
}

#[test]
fn edits_that_move_nothing_exit_0() {
    let desk = Desk::with(&[("pipes.toml", PIPES)]);
    let source = desk.run("emit pipes.toml").stdout;
    for (text, words) in [
        (source.replace('\n', "\r\n"), "identical"),
        (
            format!("// Approved.\n{}", source.replace("    ", "\t")),
            "Only comments or spacing changed",
        ),
        (
            format!("{source}int unused = 1;\n"),
            "The code changed, but the results are the same",
        ),
    ] {
        desk.write("new.vfl", text);
        desk.run("diff pipes.toml new.vfl --seeds 0..2")
            .exits(0)
            .says(words);
    }
}

#[test]
fn a_moved_default_is_named_with_the_cells_that_it_moves() {
    let run = after_edit(
        "cross = \"pipe\"",
        "cross = { sockets = \"pipe\", weight = 1.25 }",
        "--seeds 0..4",
    );
    snapshot("diff_weight", &run.exits(1).stdout);
    let found = after_edit("[6, 5]", "[6, 6]", "--seeds 3..4 --json")
        .exits(1)
        .json();
    assert_eq!(
        found["defaults_moved"],
        json!([{ "channel": "size_z_tweak", "old": 5.0, "new": 6.0 }])
    );
    assert_eq!(
        [&found["seeds"][0]["seed"], &found["seeds"][0]["cells"]],
        [3, 36]
    );
    after_edit("[tiles]", "budget = 300\n[tiles]", "")
        .exits(1)
        .says("seeds 0 to 7: unchanged")
        .says(" to 300\n");
}

#[test]
fn the_count_of_changed_cells_is_that_of_the_two_layouts() {
    let desk = Desk::with(&[
        ("old.toml", PIPES),
        ("new.toml", &format!("seed = 1\n{PIPES}")),
    ]);
    let layout = |set| {
        desk.run(&format!("solve {set} --json")).json()["layout"]
            .as_array()
            .unwrap()
            .clone()
    };
    let changed = layout("old.toml")
        .iter()
        .zip(&layout("new.toml"))
        .filter(|(old, new)| old != new)
        .count();
    assert_eq!(
        desk.run("diff old.toml new.toml --json").exits(1).json()["seeds"][0]["changed"],
        changed
    );
}

#[test]
fn cells_are_compared_by_name_and_not_by_number() {
    let found = after_edit(
        "[tiles]",
        "[tiles]\nall_new = { sockets = \"pipe\", weight = 0 }",
        "--json",
    )
    .exits(1)
    .json();
    assert_eq!(found["channels_added"], json!(["all_new_weight_tweak"]));
    assert_eq!(
        [
            &found["seeds"][0]["changed"],
            &found["seeds"][0]["attributes"]
        ],
        [&json!(0), &json!(["variant"])]
    );
    after_edit(
        "cross = \"pipe\"",
        "cross = { sockets = \"pipe\", spin = true }",
        "",
    )
    .exits(1)
    .says("cells changed");
}

#[test]
fn a_change_that_only_a_slider_shows_is_found() {
    let desk = Desk::with(&[("pipes.toml", PIPES)]);
    desk.run("emit pipes.toml -o old.vfl").exits(0);
    desk.edit(
        "old.vfl",
        "new.vfl",
        "chi(\"size_x_tweak\")",
        "2 * chi(\"size_x_tweak\")",
    );
    desk.run("diff old.vfl new.vfl")
        .exits(1)
        .says("seeds 0 to 7: unchanged")
        .says("size_x_tweak=");
}

#[test]
fn a_wrangle_with_no_record_is_compared_by_geometry() {
    let desk = Desk::with(&CROSSES);
    desk.run("diff crosses.vfl crosses.toml")
        .exits(1)
        .says("results are the same")
        .says("Channels added: seed_tweak");
    desk.edit("crosses.vfl", "larger.vfl", "3 + chi", "5 + chi");
    desk.run("diff crosses.vfl larger.vfl")
        .exits(1)
        .says("grid_tweak from 3 to 5")
        .says("16 of 25 cells changed");
    desk.edit(
        "crosses.vfl",
        "pink.vfl",
        "{1, 0, 0}",
        "set(1, 0, cell == 4)",
    );
    desk.run("diff crosses.vfl pink.vfl")
        .exits(1)
        .says("1 of 9 cells changed");
}

#[test]
fn two_failures_prove_nothing() {
    let desk = Desk::with(&[("set.toml", IMPOSSIBLE), ("empty.vfl", "")]);
    desk.run("diff set.toml set.toml")
        .exits(2)
        .says("Could not tell");
    desk.run("diff empty.vfl empty.vfl")
        .exits(2)
        .says("Could not tell");
    desk.edit("set.toml", "open.toml", "border = \"-\"", "");
    desk.run("diff open.toml set.toml")
        .exits(1)
        .says("now fails: ");
}

#[test]
fn sets_that_differ_only_where_there_is_an_input_differ() {
    let set = "size = [8, 8]\nwrap = \"xz\"\n[tiles]\na = \"-\"\nb = \"p - p -\"\nc = \"p p - -\"";
    let desk = Desk::with(&[
        ("open.toml", set),
        ("walled.toml", &format!("border = \"-\"\n{set}")),
    ]);
    desk.run("emit open.toml -o open.vfl").exits(0);
    desk.run("emit walled.toml -o walled.vfl").exits(0);
    for pair in ["open.toml walled.toml", "open.vfl walled.vfl"] {
        desk.run(&format!("diff {pair}"))
            .exits(1)
            .says("seeds 0 to 7: unchanged")
            .says("with a made-up input (a region)");
    }
}
