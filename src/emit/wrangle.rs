//! The data behind `templates/wrangle.vfl`.

use askama::Template;

use super::bits::{PART_BITS, WORD_BITS};
use super::error::{EmitError, MAX_PAIR_VALUES};
use super::header::Header;
use super::plan::Plan;
use super::rules::{self, Insertions};
use super::tables::Tables;
use super::{literal, tidy};
use crate::model::{self, AttributeValues, Digest, Model, Output, Setting, replay};

#[derive(Template)]
#[template(path = "wrangle.vfl")]
struct Outline<'a> {
    plan: &'a Plan<'a>,
    header: Header,
    tables: Tables,
    rules: Insertions,
    self_check: Option<u32>,
}

/// The Detail Wrangle for `model`.
///
/// `self_check` is the digest of the default layout, if there is one.
pub fn wrangle(model: &Model, self_check: Option<u32>) -> Result<String, EmitError> {
    let (cells, limit) = (
        model.settings.size.cells(),
        model.rules.wrangle_cell_limit(),
    );
    if cells > limit {
        return Err(EmitError::Cells { cells, limit });
    }
    let rules = rules::of(model);
    let plan = Plan::new(model, &rules::needs(model, &rules));
    let values = plan.faces.pairs.as_ref().map_or(0, Vec::len);
    if values > MAX_PAIR_VALUES {
        return Err(EmitError::Pairs { values });
    }
    let outline = Outline {
        header: Header::new(model),
        tables: Tables::new(&plan),
        rules: Insertions::new(&plan, &rules),
        plan: &plan,
        self_check,
    };
    Ok(tidy::tidy(&outline.to_string()))
}
