//! Published kits, against sockets that were labelled from their pictures.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::sync::Arc;

use crate::kit::Survey;
use crate::model::{Model, mate};
use crate::{tileset, verify};

use crate::tests::support::shared;

/// The label of a side that is not scored.
const UNKNOWN: &str = "?";

/// The labelled sockets of each piece.
fn labels(kit: &str) -> BTreeMap<String, String> {
    let text = fs::read_to_string(shared("kits/labels.json")).unwrap();
    let mut kits: BTreeMap<String, _> = serde_json::from_str(&text).unwrap();
    kits.remove(kit).unwrap()
}

fn survey(kit: &str) -> Survey {
    Survey::of(&shared(&format!("kits/{kit}")), None).unwrap()
}

/// Sides right, sides scored, false pairs and allowed pairs. A piece that is left out is wholly wrong.
fn score(kit: &str) -> [usize; 4] {
    let (survey, labels) = (survey(kit), labels(kit));
    let (mut counts, mut scored) = (BTreeMap::new(), 0);
    for (name, labels) in &labels {
        let piece = survey.pieces.iter().find(|piece| piece.name == *name);
        for (side, label) in labels
            .split(' ')
            .enumerate()
            .filter(|(_, label)| *label != UNKNOWN)
        {
            scored += 1;
            if let Some(piece) = piece {
                *counts
                    .entry((piece.sockets[side].as_str(), label))
                    .or_insert(0) += 1;
            }
        }
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let (mut renamed, mut right, mut wrong_pairs, mut pairs) = (Vec::new(), 0, 0, 0);
    for &((socket, label), count) in &counts {
        if renamed
            .iter()
            .all(|&(one, other)| one != socket && other != label)
        {
            renamed.push((socket, label));
            right += count;
        }
        for ((_, facing), others) in counts
            .iter()
            .filter(|((other, _), _)| *other == mate(socket))
        {
            pairs += count * others;
            wrong_pairs += count * others * usize::from(*facing != mate(label));
        }
    }
    println!("{kit}: {right} of {scored} sides right, {wrong_pairs} of {pairs} pairs false");
    [right, scored, wrong_pairs, pairs]
}

#[test]
#[ignore = "needs ../shared"]
fn derived_sockets_match_the_labels() {
    let groups: [(&[_], _); 2] = [
        (&["castle", "defence"], 0.8),
        (&["city", "dungeon", "hexes"], 0.93),
    ];
    let scores =
        groups.map(|(kits, least)| (Vec::from_iter(kits.iter().map(|kit| score(kit))), least));
    for (scores, least) in scores {
        let [right, scored, wrong_pairs, pairs] =
            [0, 1, 2, 3].map(|part| scores.iter().map(|score| score[part] as f64).sum::<f64>());
        assert!(
            right / scored >= least && wrong_pairs / pairs < 0.005,
            "{scores:?}"
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn each_kit_has_the_cell_that_its_maker_gives() {
    for (kit, width, sides) in [
        ("castle", 10.0, 4),
        ("city", 2.0, 4),
        ("defence", 1.0, 4),
        ("dungeon", 4.0, 4),
        ("hexes", 2.0, 6),
    ] {
        let survey = survey(kit);
        assert_eq!(
            (
                survey.footprint.width(),
                survey.pieces[0].sockets.len(),
                survey.height
            ),
            (width, sides, None),
            "{kit}"
        );
    }
}

/// The kit with its labels as sockets.
fn labelled(kit: &str) -> Model {
    let survey = survey(kit);
    let mut text = format!(
        "cell = {}\npivot = {}\n[tiles]\n",
        survey.footprint.width(),
        survey.pivot
    );
    for (name, sockets) in labels(kit) {
        let source = &survey
            .pieces
            .iter()
            .find(|piece| piece.name == name)
            .unwrap()
            .source;
        text += &format!(
            "{name} = {{ sockets = '{sockets}', mirror = true, mesh = '{kit}{source}' }}\n"
        );
    }
    tileset::parse_toml(&text, Path::new(&shared("kits"))).unwrap()
}

/// Whether typing `sockets` for `tile` is reported, and whether the report gives back the labels.
fn catches(model: &Model, tile: usize, sockets: Vec<String>) -> [bool; 2] {
    let mut model = model.clone();
    let rules = Arc::make_mut(&mut model.rules);
    let labels = std::mem::replace(&mut rules.look.drawn_sockets[tile], sockets).join(" ");
    let faults = verify::check_seams(&model).unwrap().faults;
    let fault = faults
        .iter()
        .find(|fault| fault.tile == model.rules.tiles[tile].name);
    [
        fault.is_some(),
        fault.is_some_and(|fault| fault.right_sockets == labels),
    ]
}

#[test]
#[ignore = "needs ../shared"]
fn the_seam_check_passes_the_labels_and_catches_slips() {
    let (mut alarms, mut outcomes) = (Vec::new(), Vec::new());
    for kit in ["castle", "city", "defence", "dungeon"] {
        let model = labelled(kit);
        let drawn = &model.rules.look.drawn_sockets;
        let seams = verify::check_seams(&model).unwrap();
        let own: Vec<_> = seams
            .faults
            .into_iter()
            .filter(|fault| fault.socket != UNKNOWN)
            .collect();
        let names: BTreeSet<_> = drawn
            .iter()
            .flatten()
            .filter(|name| *name != UNKNOWN)
            .collect();
        let (mut slips, mut turns) = (Vec::new(), Vec::new());
        for (tile, sockets) in drawn
            .iter()
            .enumerate()
            .filter(|(_, sockets)| !sockets.contains(&UNKNOWN.into()))
        {
            for side in 0..4 {
                let mut others = names.iter().filter(|name| ***name != sockets[side]).cycle();
                let mut typed = sockets.clone();
                typed[side].clone_from(others.nth(4 * tile + side).unwrap());
                slips.push(catches(&model, tile, typed));
            }
            let mut typed = sockets.clone();
            typed.rotate_left(1);
            turns.extend((typed != *sockets).then(|| catches(&model, tile, typed)));
        }
        let tally = |found: &[[bool; 2]]| {
            (
                [0, 1].map(|part| found.iter().filter(|one| one[part]).count()),
                found.len(),
            )
        };
        println!(
            "{kit}: {} false alarms on {} sides; caught and mended {:?} slips, {:?} turns",
            own.len(),
            seams.sides,
            tally(&slips),
            tally(&turns)
        );
        alarms.extend(own);
        outcomes.extend(slips.into_iter().chain(turns));
    }
    assert!(alarms.is_empty(), "{alarms:#?}");
    assert!(10 * outcomes.iter().filter(|found| found[0]).count() >= 7 * outcomes.len());
}
