//! The typed tree: names resolved, overloads chosen and conversions spelled out.

use super::ChannelUse;
use super::builtin::{Builtin, Library};
use super::coverage::BranchKind;
use super::report::Span;
use super::types::{Type, Word};

/// A checked wrangle.
pub(super) struct Snippet {
    /// Loads the `@` bindings.
    pub prologue: Vec<Statement>,
    pub body: Vec<Statement>,
    /// Stores the `@` bindings that are written.
    pub epilogue: Vec<Statement>,
    pub functions: Vec<Function>,
    /// The type of each variable.
    pub variables: Vec<Type>,
    /// The string literals. The first is empty.
    pub strings: Vec<String>,
    pub channels: Vec<ChannelUse>,
    pub branches: Vec<(Span, BranchKind)>,
}

/// A place in [`Snippet::branches`].
pub(super) type BranchId = u32;

/// A place in [`Snippet::variables`].
pub(super) type VariableId = usize;

pub(super) struct Function {
    pub parameters: Vec<VariableId>,
    /// Whether the body assigns to each parameter.
    pub writes: Vec<bool>,
    /// Whether the body changes the geometry or the messages.
    pub has_output: bool,
    pub body: Vec<Statement>,
    pub branch: BranchId,
    pub span: Span,
}

/// Every condition is an int.
pub(super) enum Statement {
    Expression(Expr),
    Declare(VariableId, Option<Expr>, Span),
    /// Statements that share the scope around them.
    Group(Vec<Statement>),
    Block(Vec<Statement>),
    If {
        condition: Expr,
        then: Box<Statement>,
        otherwise: Option<Box<Statement>>,
        arms: [BranchId; 2],
    },
    Loop {
        condition: Expr,
        step: Option<Expr>,
        body: Box<Statement>,
        tests_first: bool,
        span: Span,
    },
    ForEach {
        index: Option<VariableId>,
        item: VariableId,
        array: Expr,
        body: Box<Statement>,
        span: Span,
    },
    /// The start of a loop's body.
    Branch(BranchId),
    Break,
    Continue,
    Return(Option<Expr>),
}

pub(super) struct Expr {
    pub form: Form,
    pub operands: Vec<Expr>,
    pub ty: Type,
    pub span: Span,
    /// Whether it, or an operand, writes a variable, the geometry or the messages.
    pub has_effects: bool,
}

#[derive(PartialEq)]
pub(super) enum Form {
    Constant(Vec<Word>),
    Variable(VariableId),
    /// Components of a vector, by position.
    Swizzle(Vec<u8>),
    Builtin(Builtin),
    /// `?:`, with the branches of its arms.
    Choose([BranchId; 2]),
    /// A call to one of [`Snippet::functions`].
    Invoke(usize),
    /// Stores the second operand in the first.
    Assign {
        is_compound: bool,
        yields_old: bool,
    },
    /// Inside a compound assignment, the value that its target holds.
    Current,
    Sequence,
}

impl Expr {
    pub fn new(form: Form, operands: Vec<Expr>, ty: Type, span: Span) -> Self {
        let has_effects = operands.iter().any(|operand| operand.has_effects);
        Self {
            form,
            operands,
            ty,
            span,
            has_effects,
        }
    }

    pub fn constant(words: Vec<Word>, ty: Type, span: Span) -> Self {
        Self::new(Form::Constant(words), Vec::new(), ty, span)
    }

    pub fn builtin(builtin: Builtin, operands: Vec<Expr>, ty: Type, span: Span) -> Self {
        Self::new(Form::Builtin(builtin), operands, ty, span)
    }

    pub fn library(function: Library, operands: Vec<Expr>, ty: Type, span: Span) -> Self {
        Self::builtin(Builtin::Library(function), operands, ty, span)
    }

    /// The variable that an assignment to this would change, if it can be assigned to.
    pub fn root(&self) -> Option<VariableId> {
        match &self.form {
            Form::Variable(variable) => Some(*variable),
            Form::Swizzle(components) if components.len() == 1 => self.operands[0].root(),
            Form::Builtin(Builtin::INDEX) => self.operands[0].root(),
            _ => None,
        }
    }
}
