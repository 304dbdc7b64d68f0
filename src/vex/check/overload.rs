//! Chooses among overloads, by the arguments and by the type that the context wants.
//!
//! A call that its arguments do not settle stays [`Pending`] with a cost for each candidate, so
//! nothing is checked twice however deeply such calls nest.

use std::rc::Rc;

use super::braces::Braces;
use super::checker::Checker;
use super::conversion::{Cost, LOSSY, conversion_cost};
use super::signature::{self, Signature};
use crate::vex::builtin::{Array, Builtin, Library, Matrix, Read};
use crate::vex::report::{CompileError, Result, Span};
use crate::vex::typed::Expr;
use crate::vex::types::Type;

/// An expression whose type may still depend on its context.
pub(super) enum Pending<'s> {
    Done(Expr),
    Braces(Braces),
    Open(Open<'s>),
}

pub(super) struct Open<'s> {
    pub name: &'s str,
    arguments: Vec<Pending<'s>>,
    /// Each with the cost of converting the arguments.
    candidates: Vec<(Cost, Rc<Signature>)>,
    /// Whether real wrangles leave the choice open, as with `rand` but not with `point`.
    pub has_usual_type: bool,
    span: Span,
}

impl Pending<'_> {
    pub fn known_type(&self) -> Option<Type> {
        match self {
            Self::Done(expression) => Some(expression.ty),
            _ => None,
        }
    }

    fn cost(&self, ty: Type) -> Option<Cost> {
        match self {
            Self::Done(expression) => conversion_cost(expression.ty, ty),
            Self::Braces(braces) => braces.cost(ty),
            Self::Open(open) => (open.candidates.iter())
                .filter_map(|(cost, signature)| Some(cost + conversion_cost(signature.result, ty)?))
                .min(),
        }
    }
}

impl<'s> Checker<'_, 's> {
    pub fn call(
        &mut self,
        name: &'s str,
        arguments: Vec<Pending<'s>>,
        span: Span,
    ) -> Result<Pending<'s>> {
        let mut candidates: Vec<_> = (self.overloads_of(name).iter())
            .filter_map(|signature| {
                Some((arguments_cost(signature, &arguments)?, signature.clone()))
            })
            .collect();
        let least = candidates.iter().map(|(cost, _)| *cost).min();
        // A lossy match of a user's function may really be a call to the built-in of that name.
        let Some(least) = least.filter(|&least| least < LOSSY || !signature::is_lacking(name))
        else {
            return Err(self.no_overload(name, &arguments, span));
        };
        let all_known = arguments
            .iter()
            .all(|argument| argument.known_type().is_some());
        candidates.retain(|(cost, signature)| match signature.builtin() {
            Some(Builtin::Library(Library::Array(Array::Make))) => true,
            _ if all_known => *cost == least,
            _ => cost / LOSSY == least / LOSSY,
        });
        for (cost, _) in &mut candidates {
            *cost -= least / LOSSY * LOSSY;
        }
        let (_, first) = &candidates[0];
        let is_settled = candidates
            .iter()
            .all(|(_, other)| other.result == first.result);
        let has_usual_type = match first.builtin() {
            Some(Builtin::Library(Library::Read(Read::Value(_) | Read::Intrinsic))) => false,
            None if all_known => false,
            _ => arguments
                .iter()
                .all(|argument| !matches!(argument, Pending::Open(open) if !open.has_usual_type)),
        };
        let open = Open {
            name,
            arguments,
            candidates,
            has_usual_type,
            span,
        };
        if is_settled {
            return self.choose(open, None).map(Pending::Done);
        }
        Ok(Pending::Open(open))
    }

    /// Gives `pending` the type `ty`, as an assignment does.
    pub fn coerce(&mut self, pending: Pending<'s>, ty: Type) -> Result<Expr> {
        let value = self.resolve(pending, ty)?;
        self.convert(value, ty)
    }

    /// `ty(x)` if it `selects` an overload, or else `(ty)x`.
    pub fn cast(&mut self, pending: Pending<'s>, ty: Type, selects: bool) -> Result<Expr> {
        if let (Pending::Open(open), false) = (&pending, selects) {
            let viable = (open.candidates.iter())
                .filter(|(_, signature)| conversion_cost(signature.result, ty).is_some())
                .map(|(cost, _)| *cost);
            let least = viable.clone().min();
            if viable.filter(|&cost| Some(cost) == least).count() > 1 {
                if ty == Type::INT {
                    // Only this case is reported to fail.
                    return Err(match open.name != "floor" {
                        true => ambiguous(open),
                        false => open
                            .span
                            .rejected("ambiguous call to `floor`")
                            .with_help("write int(floor(...))"),
                    });
                }
                let what = format_args!("which overload a C-style cast takes; write {ty}(...)");
                self.notes.unknown(open.span, what);
            }
        }
        let value = self.resolve(pending, ty)?;
        self.convert_explicitly(value, ty)
    }

    /// Gives `pending` the type that it has when nothing asks for one.
    pub fn settle(&mut self, pending: Pending<'s>) -> Result<Expr> {
        match pending {
            Pending::Done(expression) => Ok(expression),
            Pending::Open(open) => self.choose(open, None),
            Pending::Braces(braces) => match braces.own_type() {
                Some(ty) => self.braces_as(braces, ty),
                None => Err(braces
                    .span
                    .doubts("a pair of empty braces of no known type")),
            },
        }
    }

    /// Settles `pending` on the type that converts best to `wanted`.
    pub fn resolve(&mut self, pending: Pending<'s>, wanted: Type) -> Result<Expr> {
        match pending {
            Pending::Done(expression) => Ok(expression),
            Pending::Braces(braces) => self.braces_as(braces, wanted),
            Pending::Open(open) => self.choose(open, Some(wanted)),
        }
    }

    fn choose(&mut self, open: Open<'s>, wanted: Option<Type>) -> Result<Expr> {
        let ranks: Vec<_> = (open.candidates.iter())
            .filter_map(|(cost, signature)| {
                let result =
                    wanted.map_or(Some(0), |wanted| conversion_cost(signature.result, wanted))?;
                Some((
                    (cost + result, result, signature.builtin().is_some()),
                    signature,
                ))
            })
            .collect();
        let Some(best) = ranks.iter().map(|(rank, _)| *rank).min() else {
            // The caller's conversion then reports the mismatch.
            return self.choose(open, None);
        };
        let mut tied: Vec<_> = ranks
            .iter()
            .filter(|(rank, _)| *rank == best)
            .map(|tie| tie.1)
            .collect();
        if tied.len() > 1 {
            if !open.has_usual_type {
                return Err(ambiguous(&open));
            }
            let name = open.name;
            let what =
                format_args!("which overload `{name}` takes; assign to a typed variable first");
            self.notes.unknown(open.span, what);
            tied.sort_by_key(|signature| unusual_types(signature));
        }
        let signature = tied[0].clone();
        self.apply(open.name, &signature, open.arguments, open.span)
    }
}

fn arguments_cost(signature: &Signature, arguments: &[Pending<'_>]) -> Option<Cost> {
    if !signature.takes(arguments.len()) {
        return None;
    }
    let builtin = signature.builtin();
    // Arithmetic on two vectors ranks before that on a vector and a float or a matrix.
    let is_mixed = matches!(
        builtin,
        Some(Builtin::Binary(_) | Builtin::Library(Library::Matrix(Matrix::Multiply)))
    ) && signature.parameters[0] != signature.parameters[1];
    let takes_container = matches!(
        builtin,
        Some(Builtin::Library(Library::Array(Array::Get | Array::Length)))
    );
    let lacks_matrix = builtin == Some(Builtin::Lacking)
        && (signature.parameters.iter())
            .any(|parameter| parameter.ty.and_then(Type::rows).is_some());
    let mut total = Cost::from(is_mixed || lacks_matrix);
    for (position, argument) in arguments.iter().enumerate() {
        let parameter = signature.parameter(position);
        let cost = parameter.ty.map_or(Some(0), |ty| argument.cost(ty))?;
        let needs_exact =
            builtin.is_some() && parameter.is_written || takes_container && position == 0;
        if needs_exact && cost > 0 && argument.known_type().is_some() {
            return None;
        }
        total += cost;
    }
    Some(total)
}

/// Orders tied overloads: floats first, then ints, then the rest.
fn unusual_types(signature: &Signature) -> usize {
    let parameters = signature
        .parameters
        .iter()
        .filter_map(|parameter| parameter.ty);
    let rank = |ty| match ty {
        Type::FLOAT => 0,
        Type::INT => 1,
        _ if ty.element().rows().is_some() => 4,
        _ => 2 + usize::from(ty.is_array),
    };
    parameters.chain([signature.result]).map(rank).sum()
}

fn ambiguous(open: &Open<'_>) -> CompileError {
    open.span
        .doubts(format_args!("an ambiguous call to `{}`", open.name))
        .with_help("assign to a typed variable first, or wrap a call as in float(...)")
}
