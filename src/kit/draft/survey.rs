//! All that the shapes of a kit's pieces tell about it.

use std::path::Path;

use glam::Vec3;

use super::gather::{LeftOut, Module, gather};
use super::sides::{self, Merge};
use super::{frame, stacking};
use crate::kit::read::MeshError;
use crate::kit::shape::{Footprint, Profile};
use crate::model::Mesh;

/// A kit's grid, and the sockets of its pieces.
pub struct Survey {
    /// The outline of a cell.
    pub footprint: Footprint,
    /// The height of a layer, if pieces stand on one another.
    pub height: Option<f32>,
    /// Where the centre of a cell's floor lies in the meshes.
    pub pivot: Vec3,
    /// The pieces that fill one cell, by name. There is at least one.
    pub pieces: Vec<SurveyedPiece>,
    /// The other pieces.
    pub left_out: Vec<LeftOut>,
    pub(super) merges: Vec<Merge>,
}

/// A piece that becomes a tile.
pub struct SurveyedPiece {
    pub name: String,
    /// By side.
    pub sockets: Vec<String>,
    /// What follows the kit's own path in the key `mesh`.
    pub source: String,
    /// Whether only the lowest layer can hold it.
    pub is_grounded: bool,
}

impl Survey {
    /// Surveys a folder of meshes, or one file of named pieces. A `height` overrules the height of
    /// a layer that is found, and 0 means that the kit has one layer.
    pub fn of(kit: &Path, height: Option<f32>) -> Result<Self, MeshError> {
        let nothing_fits = || MeshError {
            path: kit.to_owned(),
            cause: "it has no named piece that fills a cell".into(),
        };
        let (found, mut left_out) = gather(kit)?;
        let (footprint, pivot) = frame::find(&meshes(&found)).ok_or_else(nothing_fits)?;
        let (width, mut modules) = (footprint.width(), Vec::new());
        for Module { name, source, mesh } in found {
            let mesh = mesh.moved(-pivot);
            match frame::misfit(&mesh, footprint) {
                Some(reason) => left_out.push(LeftOut { name, reason }),
                None => modules.push(Module { name, source, mesh }),
            }
        }
        let height = (height.or_else(|| stacking::layer_height(&meshes(&modules), width)))
            .filter(|&height| height > 0.0 && matches!(footprint, Footprint::Square(_)));
        let profiles: Vec<_> = (modules
            .iter()
            .flat_map(|module| Profile::around(&module.mesh, footprint)))
        .collect();
        let mut letters = sides::letters();
        let (sockets, mut merges) = sides::derive(&profiles, &mut letters);
        let ends =
            height.map(|height| stacking::derive(&meshes(&modules), width, height, &mut letters));
        let (mut ends, mut pieces) = (ends.into_iter().flatten(), Vec::new());
        for (Module { name, source, .. }, around) in modules
            .into_iter()
            .zip(sockets.chunks(footprint.edges().len()))
        {
            let mut piece = SurveyedPiece {
                name,
                sockets: around.to_vec(),
                source,
                is_grounded: false,
            };
            if let Some(ends) = ends.next() {
                piece.sockets.extend([ends.up, ends.down]);
                piece.is_grounded = ends.is_grounded;
            }
            if piece.sockets.iter().all(|socket| socket == sides::CLOSED) {
                let reason = "it reaches no side of its cell, so it is a prop".into();
                left_out.push(LeftOut {
                    name: piece.name,
                    reason,
                });
            } else {
                pieces.push(piece);
            }
        }
        if pieces.is_empty() {
            return Err(nothing_fits());
        }
        let is_shown = |socket: &String| pieces.iter().any(|piece| piece.sockets.contains(socket));
        merges.retain(|merge| merge.pair.iter().all(is_shown));
        left_out.sort_by(|one, other| one.name.cmp(&other.name));
        Ok(Self {
            footprint,
            height,
            pivot,
            pieces,
            left_out,
            merges,
        })
    }
}

fn meshes(modules: &[Module]) -> Vec<&Mesh> {
    modules.iter().map(|module| &module.mesh).collect()
}
