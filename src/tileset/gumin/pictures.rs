//! The pictures of a set: in the folder `NAME` beside `NAME.xml`, or beside `NAME/data.xml`.

use std::path::{Path, PathBuf};

use crate::bitmap;
use crate::model::{Image, Pose};
use crate::tileset::draft::Draft;
use crate::tileset::error::{Checked, problem, shown};
use crate::tileset::pose;
use crate::tileset::reading::Reading;

/// The file of a set that is one folder, as Gumin's older sets and many ports have it.
pub const FILE_IN_FOLDER: &str = "data.xml";

/// The most pixels in the pictures of all options together.
const MAX_PIXELS: usize = 1 << 26;

/// Gives every tile its picture, unless there is none at all.
///
/// `numbers` holds Gumin's number for each tile where each orientation has a file of its own.
pub fn attach(
    draft: &mut Draft,
    numbers: Option<&Vec<u8>>,
    path: &Path,
    reading: &mut Reading,
) -> Checked {
    let own = Path::new(path.file_stem().unwrap_or_default());
    let is_beside = path.ends_with(FILE_IN_FOLDER) && !reading.folder.join(own).is_dir();
    let folder = if is_beside { Path::new("") } else { own };
    let rules = &mut draft.rules;
    let names: Vec<PathBuf> = (0..rules.options.len())
        .map(|option| {
            let number = numbers.map_or(String::new(), |numbers| format!(" {}", numbers[option]));
            folder.join(format!("{}{number}.png", rules.tile_of(option as u16).name))
        })
        .collect();
    if !names.iter().any(|name| reading.folder.join(name).is_file()) {
        return Ok(());
    }
    let mut drawn = Image {
        size: 0,
        rgba: Vec::new(),
    };
    for (index, option) in rules.options.iter().enumerate() {
        if index == 0 || names[index] != names[index - 1] {
            let path = reading.locate(&names[index]);
            drawn = read(&path, MAX_PIXELS / names.len(), drawn.size).map_err(|cause| {
                let span = &draft.origins[usize::from(option.tile)].span;
                let help = "every tile needs a square PNG of one size, or else none has any";
                problem(span, format!("cannot use {}: {cause}", shown(&path)), help)
            })?;
        }
        let pose = numbers.map_or(option.pose(), |_| Pose::default());
        let (size, rgba) = (drawn.size, pose::move_square(pose, drawn.size, &drawn.rgba));
        rules.look.images[index] = Some(Image { size, rgba });
    }
    Ok(())
}

/// `usual` is the edge of the pictures before it, or 0.
fn read(path: &Path, limit: usize, usual: usize) -> Result<Image, String> {
    let bitmap::Bitmap {
        width,
        height,
        rgba,
    } = bitmap::read(path, limit).map_err(|error| error.to_string())?;
    let size = if usual == 0 { width } else { usual };
    if (width, height) != (size, size) {
        return Err(format!("it is {width} x {height}, not {size} x {size}"));
    }
    Ok(Image { size, rgba })
}
