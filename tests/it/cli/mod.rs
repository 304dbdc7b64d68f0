//! The commands, through the real binary.

mod cook;
mod crosscheck;
pub mod desk;
mod diff;
#[cfg(unix)]
mod files;
#[cfg(target_os = "linux")]
mod kit;
mod limits;
#[cfg(unix)]
mod manual;
mod modules;
mod released;
mod verify;

use serde_json::json;

use crate::support::snapshot;
use desk::{Desk, IMPOSSIBLE, PIPES};

#[test]
fn every_command_has_an_example_in_its_help() {
    let desk = Desk::with(&[]);
    let commands =
        "emit verify crosscheck diff solve modules cook inspect info init completions schema";
    for command in commands.split(' ') {
        desk.run(&format!("{command} --help"))
            .exits(0)
            .says(&format!("\n  wfcvex {command} "));
    }
    desk.run("completions zsh").exits(0).says("crosscheck");
    assert!(desk.run("schema").exits(0).json()["properties"]["tiles"].is_object());
}

#[test]
fn check_passes_only_a_current_wrangle_whatever_its_line_endings() {
    let desk = Desk::with(&[("pipes.toml", PIPES)]);
    let check = "emit pipes.toml -o pipes.vfl --check";
    desk.run(check).exits(1).complains("does not exist");
    desk.run("emit pipes.toml -o pipes.vfl")
        .exits(0)
        .is_silent();
    assert_eq!(desk.run("emit pipes.toml").stdout, desk.read("pipes.vfl"));
    let windows = format!("\u{feff}{}", desk.read("pipes.vfl").replace('\n', "\r\n"));
    desk.write("pipes.vfl", &windows);
    desk.run(check).exits(0).is_silent();
    desk.run(&format!("{check} --seed 5"))
        .exits(1)
        .says("--- pipes.vfl\n+++ current\n@@ ")
        .says("\n+int seed = ");
    assert_eq!(desk.read("pipes.vfl"), windows);
}

#[test]
fn emit_writes_python_by_flag_or_by_ending() {
    let desk = Desk::with(&[]);
    desk.run("emit -o node.py").exits(0);
    assert_eq!(
        desk.run("emit --format python").says("import hou").stdout,
        desk.read("node.py")
    );
}

#[test]
fn a_set_that_does_not_solve_is_emitted_with_a_warning() {
    let desk = Desk::with(&[("set.toml", IMPOSSIBLE)]);
    desk.run("emit set.toml")
        .exits(0)
        .says("error(")
        .complains("impossible");
    desk.run("solve set.toml -o set.geo")
        .exits(1)
        .complains("impossible");
    assert!(!desk.path("set.geo").exists());
    let solved = desk.run("solve set.toml --json").exits(1).json();
    assert_eq!(
        (&solved["ok"], &solved["failure"]),
        (&json!(false), &json!("impossible"))
    );
}

#[test]
fn flags_replace_values_and_sliders_add_to_them() {
    let desk = Desk::with(&[("pipes.toml", PIPES)]);
    let solve = |flags: &str| {
        desk.run(&format!("solve pipes.toml --json {flags}"))
            .exits(0)
            .json()
    };
    let replaced = solve("--seed 7 --size 8x5");
    assert_eq!(
        replaced,
        solve("--seed 4 --set seed_tweak=3 --set size_x_tweak=2")
    );
    assert_eq!(
        (&replaced["size"], &replaced["seed"]),
        (&json!([8, 5]), &json!(7))
    );
    assert_eq!(
        replaced["tiles"][1],
        json!({ "name": "bend", "turn": 1, "mirrored": false })
    );
    assert_eq!(replaced["layout"].as_array().unwrap().len(), 40);
    let [cell, tile] = [0, 1].map(|part| &replaced["order"][0][part]);
    assert_eq!(&replaced["layout"][cell.as_u64().unwrap() as usize], tile);
    assert!(replaced.get("turns").is_none());
    assert_eq!(
        solve("--seeds 6..9 --size 8x5")["results"][1]["layout"],
        replaced["layout"]
    );
    desk.run("solve pipes.toml --set size_x_tweak=-99")
        .exits(0)
        .complains("`size_x_tweak` is out of range");
}

#[test]
fn json_marks_the_region_and_gives_spun_turns() {
    let spun = "[tiles]\nblock = { sockets = \"-\", spin = true }";
    let desk = Desk::with(&[
        ("set.toml", spun),
        ("ell.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\n"),
    ]);
    assert_eq!(
        desk.run("solve set.toml --input ell.obj --json").json()["layout"],
        json!([0, 0, 0, -1])
    );
    let turns = desk.run("solve set.toml --size 8 --json").json()["turns"].clone();
    assert!((0..4).all(|turn| turns.as_array().unwrap().contains(&json!(turn))));
}

#[test]
fn scatter_reports_its_mismatched_edges_and_still_succeeds() {
    let desk = Desk::with(&[]);
    desk.run("solve dungeon-scatter")
        .exits(0)
        .says("of 310 edges mismatched");
    assert!(desk.run("solve dungeon-scatter --json").json()["mismatched_edges"].as_u64() > Some(0));
}

#[test]
fn the_ending_names_the_format() {
    let desk = Desk::with(&[]);
    let starts: [(&str, &[u8]); 5] = [
        ("solve -o a.PNG", b"\x89PNG"),
        ("solve -o a.gif --size 4", b"GIF8"),
        ("solve -o a.svg --seeds 0..3", b"<svg"),
        ("inspect -o b.png", b"\x89PNG"),
        ("solve -o a.bgeo", b"\x7fNSJb"),
    ];
    for (command, start) in starts {
        desk.run(&format!("{command} --quiet")).exits(0).is_silent();
        let name = command.split(' ').nth(2).unwrap();
        assert!(
            std::fs::read(desk.path(name)).unwrap().starts_with(start),
            "{command}"
        );
    }
    let info = desk.run("info a.bgeo --json").exits(0).json();
    assert_eq!(
        (&info["points"], &info["open"]),
        (&json!(1662), &json!(831))
    );
}

#[test]
fn flags_that_make_no_sense_are_refused() {
    let desk = Desk::with(&[
        ("pipes.toml", PIPES),
        ("a.obj", "v 0 0 0\n"),
        ("a.vfl", "int a;"),
    ]);
    let refused = [
        "solve --seeds 5..5",
        "solve --seeds 0..999999",
        "solve --seeds 24",
        "solve --seed -1",
        "solve --seed 1 --seeds 0..2",
        "solve --seeds 0..2 --set seed_tweak=1",
        "solve --seeds 0..2 -o a.geo",
        "solve --seeds 0..2000 -o a.png",
        "solve --size 4x4x4",
        "solve --size 60000",
        "solve --size big",
        "solve --size 4 --input a.obj",
        "solve --set gird_tweak=1",
        "solve --set grid_tweak=0.5",
        "solve --set grid_tweak=1 --set grid_tweak=2",
        "solve --subset Dense",
        "solve -o a.fbx",
        "solve -o nowhere/a.png",
        "solve dungeon-scatter --input a.obj",
        "inspect -o a.geo",
        "emit --check",
        "diff a.vfl a.vfl --size 4",
        "diff connectors dungeon --set nothing_tweak=1",
        "verify --vex missing.vfl",
    ];
    let transcript = refused.map(|command| {
        let complaint = desk.run(command).exits(2).stderr;
        // The rest of the line is the system's own wording.
        let complaint = complaint
            .lines()
            .next()
            .unwrap()
            .split(".vfl: ")
            .next()
            .unwrap()
            .to_owned();
        format!("$ wfcvex {command}\n{complaint}\n")
    });
    snapshot("cli_refusals", &transcript.concat());
    assert!(desk.run("info missing.geo --json").exits(2).json()["error"].is_string());
}

#[test]
fn inspect_explains_a_set() {
    let desk = Desk::with(&[("pipes.toml", &format!("border = \"-\"\n{PIPES}"))]);
    let text = desk.run("inspect pipes.toml --size 6x2").exits(0).stdout;
    // The last line follows every edit of the templates.
    let (explanation, cost) = text.trim_end().rsplit_once('\n').unwrap();
    snapshot("cli_inspect", explanation);
    assert!(
        cost.contains(" bytes in ") && cost.contains(" instructions"),
        "{cost}"
    );
    desk.run("inspect")
        .exits(0)
        .says("provably cannot contradict");
    let json = desk.run("inspect --json").exits(0).json();
    assert_eq!(json["pairs"], json!({ "x": 128, "z": 128 }));
    assert_eq!(json["unplaceable"], json!([0, 1, 2, 4, 8]));
}

#[test]
fn a_sample_that_can_only_repeat_says_why() {
    // Every cell of the noise differs, but for one patch that matches another by chance.
    let noise = "abcdefgh\nijklmnop\nqrstuvwx\nyzABCabF\nGHIJKijN\nOPQRSqrV\nWXYZ0123";
    let sample =
        |settings, rows| format!("[sample]\nwrap = true\n{settings}\ntext = '''\n{rows}'''");
    let desk = Desk::with(&[
        ("noise.toml", &sample("", noise)),
        (
            "turned.toml",
            &sample("rotate = true\nmirror = true", noise),
        ),
        ("board.toml", &sample("", "#.\n.#")),
        ("free.toml", &sample("n = 2", "#..\n...\n...")),
    ]);
    for command in [
        "solve noise.toml",
        "emit noise.toml",
        "inspect noise.toml -q",
        "solve turned.toml",
    ] {
        desk.run(command)
            .exits(0)
            .complains("can only repeat this sample")
            .complains("it has 50 colours or names");
    }
    desk.run("solve board.toml").exits(0).complains("lower `n`");
    desk.run("solve free.toml -q").exits(0).is_silent();
    desk.run("solve grove -q").exits(0).is_silent();
}

#[test]
fn giving_up_says_whether_a_larger_budget_would_do() {
    // Closed loops that fill a grid have an even number of cells.
    let loops = "border = '-'\n[tiles]\nbend = 'p p - -'\nline = 'p - p -'";
    let tight = r#"
        size = [3, 5]
        connect = "a"
        [tiles]
        t0 = { sockets = "- - - -", mirror = true }
        t1 = { sockets = "a q|p a -", rotate = false, count = [3, 8] }
        t2 = { sockets = "- - q|p q|p", mirror = true }
    "#;
    let desk = Desk::with(&[("loops.toml", loops), ("tight.toml", tight)]);
    for (command, status) in [("solve", 1), ("solve --seeds 0..2", 1), ("emit", 0)] {
        desk.run(&format!("{command} loops.toml --size 9"))
            .exits(status)
            .complains("A larger budget did not help");
    }
    let starved = "solve tight.toml --budget 1";
    let advice = desk.run(starved).exits(1).complains("would do").stderr;
    let enough = advice.split("`budget = ").nth(1).unwrap().split('`').next();
    desk.run(&starved.replace('1', enough.unwrap())).exits(0);
}

#[test]
fn every_command_warns_of_a_painted_weight_that_names_no_tile() {
    let desk = Desk::with(&[
        ("pipes.toml", PIPES),
        ("in.csv", "Px,Py,Pz,weight_bnd\n0,0,0,1\n1,0,0,1\n"),
    ]);
    for command in [
        "solve pipes.toml -o out.geo",
        "inspect pipes.toml",
        "verify pipes.toml --set seed_tweak=0",
        "crosscheck out.geo pipes.toml",
        "diff pipes.toml pipes.toml",
    ] {
        let run = desk.run(&format!("{command} --input in.csv"));
        let warnings = run.stderr.matches("the nearest is `weight_bend`");
        assert_eq!(warnings.count(), 1, "{command}: {}", run.stderr);
    }
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let desk = Desk::with(&[(
        "set.toml",
        "size = 2\n[tiles]\n\"a\\u001b[2J\\nb\" = \"-\"\n",
    )]);
    desk.run("solve set.toml -o a.geo").exits(0);
    desk.edit("a.geo", "b.geo", "[0,1,2,3]", "[1,1,2,3]");
    for command in [
        "solve set.toml",
        "inspect set.toml",
        "crosscheck b.geo set.toml",
        "crosscheck a.geo",
    ] {
        let run = desk.run(command);
        let printed = run.stdout + &run.stderr;
        assert!(
            printed.contains("a\\u{1b}[2J\\nb") && !printed.contains('\u{1b}'),
            "{command}: {printed}"
        );
    }
}
