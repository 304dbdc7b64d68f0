//! Random cases that share no code with the sweep's, so that they have other blind spots.

use crate::geo::{Geometry, Values};
use crate::model::{Generator, Model, Setting, Tweaks, identifier};
use crate::scene::Frame;
use crate::verify::{Case, CompiledWrangle, Trial};
use crate::vex::Precision;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

pub fn trial(model: &Model, original: &CompiledWrangle, random: &mut ChaCha8Rng) -> Trial {
    let is_wide = model.rules.generator != Generator::Houdini && random.random_bool(0.3);
    let case = Case {
        tweaks: tweaks(model, random),
        precision: if is_wide {
            Precision::Bits64
        } else {
            Precision::Bits32
        },
    };
    let input = match random.random_range(0..6) {
        _ if !model.rules.controls.input => None,
        0 | 1 => Some(points(&model.tweaked(&case.tweaks).unwrap().0, random)),
        2 => {
            (original.cook(&case, None).ok()).map(|cooked| partly_cleared(cooked.geometry, random))
        }
        _ => None,
    };
    Trial {
        input: input.map(Into::into),
        ..case.into()
    }
}

fn tweaks(model: &Model, random: &mut ChaCha8Rng) -> Tweaks {
    let longest = if model.rules.shape.layered { 9 } else { 20 };
    let (mut tweaks, weight_odds) = (Tweaks::new(), random.random_range(0.0..0.6));
    for channel in model.channels() {
        let value = match channel.setting {
            Setting::Seed => random.random_range(-9..i32::MAX).into(),
            Setting::Size(1) => random.random_range(0..6).into(),
            Setting::Grid | Setting::Size(_) => random.random_range(0..longest).into(),
            Setting::Budget => random.random_range(0..40).into(),
            Setting::Placements(_) => random.random_range(-9..300).into(),
            Setting::MinSockets if random.random_bool(0.1) => random.random_range(-1..8).into(),
            Setting::Cell if random.random_bool(0.2) => f64::from(random.random_range(1..80)) / 8.0,
            Setting::Weight(_) if random.random_bool(weight_odds) => {
                3f64.powi(random.random_range(-8..11)) - 0.001
            }
            _ => continue,
        };
        tweaks.insert(channel.name, value - channel.default);
    }
    tweaks
}

/// A grid of points with some missing, some named, some painted and perhaps one out of place.
fn points(model: &Model, random: &mut ChaCha8Rng) -> Geometry {
    let (frame, tiles) = (Frame::of(model), &model.rules.tiles);
    let [holes, pins] = [(); 2].map(|()| *[0.0, 0.01, 0.05, 0.2].choose(random).unwrap());
    let cells = (0..frame.size.cells()).filter(|_| !random.random_bool(holes));
    let mut positions: Vec<_> = cells
        .map(|cell| frame.near(cell, [5.0, 0.0, -3.0]))
        .collect();
    positions.shuffle(random);
    if let Some(stray) = positions.first_mut().filter(|_| random.random_bool(0.1)) {
        stray[random.random_range(0..3)] +=
            frame.cell[0] * [0.005, 0.02, -0.4, 1.0, -1.0].choose(random).unwrap();
    }
    let table: Vec<_> = (tiles.iter().map(|tile| tile.name.clone()))
        .chain([String::new()])
        .collect();
    let name = |_| if random.random_bool(pins) { random.random_range(0..tiles.len()) } else { tiles.len() } as u32;
    let indices = positions.iter().map(name).collect();
    let mut geometry = Geometry {
        positions,
        ..Geometry::default()
    };
    geometry
        .point_attributes
        .insert("name".to_owned(), Values::Text { table, indices });
    let paint = || format!("weight_{}", identifier(&tiles.choose(random).unwrap().name));
    let painted = Vec::from_iter(std::iter::repeat_with(paint).take(2));
    for name in painted
        .into_iter()
        .chain(["turn", "pscale", "weight_none"].map(str::to_owned))
    {
        if random.random_bool(0.25) {
            let value = |_| {
                *[-1.0, 0.0, 0.5, 1.0, 1.0, 2.0, 3.0, 2000.0]
                    .choose(random)
                    .unwrap()
            };
            let data = geometry.positions.iter().map(value).collect();
            geometry
                .point_attributes
                .insert(name, Values::Float { width: 1, data });
        }
    }
    geometry
}

fn partly_cleared(mut result: Geometry, random: &mut ChaCha8Rng) -> Geometry {
    if let Some(Values::Text { table, indices }) = result.point_attributes.get_mut("name") {
        let odds = random.random();
        for index in indices.iter_mut().filter(|_| random.random_bool(odds)) {
            *index = table.len() as u32;
        }
        table.push(String::new());
    }
    result
}
