//! `border`: the outside of the grid or region shows a socket.

use crate::model::{Model, Topology};
use crate::solver::restrictions::Restrictions;

pub(super) fn restrict(model: &Model, restrictions: &mut Restrictions) {
    let grid = model.grid();
    for border in &model.rules.collapse().borders {
        let side = grid.side_name(border.side);
        let rule = format!("the border `{}` on its {side} side", border.socket);
        restrictions.add_where(model, rule, border.options.clone(), |cell| {
            (grid.link(cell, border.side)).is_none_or(|link| !model.in_region(link.cell))
        });
    }
}
