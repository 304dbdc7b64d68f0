//! A depth buffer.

use glam::{IVec2, Vec3, Vec3Swizzles, ivec2, vec2};

/// How far outside a triangle a sample may be, in samples. Rounding would otherwise open cracks.
const OVERLAP: f32 = 0.01;

/// A rectangle of samples.
#[derive(Clone, Copy)]
pub struct Window {
    pub origin: IVec2,
    pub size: IVec2,
}

/// The nearest thing at each sample of a window. A greater depth is nearer.
pub struct Buffer<T> {
    pub window: Window,
    samples: Vec<(f32, T)>,
}

impl<T: Copy + Default> Buffer<T> {
    pub fn new(window: Window) -> Self {
        let count = window.size.element_product() as usize;
        Self {
            window,
            samples: vec![(f32::NEG_INFINITY, T::default()); count],
        }
    }

    /// The depth and the value at `at`, if anything is there.
    pub fn get(&self, at: IVec2) -> Option<(f32, T)> {
        let own = at.wrapping_sub(self.window.origin);
        let is_inside = own.as_uvec2().cmplt(self.window.size.as_uvec2()).all();
        let sample = is_inside.then(|| self.samples[self.index(at)])?;
        (sample.0 > f32::NEG_INFINITY).then_some(sample)
    }

    fn index(&self, at: IVec2) -> usize {
        let own = at - self.window.origin;
        (own.y * self.window.size.x + own.x) as usize
    }

    /// The first sample and the end of what lies both in the window and between `from` and `to`.
    fn clipped(&self, from: IVec2, to: IVec2) -> (IVec2, IVec2) {
        let Window { origin, size } = self.window;
        (from.max(origin), to.min(origin + size))
    }

    /// Draws a triangle from either side. `value` is given the weight of each corner.
    pub fn fill(&mut self, corners: [Vec3; 3], value: impl Fn([f32; 3]) -> T) {
        let [a, b, c] = corners.map(Vec3::xy);
        let area = (b - a).perp_dot(c - a);
        let (from, to) = (a.min(b).min(c), a.max(b).max(c));
        let (from, to) = self.clipped(from.floor().as_ivec2(), to.ceil().as_ivec2());
        if !area.is_normal() {
            return;
        }
        let edges = [(b, c), (c, a), (a, b)].map(|(start, end)| (start, (end - start) / area));
        let least = Vec3::from(edges.map(|(_, along)| -OVERLAP * along.length()));
        let depths = Vec3::from(corners.map(|corner| corner.z));
        for y in from.y..to.y {
            for x in from.x..to.x {
                let at = vec2(x as f32 + 0.5, y as f32 + 0.5);
                let weights = Vec3::from(edges.map(|(start, along)| along.perp_dot(at - start)));
                if !weights.cmpge(least).all() {
                    continue;
                }
                let weights = weights.max(Vec3::ZERO);
                let weights = weights / weights.element_sum();
                let (depth, index) = (weights.dot(depths), self.index(ivec2(x, y)));
                if depth > self.samples[index].0 {
                    self.samples[index] = (depth, value(weights.into()));
                }
            }
        }
    }

    /// Draws all of `other`, moved by whole samples and by a depth.
    pub fn stamp(&mut self, other: &Self, offset: Vec3) {
        let shift = offset.xy().round().as_ivec2();
        let origin = other.window.origin + shift;
        let (from, to) = self.clipped(origin, origin + other.window.size);
        let width = (to.x - from.x).max(0) as usize;
        for y in (from.y..to.y).filter(|_| width > 0) {
            let start = ivec2(from.x, y);
            let (own, theirs) = (self.index(start), other.index(start - shift));
            let row = self.samples[own..][..width].iter_mut();
            for (sample, &(depth, value)) in row.zip(&other.samples[theirs..]) {
                if depth + offset.z > sample.0 {
                    *sample = (depth + offset.z, value);
                }
            }
        }
    }
}
