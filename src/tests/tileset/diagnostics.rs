//! What each mistake is told. A case is one line, with ` ; ` for a line break.

use std::path::Path;

use crate::tileset::{self, LoadOptions};

use crate::tests::support::snapshot;

#[track_caller]
fn check(name: &str, cases: &str) {
    let messages = cases
        .lines()
        .map(str::trim)
        .filter(|case| !case.is_empty())
        .map(
            |case| match tileset::parse_toml(&case.replace(" ; ", "\n"), Path::new("")) {
                Ok(_) => panic!("this loads: {case}"),
                Err(error) => error.to_string(),
            },
        );
    snapshot(name, &messages.collect::<Vec<_>>().join("\n\n"));
}

#[test]
fn keys_and_values() {
    check(
        "tileset-errors-keys",
        r#"
        size = [4, 4
        size = 4
        [tiles]
        format = 2 ; hexagons = true
        sise = 4 ; [tiles] ; a = "s"
        [tiles] ; a = { sockets = "s", wieght = 2 }
        border = { top = "s" } ; [tiles] ; a = "s"
        order = "Entropy" ; [tiles] ; a = "s"
        order = 1 ; [tiles] ; a = "s"
        sliders = ["seed", "weight"] ; [tiles] ; a = "s"
        [tiles] ; a = "s" ; size = 4
        [tiles] ; a = "s" ; border = "s"
        size = "4x4" ; [tiles] ; a = "s"
        size = [4, 2.5] ; [tiles] ; a = "s"
        size = [4, 4] ; [tiles] ; a = "s s s s s s"
        size = 65536 ; [tiles] ; a = "s"
        cell = 0 ; [tiles] ; a = "s"
        seed = -1 ; [tiles] ; a = "s"
        wrap = "xy" ; [tiles] ; a = "s"
        min_sockets = 5 ; [tiles] ; a = "s"
        never = ["a", "a"] ; [tiles] ; a = "s"
        never = [["a"]] ; [tiles] ; a = "s"
        never = [["bend", "Tee"]] ; [tiles] ; bend = "s" ; tee = "s"
        pins = [{ at = [0, 0], tile = "bent" }] ; [tiles] ; bend = "s"
        pins = [{ at = [0, 0, 0], tile = "a" }] ; [tiles] ; a = "s"
        pins = [{ at = [0, 0] }] ; [tiles] ; a = "s"
        pins = [{ at = [0, 0], tile = "a", turn = 90 }] ; [tiles] ; a = "s"
        pins = [{ at = [0, 0], tile = "a", turn = 1 }] ; [tiles] ; a = { sockets = "s", rotate = false }
        method = "scatter" ; [tiles] ; a = { sockets = "s", weight = 2 }
        method = "scatter" ; border = "s" ; [tiles] ; a = "s"
        placements = 9 ; [tiles] ; a = "s"
        plane = "xy" ; [tiles] ; a = "s s s s s s"
        "#,
    );
}

#[test]
fn tiles() {
    check(
        "tileset-errors-tiles",
        r##"
        [tiles] ; a = ["s", "s", "s", "s"]
        [tiles] ; a = { weight = 2 }
        [tiles] ; "" = "s"
        [tiles] ; "a\u0000" = "s"
        [tiles] ; WFC_Initialize = "s"
        [tiles] ; "t-1" = "s" ; t_1 = "s"
        [tiles] ; 1 = "s" ; _1 = "s"
        [tiles] ; a = { sockets = "s", weight = nan }
        [tiles] ; a = { sockets = "s", weight = 0.0001 }
        [tiles] ; a = { sockets = "s", count = [5, 2] }
        [tiles] ; a = { sockets = "s", count = [1, 2, 3] }
        [tiles] ; a = { sockets = "s", layers = 0 }
        [tiles] ; a = { sockets = "s", rotate = [0, 45] }
        [tiles] ; a = { sockets = "s", rotate = [] }
        [tiles] ; a = { sockets = "s", mirror = "yes" }
        [tiles] ; a = { sockets = "s", color = [255, 0, 0] }
        [tiles] ; a = { pixels = ["#.", "#"] }
        [tiles] ; a = { pixels = ["x"] }
        output = "pixels" ; [tiles] ; a = { pixels = ["#"] } ; b = "open"
        output = "pixels" ; [tiles] ; a = { pixels = ["#"] } ; b = { pixels = ["#.", ".#"] }
        attrs = { Cd = [1, 0, 0] } ; [tiles] ; a = "s"
        attrs = { wfc_seed = 1 } ; [tiles] ; a = "s"
        attrs = { "2nd floor" = 1 } ; [tiles] ; a = "s"
        attrs = { id = 4000000000 } ; [tiles] ; a = "s"
        attrs = { id = { a = 1 } } ; [tiles] ; a = "s"
        attrs = { uv = [0, 1] } ; [tiles] ; a = "s"
        attrs = { id = 1 } ; [tiles] ; a = { sockets = "s", attrs = { id = "one" } } ; b = "s"
        "##,
    );
}

#[test]
fn sockets() {
    check(
        "tileset-errors-sockets",
        r#"
        [tiles] ; a = "s s s"
        [tiles] ; a = "s s s s" ; b = "s s s s s s"
        [tiles] ; a = "s, s, s, s"
        [tiles] ; a = "s s| s s"
        [tiles] ; a = "s – s -"
        [tiles] ; a = "s@N s s s s s"
        [tiles] ; a = "s s s s s@EN s"
        [tiles] ; a = "s s s s s|t s"
        [tiles] ; bend = "pipe Pipe - -" ; line = "pipe - pipe -"
        [tiles] ; bend = "pipe pipw - -" ; line = "pipe - pipe -"
        [tiles] ; bend = { sockets = "pipe tube - -", rotate = false } ; line = "pipe - pipe -"
        [tiles] ; shore = "sea sea|land land sea|land"
        [tiles] ; wall = "- - - - wall@N wall@NE"
        [tiles] ; a = "\u001b[2J|x - - -"
        border = "rok" ; [tiles] ; a = "rock"
        border = { up = "s" } ; [tiles] ; a = "s"
        connect = "Road" ; [tiles] ; a = "road lot lot lot"
        "#,
    );
}

#[test]
fn samples() {
    check(
        "tileset-errors-samples",
        r##"
        [sample] ; n = 2
        [tiles] ; a = "s" ; [sample] ; text = "a"
        [sample] ; text = " "
        [sample] ; text = "ab"
        [sample] ; n = 9 ; text = "ab"
        [sample] ; text = """ ; aba ; ab ; bab ; """
        [sample] ; legend = { a = "wall" } ; text = """ ; aaa ; aba ; aaa ; """
        [sample] ; legend = { wall = "a" } ; text = "a"
        border = "a" ; [sample] ; text = "a"
        output = "curves" ; [sample] ; text = "a"
        size = [4, 4, 4] ; [sample] ; text = "a"
        pins = [{ at = [0, 0], tile = "a", turn = 0 }] ; [sample] ; n = 1 ; text = "a"
        "##,
    );
}

#[test]
fn names_that_are_no_set() {
    let message = |set, subset: Option<&str>| {
        let options = LoadOptions {
            subset: subset.map(str::to_owned),
            ..LoadOptions::default()
        };
        tileset::load(set, &options).unwrap_err().to_string()
    };
    assert!(message("conectors", None).contains("did you mean `connectors`?"));
    assert!(message("lost.toml", None).starts_with("error: cannot read lost.toml: "));
    assert_eq!(
        message("dungeon", Some("A")),
        "error: dungeon has no subsets"
    );
}
