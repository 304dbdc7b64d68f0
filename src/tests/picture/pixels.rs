//! Decodes PNG and GIF.

use std::io::Cursor;

#[derive(Clone, PartialEq)]
pub struct Pixels {
    pub width: usize,
    pub rgb: Vec<[u8; 3]>,
}

impl Pixels {
    pub fn of_png(bytes: &[u8]) -> Self {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.ignore_checksums(false);
        let mut reader = decoder.read_info().unwrap();
        let mut buffer = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut buffer).unwrap().width as usize;
        reader.finish().unwrap();
        let rgb = buffer.as_chunks().0.to_vec();
        Self { width, rgb }
    }

    /// The picture after each frame.
    pub fn of_gif(bytes: &[u8]) -> Vec<Self> {
        let mut decoder = gif::DecodeOptions::new().read_info(bytes).unwrap();
        let palette = decoder.palette().unwrap().as_chunks().0.to_vec();
        let width = usize::from(decoder.width());
        let rgb = vec![[0; 3]; width * usize::from(decoder.height())];
        let (mut screen, mut frames) = (Self { width, rgb }, Vec::new());
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            for (pixel, &index) in screen.rgb.iter_mut().zip(frame.buffer.iter()) {
                if Some(index) != frame.transparent {
                    *pixel = palette[usize::from(index)];
                }
            }
            frames.push(screen.clone());
        }
        frames
    }
}
