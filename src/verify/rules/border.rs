//! `border`: a side that faces out of the grid or the region fits what lies there.

use super::judge::Judge;
use crate::model::Side;

pub(super) fn check(judge: &mut Judge<'_>) {
    for border in &judge.model.rules.collapse().borders {
        let (socket, side) = (&border.socket, Side::ALL[border.side]);
        for (cell, option) in judge.filled() {
            if !border.options.contains(option.into()) && judge.beside(cell, side).is_none() {
                judge.report(cell, || {
                    format!(
                        "does not fit the border `{socket}` on its {} side",
                        side.name()
                    )
                });
            }
        }
    }
}
