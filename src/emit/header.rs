//! The words at the top of a wrangle. They go into a comment, so none is as the artist typed it.

use crate::model::{Model, Setting};

/// With more tiles than this, their weight sliders share one line.
const LISTED_WEIGHTS: usize = 12;

pub(super) struct Header {
    pub(super) name: String,
    pub(super) summary: String,
    pub(super) sliders: Vec<String>,
}

impl Header {
    pub(super) fn new(model: &Model) -> Self {
        let rules = &model.rules;
        let (tiles, options) = (rules.tiles.len(), rules.options.len());
        let options = match rules.sample() {
            Some(sample) => format!(" in {} patterns", sample.patterns.len()),
            None if options > tiles => format!(" in {options} orientations"),
            None => String::new(),
        };
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || " -_.".contains(letter);
        Self {
            name: rules.look.name.replace(|letter| !is_plain(letter), "_"),
            summary: format!(
                "{tiles} tiles{options}, on a grid of {}",
                model.size_label()
            ),
            sliders: sliders(model),
        }
    }
}

fn sliders(model: &Model) -> Vec<String> {
    let (channels, is_long) = (model.channels(), model.rules.tiles.len() > LISTED_WEIGHTS);
    let mut rows = Vec::new();
    for channel in &channels {
        let (name, label, default) = (channel.name.as_str(), &channel.label, channel.default);
        rows.push(match channel.setting {
            Setting::Weight(0) if is_long => {
                ("<tile>_weight_tweak", "Weight of each tile".to_owned())
            }
            Setting::Weight(_) if is_long => continue,
            Setting::Weight(_) => (
                name,
                format!("Weight: {}", (default * 1000.0).round() / 1000.0),
            ),
            Setting::Cell => (name, format!("{label}: {}", default as f32)),
            Setting::Budget if default == 0.0 => {
                (name, "Least work per cell before giving up: 0".to_owned())
            }
            _ => (name, format!("{label}: {default}")),
        });
    }
    let width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    (rows
        .iter()
        .map(|(name, about)| format!("{name:width$}  {about}")))
    .collect()
}
