//! The other solvers, given the same options, weights and allowed pairs.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use direction::CardinalDirectionTable;
use ghx_proc_gen::generator::RngMode;
use ghx_proc_gen::generator::builder::GeneratorBuilder;
use ghx_proc_gen::generator::model::{ModelCollection, ModelTemplate};
use ghx_proc_gen::generator::node_heuristic::NodeSelectionHeuristic;
use ghx_proc_gen::generator::rules::{Rules, RulesBuilder};
use ghx_proc_gen::generator::socket::{
    Socket, SocketCollection, SocketsCartesian2D, SocketsCartesian3D,
};
use ghx_proc_gen::ghx_grid::cartesian::coordinates::CartesianCoordinates;
use ghx_proc_gen::ghx_grid::cartesian::grid::CartesianGrid;
use rand::SeedableRng;
use rand::rngs::StdRng;
use wfc::wrap::{WrapNone, WrapXY};
use wfc::{GlobalStats, PatternDescription, RunOwn, Wrap};
use wfcvex::model::Model;

use crate::measure::timed;
use crate::workloads;

/// One try: how long it took, and the option of each cell if it claims success.
pub type Peer = Box<dyn Fn(u32) -> (Duration, Option<Vec<u16>>)>;

/// East, south and in 3D up, each with the side that faces it.
pub fn forward(model: &Model) -> &'static [(usize, usize)] {
    &[(1, 3), (2, 0), (4, 5)][..workloads::sides(model) / 2]
}

/// Whether the first cell has a neighbour to the west.
fn wraps(model: &Model) -> bool {
    model.neighbour(0, 3).is_some()
}

fn partners(model: &Model, kept: &[u16], option: u16, side: usize) -> Vec<usize> {
    (0..kept.len())
        .filter(|&other| model.fits(option, side, kept[other]))
        .collect()
}

pub fn wfc(model: &Model) -> Peer {
    let (kept, weights) = (model.kept_options(), model.option_weights());
    let describe = |&option: &u16| {
        let numbers = |side| {
            partners(model, &kept, option, side)
                .into_iter()
                .map(|other| other as u32)
                .collect()
        };
        let table = CardinalDirectionTable::new_array([0, 1, 2, 3].map(numbers));
        PatternDescription::new(NonZeroU32::new(weights[usize::from(option)]), table)
    };
    let stats = GlobalStats::new(kept.iter().map(describe).collect());
    let size = model.size_numbers();
    let size = wfc::Size::new(size[0], size[1]);
    if wraps(model) {
        Box::new(move |seed| run_wfc(size, &stats, WrapXY, &kept, seed))
    } else {
        Box::new(move |seed| run_wfc(size, &stats, WrapNone, &kept, seed))
    }
}

fn run_wfc(
    size: wfc::Size,
    stats: &GlobalStats,
    wrap: impl Wrap,
    kept: &[u16],
    seed: u32,
) -> (Duration, Option<Vec<u16>>) {
    let mut rng = StdRng::seed_from_u64(seed.into());
    let (time, wave) = timed(|| {
        let mut run = RunOwn::new_wrap(size, stats, wrap, &mut rng);
        run.collapse(&mut rng).ok().map(|()| run.into_wave())
    });
    // It sometimes returns `Ok` with cells undecided.
    let options = |wave: wfc::Wave| {
        wave.grid()
            .iter()
            .map(|cell| Some(kept[cell.chosen_pattern_id().ok()? as usize]))
            .collect()
    };
    (time, wave.and_then(options))
}

/// Its y runs along our rows and its z along our layers, so that cells have the same numbers.
pub fn ghx(model: &Model) -> Peer {
    let kept = model.kept_options();
    let mut collection = SocketCollection::new();
    let sockets: Vec<[Socket; 6]> = kept
        .iter()
        .map(|_| [(); 6].map(|()| collection.create()))
        .collect();
    for (own, &option) in sockets.iter().zip(&kept) {
        for &(side, back) in forward(model) {
            let others = partners(model, &kept, option, side).into_iter();
            collection.add_connection(own[side], others.map(|other| sockets[other][back]));
        }
    }
    let (size, wraps) = (model.size_numbers(), wraps(model));
    if let [x, y, z] = size[..] {
        let models = ghx_models(
            model,
            &sockets,
            |[y_neg, x_pos, y_pos, x_neg, z_pos, z_neg]| {
                SocketsCartesian3D::Simple {
                    x_pos,
                    x_neg,
                    y_pos,
                    y_neg,
                    z_pos,
                    z_neg,
                }
                .to_template()
            },
        );
        let rules = RulesBuilder::new_cartesian_3d(models, collection).build();
        let grid = CartesianGrid::new_cartesian_3d(x, z, y, wraps, wraps, false);
        run_ghx(rules.expect("there are tiles"), grid, model)
    } else {
        let models = ghx_models(model, &sockets, |[y_neg, x_pos, y_pos, x_neg, ..]| {
            SocketsCartesian2D::Simple {
                x_pos,
                x_neg,
                y_pos,
                y_neg,
            }
            .to_template()
        });
        let rules = RulesBuilder::new_cartesian_2d(models, collection).build();
        let grid = CartesianGrid::new_cartesian_2d(size[0], size[1], wraps, wraps);
        run_ghx(rules.expect("there are tiles"), grid, model)
    }
}

fn ghx_models<C: CartesianCoordinates>(
    model: &Model,
    sockets: &[[Socket; 6]],
    template: fn([Socket; 6]) -> ModelTemplate<C>,
) -> ModelCollection<C> {
    let (mut models, weights) = (ModelCollection::new(), model.option_weights());
    for (&own, option) in sockets.iter().zip(model.kept_options()) {
        models
            .create(template(own))
            .with_weight(weights[usize::from(option)] as f32);
    }
    models
}

fn run_ghx<C: CartesianCoordinates>(
    rules: Rules<C>,
    grid: CartesianGrid<C>,
    model: &Model,
) -> Peer {
    let (rules, kept, cells) = (
        Arc::new(rules),
        model.kept_options(),
        workloads::cells(model),
    );
    Box::new(move |seed| {
        let (time, generator) = timed(|| {
            let builder = GeneratorBuilder::new()
                .with_shared_rules(rules.clone())
                .with_grid(grid.clone())
                .with_max_retry_count(0)
                .with_node_heuristic(NodeSelectionHeuristic::MinimumEntropy)
                .with_rng(RngMode::Seeded(seed.into()));
            let mut generator = builder.build().ok()?;
            generator.generate().ok().map(|_| generator)
        });
        let options = generator.and_then(|generator| {
            let only = |cell| match generator.get_models_on(cell)[..] {
                [only] => Some(kept[only.model_index]),
                _ => None,
            };
            (0..cells).map(only).collect()
        });
        (time, options)
    })
}
