//! The keys `mesh`, `pivot` and `meets`.

use crate::model::{Rules, Side};
use glam::Vec3;

use super::files::{TRIANGLE_OBJ, load};

const FILES: [(&str, &[u8]); 2] = [
    ("wall.obj", TRIANGLE_OBJ.as_bytes()),
    ("floor.obj", TRIANGLE_OBJ.as_bytes()),
];

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let error = load(text, &FILES).unwrap_err();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn each_tile_gets_its_meshes_about_the_pivot() {
    let tiles = "[tiles]\nair = { sockets = '-', empty = true }\nbare = { sockets = '-', mesh = [] }\nfloor = '-'\n\
        wall = { sockets = '-', mesh = ['{name}.obj', 'floor.obj'] }";
    let loaded = load(
        &format!("mesh = '{{name}}.obj'\npivot = [1, 2, 3]\n{tiles}"),
        &FILES,
    )
    .unwrap();
    let look = &loaded.model.rules.look;
    let counts = [0, 1, 2, 3].map(|tile| look.module(tile).map(|mesh| mesh.triangle_count()));
    assert_eq!(counts, [None, None, Some(1), Some(2)]);
    assert_eq!(
        look.module(2).unwrap().bounds().unwrap().0,
        Vec3::new(-1.0, -2.0, -3.0)
    );
    let names: Vec<_> = loaded
        .files
        .iter()
        .map(|path| path.file_name().unwrap())
        .collect();
    assert_eq!(names, ["set.toml", "floor.obj", "wall.obj"]);
}

#[test]
fn meshes_are_no_part_of_the_digest() {
    let digest = |keys: &str| {
        load(&format!("{keys}\n[tiles]\nwall = '-'"), &FILES)
            .unwrap()
            .model
            .rules
            .digest()
    };
    assert_eq!(digest("mesh = 'wall.obj'"), digest(""));
}

#[test]
fn a_key_that_cannot_work_is_refused() {
    assert_refused(
        "pivot = [0, 0, 0]\n[tiles]\nwall = '-'",
        "nothing without `mesh`",
    );
    assert_refused(
        "mesh = 'wall.obj'\npivot = [0, nan, 0]\n[tiles]\nwall = '-'",
        "`pivot` is `[x, y, z]`",
    );
    assert_refused(
        "[tiles]\nair = { sockets = '-', empty = true, mesh = 'wall.obj' }",
        "has no mesh",
    );
    assert_refused("[tiles]\nwall = '-'\nmesh = 'wall.obj'", "is a setting");
    assert_refused("meets = [['a']]\n[tiles]\nwall = 'a'", "a pair of sockets");
    assert_refused(
        "meets = [['a', 'b']]\n[tiles]\nwall = 'a'",
        "unknown socket `b`",
    );
    assert_refused(
        "connect = 'a'\nmeets = [['-', 'a']]\n[tiles]\nwall = 'a - a -'",
        "cannot meet `-`",
    );
    assert!(load("[tiles]\nmesh = 'wire'", &[]).is_ok());
}

/// Each pair of sockets that may touch across `side`, in order.
fn touching(rules: &Rules, side: Side) -> Vec<String> {
    let mut pairs = Vec::new();
    for (number, option) in (0..).zip(&rules.options) {
        for other in rules.adjacency.fitting(number, side).ones() {
            let facing = &rules.options[other].sockets[side.opposite().index()];
            pairs.push(format!("{} {facing}", option.sockets[side.index()]));
        }
    }
    pairs.sort();
    pairs.dedup();
    pairs
}

#[test]
fn meets_adds_a_pair_its_reverse_and_its_mirror_image_and_no_more() {
    let text = "border = 'k'\nmeets = [['k', '-'], ['k', 'a|b']]\n[tiles]\nk = 'k'\nnone = '-'\nshore = 'a|b b|a a|b b|a'\nz = 'z'";
    let rules = load(text, &[]).unwrap().model.rules;
    assert_eq!(
        touching(&rules, Side::East),
        [
            "- -", "- k", "a|b b|a", "a|b k", "b|a a|b", "b|a k", "k -", "k a|b", "k b|a", "k k",
            "z z"
        ]
    );
    assert_eq!(
        rules.collapse().borders[0].options.count_ones(..),
        rules.options.len() - 1
    );
}

#[test]
fn meets_turns_compass_marks_together() {
    let text = "meets = [['post@N', 'hole@E']]\n[tiles]\nonly = '- - - - post@N hole@N'";
    let pairs = touching(&load(text, &[]).unwrap().model.rules, Side::Up);
    assert!(
        pairs.contains(&"post@S hole@W".into()) && !pairs.contains(&"post@N hole@N".into()),
        "{pairs:?}"
    );
}
