//! Samples as text, pictures and points.

use std::fs;

use crate::model::{MAX_SHARE, OptionMask, Rules, Side};
use crate::solver;
use png::{BitDepth, ColorType};

use super::{everything, model, save_and_load, write_png};
use crate::tests::support::shared;

/// Each pattern as its names, row by row.
fn patterns(rules: &Rules) -> Vec<String> {
    let name = |&kind: &u16| rules.tiles[usize::from(kind)].name.as_str();
    let patterns = rules.sample().unwrap().patterns.iter();
    patterns
        .map(|pattern| pattern.iter().map(name).collect())
        .collect()
}

fn sample(keys: &str, rows: &str) -> String {
    format!(
        "[sample]\n{keys}\ntext = '''\n{}\n'''",
        rows.replace('/', "\n")
    )
}

#[test]
fn variants_come_in_gumins_order() {
    let found = |keys: &str| patterns(&model(&sample(&format!("n = 2\n{keys}"), "ab/cd")).rules);
    assert_eq!(found(""), ["abcd"]);
    assert_eq!(found("mirror = true"), ["abcd", "badc"]);
    assert_eq!(found("rotate = true"), ["abcd", "bdac", "dcba", "cadb"]);
    let all = [
        "abcd", "badc", "bdac", "dbca", "dcba", "cdab", "cadb", "acbd",
    ];
    assert_eq!(found("rotate = true\nmirror = true"), all);
    assert_eq!(found("wrap = true"), ["abcd", "badc", "cdab", "dcba"]);
}

#[test]
fn a_kind_that_starts_no_pattern_has_a_stand_in() {
    let rules = model(&sample("n = 2", "aaaa/aaab")).rules;
    assert_eq!(patterns(&rules), ["aaaa", "aaab"]);
    let tiles: Vec<_> = rules
        .options
        .iter()
        .map(|tile| (tile.tile, tile.share))
        .collect();
    assert_eq!(tiles, [(0, 2), (0, 1), (1, 1)]);
    assert!(
        rules
            .sides()
            .iter()
            .all(|&side| rules.adjacency.fitting(2, side).is_clear())
    );
}

#[test]
fn patterns_fit_exactly_where_they_overlap() {
    let rules = model(&sample(
        "rotate = true\nwrap = true",
        "aaba/abbb/aaba/acaa/aaaa",
    ))
    .rules;
    let patterns = &rules.sample().unwrap().patterns;
    for (side, dx, dy) in [(Side::East, 1, 0), (Side::South, 0, 1)] {
        for (tile, own) in (0..).zip(patterns) {
            for (other, theirs) in (0..).zip(patterns) {
                let agrees = |x: usize, y: usize| own[y * 3 + x] == theirs[(y - dy) * 3 + x - dx];
                let expected = (dy..3).all(|y| (dx..3).all(|x| agrees(x, y)));
                assert_eq!(rules.adjacency.fits(tile, side, other), expected);
                assert_eq!(rules.adjacency.fits(other, side.opposite(), tile), expected);
            }
        }
    }
}

#[test]
fn ground_is_the_windows_on_the_last_row() {
    let ground = |wrap: &str, keys: &str, rows: &str| {
        let table = sample(&format!("n = 2\nground = true\n{keys}"), rows);
        let rules = model(&format!("wrap = '{wrap}'\n{table}")).rules;
        let ground = rules.sample().unwrap().ground.as_ref().unwrap();
        let named = |mask: &OptionMask| {
            let names: Vec<_> = mask
                .ones()
                .map(|tile| patterns(&rules)[tile].clone())
                .collect();
            names.join(" ")
        };
        [named(&ground.bottom), named(&ground.above)]
    };
    assert_eq!(ground("", "", "ss/ss/gg"), ["ssgg", "ssss"]);
    assert_eq!(ground("", "", "ss/gg/gg/gg"), ["gggg", "ssgg gggg"]);
    assert_eq!(
        ground("x", "wrap = true", "ss/ss/gg"),
        ["ssgg", "ssss ggss"]
    );
    assert_eq!(
        ground("xz", "wrap = true", "ss/ss/gg"),
        ["ggss", "ssss ssgg"]
    );
}

#[test]
fn spacing_round_the_text_makes_no_difference() {
    let clean = everything(&model(&sample("n = 2", "aab/aba")));
    assert_eq!(
        everything(&model(&sample("n = 2", "/  aab \t//  aba/ "))),
        clean
    );
}

#[test]
fn a_space_in_the_legend_fills_short_rows() {
    let keys = "n = 2\nlegend = { ' ' = { name = 'o', empty = true }, '壁' = 'x', X = 'x' }";
    let rules = model(&sample(keys, " 壁/X")).rules;
    assert_eq!(patterns(&rules), ["oxxo"]);
    assert!(rules.tiles[0].empty && !rules.look.colored);
}

#[test]
fn shares_are_scaled_down_only_past_the_limit() {
    let rows = format!("{}bbbbbbbbc", "a".repeat(4 * MAX_SHARE as usize));
    let rules = model(&sample("n = 1", &rows)).rules;
    let shares: Vec<_> = rules.options.iter().map(|tile| tile.share).collect();
    assert_eq!(shares, [MAX_SHARE, 2, 1]);
}

#[test]
fn a_png_of_any_type_is_read_from_beside_the_file() {
    let cases: [(_, _, &[u8], _); 6] = [
        (
            ColorType::Grayscale,
            BitDepth::One,
            &[0b0100_0000],
            "#ffffff",
        ),
        (ColorType::Indexed, BitDepth::Two, &[0b0001_0000], "#ff0000"),
        (
            ColorType::GrayscaleAlpha,
            BitDepth::Eight,
            &[0, 255, 9, 0],
            "#00000000",
        ),
        (
            ColorType::Grayscale,
            BitDepth::Sixteen,
            &[0, 0, 128, 128],
            "#808080",
        ),
        (
            ColorType::Rgb,
            BitDepth::Eight,
            &[0, 0, 0, 1, 2, 171],
            "#0102ab",
        ),
        (
            ColorType::Rgba,
            BitDepth::Eight,
            &[0, 0, 0, 255, 1, 2, 3, 4],
            "#01020304",
        ),
    ];
    let folder = tempfile::tempdir().unwrap();
    let image = folder.path().join("my plan.png");
    let text = "[sample]\nn = 1\nimage = 'my plan.png'\nlegend = { '#000000' = 'wall' }";
    for (color, depth, bytes, name) in cases {
        write_png(&image, [2, 1], (color, depth), bytes);
        let loaded = save_and_load(folder.path(), "set.toml", text).unwrap();
        let rules = &loaded.model.rules;
        assert_eq!(patterns(rules), ["wall", name]);
        assert!(rules.look.colored && rules.look.colors[1] == [0.0; 3]);
        assert_eq!(loaded.files[1], image);
    }
    let error = save_and_load(folder.path(), "set.toml", text.replace("000000", "000001"));
    assert!(
        error
            .unwrap_err()
            .to_string()
            .contains("did you mean `#000000`?")
    );
}

#[test]
fn a_huge_png_is_refused_from_its_header() {
    let folder = tempfile::tempdir().unwrap();
    let file = fs::File::create(folder.path().join("huge.png")).unwrap();
    drop(png::Encoder::new(file, 1 << 20, 1 << 20).write_header());
    let error =
        save_and_load(folder.path(), "set.toml", "[sample]\nimage = 'huge.png'").unwrap_err();
    assert!(
        error.to_string().contains("the limit is 4194304 pixels"),
        "{error}"
    );
}

/// The patterns of a CSV file of points, or the first line of the error.
fn from_points(rows: &str) -> Result<Vec<String>, String> {
    let folder = tempfile::tempdir().unwrap();
    let csv = format!("P.x,P.y,P.z,name\n{}\n", rows.replace(' ', "\n"));
    fs::write(folder.path().join("grid.csv"), csv).unwrap();
    match save_and_load(
        folder.path(),
        "set.toml",
        "[sample]\nn = 2\ngeometry = 'grid.csv'",
    ) {
        Ok(loaded) => Ok(patterns(&loaded.model.rules)),
        Err(error) => {
            let message = error.to_string();
            Err(message
                .lines()
                .next()
                .unwrap()
                .rsplit(": ")
                .next()
                .unwrap()
                .to_owned())
        }
    }
}

#[test]
fn points_can_have_any_order_step_and_plane() {
    let grids = [
        "10.3,5,1,d 10,5,-1,a 10.000001,5,1,c 10.3,5,-1,b",
        "0,0,7,c 0,2,7,a 2,0,7,d 2,2,7,b",
        "0,1,1,a 0,1,0,b 0,0,1,c 0,0,0,d",
    ];
    for grid in grids {
        assert_eq!(from_points(grid).unwrap(), ["abcd"], "{grid}");
    }
}

#[test]
fn points_that_are_no_grid_are_refused() {
    let cases = [
        (
            "0,0,0,a 1,0,0,a 0,0,1,a",
            "its 3 points leave holes in a grid of 2 x 2",
        ),
        (
            "0,0,0,a 1,0,0,a 1,0,0,b",
            "points 1 and 2 are in the same place",
        ),
        (
            "0,0,0,a 1,0,0,a 3,0,0,a",
            "its points are not evenly spaced along X",
        ),
        (
            "0,0,0,a 1,1,1,a",
            "its points do not lie in the XZ, XY or YZ plane",
        ),
        ("0,0,0,a 1,0,0,", "point 1 has an empty name"),
    ];
    for (grid, cause) in cases {
        assert_eq!(from_points(grid).unwrap_err(), cause);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_grid_from_sidefx_labs_is_a_sample() {
    let path = shared("houdini-files/h18_labs_wfc_points.bgeo.sc");
    let model = model(&format!("[sample]\ngeometry = '{}'", path.display()));
    let windows: u32 = model.rules.options.iter().map(|tile| tile.share).sum();
    assert_eq!((model.rules.tiles.len(), windows), (2, 38 * 38));
    assert_eq!(model.rules.look.colors[1], [1.0; 3]);
    assert!(solver::solve(&model).is_ok());
}
