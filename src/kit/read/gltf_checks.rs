//! What the gltf crate takes on trust, and would panic on in a damaged file.

use gltf::accessor::{DataType, Dimensions};
use gltf::buffer::View;
use gltf::json::Root;
use gltf::{Accessor, Primitive, Semantic};

use super::builder::too_many_triangles;
use super::error::Step;
use super::limits::MAX_FILE_TRIANGLES;

/// Checks the length that a binary file gives for itself.
pub fn check_header(bytes: &[u8]) -> Step {
    if let [b'g', b'l', b'T', b'F', _, _, _, _, a, b, c, d, ..] = *bytes {
        let stated = u32::from_le_bytes([a, b, c, d]) as usize;
        if !(12..=bytes.len()).contains(&stated) {
            return Err(format!(
                "it is damaged or cut short: it has {} of {stated} bytes",
                bytes.len()
            ));
        }
    }
    Ok(())
}

/// Checks what must hold before the crate's own validation runs.
pub fn check_root(root: &Root) -> Step {
    let is_read = |name: &&String| {
        *name == "KHR_texture_transform"
            || name.starts_with("KHR_materials_")
            || *name == "KHR_lights_punctual"
    };
    if let Some(extension) = root.extensions_required.iter().find(|name| !is_read(name)) {
        return Err(format!(
            "it needs the extension {extension}; export it without compression"
        ));
    }
    let primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let mut accessors = primitives.flat_map(|primitive| primitive.attributes.values());
    if let Some(missing) = accessors.find(|index| index.value() >= root.accessors.len()) {
        return Err(format!("it has no accessor {missing}"));
    }
    Ok(())
}

/// Checks each accessor that is read from `primitive`, whose UVs are those of `uv_set`.
pub fn check_primitive(primitive: &Primitive<'_>, uv_set: u32) -> Step {
    use DataType::{F32, U8, U16, U32};
    use Dimensions::{Scalar, Vec2, Vec3, Vec4};
    let uses: [(_, &[_], &[_]); 5] = [
        (primitive.get(&Semantic::Positions), &[Vec3], &[F32]),
        (primitive.get(&Semantic::Normals), &[Vec3], &[F32]),
        (
            primitive.get(&Semantic::TexCoords(uv_set)),
            &[Vec2],
            &[U8, U16, F32],
        ),
        (
            primitive.get(&Semantic::Colors(0)),
            &[Vec3, Vec4],
            &[U8, U16, F32],
        ),
        (primitive.indices(), &[Scalar], &[U8, U16, U32]),
    ];
    for (accessor, shapes, types) in uses {
        let Some(accessor) = accessor else { continue };
        if accessor.count() > 3 * MAX_FILE_TRIANGLES {
            return Err(too_many_triangles());
        }
        let has_type =
            shapes.contains(&accessor.dimensions()) && types.contains(&accessor.data_type());
        if !has_type || !is_in_its_views(&accessor) {
            return Err(format!("its accessor {} is damaged", accessor.index()));
        }
    }
    Ok(())
}

fn is_in_its_views(accessor: &Accessor<'_>) -> bool {
    let size = accessor.size();
    let dense = (accessor.view())
        .is_none_or(|view| holds(&view, accessor.offset(), accessor.count(), size));
    dense
        && accessor.sparse().is_none_or(|sparse| {
            let (indices, values) = (sparse.indices(), sparse.values());
            holds(
                &indices.view(),
                indices.offset(),
                sparse.count(),
                indices.index_type().size(),
            ) && holds(&values.view(), values.offset(), sparse.count(), size)
        })
}

/// Whether `view` lies in its buffer, and has `count` items of `size` bytes from `offset` on.
fn holds(view: &View<'_>, offset: usize, count: usize, size: usize) -> bool {
    let stride = view.stride().unwrap_or(size);
    let end = stride
        .saturating_mul(count.saturating_sub(1))
        .saturating_add(offset)
        .saturating_add(size);
    count > 0
        && stride >= size
        && end <= view.length()
        && view.offset().saturating_add(view.length()) <= view.buffer().length()
}
