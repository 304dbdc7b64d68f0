//! The parts that a wrangle needs. It holds no others.

use super::bits;
use super::variables::Needs;
use crate::model::{
    AttributeValues, Channel, Generator, Model, Order, Output, Plane, Pose, Poses, Rules, Setting,
    Side, Ties, Tile,
};
use crate::solver;

/// Socket names serve only messages, so a set with more sides than this in all goes without them.
const NAMED_SOCKETS: usize = 512;

pub(super) struct Features {
    // The grid.
    pub(super) layered: bool,
    pub(super) upright: bool,
    pub(super) wrap: bool,
    /// Some axes wrap and some do not.
    pub(super) some_wrap: bool,
    /// A sample's last rows or columns start no window.
    pub(super) margins: bool,
    /// Some cells may not be solved.
    pub(super) holes: bool,

    // The tiles.
    pub(super) sample: bool,
    pub(super) sockets: bool,
    pub(super) socket_names: bool,
    /// Options and tiles are numbered differently.
    pub(super) turns: bool,
    /// Some tile can be turned or mirrored.
    pub(super) poses: bool,
    pub(super) empty_tiles: bool,
    pub(super) numbered_tiles: bool,

    // The node.
    pub(super) input: bool,
    pub(super) pins: bool,
    pub(super) paint: bool,
    /// Sliders that can move the layout.
    pub(super) whole_sliders: bool,
    pub(super) weight_sliders: bool,
    /// The file's weights need a table of their own.
    pub(super) file_weights: bool,

    // The search.
    pub(super) scatter: bool,
    pub(super) chacha: bool,
    pub(super) entropy: bool,
    pub(super) scanline: bool,
    pub(super) ranks: bool,
    /// Draws go by a table of weights.
    pub(super) weighted: bool,
    pub(super) coarse_weights: bool,
    pub(super) counters: bool,
    /// A decision can contradict.
    pub(super) recovery: bool,
    /// A cell is on the trail only once until it is propagated. With few options, that does not pay.
    pub(super) waiting: bool,
    /// Rules name sets of options.
    pub(super) masks: bool,
    /// A trial can propagate more than once.
    pub(super) resumes: bool,
    /// A rule asks whether a cell is undecided.
    pub(super) undecided_test: bool,
    /// The rules for the whole grid can leave no option.
    pub(super) lack: bool,

    // The output.
    pub(super) steps: bool,
    pub(super) spin: bool,
    /// An open side can lead to nothing that answers it.
    pub(super) loose_ends: bool,
    /// A tile that is not empty can have no open side.
    pub(super) closed_tiles: bool,
    pub(super) pixel_table: bool,
    pub(super) vector_attributes: bool,
}

impl Features {
    pub(super) fn of(model: &Model, needs: &Needs) -> Self {
        let (rules, collapse, look) = (&model.rules, model.rules.collapse(), &model.rules.look);
        let (scatter, sample, points) = (
            rules.is_scatter(),
            rules.sample(),
            look.output == Output::Points,
        );
        let any_tile = |test: fn(&Tile) -> bool| rules.tiles.iter().any(test);
        let channels = model.channels();
        let slides = |test: fn(Setting) -> bool| {
            channels
                .iter()
                .any(|&Channel { setting, .. }| test(setting))
        };
        let weight_sliders = slides(|setting| matches!(setting, Setting::Weight(_)));
        let wraps = model.grid().written(rules.wrap);
        let input = rules.controls.input && !scatter;
        let paint = input && rules.has_weights();
        let margins = sample.is_some_and(|sample| sample.n > 1) && wraps.contains(&false);
        let (entropy, recovery) = (
            collapse.order == Order::Entropy,
            !scatter && !solver::never_contradicts(model),
        );
        let is_uneven = || model.option_weights().iter().any(|&weight| weight != 1);
        let is_alike = |poses: Poses| poses.0.count_ones() > 1;
        Self {
            layered: rules.shape.layered,
            upright: look.plane == Plane::Xy,
            wrap: wraps.contains(&true),
            some_wrap: wraps.contains(&true) && wraps.contains(&false),
            margins,
            holes: margins || input && sample.is_none(),
            sample: sample.is_some(),
            sockets: rules.has_sockets(),
            socket_names: recovery
                && rules.has_sockets()
                && rules.options.len() * rules.shape.sides() <= NAMED_SOCKETS,
            turns: !(rules.options.iter().map(|option| option.tile))
                .eq(0..rules.tiles.len() as u16),
            poses: rules
                .options
                .iter()
                .any(|option| option.poses != Poses::only(Pose::default())),
            empty_tiles: any_tile(|tile| tile.empty),
            numbered_tiles: any_tile(|tile| {
                tile.name.starts_with(|first: char| first.is_ascii_digit())
            }),
            input,
            pins: rules.can_pin(),
            paint,
            whole_sliders: slides(|setting| setting != Setting::Cell),
            weight_sliders,
            file_weights: rules.has_weights()
                && (weight_sliders || model.written.weights != model.settings.weights),
            scatter,
            chacha: rules.generator == Generator::ChaCha8,
            entropy,
            scanline: collapse.order == Order::Scanline,
            ranks: collapse.ties == Ties::Random,
            weighted: weight_sliders || paint || needs.weights || is_uneven(),
            coarse_weights: paint || entropy || needs.weights,
            counters: !scatter && rules.options.len() > bits::MAX_OPTIONS,
            recovery,
            waiting: recovery && (17..=bits::MAX_OPTIONS).contains(&rules.options.len()),
            masks: needs.masks,
            resumes: needs.resumes,
            undecided_test: needs.undecided_test,
            lack: recovery && !needs.allowing.is_empty(),
            steps: points,
            spin: points
                && rules.options.iter().any(|option| {
                    rules.tiles[usize::from(option.tile)].spin && is_alike(option.poses)
                }),
            loose_ends: look.output == Output::Curves && has_loose_ends(rules),
            closed_tiles: (rules.options.iter())
                .any(|option| option.open == 0 && !rules.tiles[usize::from(option.tile)].empty),
            pixel_table: look.output == Output::Pixels && sample.is_none(),
            vector_attributes: (look.attributes.iter())
                .any(|own| matches!(own.values, AttributeValues::Vector(_))),
        }
    }
}

fn has_loose_ends(rules: &Rules) -> bool {
    let draws = |option: usize, side: Side| {
        rules.options[option].is_open(side.index()) && !rules.tile_of(option as u16).empty
    };
    let is_loose = |option: usize, side: Side| {
        let border = rules.collapse().border(side.index());
        let mut partners = rules.adjacency.fitting(option as u16, side).ones();
        rules.wrap[side.axis()]
            || border.is_none_or(|border| border.options[option])
            || partners.any(|other| !draws(other, side.opposite()))
    };
    (0..rules.options.len()).any(|option| {
        rules
            .sides()
            .iter()
            .any(|&side| draws(option, side) && is_loose(option, side))
    })
}
