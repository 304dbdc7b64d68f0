//! FBX, and OBJ with its materials, both of which ufbx reads into one form.

use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::Affine3A;
use rustc_hash::FxHashSet;
use ufbx::{AllocatorOpts, CoordinateAxes, FileFormat, IndexErrorHandling, LoadOpts, Node};

use super::builder::{Builder, Corner};
use super::error::Step;
use super::sources::Sources;
use crate::model::{Material, Texture};
use crate::{geo, text};

/// The memory that ufbx may take for its work, and again for its result.
const MAX_MEMORY_BYTES: usize = 1 << 30;
const MAX_NODE_DEPTH: u32 = 256;

/// Reads a file in metres with Y up, whatever it was saved in.
pub fn read_fbx(bytes: &[u8], folder: &Path, sources: &mut Sources, builder: &mut Builder) -> Step {
    // ufbx takes a text file that ends inside a block for a whole one.
    let count = |brace| bytes.iter().filter(|&&byte| byte == brace).count();
    if !bytes.starts_with(b"Kaydara FBX Binary") && count(b'{') > count(b'}') {
        return Err("it is cut short".into());
    }
    let options = LoadOpts {
        target_axes: CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        ..options(FileFormat::Fbx)
    };
    add_scene(&*load(bytes, options)?, folder, sources, builder)
}

pub fn read_obj(bytes: &[u8], folder: &Path, sources: &mut Sources, builder: &mut Builder) -> Step {
    let source = decoded(bytes);
    let (mut materials, mut textures_folder) = (String::new(), folder.to_owned());
    for names in statements(&source, "mtllib") {
        // A name may hold spaces, and a line several names.
        for name in names.split_inclusive(".mtl ") {
            let path = folder.join(name.trim().replace('\\', "/"));
            materials += &decoded(&sources.companion("material file", &path)?);
            textures_folder = path.parent().unwrap_or(folder).to_owned();
        }
    }
    check_materials(&source, &materials)?;
    let options = LoadOpts {
        obj_mtl_data: materials.as_bytes().into(),
        ..options(FileFormat::Obj)
    };
    // ufbx does not tell where the fault is, and our own reader of OBJ does.
    let located =
        |cause| geo::parse(source.as_bytes()).map_or_else(|error| error.to_string(), |_| cause);
    add_scene(
        &*load(source.as_bytes(), options).map_err(located)?,
        &textures_folder,
        sources,
        builder,
    )
}

/// The rest of each line of `text` that starts with `keyword`.
fn statements<'a>(text: &'a str, keyword: &'a str) -> impl Iterator<Item = &'a str> {
    let lines = text
        .lines()
        .filter_map(|line| line.trim().split_once(char::is_whitespace));
    lines
        .filter(move |(first, _)| *first == keyword)
        .map(|(_, rest)| rest.trim())
}

/// Refuses a material that the material files lack, whose faces would silently be white.
fn check_materials(source: &str, materials: &str) -> Step {
    // Exporters write these for faces with no material.
    let unset = ["(null)", "None", "default"];
    let known: FxHashSet<_> = statements(materials, "newmtl").chain(unset).collect();
    match statements(source, "usemtl").find(|name| !known.contains(name)) {
        Some(name) if !materials.is_empty() => {
            Err(format!("its material file has no material `{name}`"))
        }
        _ => Ok(()),
    }
}

/// The text as whole lines. Old exporters write names in a local code page, which is no fault.
fn decoded(bytes: &[u8]) -> String {
    let text = text::decode(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes).into_owned());
    text.replace("\r\n", "\n").replace('\r', "\n") + "\n"
}

fn options<'a>(file_format: FileFormat) -> LoadOpts<'a> {
    let allocator = || AllocatorOpts {
        memory_limit: MAX_MEMORY_BYTES,
        ..AllocatorOpts::default()
    };
    LoadOpts {
        file_format,
        temp_allocator: allocator(),
        result_allocator: allocator(),
        ignore_animation: true,
        index_error_handling: IndexErrorHandling::AbortLoading,
        node_depth_limit: MAX_NODE_DEPTH,
        ..LoadOpts::default()
    }
}

fn load(bytes: &[u8], options: LoadOpts<'_>) -> Step<ufbx::SceneRoot> {
    ufbx::load_memory(bytes, options).map_err(|error| {
        let cause = format!("{} {}", error.description, error.info());
        format!("it is damaged, cut short or too large ({})", cause.trim())
    })
}

fn add_scene(
    scene: &ufbx::Scene,
    folder: &Path,
    sources: &mut Sources,
    builder: &mut Builder,
) -> Step {
    let mut holder: &Node = &scene.root_node;
    while holder.children.len() == 1 && holder.children[0].mesh.is_none() {
        holder = &holder.children[0];
    }
    for piece in &holder.children {
        let origin = affine(&piece.node_to_world).translation.into();
        let mut nodes = vec![piece];
        while let Some(node) = nodes.pop() {
            if !node.visible {
                continue;
            }
            nodes.extend(&node.children);
            for given in &node.materials {
                let number = given.element.typed_id as usize;
                if let Entry::Vacant(slot) = builder.materials.entry(number) {
                    slot.insert(material(given, folder, sources)?);
                }
            }
            builder.begin(&piece.element.name, origin, affine(&node.geometry_to_world));
            add_faces(node, builder)?;
        }
    }
    Ok(())
}

fn add_faces(node: &Node, builder: &mut Builder) -> Step {
    let Some(mesh) = &node.mesh else {
        return Ok(());
    };
    let triple = |vector: ufbx::Vec3| [vector.x, vector.y, vector.z].map(|part| part as f32);
    let corner = |index: u32| {
        let index = index as usize;
        let uv = mesh.vertex_uv.exists.then(|| mesh.vertex_uv[index]);
        let color = mesh.vertex_color.exists.then(|| mesh.vertex_color[index]);
        Corner {
            position: triple(mesh.vertex_position[index]),
            normal: (mesh.vertex_normal.exists).then(|| triple(mesh.vertex_normal[index])),
            uv: uv.map(|uv| [uv.x as f32, 1.0 - uv.y as f32]),
            color: color.map(|color| [color.x, color.y, color.z].map(|part| part as f32)),
        }
    };
    for (number, face) in mesh.faces.iter().enumerate() {
        let slot = mesh.face_material.get(number);
        let material = slot.and_then(|&slot| node.materials.get(slot as usize));
        let corners: Vec<_> = (face.index_begin..face.index_begin + face.num_indices)
            .map(corner)
            .collect();
        builder.polygon(
            &corners,
            material.map(|material| material.element.typed_id as usize),
        )?;
    }
    Ok(())
}

fn material(given: &ufbx::Material, folder: &Path, sources: &mut Sources) -> Step<Material> {
    let base = &given.pbr.base_color;
    let file = (base.texture.as_ref()).and_then(|texture| texture.file_textures.first());
    let texture = file
        .map(|file| texture(file, folder, sources))
        .transpose()?;
    let color = [base.value_vec4.x, base.value_vec4.y, base.value_vec4.z];
    Ok(Material {
        name: given.element.name.to_string(),
        // Here a texture takes the place of the colour, which exporters leave grey or black.
        color: match base.has_value && texture.is_none() {
            true => color.map(|part| part as f32),
            false => [1.0; 3],
        },
        texture,
    })
}

fn texture(given: &ufbx::Texture, folder: &Path, sources: &mut Sources) -> Step<Arc<Texture>> {
    let written = match given.relative_filename.is_empty() {
        true => &given.absolute_filename,
        false => &given.relative_filename,
    };
    if !given.content.is_empty() {
        return sources.texture(written, &given.content);
    }
    // Exporters write the path that the picture had on the artist's machine.
    let written = PathBuf::from(written.replace('\\', "/"));
    let beside = folder.join(written.file_name().unwrap_or_default());
    let path = match folder.join(written) {
        path if !path.exists() && beside.is_file() => beside,
        path => path,
    };
    let bytes = sources.companion("texture", &path)?;
    sources.texture(&path.to_string_lossy(), &bytes)
}

fn affine(m: &ufbx::Matrix) -> Affine3A {
    let columns = [
        [m.m00, m.m10, m.m20],
        [m.m01, m.m11, m.m21],
        [m.m02, m.m12, m.m22],
        [m.m03, m.m13, m.m23],
    ];
    Affine3A::from_cols_array_2d(&columns.map(|column| column.map(|part| part as f32)))
}
