//! Gathers the polygons of a file into named pieces, whatever its format.

use earcut::Earcut;
use earcut::utils3d::project3d_to_2d;
use glam::{Affine3A, Mat3A, Vec3};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::error::Step;
use super::limits::{MAX_COORDINATE, MAX_CORNERS, MAX_FILE_TRIANGLES};
use crate::model::{Material, Mesh, Surface};

/// A named part of a file.
pub struct Piece {
    pub name: String,
    /// Where the file puts the part's own origin.
    pub origin: Vec3,
    /// Its triangles, where the file puts them.
    pub mesh: Mesh,
}

/// A corner of a polygon.
#[derive(Clone, Copy)]
pub struct Corner {
    pub position: [f32; 3],
    pub normal: Option<[f32; 3]>,
    /// From the top left of the texture.
    pub uv: Option<[f32; 2]>,
    pub color: Option<[f32; 3]>,
}

#[derive(Default)]
pub struct Builder {
    /// The materials of the file, which [`Builder::polygon`] takes by number.
    pub materials: FxHashMap<usize, Material>,
    pieces: IndexMap<String, (Vec3, IndexMap<Option<usize>, Welded>)>,
    piece: usize,
    transform: Affine3A,
    /// What the transform does to a normal, but for its length.
    turning: Mat3A,
    triangles: usize,
}

/// A surface in which equal corners are one vertex.
#[derive(Default)]
struct Welded {
    surface: Surface,
    numbers: FxHashMap<[u32; 11], u32>,
}

impl Builder {
    /// Puts the polygons that follow into the piece `name`, moved by `transform`.
    pub fn begin(&mut self, name: &str, origin: Vec3, transform: Affine3A) {
        let entry = self.pieces.entry(name.to_owned());
        self.piece = entry.index();
        entry.or_insert_with(|| (origin, IndexMap::new()));
        self.transform = transform;
        self.turning = transform.matrix3.inverse().transpose();
    }

    /// Adds a polygon whose corners run anticlockwise from the front.
    pub fn polygon(&mut self, corners: &[Corner], material: Option<usize>) -> Step {
        if corners.len() > MAX_CORNERS {
            return Err(format!(
                "a polygon passes the limit of {MAX_CORNERS} corners"
            ));
        }
        self.triangles += corners.len().saturating_sub(2);
        if self.triangles > MAX_FILE_TRIANGLES {
            return Err(too_many_triangles());
        }
        let mut corners =
            (corners.iter().map(|corner| self.placed(corner))).collect::<Step<Vec<_>>>()?;
        if self.transform.matrix3.determinant() < 0.0 {
            corners.reverse();
        }
        for triangle in triangulate(&corners) {
            let [a, b, c] = triangle.map(|corner| Vec3::from(corners[corner].position).as_dvec3());
            // A triangle with no area shows nothing.
            if let Some(facing) = (b - a).cross(c - a).try_normalize() {
                let welded = self.pieces[self.piece].1.entry(material).or_default();
                let vertices =
                    triangle.map(|corner| welded.vertex(&corners[corner], facing.as_vec3()));
                welded.surface.triangles.push(vertices);
            }
        }
        Ok(())
    }

    fn placed(&self, corner: &Corner) -> Step<Corner> {
        let position = self.transform.transform_point3(corner.position.into());
        if !position.abs().cmple(Vec3::splat(MAX_COORDINATE)).all() {
            return Err(format!(
                "the vertex at {position} is not within {MAX_COORDINATE} of the origin"
            ));
        }
        let turned = |normal: [f32; 3]| self.turning.mul_vec3(normal.into()).try_normalize();
        Ok(Corner {
            position: position.into(),
            normal: corner.normal.and_then(turned).map(Into::into),
            uv: corner
                .uv
                .filter(|uv| uv.iter().all(|part| part.is_finite())),
            color: corner.color.map(in_gamut),
        })
    }

    /// The pieces that have any triangle, of which there must be one.
    pub fn finish(self) -> Step<Vec<Piece>> {
        let dressed = |(material, welded): (Option<usize>, Welded)| {
            let given = material.and_then(|number| self.materials.get(&number));
            let mut material = given.cloned().unwrap_or_default();
            material.color = in_gamut(material.color);
            Surface {
                material,
                ..welded.surface
            }
        };
        let pieces: Vec<_> = (self.pieces.into_iter())
            .filter(|(_, (_, surfaces))| !surfaces.is_empty())
            .map(|(name, (origin, surfaces))| {
                let surfaces = surfaces.into_iter().map(dressed).collect();
                Piece {
                    name,
                    origin,
                    mesh: Mesh { surfaces },
                }
            })
            .collect();
        if pieces.is_empty() {
            return Err("it has no polygons".into());
        }
        Ok(pieces)
    }
}

pub fn too_many_triangles() -> String {
    format!("it passes the limit of {MAX_FILE_TRIANGLES} triangles in one file")
}

impl Welded {
    fn vertex(&mut self, corner: &Corner, facing: Vec3) -> u32 {
        let (position, normal) = (corner.position, corner.normal.unwrap_or(facing.into()));
        let (uv, color) = (
            corner.uv.unwrap_or_default(),
            corner.color.unwrap_or([1.0; 3]),
        );
        let mut key = [0; 11];
        let parts = position.into_iter().chain(normal).chain(uv).chain(color);
        (key.iter_mut().zip(parts)).for_each(|(bits, part)| *bits = part.to_bits());
        *self.numbers.entry(key).or_insert_with(|| {
            self.surface.positions.push(position);
            self.surface.normals.push(normal);
            self.surface.uvs.push(uv);
            self.surface.colors.push(color);
            self.surface.positions.len() as u32 - 1
        })
    }
}

fn in_gamut(color: [f32; 3]) -> [f32; 3] {
    color.map(|part| if part > 0.0 { part.min(1.0) } else { 0.0 })
}

/// Triangles that cover a polygon, which may be concave, and face as it does.
fn triangulate(corners: &[Corner]) -> Vec<[usize; 3]> {
    if corners.len() <= 3 {
        return Vec::from_iter((corners.len() == 3).then_some([0, 1, 2]));
    }
    let places: Vec<_> = (corners.iter().map(|corner| corner.position.map(f64::from))).collect();
    let (mut flat, mut numbers) = (Vec::new(), Vec::<usize>::new());
    if project3d_to_2d(&places, places.len(), &mut flat) {
        Earcut::new().earcut(flat, &[], &mut numbers);
    }
    numbers.as_chunks().0.to_vec()
}
