//! The independent rule check, on layouts typed by hand.

use crate::model::{Model, NO_OPTION, OptionId};
use crate::verify::{RuleCheck, check_rules};
use crate::{geo, scene, tileset};

/// `a` and `b` fit anything closed. `l` and `r` are the two ends of a pipe, and `p` is its middle.
const TILES: &str = r#"
[tiles]
a = { sockets = "-" }
b = { sockets = "-" }
l = { sockets = "- pipe - -", rotate = false }
p = { sockets = "- pipe - pipe", rotate = false }
r = { sockets = "- - - pipe", rotate = false }
"#;

fn model(text: &str) -> Model {
    tileset::parse_toml(text, ".".as_ref()).unwrap()
}

/// `cells` has a letter for each cell: a tile's name, or `?` for none.
fn check(model: &Model, cells: &str) -> RuleCheck {
    let named = |letter: char| {
        let mut tiles = 0..model.rules.options.len() as OptionId;
        tiles
            .find(|&tile| model.rules.tile_of(tile).name == letter.to_string())
            .unwrap_or(NO_OPTION)
    };
    check_rules(
        model,
        &cells
            .chars()
            .filter(|&letter| letter != ' ')
            .map(named)
            .collect::<Vec<_>>(),
    )
}

#[track_caller]
fn assert_bites(model: &Model, good: &str, bad: &str, words: &str) {
    assert_eq!(check(model, good).violations, [""; 0]);
    let found = check(model, bad).violations;
    assert!(
        found.len() == 1 && found[0].contains(words),
        "{bad}: {found:?}"
    );
}

#[test]
fn each_rule_of_the_file_bites() {
    for (rule, good, bad, words) in [
        (
            "",
            "lpra",
            "lpaa",
            "`p:0` in cell (1, 0) does not fit `a:0` on its east side",
        ),
        ("wrap = \"x\"", "raal", "aaal", "cell (3, 0) does not fit"),
        (
            "border = \"-\"",
            "alra",
            "aaal",
            "the border `-` on its east side",
        ),
        (
            "never = [[\"a\", \"b\"]]",
            "alrb",
            "aabb",
            "does not fit `b:0`",
        ),
        (
            "pins = [{ at = [-1, 0], tile = \"b\" }]",
            "aaab",
            "aaba",
            "the pin to `b`",
        ),
        ("min_sockets = 1", "lrlr", "lpra", "fewer than 1 open sides"),
        (
            "connect = \"pipe\"",
            "lppr",
            "lrlr",
            "cell (2, 0) is not joined to cell (0, 0)",
        ),
        (
            "connect = \"pipe\"\nwrap = \"x\"",
            "raal",
            "rlrl",
            "is not joined",
        ),
    ] {
        assert_bites(
            &model(&format!("size = [4, 1]\n{rule}\n{TILES}")),
            good,
            bad,
            words,
        );
    }
}

#[test]
fn each_rule_of_a_tile_bites() {
    let with = |head: &str, rule: &str| {
        model(&format!(
            "{head}\n{}",
            TILES.replace("b = {", &format!("b = {{ {rule},"))
        ))
    };
    let counted = with("size = 2", "count = [1, 2]");
    assert_bites(&counted, "ab aa", "aa aa", "`b` fills 0 cells");
    assert_bites(&counted, "ab ba", "ab bb", "`b` fills 3 cells");
    let weightless = with(
        "size = 2\npins = [{ at = [0, 0], tile = \"b\" }]",
        "weight = 0",
    );
    assert_bites(&weightless, "ba aa", "ba ab", "has weight 0");
    let layered =
        model("size = [1, 3, 1]\n[tiles]\na = \"-\"\nb = { sockets = \"-\", layers = [-1, -1] }");
    assert_bites(&layered, "a a b", "a b a", "outside its `layers`");
}

#[test]
fn an_input_moves_the_border_and_paints_weights() {
    let model = model(&format!("border = \"-\"\n{TILES}"));
    let points = geo::parse(b"Px,Py,Pz,weight_b\n0,0,0,1\n1,0,0,0\n3,0,0,1\n")
        .unwrap()
        .geometry;
    let model = model.with_input(scene::read_input(&model, &points).unwrap().unwrap());
    assert_bites(&model, "lr?a", "al?a", "the border `-` on its east side");
    assert_bites(&model, "ba?b", "bb?b", "has weight 0");
    assert_bites(&model, "aa?a", "aaaa", "outside the region");
}

#[test]
fn connect_needs_a_network() {
    let model = model(&format!("size = [4, 1]\nconnect = \"pipe\"\n{TILES}"));
    assert_bites(&model, "alra", "abba", "there is no network");
    assert_eq!(check(&model, "a??a").broken, 0);
}

#[test]
fn layers_count_from_the_ends_of_each_column() {
    let model = model(
        "size = [1, 1, 1]\n[tiles]\na = \"-\"\nb = { sockets = \"-\", layers = 0 }\nt = { sockets = \"-\", layers = -1 }",
    );
    let points = geo::parse(b"Px,Py,Pz\n0,0,0\n0,1,0\n1,1,0\n1,2,0\n")
        .unwrap()
        .geometry;
    let model = model.with_input(scene::read_input(&model, &points).unwrap().unwrap());
    assert_bites(
        &model,
        "b? tb ?t",
        "b? bb ?t",
        "cell (0, 1, 0) is outside its `layers`",
    );
    assert_bites(
        &model,
        "b? tb ?t",
        "b? tt ?t",
        "cell (1, 1, 0) is outside its `layers`",
    );
}

#[test]
fn an_unknown_cell_is_counted_and_breaks_nothing() {
    let found = check(
        &model(&format!("size = [4, 1]\nconnect = \"pipe\"\n{TILES}")),
        "l?ra",
    );
    assert_eq!((found.broken, found.unknown_cells), (0, 1));
}

#[test]
fn every_window_must_occur_in_the_sample() {
    let sample = |head: &str, rest: &str| {
        let legend = "legend = { s = \"s\", g = \"g\", t = \"t\" }";
        model(&format!(
            "{head}\n[sample]\nn = 2\n{legend}\ntext = \"sss\\nsss\\nsts\\nggg\"\n{rest}"
        ))
    };
    assert_bites(
        &sample("size = [3, 2]", ""),
        "sss tst",
        "sss stt",
        "window from cell (1, 0) does not occur",
    );
    assert_bites(
        &sample("size = [3, 2]\nwrap = \"x\"", ""),
        "sss sts",
        "sss tst",
        "window from cell (2, 0)",
    );
    assert_bites(
        &sample("size = [3, 1]", ""),
        "tst",
        "stt",
        "the 2 x 1 window",
    );
    assert_bites(
        &sample("size = [2, 3]", "ground = true"),
        "ss st gg",
        "ss ss st",
        "breaks `ground`",
    );
}

#[test]
fn scatter_counts_mismatched_edges_and_fails_none() {
    let found = check(
        &model(&format!("size = [4, 1]\nmethod = \"scatter\"\n{TILES}")),
        "lalr",
    );
    assert_eq!(
        (found.broken, found.mismatched_edges, found.edges),
        (0, Some(1), Some(3))
    );
}
