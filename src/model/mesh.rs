//! The triangles of a module, with what it takes to draw them.

use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3};

use super::srgb::from_srgb;

/// A triangle mesh, with Y up and north at -Z.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// The pieces of surface, each of one material.
    pub surfaces: Vec<Surface>,
}

/// Triangles that share a material. Every list but `triangles` has an entry for each vertex.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Surface {
    /// Finite positions.
    pub positions: Vec<[f32; 3]>,
    /// Normals of length 1.
    pub normals: Vec<[f32; 3]>,
    /// Places in the texture, from its top left corner as in glTF. The texture repeats.
    pub uvs: Vec<[f32; 2]>,
    /// Linear RGB, which multiplies the material's colour.
    pub colors: Vec<[f32; 3]>,
    /// Vertices, anticlockwise from the front as in glTF. Houdini's run the other way.
    pub triangles: Vec<[u32; 3]>,
    /// What covers the triangles.
    pub material: Material,
}

/// What covers a surface.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// Its name in the artist's file, which may be empty.
    pub name: String,
    /// Linear RGB, which multiplies the texture.
    pub color: [f32; 3],
    /// The base colour's picture. Materials that use the same picture share it.
    pub texture: Option<Arc<Texture>>,
}

/// A picture of at least one pixel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Texture {
    /// Pixels in a row.
    pub width: usize,
    /// Pixels in a column.
    pub height: usize,
    /// sRGB with alpha, row by row from the top left.
    pub rgba: Vec<[u8; 4]>,
}

impl Mesh {
    /// How many triangles there are.
    pub fn triangle_count(&self) -> usize {
        self.surfaces.iter().map(|part| part.triangles.len()).sum()
    }

    /// The same mesh, `offset` away.
    pub fn moved(mut self, offset: Vec3) -> Self {
        for position in self
            .surfaces
            .iter_mut()
            .flat_map(|part| &mut part.positions)
        {
            *position = (Vec3::from(*position) + offset).into();
        }
        self
    }

    /// The lowest and highest corners of the box round the vertices, if there are any.
    pub fn bounds(&self) -> Option<(Vec3, Vec3)> {
        (self.surfaces.iter().flat_map(|part| &part.positions))
            .map(|&position| (Vec3::from(position), Vec3::from(position)))
            .reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)))
    }
}

impl Surface {
    /// The linear colour at the point of `triangle` whose corners have these `weights`.
    pub fn color_at(&self, triangle: [u32; 3], weights: [f32; 3]) -> [f32; 3] {
        let (mut color, mut uv) = (Vec3::ZERO, Vec2::ZERO);
        for (vertex, weight) in triangle.into_iter().zip(weights) {
            color += Vec3::from(self.colors[vertex as usize]) * weight;
            uv += Vec2::from(self.uvs[vertex as usize]) * weight;
        }
        if let Some(texture) = &self.material.texture {
            color *= Vec3::from(texture.color_at(uv.into()));
        }
        (color * Vec3::from(self.material.color)).into()
    }
}

impl Default for Material {
    fn default() -> Self {
        Self {
            name: String::new(),
            color: [1.0; 3],
            texture: None,
        }
    }
}

impl Texture {
    /// The linear colour of the pixel at `uv`.
    pub fn color_at(&self, [u, v]: [f32; 2]) -> [f32; 3] {
        static LINEAR: LazyLock<[f32; 256]> =
            LazyLock::new(|| std::array::from_fn(|byte| from_srgb([byte as u8; 3])[0]));
        let pixel =
            |at: f32, count: usize| ((at.rem_euclid(1.0) * count as f32) as usize).min(count - 1);
        let [red, green, blue, _] =
            self.rgba[pixel(v, self.height) * self.width + pixel(u, self.width)];
        [red, green, blue].map(|channel| LINEAR[usize::from(channel)])
    }
}
