//! `verify`, and what it reports.

use super::desk::{Desk, IMPOSSIBLE, PIPES};
use crate::support::shared;

/// One tile, drawn by a wrangle that knows nothing of us and has a slider for the grid alone.
pub const CROSSES: [(&str, &str); 2] = [
    (
        "crosses.toml",
        "size = 3\nplane = \"xy\"\noutput = \"arms\"\n[tiles]\ncross = { sockets = \"wire\", color = [1, 0, 0] }",
    ),
    (
        "crosses.vfl",
        r#"int n = 3 + chi('grid_tweak');
vector reach[] = {{0, 0.5, 0}, {0.5, 0, 0}, {0, -0.5, 0}, {-0.5, 0, 0}};
for (int cell = 0; cell < n * n; cell++) foreach (vector arm; reach) {
    vector centre = set(cell % n - n / 2, n / 2 - cell / n, 0);
    int a = addpoint(0, centre), b = addpoint(0, centre + arm);
    vector red = {1, 0, 0};
    setpointattrib(0, "Cd", a, red);
    setpointattrib(0, "Cd", b, red);
    addprim(0, "polyline", a, b);
}
"#,
    ),
];

#[test]
fn the_report_says_what_ran_and_where() {
    let desk = Desk::with(&[("pipes.toml", PIPES)]);
    desk.run("verify pipes.toml")
        .exits(0)
        .says("at 32-bit and 64-bit")
        .says("not in Houdini");
    desk.run("verify --set grid_tweak=-12")
        .exits(0)
        .says("64-bit was skipped");
    desk.run("verify dungeon-scatter --seeds 0..2 --set cell_tweak=1")
        .exits(0)
        .says("edges are mismatched");
    let found = desk
        .run("verify pipes.toml --seeds 3..8 --set minsock_tweak=3 --json")
        .exits(0)
        .json();
    assert_eq!([&found["agreed"], &found["solved"]], [10, 10]);
}

#[test]
fn failing_alike_is_no_proof() {
    let desk = Desk::with(&[
        ("set.toml", IMPOSSIBLE),
        ("pipes.toml", PIPES),
        ("off.obj", "v 0 0 0\nv 0.4 0 0\n"),
    ]);
    desk.run("verify set.toml")
        .exits(2)
        .says("both fail: impossible");
    desk.run("verify pipes.toml --input off.obj --set seed_tweak=1")
        .exits(2)
        .says("both fail: bad input: point 1");
}

#[test]
#[cfg(unix)]
fn the_command_that_is_printed_reproduces_the_mismatch() {
    let desk = Desk::with(&[("it's mine.toml", PIPES)]);
    let set = "\"it's mine.toml\" --seed 40 --size 5";
    desk.shell(&format!("wfcvex emit {set} -o a.vfl")).exits(0);
    desk.edit(
        "a.vfl",
        "$a b.vfl",
        "chf(\"tee_weight_tweak\")",
        "2.0 * chf(\"tee_weight_tweak\")",
    );
    let first = desk
        .shell(&format!("wfcvex verify {set} --vex '$a b.vfl'"))
        .exits(1)
        .says("is the first to differ");
    let command = first
        .stdout
        .lines()
        .find(|line| line.starts_with("  wfcvex verify"))
        .unwrap();
    assert_eq!(desk.shell(command).exits(1).stdout, first.stdout);
    desk.shell(&command.replace("$a b.vfl", "a.vfl"))
        .exits(0)
        .says("in 1 cook.");
}

#[test]
fn a_wrangle_with_no_record_is_compared_by_geometry() {
    let desk = Desk::with(&CROSSES);
    let verify = |arguments: &str| desk.run(&format!("verify crosses.toml --vex {arguments}"));
    verify("crosses.vfl")
        .exits(0)
        .says("compared by geometry")
        .says("1 seed, grid_tweak\n");
    verify("crosses.vfl --seeds 0..4")
        .exits(2)
        .complains("does not read `seed_tweak`");
    desk.edit(
        "crosses.vfl",
        "short.vfl",
        "cell < n * n",
        "cell < min(n * n, 100)",
    );
    verify("short.vfl").exits(1).says("--set grid_tweak=8");
    desk.edit("crosses.vfl", "claims.vfl", "int n", "i@wfc_ok = 1;\nint n");
    verify("claims.vfl")
        .exits(1)
        .says("does not read seed_tweak")
        .says("`wfc_order` is missing");
    desk.write("empty.vfl", "");
    verify("empty.vfl").exits(1).says("9 cells differ");
    desk.write("endless.vfl", "while (1) {}");
    verify("endless.vfl --max-ops 999")
        .exits(2)
        .complains("endless.vfl:1:");
}

#[test]
fn what_becomes_of_the_input_is_compared() {
    let points = "Px,Py,Pz,age,rot\n0,0,0,3,1\n1,0,0,4,1\n";
    let desk = Desk::with(&[("pipes.toml", PIPES), ("in.csv", points)]);
    let source = desk.run("emit pipes.toml").stdout;
    for (addition, status, words) in [
        ("", 0, "agrees"),
        ("setpointattrib(0, \"age\", 1, 9);", 1, "`age` is 9, not 4"),
        (
            "setpointattrib(0, \"transform\", 0, 1);",
            1,
            "the points carry `transform`",
        ),
        ("addprim(0, \"polyline\", 0, 1);", 1, "only points belong"),
        ("warning(\"hello\");", 1, "unexpected warning: hello"),
        ("error(\"no\");", 1, "the wrangle fails: no"),
    ] {
        desk.write("a.vfl", source.clone() + addition);
        desk.run("verify pipes.toml --vex a.vfl --input in.csv --set seed_tweak=2")
            .exits(status)
            .says(words);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_original_wrangle_agrees_and_means_what_ours_does() {
    let desk = Desk::with(&[]);
    std::fs::copy(
        shared("originals/connectors.vfl"),
        desk.path("original.vfl"),
    )
    .unwrap();
    desk.run("cook original.vfl")
        .exits(0)
        .says("1662 points, 831 primitives");
    desk.run("verify --vex original.vfl")
        .exits(0)
        .says("grid_tweak, minsock_tweak");
    desk.run("cook original.vfl --set grid_tweak=-5 --set minsock_tweak=1 -o a.bgeo.sc")
        .exits(0);
    desk.run("crosscheck a.bgeo.sc")
        .exits(0)
        .says("13 x 13, seed 0, socket minimum 3");
    desk.run("diff original.vfl connectors")
        .exits(1)
        .says("the results are the same")
        .says("Channels added: seed_tweak");
}

#[test]
fn the_lines_that_did_not_run_are_listed() {
    let desk = Desk::with(&[("pipes.toml", PIPES)]);
    let source = desk.run("emit pipes.toml").stdout;
    desk.write(
        "a.vfl",
        format!("if (npoints(0) < 0) i@never = 1;\n{source}"),
    );
    desk.run("verify pipes.toml --vex a.vfl --precision 32")
        .exits(0)
        .says("made up, with a region, an earlier result, pins, painted weights")
        .says("line 1: the test was never true: (npoints(0) < 0)");
    let found = desk
        .run("verify pipes.toml --vex a.vfl --set seed_tweak=1 --json")
        .exits(0)
        .json();
    let branches = &found["branches"];
    let [ran, total] = ["ran", "total"].map(|key| branches[key].as_u64().unwrap() as usize);
    assert!(ran > 0);
    assert_eq!(branches["missed"].as_array().unwrap().len(), total - ran);
    assert_eq!(branches["missed"][0]["line"], 1);
}

#[test]
#[cfg(unix)]
fn a_made_up_input_that_shows_a_mismatch_is_saved() {
    let desk = Desk::with(&[("pipes.toml", PIPES)]);
    desk.run("emit pipes.toml -o a.vfl").exits(0);
    desk.write(
        "b.vfl",
        desk.read("a.vfl") + "if (haspointattrib(0, \"weight_tee\")) i@wfc_seed = -1;",
    );
    let found = desk
        .shell("TMPDIR=\"$PWD\"; export TMPDIR; wfcvex verify pipes.toml --vex b.vfl --json")
        .exits(1)
        .json();
    let command = found["mismatch"]["command"].as_str().unwrap();
    assert!(command.contains(found["mismatch"]["input"].as_str().unwrap()));
    desk.shell(command).exits(1).says("`wfc_seed` is -1");
    desk.shell(&command.replace("b.vfl", "a.vfl"))
        .exits(0)
        .says("in 1 cook.");
}

#[test]
fn a_set_with_few_controls_is_swept_over_those_that_it_has() {
    let set = format!("input = false\nsliders = [\"cell\"]\n{PIPES}");
    let desk = Desk::with(&[("set.toml", &set), ("in.obj", "v 0 0 0\n")]);
    let found = desk.run("verify set.toml --json").exits(0).json();
    assert_eq!(found["channels"], serde_json::json!(["cell_tweak"]));
    assert_eq!(found["made_up_inputs"], 0);
    desk.run("verify set.toml --input in.obj")
        .exits(2)
        .complains("`input = false`");
    desk.run("verify set.toml --seeds 0..4")
        .exits(2)
        .complains("does not read `seed_tweak`");
}

#[test]
fn a_wrangle_that_was_emitted_with_a_flag_says_to_put_it_in_the_file() {
    let desk = Desk::with(&[("pipes.toml", PIPES)]);
    desk.run("emit pipes.toml --seed 7 --size 4x3 -o a.vfl")
        .exits(0);
    desk.run("verify pipes.toml --vex a.vfl")
        .exits(1)
        .says("Put `seed = 7` in the tile set")
        .says("Put `size = [4, 3]` in the tile set");
}
