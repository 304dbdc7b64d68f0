//! The tile sets and the schema that ship with the program.

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs};

use crate::model::{Model, Side};
use crate::solver;
use crate::tileset::{self, STARTER};

use super::{load, model};
use crate::tests::support::{shared, snapshot};

const SEEDS: u32 = 20;

/// Every seed gives a layout of its own, and every tile appears in some of them.
#[track_caller]
fn assert_varied(name: &str, model: &Model) {
    let solve = |seed| {
        solver::solve(&model.with_seed(seed)).unwrap_or_else(|failure| panic!("{name}: {failure}"))
    };
    let layouts: BTreeSet<_> = (0..SEEDS).map(|seed| solve(seed).options).collect();
    assert_eq!(layouts.len(), SEEDS as usize, "{name}");
    let tiles = |tiles: &mut dyn Iterator<Item = u16>| -> BTreeSet<_> {
        tiles.map(|tile| &model.rules.tile_of(tile).name).collect()
    };
    let is_open_enough = |&tile: &u16| {
        model.rules.options[usize::from(tile)].open.count_ones() >= model.settings.min_sockets
    };
    let mut allowed = (0..model.rules.options.len() as u16).filter(is_open_enough);
    assert_eq!(
        tiles(&mut layouts.into_iter().flatten()),
        tiles(&mut allowed),
        "{name}"
    );
}

#[test]
fn every_preset_solves_with_variety() {
    for preset in tileset::presets() {
        let loaded = load(Path::new(preset.name), None).unwrap();
        assert!(loaded.files.is_empty());
        assert_varied(preset.name, &loaded.model);
    }
}

/// A preset's digest is in every export made from it.
#[test]
fn presets_keep_their_rules() {
    let lines = tileset::presets().iter().map(|preset| {
        let rules = load(Path::new(preset.name), None).unwrap().model.rules;
        let (tiles, pairs) = (rules.options.len(), rules.adjacency.pairs(Side::East));
        format!(
            "{}: {tiles} tiles, {pairs} pairs along x, rules {}\n",
            preset.name,
            rules.digest()
        )
    });
    snapshot("tileset-presets", &lines.collect::<String>());
}

#[test]
fn the_starter_solves_with_each_of_its_suggestions() {
    assert_varied("starter", &model(STARTER));
    let suggestions = STARTER
        .lines()
        .filter(|line| line.starts_with("# ") && line.contains(" = "));
    let mut with_all = STARTER.to_owned();
    for line in suggestions {
        assert_varied(line, &model(&STARTER.replace(line, &line[2..])));
        with_all = with_all.replace(line, &line[2..]);
    }
    assert!(model(&with_all).rules.collapse().network.is_some());
    assert_varied("all suggestions", &model(&with_all));
}

fn docs(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("docs")
        .join(name)
}

#[test]
fn the_examples_of_the_manual_solve() {
    let page = fs::read_to_string(docs("tile-sets.md")).unwrap();
    let examples: Vec<_> = page.split("```toml").skip(1).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let text = example.split("```").next().unwrap();
        assert!(solver::solve(&model(text)).is_ok(), "{text}");
    }
}

#[test]
fn the_schema_is_current() {
    let path = docs("tileset.schema.json");
    if env::var("INSTA_UPDATE").as_deref() == Ok("always") {
        fs::write(&path, tileset::schema()).unwrap();
    }
    let saved = fs::read_to_string(path).unwrap();
    assert!(
        saved.lines().eq(tileset::schema().lines()),
        "run the tests with INSTA_UPDATE=always"
    );
}

#[test]
#[ignore = "needs ../shared"]
fn the_jobs_load_as_written() {
    for (job, tiles) in [
        ("dungeon", 23),
        ("kit", 31),
        ("pipes", 11),
        ("plan", 76),
        ("roads", 17),
    ] {
        let loaded = load(&shared(&format!("jobs/{job}.toml")), None).unwrap();
        assert_eq!(loaded.model.rules.options.len(), tiles, "{job}");
    }
}
