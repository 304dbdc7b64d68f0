//! Reads and writes the groups of one class.

use std::io;
use std::iter::repeat_n;

use crate::geo::Groups;
use crate::geo::error::{Result, quote};
use crate::geo::json::{Node, Writer};
use crate::geo::limits::Budget;

/// Reads the groups that `root` lists under `key`, of a class that has `elements` elements.
pub fn read(root: &Node, key: &str, elements: usize, budget: &Budget) -> Result<Groups> {
    let entries = root.get(key).map(Node::items).transpose()?;
    let group = |entry: &Node| {
        let (header, body) = entry.header_and_body()?;
        let name = budget.string(&header.field("name")?.text()?, header.offset)?;
        match members(body, elements, budget) {
            Ok(members) => Ok((name, members)),
            Err(error) => Err(error.about(&format!("group {}", quote(&name)))),
        }
    };
    entries.unwrap_or_default().iter().map(group).collect()
}

fn members(body: &Node, elements: usize, budget: &Budget) -> Result<Vec<bool>> {
    let selection = body.field("selection")?;
    let mut members = budget.vector(elements, selection.offset)?;
    let misfit = || selection.error(format!("it does not fit the {elements} elements"));
    if let Some(ordered) = selection.get("ordered") {
        members.resize(elements, false);
        for element in ordered.to_vec::<u32>()? {
            *members.get_mut(element as usize).ok_or_else(misfit)? = true;
        }
        return Ok(members);
    }
    let unordered = selection.field("unordered")?;
    if let Some(runs) = unordered.get("boolRLE") {
        for &[count, flag] in runs.to_vec::<u32>()?.as_chunks().0 {
            if count as usize > elements - members.len() {
                return Err(misfit());
            }
            members.extend(repeat_n(flag != 0, count as usize));
        }
    } else {
        let flags = unordered.field("i8")?.to_vec::<u32>()?;
        members.extend(flags.iter().map(|&flag| flag != 0));
    }
    if members.len() == elements {
        Ok(members)
    } else {
        Err(misfit())
    }
}

pub fn write(key: &str, groups: &Groups, out: &mut impl Writer) -> io::Result<()> {
    if groups.is_empty() {
        return Ok(());
    }
    out.key(key)?.list(|out| {
        groups.iter().try_for_each(|(name, members)| {
            out.list(|out| {
                out.list(|out| out.key("name")?.text(name))?;
                out.list(|out| write_selection(members, out.key("selection")?))
            })
        })
    })
}

fn write_selection(members: &[bool], out: &mut impl Writer) -> io::Result<()> {
    let flags = members.iter().map(|&is_member| i8::from(is_member));
    out.list(|out| {
        out.key("unordered")?
            .list(|out| out.key("i8")?.numbers(flags))
    })
}
