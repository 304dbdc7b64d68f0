//! `wrap`: on an axis of one cell, an option must fit itself.

use crate::model::Model;
use crate::solver::restrictions::Restrictions;

pub(super) fn restrict(model: &Model, restrictions: &mut Restrictions) {
    let rules = &model.rules;
    for &side in rules.sides() {
        if rules.wrap[side.axis()] && model.settings.size.axes()[side.axis()] == 1 {
            let options =
                rules.options_numbered(|option| rules.adjacency.fits(option, side, option));
            restrictions.add(
                format!("its {} side wraps onto itself", side.name()),
                options,
                None,
            );
        }
    }
}
