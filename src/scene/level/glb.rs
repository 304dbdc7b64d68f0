//! Writes a level as binary glTF 2.0, with each module and each texture stored once.

use std::io::{self, Write};
use std::sync::Arc;

use glam::Vec3;
use serde::Serialize;
use serde_json::{Value, json};

use super::copies::Level;
use crate::model::{Material, Mesh, Surface, Texture};

/// glTF's codes for the types of numbers, and for what a buffer view holds.
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;

/// Each copy is a node with its tile's name. A mirrored one has a negative scale, for which glTF
/// has a viewer reverse the winding.
pub fn glb(level: &Level, out: &mut dyn Write) -> io::Result<()> {
    let mut file = File {
        asset: json!({ "version": "2.0", "generator": "wfcvex" }),
        ..File::default()
    };
    for &(name, mesh) in &level.modules {
        file.add_mesh(name, mesh)?;
    }
    let nodes = level.copies.iter().map(|copy| Node {
        name: level.modules[copy.module].0,
        mesh: copy.module,
        translation: copy.position,
        rotation: level.plane.orient(copy.pose.turn),
        scale: copy.pose.mirrored.then_some([-1.0, 1.0, 1.0]),
    });
    file.nodes = nodes.collect();
    file.scenes = [match file.nodes.len() {
        0 => json!({}),
        count => json!({ "nodes": Vec::from_iter(0..count) }),
    }];
    if !file.binary.is_empty() {
        file.buffers = vec![json!({ "byteLength": file.binary.len() })];
    }

    let mut text = serde_json::to_vec(&file)?;
    text.resize(text.len().next_multiple_of(4), b' ');
    let chunks = [(b"JSON", &text), (b"BIN\0", &file.binary)];
    let chunks = chunks.iter().filter(|(_, bytes)| !bytes.is_empty());
    let length = 12
        + chunks
            .clone()
            .map(|(_, bytes)| 8 + bytes.len())
            .sum::<usize>();
    let length =
        u32::try_from(length).map_err(|_| io::Error::other("a .glb file holds at most 4 GiB"))?;
    out.write_all([*b"glTF", 2u32.to_le_bytes(), length.to_le_bytes()].as_flattened())?;
    for &(kind, bytes) in chunks {
        out.write_all([(bytes.len() as u32).to_le_bytes(), *kind].as_flattened())?;
        out.write_all(bytes)?;
    }
    Ok(())
}

/// glTF forbids an empty list.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct File<'a> {
    asset: Value,
    scene: usize,
    scenes: [Value; 1],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    nodes: Vec<Node<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    meshes: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    materials: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    textures: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    images: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    accessors: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    buffer_views: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    buffers: Vec<Value>,
    #[serde(skip)]
    binary: Vec<u8>,
    /// What each of `textures` was made from.
    #[serde(skip)]
    pictures: Vec<&'a Arc<Texture>>,
}

#[derive(Serialize)]
struct Node<'a> {
    name: &'a str,
    mesh: usize,
    translation: [f32; 3],
    rotation: [f32; 4],
    #[serde(skip_serializing_if = "Option::is_none")]
    scale: Option<[f32; 3]>,
}

impl<'a> File<'a> {
    fn add_mesh(&mut self, name: &str, mesh: &'a Mesh) -> io::Result<()> {
        let surfaces = (mesh.surfaces.iter()).filter(|surface| !surface.triangles.is_empty());
        let primitives = surfaces.map(|surface| self.primitive(surface));
        let primitives: Vec<_> = primitives.collect::<io::Result<_>>()?;
        (self.meshes).push(json!({ "name": name, "primitives": primitives }));
        Ok(())
    }

    fn primitive(&mut self, surface: &'a Surface) -> io::Result<Value> {
        let position = self.add_floats(&surface.positions);
        let positions = || surface.positions.iter().copied().map(Vec3::from);
        self.accessors[position]["min"] = json!(positions().fold(Vec3::MAX, Vec3::min).to_array());
        self.accessors[position]["max"] = json!(positions().fold(Vec3::MIN, Vec3::max).to_array());
        let mut attributes = json!({
            "POSITION": position,
            "NORMAL": self.add_floats(&surface.normals),
            "TEXCOORD_0": self.add_floats(&surface.uvs),
        });
        if surface.colors.iter().any(|&color| color != [1.0; 3]) {
            let colors: Vec<_> = surface.colors.iter().copied().map(within_range).collect();
            attributes["COLOR_0"] = self.add_floats(&colors).into();
        }
        let corners = surface.triangles.as_flattened();
        let view = self.add_view(corners.iter().flat_map(|corner| corner.to_le_bytes()));
        self.buffer_views[view]["target"] = INDICES.into();
        let indices = self.add_accessor(view, UNSIGNED_INT, corners.len(), "SCALAR");
        let material = self.material(&surface.material)?;
        Ok(json!({ "attributes": attributes, "indices": indices, "material": material }))
    }

    /// Both sides show, as they do in pictures.
    fn material(&mut self, material: &'a Material) -> io::Result<usize> {
        let [red, green, blue] = within_range(material.color);
        let mut surface = json!({ "baseColorFactor": [red, green, blue, 1], "metallicFactor": 0 });
        if let Some(texture) = &material.texture {
            surface["baseColorTexture"] = json!({ "index": self.texture(texture)? });
        }
        let material =
            json!({ "name": material.name, "pbrMetallicRoughness": surface, "doubleSided": true });
        let known = self.materials.iter().position(|other| *other == material);
        Ok(known.unwrap_or_else(|| pushed(&mut self.materials, material)))
    }

    fn texture(&mut self, texture: &'a Arc<Texture>) -> io::Result<usize> {
        if let Some(known) = self.pictures.iter().position(|&other| other == texture) {
            return Ok(known);
        }
        let mut bytes = Vec::new();
        let mut encoder =
            png::Encoder::new(&mut bytes, texture.width as u32, texture.height as u32);
        encoder.set_color(png::ColorType::Rgba);
        (encoder.write_header()?).write_image_data(texture.rgba.as_flattened())?;
        let image = json!({ "bufferView": self.add_view(bytes), "mimeType": "image/png" });
        let source = pushed(&mut self.images, image);
        self.pictures.push(texture);
        Ok(pushed(&mut self.textures, json!({ "source": source })))
    }

    fn add_floats<const WIDTH: usize>(&mut self, tuples: &[[f32; WIDTH]]) -> usize {
        let numbers = tuples.as_flattened().iter();
        let view = self.add_view(numbers.flat_map(|number| number.to_le_bytes()));
        self.buffer_views[view]["target"] = VERTICES.into();
        self.add_accessor(view, FLOAT, tuples.len(), &format!("VEC{WIDTH}"))
    }

    fn add_accessor(&mut self, view: usize, component: u32, count: usize, shape: &str) -> usize {
        let accessor = json!({ "bufferView": view, "componentType": component, "count": count, "type": shape });
        pushed(&mut self.accessors, accessor)
    }

    fn add_view(&mut self, bytes: impl IntoIterator<Item = u8>) -> usize {
        let start = self.binary.len();
        self.binary.extend(bytes);
        let length = self.binary.len() - start;
        self.binary.resize(start + length.next_multiple_of(4), 0);
        let view = json!({ "buffer": 0, "byteOffset": start, "byteLength": length });
        pushed(&mut self.buffer_views, view)
    }
}

/// The place of `item`, which is now the last.
fn pushed(list: &mut Vec<Value>, item: Value) -> usize {
    list.push(item);
    list.len() - 1
}

fn within_range(color: [f32; 3]) -> [f32; 3] {
    color.map(|part| part.clamp(0.0, 1.0))
}
