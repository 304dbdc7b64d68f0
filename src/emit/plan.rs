//! What the templates know of a model.

use super::bits::Bits;
use super::faces::FaceTable;
use super::features::Features;
use super::variables::{Group, Needs};
use crate::model::{Channel, Model, Rules, Settings};

const AXES: [&str; 3] = ["x", "y", "z"];

pub(super) struct Plan<'a> {
    pub(super) model: &'a Model,
    pub(super) rules: &'a Rules,
    pub(super) settings: &'a Settings,
    pub(super) has: Features,
    pub(super) groups: Groups,
    /// Every setting, whether or not it has a slider.
    pub(super) channels: Vec<Channel>,
    /// The axes that the grid has, and 1 for each that wraps.
    pub(super) axes: Vec<&'static str>,
    pub(super) wrap_flags: Vec<u8>,
    pub(super) bits: Bits,
    pub(super) faces: FaceTable,
    pub(super) tallies: usize,
    pub(super) allowing: String,
    /// The share of every option, if they all have the same.
    pub(super) common_share: Option<u32>,
    /// How many options are patterns, if a sample has stand-ins after them.
    pub(super) patterns: Option<usize>,
    pub(super) pixel_size: usize,
}

/// What each function takes, named after its job.
pub(super) struct Groups {
    pub(super) options: Group,
    pub(super) key: Group,
    pub(super) count: Group,
    pub(super) make: Group,
    pub(super) change: Group,
    pub(super) propagate: Group,
    pub(super) commit: Group,
    pub(super) observe: Group,
    pub(super) pick: Group,
    pub(super) tally: Group,
    pub(super) clear: Group,
    /// All that a trial touches.
    pub(super) state: Group,
}

impl<'a> Plan<'a> {
    pub(super) fn new(model: &'a Model, needs: &Needs) -> Self {
        let (rules, has) = (&*model.rules, Features::of(model, needs));
        let faces = if has.counters {
            FaceTable::new(rules)
        } else {
            FaceTable::default()
        };
        let share = rules.options[0].share;
        Self {
            model,
            rules,
            settings: &model.settings,
            groups: Groups::new(&has, needs, faces.pairs.is_none()),
            channels: model.possible_channels(),
            axes: model.grid().written(AXES),
            wrap_flags: model.grid().written(rules.wrap.map(u8::from)),
            bits: Bits::new(model),
            faces,
            tallies: needs.tallies,
            allowing: needs.allowing.join(" and "),
            common_share: rules
                .options
                .iter()
                .all(|option| option.share == share)
                .then_some(share),
            patterns: (rules.sample().map(|sample| sample.patterns.len()))
                .filter(|&patterns| patterns < rules.options.len()),
            pixel_size: rules
                .look
                .pixels
                .iter()
                .flatten()
                .next()
                .map_or(1, |pixels| pixels.size),
            has,
        }
    }

    /// The name of axis 0, 1 or 2, and those of the grid's other axes.
    pub(super) fn axis_and_others(&self, axis: usize) -> (&str, Vec<&str>) {
        let own = AXES[axis];
        (
            own,
            self.axes
                .iter()
                .copied()
                .filter(|&other| other != own)
                .collect(),
        )
    }

    pub(super) fn slides(&self, channel: &Channel) -> bool {
        self.rules
            .controls
            .sliders
            .contains(&channel.setting.slider())
    }
}

impl Groups {
    fn new(has: &Features, needs: &Needs, faces_paired: bool) -> Self {
        let (counters, bits) = (has.counters, !has.counters);
        let count = (Group::default().with(bits, "&rows[]"))
            .with(counters, "option_faces[]")
            .with(counters && has.entropy, "coarse_weights[] weighted_logs[]");
        let key = Group::of(if bits { "keys[]" } else { "wave[]" });
        let change = (Group::of("&wave[] &trail[]").with(bits && has.recovery, "&trail_options[]"))
            .with(has.waiting, "&keys[]")
            .with(counters, "&on_trail[] &lost_options[] &lost_faces[]");
        let change = if counters { change.and(&count) } else { change };
        let propagate = (change.and(&count).with(true, "beside[]"))
            .with(bits, "&keys[]")
            .with(counters, "face_sides[] starts[] members[] partners[]")
            .with(counters && !faces_paired, "partner_starts[]")
            .with(has.resumes, "&passed")
            .with(has.recovery, "&objection &spot");
        let commit = (change
            .and(&key)
            .with(true, "&tree[] &filed[] &undecided first_leaf reach cells"))
        .with(has.ranks, "ranks[]")
        .with(has.steps, "&steps[] step")
        .with(has.resumes, "&passed");
        let stream = Group::of(if has.chacha {
            "&stream[] options[]"
        } else {
            "&stream options[]"
        });
        let tally = Group::of("wave[] trail[] masks[] tally_masks[] &may[] &sure[] &holds[]");
        let clear = propagate.and(&commit);
        let clear = if needs.tallies > 0 {
            clear.and(&tally)
        } else {
            clear
        };
        Self {
            options: Group::of("wave[]").with(bits, "bit_places[]"),
            observe: Group::of(
                "&tree[] filed[] &reach first_reach first_leaf cells step bit_places[]",
            )
            .with(has.ranks, "by_rank[]"),
            pick: (stream.with(has.weighted, if has.paint { "&odds[]" } else { "odds[]" })).with(
                has.paint,
                "painted weights[] coarse_weights[] option_paints[] factors[] cells",
            ),
            state: clear.and(&needs.checked),
            key,
            make: count.with(counters && faces_paired && has.recovery, "partners[]"),
            count,
            change,
            propagate,
            commit,
            tally,
            clear,
        }
    }
}
