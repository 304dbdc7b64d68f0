//! Small mesh files, and tile sets that name them.

use std::fs;

use crate::model::Mesh;
use crate::tileset::{self, LoadOptions, Loaded};
use serde_json::{Value, json};

/// A unit triangle on the ground that faces up.
pub const TRIANGLE_OBJ: &str = "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n";

/// The same triangle, 100 cm wide, with Z up, 200 cm above the ground and red.
pub const TRIANGLE_FBX: &str = r#"; FBX 7.4.0 project file
FBXHeaderExtension: {
    FBXVersion: 7400
}
GlobalSettings: {
    Properties70: {
        P: "UpAxis", "int", "Integer", "",2
        P: "UpAxisSign", "int", "Integer", "",1
        P: "FrontAxis", "int", "Integer", "",1
        P: "FrontAxisSign", "int", "Integer", "",-1
        P: "CoordAxis", "int", "Integer", "",0
        P: "CoordAxisSign", "int", "Integer", "",1
        P: "UnitScaleFactor", "double", "Number", "",1
    }
}
Objects: {
    Geometry: 1, "Geometry::", "Mesh" {
        Vertices: *9 {
            a: 0,0,0,0,-100,0,100,0,0
        }
        PolygonVertexIndex: *3 {
            a: 0,1,-3
        }
    }
    Model: 2, "Model::roof", "Mesh" {
        Properties70: {
            P: "Lcl Translation", "Lcl Translation", "", "A",0,0,200
        }
    }
    Material: 3, "Material::paint", "" {
        ShadingModel: "lambert"
        Properties70: {
            P: "DiffuseColor", "Color", "", "A",1,0,0
        }
    }
}
Connections: {
    C: "OO",2,0
    C: "OO",1,2
    C: "OO",3,2
}
"#;

/// Loads the tile set `text` from a folder that also holds `files`.
pub fn load(text: &str, files: &[(&str, &[u8])]) -> Result<Loaded, String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in [("set.toml", text.as_bytes())].iter().chain(files) {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let path = folder.path().join("set.toml");
    tileset::load(path.to_str().unwrap(), &LoadOptions::default())
        .map_err(|error| error.to_string())
}

/// The module of a tile whose mesh is `name`.
pub fn module(name: &str, files: &[(&str, &[u8])]) -> Result<Mesh, String> {
    let loaded = load(&format!("mesh = '{name}'\n[tiles]\nonly = '-'"), files)?;
    Ok(loaded.model.rules.look.module(0).unwrap().clone())
}

/// A picture one pixel wide: red above blue.
pub fn png() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 1, 2);
    encoder.set_color(png::ColorType::Rgb);
    (encoder
        .write_header()
        .unwrap()
        .write_image_data(&[255, 0, 0, 0, 0, 255]))
    .unwrap();
    bytes
}

/// A grey JPEG of one block, whose only coefficient lifts it from 128 to 136.
pub fn jpeg() -> Vec<u8> {
    let segment =
        |marker: u8, body: &[u8]| [&[0xff, marker, 0, body.len() as u8 + 2], body].concat();
    let one_code =
        |table: u8, symbol: u8| segment(0xc4, &[&[table, 1][..], &[0; 15], &[symbol]].concat());
    [
        vec![0xff, 0xd8],
        segment(0xdb, &[&[0][..], &[64; 64]].concat()),
        segment(0xc0, &[8, 0, 8, 0, 8, 1, 1, 0x11, 0]),
        one_code(0x00, 1),
        one_code(0x10, 0),
        segment(0xda, &[1, 1, 0, 0, 63, 0]),
        vec![0b0101_1111, 0xff, 0xd9],
    ]
    .concat()
}

/// The triangle with the texture `skin.png` on two nodes, of which `b` is mirrored and raised.
pub fn gltf() -> (Value, Vec<u8>) {
    let floats = [
        0.0f32, 0., 0., 0., 0., 1., 1., 0., 0., 0.5, 0.25, 0.5, 0.25, 0.5, 0.25,
    ];
    let mut buffer: Vec<u8> = floats.into_iter().flat_map(f32::to_le_bytes).collect();
    buffer.extend([0, 1, 2, 0]);
    let document = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [
            { "children": [1, 2], "scale": [2, 2, 2] },
            { "name": "a", "mesh": 0 },
            { "name": "b", "mesh": 0, "translation": [0, 3, 0], "scale": [-1, 1, 1] },
        ],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "indices": 2, "material": 0 }] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorFactor": [0.5, 1, 1, 1], "baseColorTexture": { "index": 0 } } }],
        "textures": [{ "source": 0 }],
        "images": [{ "uri": "skin.png" }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 0, 1] },
            { "bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2" },
            { "bufferView": 0, "byteOffset": 60, "componentType": 5121, "count": 3, "type": "SCALAR" },
        ],
        "bufferViews": [{ "buffer": 0, "byteOffset": 0, "byteLength": 64 }],
        "buffers": [{ "byteLength": 64 }],
    });
    (document, buffer)
}

pub fn glb(document: &Value, buffer: &[u8]) -> Vec<u8> {
    let header = gltf::binary::Header {
        magic: *b"glTF",
        version: 2,
        length: 0,
    };
    let (json, bin) = (
        document.to_string().into_bytes().into(),
        Some(buffer.into()),
    );
    gltf::Glb { header, json, bin }.to_vec().unwrap()
}
