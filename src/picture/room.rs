//! How large and how smooth a view may be.

/// The pixels along the longer side of a view.
#[derive(Clone, Copy)]
pub struct Room {
    pub usual: u32,
    /// What a view of many cells may grow to.
    pub most: u32,
    /// Samples of a mesh along the edge of a pixel, at the usual size.
    pub samples: u32,
}

impl Room {
    pub const FEWEST_SAMPLES: u32 = 2;

    pub fn new(usual: u32, most: u32) -> Self {
        Self {
            usual,
            most,
            samples: Self::FEWEST_SAMPLES,
        }
    }

    /// Smoother, for a view that is drawn only once.
    pub fn fine(self) -> Self {
        Self { samples: 3, ..self }
    }
}
