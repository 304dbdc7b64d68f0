//! The syntax tree: what was written, before names and types are resolved.

use crate::vex::report::Span;
use crate::vex::types::Type;

pub(in crate::vex) enum Statement<'s> {
    Expression(Expr<'s>),
    Declare(Vec<(Declaration<'s>, Option<Expr<'s>>)>),
    Function(Function<'s>),
    Block(Vec<Statement<'s>>),
    If {
        condition: Expr<'s>,
        then: Box<Statement<'s>>,
        otherwise: Option<Box<Statement<'s>>>,
    },
    /// `for`, `while` or `do`.
    Loop {
        start: Option<Box<Statement<'s>>>,
        condition: Option<Expr<'s>>,
        step: Option<Expr<'s>>,
        body: Box<Statement<'s>>,
        tests_first: bool,
        span: Span,
    },
    ForEach {
        index: Option<LoopVariable<'s>>,
        item: LoopVariable<'s>,
        array: Expr<'s>,
        body: Box<Statement<'s>>,
        span: Span,
    },
    Break(Span),
    Continue(Span),
    Return(Option<Expr<'s>>, Span),
}

#[derive(Clone, Copy)]
pub(in crate::vex) struct Declaration<'s> {
    pub name: &'s str,
    pub ty: Type,
    pub is_const: bool,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub(in crate::vex) enum LoopVariable<'s> {
    New(Declaration<'s>),
    Existing(&'s str, Span),
}

pub(in crate::vex) struct Function<'s> {
    pub name: &'s str,
    pub result: Type,
    pub parameters: Vec<Declaration<'s>>,
    pub body: Vec<Statement<'s>>,
    pub span: Span,
}

pub(in crate::vex) struct Expr<'s> {
    pub form: Form<'s>,
    pub operands: Vec<Expr<'s>>,
    pub span: Span,
    /// The levels of operands below it.
    pub height: usize,
}

#[derive(PartialEq)]
pub(in crate::vex) enum Form<'s> {
    Int(u64),
    Float(f64),
    Text(String),
    Name(&'s str),
    /// `@name`.
    Binding(&'s str, Type),
    Braces,
    /// A function, or an operator that works like one.
    Call(&'s str),
    /// `&&`, `||`, `!` or `?:`, whose operands are tested.
    Logic(&'s str),
    /// `=`, or a compound assignment with its operator.
    Assign(Option<&'s str>),
    /// `++` or `--`, as `+` or `-`.
    Step {
        operator: &'s str,
        is_postfix: bool,
    },
    /// `(type)x`.
    Cast(Type),
    /// `type(x)`, which also selects an overload.
    Select(Type),
    Member(&'s str),
    /// The comma operator.
    Sequence,
}
