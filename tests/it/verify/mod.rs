//! Sweeps, and what they report.

mod rules;

use std::collections::BTreeSet;

use wfcvex::model::Model;
use wfcvex::tileset;
use wfcvex::verify::{self, Case, CompiledWrangle, Sweep, Trial, Verdict, check_case};
use wfcvex::vex::Precision;

use crate::cli::desk::{Desk, IMPOSSIBLE, PIPES};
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

fn pipes() -> Model {
    tileset::parse_toml(PIPES, ".".as_ref()).unwrap()
}

#[test]
fn the_default_sweep_takes_in_every_grid_minimum_and_channel() {
    let model = tileset::load("connectors", &Default::default())
        .unwrap()
        .model;
    let found = Sweep::default()
        .run(&model, &CompiledWrangle::emit(&model).unwrap(), |_, _| ())
        .unwrap();
    assert_eq!(found.verdict(), Verdict::Agrees, "{:?}", found.mismatch);
    assert_eq!(found.precisions, [Precision::Bits32]);
    let settings = found
        .agreed
        .iter()
        .map(|trial| model.tweaked(&trial.case.tweaks).unwrap().0.settings);
    let covered: BTreeSet<_> = settings
        .map(|settings| (settings.size.x, settings.min_sockets))
        .collect();
    assert!((10..=26).all(|size| (1..=3).all(|minimum| covered.contains(&(size, minimum)))));
    for channel in model.channels() {
        let moves = |trial: &Trial| {
            trial
                .case
                .tweaks
                .get(&channel.name)
                .is_some_and(|&tweak| tweak != 0.0)
        };
        assert!(found.agreed.iter().any(moves), "{}", channel.name);
    }
}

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
fn undocumented_behaviour_fails_only_our_own_wrangles() {
    let source =
        verify::wrangle(&pipes()).unwrap() + "int probe[] = {1};\ni@probe = probe[seed + 5];\n";
    let case = Case {
        tweaks: Default::default(),
        precision: Precision::Bits32,
    };
    let theirs = CompiledWrangle::new("a.vfl", source).unwrap();
    let report = check_case(&pipes(), &theirs, &case, None).unwrap();
    assert_eq!(
        (report.verdict(), report.doubts.len()),
        (Verdict::Agrees, 1)
    );
    assert_eq!(
        check_case(&pipes(), &theirs.strict(), &case, None)
            .unwrap()
            .verdict(),
        Verdict::Differs
    );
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
            "overrides `orient`",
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
