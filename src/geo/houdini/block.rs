//! Reads a value block: a tuple for each element, in one of three layouts.

use crate::geo::error::Result;
use crate::geo::json::{Node, Numbers, Scalar};
use crate::geo::limits::Budget;

/// The width of the tuples, and `elements` of them one after another.
pub fn read<T: Scalar>(block: &Node, elements: usize, budget: &Budget) -> Result<(usize, Vec<T>)> {
    let width = match block.field("size")?.count()? {
        width @ 1..=0xffff => width,
        width => return Err(block.error(format!("a tuple cannot have {width} components"))),
    };
    let shape = Shape { elements, width };
    let data = if let Some(tuples) = block.get("tuples") {
        shape.whole(&*tuples.rows(width)?, tuples, budget)?
    } else if let Some(arrays) = block.get("arrays") {
        shape.components(arrays, budget)?
    } else {
        shape.pages(block, budget)?
    };
    Ok((width, data))
}

#[derive(Clone, Copy)]
struct Shape {
    elements: usize,
    width: usize,
}

impl Shape {
    fn len(self) -> usize {
        self.elements.saturating_mul(self.width)
    }

    /// Numbers that are already in order.
    fn whole<T: Scalar>(self, numbers: &Numbers, node: &Node, budget: &Budget) -> Result<Vec<T>> {
        self.check_length(numbers.len(), self.len(), node)?;
        let mut data = budget.vector(self.len(), node.offset)?;
        numbers.append_to(&mut data, 0..self.len());
        Ok(data)
    }

    /// A list for each component.
    fn components<T: Scalar>(self, arrays: &Node, budget: &Budget) -> Result<Vec<T>> {
        let by_component = match arrays.items()? {
            [only] => return self.whole(&*only.numbers()?, only, budget),
            _ => self.whole(&*arrays.rows(self.elements)?, arrays, budget)?,
        };
        let place = |at| at % self.width * self.elements + at / self.width;
        Ok((0..self.len()).map(|at| by_component[place(at)]).collect())
    }

    /// Pages of elements. Each page holds the parts of the tuple in turn, and a part that is
    /// constant over a page is stored once.
    fn pages<T: Scalar>(self, block: &Node, budget: &Budget) -> Result<Vec<T>> {
        let raw = block.field("rawpagedata")?;
        let numbers = raw.numbers()?;
        let page_size = block.field("pagesize")?.count()?;
        if page_size == 0 {
            return Err(block.error("`pagesize` is 0"));
        }
        let page_count = self.elements.div_ceil(page_size);
        let page_length = |page: usize| page_size.min(self.elements - page * page_size);
        let parts = self.parts(block, page_count)?;
        let stored = parts.iter().map(|part| {
            let constant = (0..part.constant.len()).filter(|&page| part.is_constant(page));
            let saved: usize = constant.map(|page| page_length(page) - 1).sum();
            (self.elements - saved).saturating_mul(part.width)
        });
        self.check_length(numbers.len(), stored.fold(0, usize::saturating_add), raw)?;

        let mut data = budget.vector(self.len(), raw.offset)?;
        let mut values = Vec::new();
        let mut at = 0;
        for page in 0..page_count {
            let start = data.len();
            let mut component = 0;
            for part in &parts {
                let rows = if part.is_constant(page) {
                    1
                } else {
                    page_length(page)
                };
                let range = at..at + rows * part.width;
                at = range.end;
                if range.len() == page_length(page) * self.width {
                    numbers.append_to(&mut data, range);
                    continue;
                }
                values.clear();
                numbers.append_to(&mut values, range);
                data.resize(start + page_length(page) * self.width, T::default());
                let tuples = data[start..].chunks_exact_mut(self.width);
                for (tuple, value) in tuples.zip(values.chunks_exact(part.width).cycle()) {
                    tuple[component..][..part.width].copy_from_slice(value);
                }
                component += part.width;
            }
        }
        Ok(data)
    }

    fn parts(self, block: &Node, page_count: usize) -> Result<Vec<Part>> {
        let widths: Vec<u32> = match block.get("packing") {
            Some(packing) => packing.to_vec()?,
            None => vec![self.width as u32],
        };
        let total: u64 = widths.iter().map(|&width| u64::from(width)).sum();
        if total != self.width as u64 || widths.contains(&0) {
            return Err(block.error(format!("`packing` does not add up to {}", self.width)));
        }
        let flags = block.get("constantpageflags").map(Node::items);
        let flags = flags.transpose()?.unwrap_or_default();
        let part = |(index, &width): (usize, &u32)| {
            let constant = flags.get(index).map(Node::to_vec).transpose()?;
            let constant = constant.unwrap_or_default();
            if ![0, page_count].contains(&constant.len()) {
                return Err(flags[index].error(format!(
                    "expected a flag for each of {page_count} pages, found {}",
                    constant.len()
                )));
            }
            let width = width as usize;
            Ok(Part { width, constant })
        };
        widths.iter().enumerate().map(part).collect()
    }

    fn check_length(self, found: usize, expected: usize, node: &Node) -> Result<()> {
        if found == expected {
            return Ok(());
        }
        Err(node.error(format!(
            "expected {expected} numbers for {} elements, found {found}",
            self.elements
        )))
    }
}

/// Some neighbouring components of the tuple.
struct Part {
    width: usize,
    /// A flag for each page, or none if no page is constant.
    constant: Vec<u32>,
}

impl Part {
    fn is_constant(&self, page: usize) -> bool {
        self.constant.get(page).is_some_and(|&flag| flag != 0)
    }
}
