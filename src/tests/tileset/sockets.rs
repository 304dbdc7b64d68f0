//! How tiles turn, and what fits what.

use crate::model::{Poses, Rules, Side};

use super::{fitting, labels, model};

fn sockets(rules: &Rules) -> Vec<String> {
    rules
        .options
        .iter()
        .map(|tile| tile.sockets.join(" "))
        .collect()
}

#[test]
fn tiles_are_numbered_by_name_and_then_by_pose() {
    let rules = model("[tiles]\nline = 'p - p -'\nbend = 'p p - -'\nCross = 'p'").rules;
    let expected = [
        "Cross:0", "bend:0", "bend:1", "bend:2", "bend:3", "line:0", "line:1",
    ];
    assert_eq!(labels(&rules), expected);
    let shares: Vec<_> = rules.options.iter().map(|tile| tile.share).collect();
    assert_eq!(shares, [24, 6, 6, 6, 6, 12, 12]);
    assert_eq!(rules.options[0].poses, Poses(0b1111));
    assert_eq!(rules.options[6].poses, Poses(0b1010));
    assert_eq!(sockets(&rules)[2], "p - - p", "turn 1 takes north to west");
}

#[test]
fn a_tile_is_mirrored_before_it_is_turned() {
    let rules = model(
        "[tiles]
         any = 'a b|c d c|b'
         odd = { sockets = 'a b|c d -', mirror = true, rotate = [0, -270] }
         none = '-'",
    )
    .rules;
    assert_eq!(labels(&rules)[5..], ["odd:0", "odd:1", "odd:0m", "odd:1m"]);
    assert_eq!(
        sockets(&rules)[5..],
        ["a b|c d -", "b|c d - a", "a - d c|b", "- d c|b a"]
    );
}

#[test]
fn a_lopsided_socket_meets_only_its_reverse() {
    let rules = model("[tiles]\nshore = 'sea sea|land land land|sea'").rules;
    assert_eq!(fitting(&rules, "shore:0", Side::East), ["shore:0"]);
    assert_eq!(fitting(&rules, "shore:0", Side::North), ["shore:2"]);
}

#[test]
fn a_mirror_image_that_looks_the_same_counts_once() {
    let rules = model("[tiles]\nbend = { sockets = 'p p - -', mirror = true }").rules;
    assert_eq!(rules.options.len(), 4);
    assert_eq!(rules.options[0].poses, Poses(0b1000_0001));
}

#[test]
fn compass_marks_turn_and_mirror_with_the_tile() {
    let rules = model(
        "[tiles]
         beam = '- - - - b@S,n b@N,S'
         hook = { sockets = '- - - - h@N,NE h@N,NE', mirror = true }
         post = 'x - - - p p'",
    )
    .rules;
    let up = |tile: usize| rules.options[tile].sockets[4].as_str();
    assert_eq!(
        [0, 1, 2, 3, 6].map(up),
        ["b@N,S", "b@E,W", "h@N,NE", "h@W,NW", "h@N,NW"]
    );
    assert_eq!(fitting(&rules, "hook:1m", Side::Up), ["hook:1m"]);
    assert_eq!(fitting(&rules, "post:0", Side::Down).len(), 4);
}

#[test]
fn a_size_of_three_numbers_gives_one_word_six_sides() {
    let rules = model("size = [2, 3, 4]\n[tiles]\nblock = 'a'").rules;
    assert_eq!(sockets(&rules), ["a a a a a a"]);
}

#[test]
fn only_the_connect_socket_is_open() {
    let open = |settings: &str| {
        let tiles = "[tiles]\nt = 'a|b - b|a x w@N w@N'";
        model(&format!("{settings}\n{tiles}")).rules.options[0].open
    };
    assert_eq!(open(""), 0b11_1101);
    assert_eq!(open("connect = 'b|a'"), 0b00_0101);
    assert_eq!(open("connect = 'w'"), 0b11_0000);
}

#[test]
fn a_border_is_the_socket_that_the_outside_shows() {
    let rules = model(
        "border = { sides = '-', north = 'b|a' }
         [tiles]
         edge = 'a|b - - -'",
    )
    .rules;
    let allowed = |side: Side| -> Vec<usize> {
        let border = rules.collapse().border(side.index()).unwrap();
        border.options.ones().collect()
    };
    assert_eq!(allowed(Side::North), [0]);
    assert_eq!(allowed(Side::West), [0, 2, 3]);
    assert!(rules.collapse().border(Side::Up.index()).is_none());
}

#[test]
fn never_parts_tiles_both_ways_round() {
    let rules = model("never = [['b', 'a'], ['c', 'c']]\n[tiles]\na = 's'\nb = 's'\nc = 's'").rules;
    for &side in rules.sides() {
        assert_eq!(fitting(&rules, "a:0", side), ["a:0", "c:0"]);
        assert_eq!(fitting(&rules, "b:0", side), ["b:0", "c:0"]);
        assert_eq!(fitting(&rules, "c:0", side), ["a:0", "b:0"]);
    }
}

#[test]
fn pixels_turn_with_the_tile_and_give_it_sockets() {
    let rules = model(
        "output = 'pixels'
         [tiles]
         flag = { pixels = ['.##', '.#.', '...'], mirror = true }
         void = { sockets = '-', empty = true }",
    )
    .rules;
    let drawn = |tile: usize| -> String {
        let pixels = rules.look.pixels[tile].as_ref().unwrap().set.iter();
        pixels.map(|&set| if set { '#' } else { '.' }).collect()
    };
    assert_eq!(
        [1, 4, 8].map(drawn),
        ["#..##....", "##..#....", "........."]
    );
    assert_eq!(sockets(&rules)[..2], ["open - - -", "- - - open"]);
}

#[test]
fn sockets_that_only_look_alike_are_accepted() {
    let rules =
        model("[tiles]\nx = 'road1 road1 road2 A'\ny = 'a a wall wall'\nz = 'hall hall - -'").rules;
    assert_eq!(rules.options.len(), 12);
}
