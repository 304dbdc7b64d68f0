//! glTF and GLB.

use std::path::Path;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use glam::{Affine2, Affine3A, Mat4, Vec2};
use gltf::mesh::Mode;
use gltf::{Document, Gltf, Node, Primitive, buffer};
use percent_encoding::percent_decode_str;

use super::builder::{Builder, Corner, too_many_triangles};
use super::error::Step;
use super::gltf_checks::{check_header, check_primitive, check_root};
use super::limits::{MAX_FILE_BYTES, MAX_FILE_TRIANGLES};
use super::sources::Sources;
use crate::model::{Material, Texture};

struct Reader<'a> {
    document: &'a Document,
    buffers: Vec<Vec<u8>>,
    folder: &'a Path,
    sources: &'a mut Sources,
    /// Vertices and indices so far, since instances can repeat them without making a triangle.
    items_read: usize,
}

pub fn read(bytes: &[u8], folder: &Path, sources: &mut Sources, builder: &mut Builder) -> Step {
    let damaged = |error: gltf::Error| format!("it is damaged or cut short ({error})");
    check_header(bytes)?;
    let Gltf { document, blob } = Gltf::from_slice_without_validation(bytes).map_err(damaged)?;
    let mut root = document.into_json();
    check_root(&root)?;
    // Those that are left change nothing that is read here.
    root.extensions_required.clear();
    let document = &Document::from_json(root).map_err(damaged)?;
    let mut reader = Reader {
        document,
        buffers: Vec::new(),
        folder,
        sources,
        items_read: 0,
    };
    reader.read_buffers(blob)?;
    reader.add_scene(builder)
}

impl Reader<'_> {
    fn read_buffers(&mut self, mut blob: Option<Vec<u8>>) -> Step {
        let mut total = 0;
        for buffer in self.document.buffers() {
            let (name, bytes) = match buffer.source() {
                buffer::Source::Bin => {
                    (buffer.index().to_string(), blob.take().unwrap_or_default())
                }
                buffer::Source::Uri(uri) => self.at_uri("buffer", buffer.index(), uri)?,
            };
            total += bytes.len() as u64;
            if bytes.len() < buffer.length() {
                return Err(format!(
                    "its buffer {name} is cut short: it has {} of {} bytes",
                    bytes.len(),
                    buffer.length()
                ));
            } else if total > MAX_FILE_BYTES {
                return Err(format!(
                    "its buffers pass the limit of {} MiB",
                    MAX_FILE_BYTES >> 20
                ));
            }
            self.buffers.push(bytes);
        }
        Ok(())
    }

    /// A name for messages, and the bytes that `uri` holds or names. Only files are opened.
    fn at_uri(&mut self, role: &str, number: usize, uri: &str) -> Step<(String, Vec<u8>)> {
        if let Some((_, data)) = uri
            .strip_prefix("data:")
            .and_then(|rest| rest.split_once(','))
        {
            let bytes = (STANDARD_PAD_INDIFFERENT.decode(data))
                .map_err(|error| format!("its {role} {number}: {error}"))?;
            return Ok((number.to_string(), bytes));
        }
        let path = self
            .folder
            .join(&*percent_decode_str(uri).decode_utf8_lossy());
        Ok((
            path.display().to_string(),
            self.sources.companion(role, &path)?,
        ))
    }

    fn add_scene(&mut self, builder: &mut Builder) -> Step {
        let document = self.document;
        let scene = document.default_scene().or(document.scenes().next());
        let mut pieces: Vec<_> = scene.iter().flat_map(|scene| scene.nodes()).collect();
        let mut is_met = vec![false; document.nodes().len()];
        let mut enter = |node: &Node<'_>, parent: Affine3A| {
            if std::mem::replace(&mut is_met[node.index()], true) {
                return Err(format!("its node {} is in the scene twice", node.index()));
            }
            let own = Mat4::from_cols_array_2d(&node.transform().matrix());
            Ok(parent * Affine3A::from_mat4(own))
        };
        // Exporters put the pieces under a root of their own.
        let mut above = Affine3A::IDENTITY;
        while let [only] = &pieces[..]
            && only.mesh().is_none()
        {
            above = enter(only, above)?;
            pieces = only.children().collect();
        }
        for piece in pieces {
            let name = piece
                .name()
                .or(piece.mesh().and_then(|mesh| mesh.name()))
                .unwrap_or_default();
            let (mut nodes, mut origin) = (vec![(piece, above)], None);
            while let Some((node, parent)) = nodes.pop() {
                let transform = enter(&node, parent)?;
                builder.begin(
                    name,
                    *origin.get_or_insert(transform.translation.into()),
                    transform,
                );
                for primitive in node.mesh().iter().flat_map(|mesh| mesh.primitives()) {
                    self.add_primitive(&primitive, builder)?;
                }
                nodes.extend(node.children().map(|child| (child, transform)));
            }
        }
        Ok(())
    }

    fn add_primitive(&mut self, primitive: &Primitive<'_>, builder: &mut Builder) -> Step {
        let material = primitive.material();
        if let Some(number) = material.index()
            && !builder.materials.contains_key(&number)
        {
            builder.materials.insert(number, self.material(&material)?);
        }
        let (uv_set, uv_transform) = mapping(&material);
        check_primitive(primitive, uv_set)?;
        let data = primitive.reader(|buffer| self.buffers.get(buffer.index()).map(Vec::as_slice));
        let positions: Vec<_> = data.read_positions().into_iter().flatten().collect();
        let normals: Vec<_> = data.read_normals().into_iter().flatten().collect();
        let uvs: Vec<_> = (data
            .read_tex_coords(uv_set)
            .into_iter()
            .flat_map(|uvs| uvs.into_f32()))
        .collect();
        let colors: Vec<_> = (data
            .read_colors(0)
            .into_iter()
            .flat_map(|colors| colors.into_rgb_f32()))
        .collect();
        let indices: Vec<_> = match data.read_indices() {
            Some(indices) => indices.into_u32().map(|index| index as usize).collect(),
            None => (0..positions.len()).collect(),
        };
        self.items_read += [
            positions.len(),
            normals.len(),
            uvs.len(),
            colors.len(),
            indices.len(),
            1,
        ]
        .iter()
        .sum::<usize>();
        if self.items_read > 128 * MAX_FILE_TRIANGLES {
            return Err(too_many_triangles());
        }
        if let Some(stray) = indices.iter().find(|&&index| index >= positions.len()) {
            return Err(format!(
                "a triangle uses vertex {stray} of only {}",
                positions.len()
            ));
        }
        for triangle in triangles(primitive.mode(), indices.len()) {
            let corners = triangle.map(|place| indices[place]).map(|vertex| Corner {
                position: positions[vertex],
                normal: normals.get(vertex).copied(),
                uv: (uvs.get(vertex)).map(|&uv| uv_transform.transform_point2(uv.into()).into()),
                color: colors.get(vertex).copied(),
            });
            builder.polygon(&corners, material.index())?;
        }
        Ok(())
    }

    fn material(&mut self, given: &gltf::Material<'_>) -> Step<Material> {
        let shading = given.pbr_metallic_roughness();
        let [red, green, blue, _] = shading.base_color_factor();
        let image = (shading.base_color_texture()).map(|info| info.texture().source().index());
        Ok(Material {
            name: given.name().unwrap_or_default().to_owned(),
            color: [red, green, blue],
            texture: image.map(|number| self.texture(number)).transpose()?,
        })
    }

    fn texture(&mut self, number: usize) -> Step<Arc<Texture>> {
        let image = &self.document.as_json().images[number];
        if let Some(uri) = &image.uri {
            let (name, bytes) = self.at_uri("texture", number, uri)?;
            return self.sources.texture(&name, &bytes);
        }
        let view = (image.buffer_view).and_then(|view| self.document.views().nth(view.value()));
        let bytes = view.and_then(|view| {
            self.buffers[view.buffer().index()]
                .get(view.offset()..)?
                .get(..view.length())
        });
        self.sources
            .texture(&number.to_string(), bytes.unwrap_or_default())
    }
}

/// Which UVs the material's texture uses, and how it moves them.
fn mapping(material: &gltf::Material<'_>) -> (u32, Affine2) {
    let Some(info) = material.pbr_metallic_roughness().base_color_texture() else {
        return (0, Affine2::IDENTITY);
    };
    let Some(moved) = info.texture_transform() else {
        return (info.tex_coord(), Affine2::IDENTITY);
    };
    let (scale, offset) = (Vec2::from(moved.scale()), Vec2::from(moved.offset()));
    (
        moved.tex_coord().unwrap_or(info.tex_coord()),
        Affine2::from_scale_angle_translation(scale, -moved.rotation(), offset),
    )
}

/// The places of each triangle's corners among `count` indices. Points and lines have none.
fn triangles(mode: Mode, count: usize) -> impl Iterator<Item = [usize; 3]> {
    (0..count.saturating_sub(2)).filter_map(move |at| match mode {
        Mode::Triangles if at % 3 == 0 => Some([at, at + 1, at + 2]),
        Mode::TriangleStrip => Some([at, at + 1 + at % 2, at + 2 - at % 2]),
        Mode::TriangleFan => Some([0, at + 1, at + 2]),
        _ => None,
    })
}
