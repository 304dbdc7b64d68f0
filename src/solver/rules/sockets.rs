//! `min_sockets`: options with fewer open sides are left out.

use crate::model::Model;
use crate::solver::restrictions::Restrictions;

pub(super) fn restrict(model: &Model, restrictions: &mut Restrictions) {
    let fewest = model.settings.min_sockets;
    let options = (model.rules).options_where(|option| option.open.count_ones() >= fewest);
    restrictions.add(format!("min_sockets = {fewest}"), options, None);
}
