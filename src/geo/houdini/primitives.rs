//! Reads primitives, in the three forms that Houdini has used.

use super::names::{
    CLOSED_RUN, FIRST_VERTEX, OPEN_RUN, PRIMITIVE_COUNT, Spellings, VERTEX_COUNT_RUNS,
    VERTEX_COUNTS,
};
use crate::geo::error::Result;
use crate::geo::json::Node;
use crate::geo::limits::Budget;
use crate::geo::{PrimitiveKind, Primitives};

/// The `count` primitives of the document `root`, and the file's number for each of their vertices.
pub fn read(
    root: &Node,
    count: usize,
    vertex_points: &[u32],
    budget: &Budget,
) -> Result<(Primitives, Vec<u32>)> {
    budget.charge::<u64>(count, root.field("primitivecount")?.offset)?;
    let mut reader = Reader {
        count,
        vertex_points,
        primitives: Primitives::default(),
        vertex_order: Vec::with_capacity(vertex_points.len()),
    };
    let list = root.get("primitives");
    for entry in list.map(Node::items).transpose()?.unwrap_or_default() {
        reader
            .entry(entry)
            .map_err(|error| error.about(&format!("primitive {}", reader.primitives.len())))?;
    }
    let found = reader.primitives.len();
    if found != count {
        let cause = format!("`primitivecount` is {count}, but there are {found} primitives");
        return Err(list.unwrap_or(root).error(cause));
    }
    Ok((reader.primitives, reader.vertex_order))
}

struct Reader<'a> {
    count: usize,
    vertex_points: &'a [u32],
    primitives: Primitives,
    vertex_order: Vec<u32>,
}

impl Reader<'_> {
    fn entry(&mut self, entry: &Node) -> Result<()> {
        let (header, body) = entry.header_and_body()?;
        let name = header.field("type")?.text()?;
        if name == "run" {
            self.rows(header, body)
        } else if let Some(count) = either(body, PRIMITIVE_COUNT) {
            self.consecutive(&name, body, count.count()?)
        } else {
            self.single(name == "Poly", body.get("vertex"), body.get("closed"), body)
        }
    }

    /// From Houdini 16: primitives whose vertices follow on from one another.
    fn consecutive(&mut self, name: &str, body: &Node, count: usize) -> Result<()> {
        let kind = match name {
            _ if OPEN_RUN.contains(&name) => PrimitiveKind::Open,
            _ if CLOSED_RUN.contains(&name) => PrimitiveKind::Closed,
            _ => PrimitiveKind::Other,
        };
        // Pairs of a vertex count and how many primitives in a row have it.
        let runs: Vec<u32> = if let Some(runs) = either(body, VERTEX_COUNT_RUNS) {
            runs.to_vec()?
        } else if let Some(sizes) = either(body, VERTEX_COUNTS) {
            let sizes = sizes.to_vec()?.into_iter();
            sizes.flat_map(|size| [size, 1]).collect()
        } else if kind == PrimitiveKind::Other {
            let size = match name {
                "Tetrahedron_run" | "t_r" => 4,
                "Hexahedron_run" | "h_r" => 8,
                _ => 0,
            };
            vec![size, count.try_into().unwrap_or(u32::MAX)]
        } else {
            return Err(body.error("`nvertices` is missing"));
        };
        let runs = runs.as_chunks().0;
        let found: u64 = runs.iter().map(|&[_, repeats]| u64::from(repeats)).sum();
        if found != count as u64 {
            let cause = format!("a run of {count} primitives has vertex counts for {found}");
            return Err(body.error(cause));
        }
        self.check_room(count, body)?;
        let first =
            either(body, FIRST_VERTEX).ok_or_else(|| body.error("`startvertex` is missing"));
        let mut next = first?.count()?;
        for &[size, repeats] in runs {
            for _ in 0..repeats {
                let end = next.saturating_add(size as usize);
                self.push(kind, next..end, body)?;
                next = end;
            }
        }
        Ok(())
    }

    /// A row for each primitive, with the fields that vary. The header has the rest.
    fn rows(&mut self, header: &Node, body: &Node) -> Result<()> {
        let is_polygon = header.field("runtype")?.text()? == "Poly";
        let varying = header.field("varyingfields")?.items()?;
        let source = |key: &str| {
            let is_key = |field: &Node| field.text().is_ok_and(|field| field == key);
            let uniform = header.get("uniformfields").and_then(|all| all.get(key));
            (varying.iter().position(is_key), uniform)
        };
        let sources = ["vertex", "closed"].map(source);
        for row in body.items()? {
            match (row.items(), sources[0].0) {
                (Ok(fields), _) => {
                    let [vertex, closed] = sources
                        .map(|(column, uniform)| column.map_or(uniform, |at| fields.get(at)));
                    self.single(is_polygon, vertex, closed, row)?;
                }
                // A row of nothing but numbers, as for a primitive with a single vertex.
                (Err(_), column) => {
                    let fields: Vec<u32> = row.to_vec()?;
                    let vertex = column.and_then(|at| fields.get(at)).into_iter();
                    self.push(PrimitiveKind::Other, vertex.map(|&n| n as usize), row)?;
                }
            }
        }
        Ok(())
    }

    fn single(
        &mut self,
        is_polygon: bool,
        vertex: Option<&Node>,
        closed: Option<&Node>,
        node: &Node,
    ) -> Result<()> {
        let mut vertices = Vec::new();
        match vertex {
            Some(vertex) => vertex.flatten_into(&mut vertices)?,
            None if is_polygon => return Err(node.error("`vertex` is missing")),
            None => {}
        }
        let kind = match closed {
            _ if !is_polygon => PrimitiveKind::Other,
            Some(closed) if closed.count()? == 0 => PrimitiveKind::Open,
            _ => PrimitiveKind::Closed,
        };
        self.push(kind, vertices.iter().map(|&vertex| vertex as usize), node)
    }

    fn push(
        &mut self,
        kind: PrimitiveKind,
        vertices: impl Iterator<Item = usize>,
        node: &Node,
    ) -> Result<()> {
        self.check_room(1, node)?;
        let (start, total) = (self.vertex_order.len(), self.vertex_points.len());
        for vertex in vertices {
            if vertex >= total || self.vertex_order.len() == total {
                return Err(node.error(format!("it reaches beyond the file's {total} vertices")));
            }
            self.vertex_order.push(vertex as u32);
        }
        let vertices = self.vertex_order[start..].iter();
        let points = vertices.map(|&vertex| self.vertex_points[vertex as usize]);
        self.primitives.push(kind, points);
        Ok(())
    }

    fn check_room(&self, more: usize, node: &Node) -> Result<()> {
        if more <= self.count - self.primitives.len() {
            return Ok(());
        }
        Err(node.error(format!(
            "`primitivecount` is {}, but there are more primitives",
            self.count
        )))
    }
}

fn either<'a>(record: &'a Node<'a>, key: Spellings) -> Option<&'a Node<'a>> {
    key.iter().find_map(|spelling| record.get(spelling))
}
