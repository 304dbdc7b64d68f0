//! Gumin's XML.

use std::fs;

use crate::model::{Side, Size, WEIGHT_ONE};
use crate::tileset::Loaded;
use png::{BitDepth, ColorType};

use super::{everything, fitting, labels, load, save_and_load, write_png};
use crate::tests::support::{shared, snapshot};

pub const SET: &str = r#"<?xml version="1.0"?>
<set>
  <tiles>
    <tile name="B" symmetry="L" weight="0.5"/>
    <tile name="A" symmetry="T"/>
    <tile name="C" symmetry="F"/> <!-- no symmetry -->
  </tiles>
  <neighbors>
    <neighbor left="A 1" right="B"/>
    <neighbor left="C" right="C 5"/>
  </neighbors>
  <subsets>
    <subset name="Plain"><tile name="A"/><tile name="B"/></subset>
  </subsets>
</set>"#;

const GREY: (ColorType, BitDepth) = (ColorType::Grayscale, BitDepth::Eight);

/// A set of `tiles` with one rule: that `half` may stand beside itself.
fn set(tiles: &str, half: &str) -> String {
    format!(
        "<set><tiles>{tiles}</tiles><neighbors><neighbor left='{half}' right='{half}'/></neighbors></set>"
    )
}

#[track_caller]
fn loaded(text: &str) -> Loaded {
    let folder = tempfile::tempdir().unwrap();
    save_and_load(folder.path(), "Set.xml", text).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn d_is_the_diagonal_class_and_an_unknown_letter_is_warned_of() {
    let with = |letter| loaded(&SET.replace("\"L\"", &format!("'{letter}'")));
    assert_eq!(everything(&with("D").model), everything(&with("\\").model));
    assert_ne!(everything(&with("D").model), everything(&with("I").model));
    assert_eq!(everything(&with("Q").model), everything(&with("X").model));
    assert!(with("D").warnings.is_empty() && with("X").warnings.is_empty());
    assert!(with("Q").warnings[0].starts_with("warning: the unknown symmetry `Q` is read as `X`"));
}

#[test]
fn any_weight_loads_as_near_as_it_can() {
    let with = |weight| loaded(&SET.replace("0.5", weight));
    for (weight, expected) in [
        ("0.0001", [1024, 1, 1024]),
        ("1e-30", [1024, 1, 1024]),
        ("0", [1024, 0, 1024]),
        ("0,5", [1024, 512, 1024]),
        ("0,125", [1024, 128, 1024]),
        ("2,0", [1024, 2048, 1024]),
        ("131072", [512, 65536 * 1024, 512]),
    ] {
        let loaded = with(weight);
        assert_eq!(loaded.model.settings.weights, expected, "{weight}");
        assert!(loaded.warnings.is_empty(), "{weight}");
    }
    assert!(with("1,500").warnings[0].contains("`1,500` is read as 1.5"));
}

#[test]
fn only_the_first_number_after_a_name_counts() {
    let plain = everything(&loaded(SET).model);
    for spelling in ["A 1 0", "A  1  7 2"] {
        assert_eq!(
            everything(&loaded(&SET.replace("A 1", spelling)).model),
            plain
        );
    }
    let spaced = loaded(&set(
        "<tile name='a'/><tile name='a 1' symmetry='F'/>",
        "a 1 2 0",
    ));
    assert_eq!(fitting(&spaced.model.rules, "a 1:2", Side::East), ["a 1:2"]);
}

#[test]
fn a_set_can_be_one_folder_with_its_pictures() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("Meadow");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("data.xml"), set("<tile name='lawn'/>", "lawn")).unwrap();
    write_png(&folder.join("lawn.png"), [1, 1], GREY, &[7]);
    for path in [folder.clone(), folder.join(""), folder.join("data.xml")] {
        let loaded = load(&path, None).unwrap();
        let image = loaded.model.rules.look.images[0].as_ref().unwrap();
        assert_eq!(
            (&*loaded.model.rules.look.name, image.rgba[0]),
            ("Meadow", [7, 7, 7, 255])
        );
    }
}

#[test]
fn a_row_allows_its_domino_in_every_pose() {
    let folder = tempfile::tempdir().unwrap();
    let model = save_and_load(folder.path(), "Set.XML", SET).unwrap().model;
    let rules = &model.rules;
    let pairs = |side| -> Vec<String> {
        let of = |own: &String| {
            fitting(rules, own, side)
                .into_iter()
                .map(|other| format!("{own} {other}"))
                .collect::<Vec<_>>()
        };
        labels(rules)[..8].iter().flat_map(of).collect()
    };
    assert_eq!(
        pairs(Side::East),
        ["A:1 B:0", "A:1 B:3", "B:1 A:3", "B:2 A:3"]
    );
    assert_eq!(
        pairs(Side::South),
        ["A:0 B:2", "A:0 B:3", "B:0 A:2", "B:1 A:2"]
    );
    assert_eq!(fitting(rules, "C:0", Side::East), ["C:3m"]);
    assert_eq!(model.settings.weights, [1024, 512, 1024]);
    assert_eq!(model.settings.size, Size::new(24, 1, 24));
    assert!(
        rules.options.iter().all(|option| option.share == 1)
            && rules.look.images.iter().all(Option::is_none)
    );
}

#[test]
fn a_subset_keeps_only_its_tiles() {
    let folder = tempfile::tempdir().unwrap();
    let path = &save_and_load(folder.path(), "Set.xml", SET).unwrap().files[0];
    assert_eq!(
        load(path, Some("Plain")).unwrap().model.rules.options.len(),
        8
    );
    let error = load(path, Some("plain")).unwrap_err().to_string();
    assert!(
        error.ends_with("did you mean `Plain`? The only subset is `Plain`"),
        "{error}"
    );
}

#[test]
fn pictures_are_turned_unless_each_orientation_has_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let pictures = folder.path().join("Set");
    fs::create_dir(&pictures).unwrap();
    let greys = |root: &str| {
        let text =
            set("<tile name='bar' symmetry='I'/>", "bar").replace("<set", &format!("<set {root}"));
        let loaded = save_and_load(folder.path(), "Set.xml", text)?;
        let image = loaded.model.rules.look.images[1].clone().unwrap();
        let greys: Vec<u8> = image.rgba.iter().map(|pixel| pixel[0]).collect();
        Ok::<_, crate::tileset::LoadError>((greys, loaded.files.len()))
    };
    write_png(&pictures.join("bar.png"), [2, 2], GREY, &[1, 2, 3, 4]);
    assert_eq!(greys("").unwrap(), (vec![2, 4, 1, 3], 2));
    write_png(&pictures.join("bar 0.png"), [2, 2], GREY, &[0; 4]);
    assert!(
        greys("unique='True'")
            .unwrap_err()
            .to_string()
            .contains("bar 1.png")
    );
    write_png(&pictures.join("bar 1.png"), [2, 2], GREY, &[5, 6, 7, 8]);
    assert_eq!(greys("unique='True'").unwrap(), (vec![5, 6, 7, 8], 3));
}

#[test]
fn mistakes_are_pointed_at() {
    let folder = tempfile::tempdir().unwrap();
    let edits = [
        ("left=\"A 1\"", "left=\"a 1\""),
        ("C 5", "C 8"),
        (" right=\"B\"", ""),
        ("C 5", "C 5 x"),
        ("0.5", "-0,5"),
        ("neighbors>", "rows>"),
        ("A 1", "zz A"),
        ("left=\"C\" right", "top=\"C\" bottom"),
        ("<set>", "<set values=\"BW\">"),
        ("<neighbor left=\"C\"", "<vertical left=\"C\""),
        ("\"L\"", "\"l\""),
        ("name=\"C\"", "name=\"A\""),
        ("<neighbor left=\"C\"", "<neighbour left=\"C\""),
        ("</tiles>", ""),
        ("</set>", ""),
        ("set>", "samples>"),
    ];
    let messages = edits.map(|(from, to)| {
        let error = save_and_load(folder.path(), "Set.xml", SET.replace(from, to)).unwrap_err();
        error
            .to_string()
            .replace(folder.path().join("Set.xml").to_str().unwrap(), "Set.xml")
    });
    snapshot("tileset-errors-gumin", &messages.join("\n\n"));
}

#[test]
#[ignore = "needs ../shared"]
fn counts_match_the_reference_program() {
    let table = fs::read_to_string(shared("gumin/counts.tsv")).unwrap();
    let rows: Vec<_> = table
        .lines()
        .filter(|row| row.starts_with("tiled"))
        .collect();
    assert_eq!(rows.len(), 16);
    for row in rows {
        let columns: Vec<_> = row.split('\t').collect();
        let subset = Some(columns[2]).filter(|subset| *subset != "-");
        let model = load(&shared(&format!("gumin/{}.xml", columns[1])), subset)
            .unwrap()
            .model;
        let rules = &model.rules;
        let pairs = |side| rules.adjacency.pairs(side);
        let found = [
            rules.tiles.len(),
            rules.options.len(),
            pairs(Side::East),
            pairs(Side::South),
        ];
        assert_eq!(
            found,
            [6, 8, 9, 10].map(|column| columns[column].parse::<usize>().unwrap()),
            "{row}"
        );
        let weights = rules
            .options
            .iter()
            .map(|tile| model.settings.weights[usize::from(tile.tile)]);
        let sum = f64::from(weights.sum::<u32>()) / f64::from(WEIGHT_ONE);
        assert!(
            (sum - columns[11].parse::<f64>().unwrap()).abs() < 0.02,
            "{row}"
        );
    }
}
