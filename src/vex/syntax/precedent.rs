//! Forms that are valid C, but that occur neither in the reference nor in saved wrangles. VEX has
//! a grammar of its own, so Houdini may refuse them.

use super::token::Token;
use super::tree::{Expr, Form, Statement};
use crate::vex::report::{Notes, Span};

/// Checks what comes before the first semicolon of the `for` at `span`.
pub(super) fn check_loop_start(start: Option<&Statement<'_>>, span: Span, notes: &mut Notes) {
    match start {
        None => notes.unprecedented(span, "a `for` with no initialiser", "use `while`"),
        Some(Statement::Expression(start)) if updates(start) => {
            notes.unprecedented(
                start.span,
                "a `for` that starts with an update",
                "use `while`",
            );
        }
        Some(_) => {}
    }
}

fn updates(expression: &Expr<'_>) -> bool {
    match expression.form {
        Form::Assign(Some(_)) | Form::Step { .. } => true,
        Form::Sequence => expression.operands.iter().any(updates),
        _ => false,
    }
}

pub(super) fn check_loop_array(array: &Expr<'_>, notes: &mut Notes) {
    if array.form == Form::Call("array") {
        notes.unprecedented(
            array.span,
            "a loop over `array(...)`",
            "name the array first",
        );
    }
}

pub(super) fn check_assignment(target: &Expr<'_>, operator: Token<'_>, notes: &mut Notes) {
    if target.form == Form::Call("getcomp") && matches!(operator.text, "&=" | "|=" | "^=") {
        let form = format!("`{}` on an element", operator.text);
        let instead = format!("write `a[i] = a[i] {} b`", &operator.text[..1]);
        notes.unprecedented(target.span.to(operator.span), &form, &instead);
    }
}

/// A wrangle includes `math.h`, and defining its `PI` again is reported to fail.
pub(super) fn check_definitions(tokens: &[Token<'_>], notes: &mut Notes) {
    for [before, name] in tokens.array_windows() {
        if matches!(before.text, "define" | "float") && matches!(name.text, "PI" | "M_PI") {
            notes.unprecedented(
                name.span,
                &format!("a second `{}`", name.text),
                "use the one that it has",
            );
        }
    }
}

pub(super) fn check_parameter(name: Token<'_>, notes: &mut Notes) {
    if name.is_from_macro {
        notes.unprecedented(
            name.span,
            "parameters that come from a macro in a wrangle",
            "write them out",
        );
    }
}
