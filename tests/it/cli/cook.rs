//! `cook`, on wrangles that have nothing to do with tiles.

use serde_json::json;

use super::desk::Desk;

const ROW: &str = r#"
for (int i = 0; i < 2 + chi("count"); i++) addpoint(0, chv("step") * i);
s@label = chs("label");
printf("made\t%d\n", 2 + chi("count"));
"#;

#[test]
fn printf_goes_to_standard_output_unless_that_is_json() {
    let desk = Desk::with(&[("row.vfl", ROW)]);
    desk.run("cook row.vfl")
        .exits(0)
        .says("made\t2\n2 points, 0 primitives, ");
    assert_eq!(desk.run("cook row.vfl --quiet").stdout, "made\t2\n");
    let cooked = desk
        .run("cook row.vfl --json --set count=1 --set label=7 --set step=1,2,3 -o row.geo")
        .exits(0)
        .json();
    assert_eq!(
        (&cooked["points"], &cooked["detail"]),
        (&json!(3), &json!({ "label": "7" }))
    );
    assert_eq!(cooked["printed"], "made\t3\n");
    assert_eq!(
        desk.run("info row.geo --json").json()["bounds"],
        json!([0.0, 2.0, 0.0, 4.0, 0.0, 6.0])
    );
    assert_eq!(
        desk.run("cook row.vfl --input row.geo --json").json()["points"],
        5
    );
}

#[test]
fn a_channel_takes_only_what_it_can_hold() {
    let desk = Desk::with(&[("row.vfl", ROW)]);
    desk.run("cook row.vfl --set count=1.5")
        .exits(2)
        .complains("whole number");
    desk.run("cook row.vfl --set count=many")
        .exits(2)
        .complains("takes a number");
    desk.run("cook row.vfl --set cuont=1")
        .exits(0)
        .complains("the nearest is `count`");
}

#[test]
fn the_exit_status_tells_a_failed_cook_from_one_that_could_not_run() {
    let desk = Desk::with(&[
        ("warns.vfl", "warning(\"careful\");"),
        ("fails.vfl", "addpoint(0, {0, 0, 0});\nerror(\"no good\");"),
        ("broken.vfl", "int a = 1;\na = a << 2;"),
        ("endless.vfl", "int a = 0;\nwhile (1) a = 1 - a;"),
    ]);
    desk.run("cook warns.vfl")
        .exits(0)
        .complains("warning: careful");
    desk.run("cook fails.vfl -o a.geo")
        .exits(1)
        .complains("error: no good");
    assert!(!desk.path("a.geo").exists());
    desk.run("cook broken.vfl")
        .exits(2)
        .complains("broken.vfl:2:");
    desk.run("cook endless.vfl --max-ops 1000")
        .exits(2)
        .complains("endless.vfl:2:");
}

#[test]
fn precision_reaches_the_machine() {
    let desk = Desk::with(&[(
        "sum.vfl",
        "float big = 16777216.0;\ni@grew = big + 1.0 > big;",
    )]);
    let grew = |bits| {
        desk.run(&format!("cook sum.vfl --json --precision {bits}"))
            .json()["detail"]["grew"]
            .clone()
    };
    assert_eq!([grew(32), grew(64)], [0, 1]);
}

#[test]
fn a_point_wrangle_runs_over_its_input_at_a_frame() {
    let lift = "@P.y = @Frame + chramp('lift', @ptnum);";
    let desk = Desk::with(&[("lift.vfl", lift), ("a.obj", "v 0 0 0\nv 1 0 0\n")]);
    desk.run("cook lift.vfl --run-over points")
        .exits(2)
        .complains("needs an --input");
    desk.run("cook lift.vfl --run-over points --input a.obj --frame 3 --set lift=1,2 -o b.geo")
        .exits(0);
    assert_eq!(
        desk.run("info b.geo --json").json()["bounds"],
        json!([0.0, 1.0, 4.0, 5.0, 0.0, 0.0])
    );
}
