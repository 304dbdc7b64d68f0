//! A sample's own restrictions: only its patterns are windows, and `ground` keeps its last row.

use crate::model::Model;
use crate::solver::restrictions::Restrictions;
use crate::solver::windows::last_window;

pub(super) fn restrict(model: &Model, restrictions: &mut Restrictions) {
    let Some(sample) = model.rules.sample() else {
        return;
    };
    let patterns =
        (model.rules).options_numbered(|option| usize::from(option) < sample.patterns.len());
    restrictions.add("the sample's patterns".to_owned(), patterns, None);
    let Some(ground) = &sample.ground else { return };
    let last_row = (last_window(model, 2) * model.settings.size.x) as usize;
    for (options, in_last_row) in [(&ground.bottom, true), (&ground.above, false)] {
        restrictions.add_where(model, "`ground`".to_owned(), options.clone(), |cell| {
            (cell >= last_row) == in_last_row
        });
    }
}
