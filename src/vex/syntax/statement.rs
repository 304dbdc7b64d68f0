//! The grammar of statements.

use super::parser::Parser;
use super::precedent;
use super::token::Kind;
use super::tree::{Declaration, Function, LoopVariable, Statement};
use crate::vex::report::{Result, Span};
use crate::vex::types::Type;

impl<'s> Parser<'_, 's> {
    pub fn statement(&mut self) -> Result<Statement<'s>> {
        self.nested(|parser| match parser.peek(0).text {
            "{" => parser.block().map(Statement::Block),
            ";" => parser.expect(";").map(|_| Statement::Block(Vec::new())),
            "if" => parser.conditional(),
            "for" => parser.for_loop(),
            "foreach" => parser.foreach_loop(),
            "while" | "do" => parser.while_loop(),
            "break" | "continue" | "return" => parser.jump(),
            _ if parser.at_function() => parser.function(),
            _ => parser.simple_statement(),
        })
    }

    fn block(&mut self) -> Result<Vec<Statement<'s>>> {
        let open = self.expect("{")?;
        let mut statements = Vec::new();
        while !self.eat("}") {
            if self.peek(0).kind == Kind::End {
                return Err(open.rejected("this brace is never closed"));
            }
            statements.push(self.statement()?);
        }
        Ok(statements)
    }

    fn conditional(&mut self) -> Result<Statement<'s>> {
        self.advance();
        Ok(Statement::If {
            condition: self.bracketed()?,
            then: Box::new(self.statement()?),
            otherwise: self
                .eat("else")
                .then(|| self.statement())
                .transpose()?
                .map(Box::new),
        })
    }

    /// `while (x) body` or `do body while (x);`
    fn while_loop(&mut self) -> Result<Statement<'s>> {
        let keyword = self.advance();
        let tests_first = keyword.text == "while";
        let (condition, body);
        if tests_first {
            (condition, body) = (self.bracketed()?, self.statement()?);
        } else {
            body = self.statement()?;
            if !self.eat("while") {
                return Err(keyword.span.doubts("a `do` without `while`"));
            }
            condition = self.bracketed()?;
            if !self.eat(";") {
                return Err(condition
                    .span
                    .doubts("a `do` loop without its last semicolon"));
            }
        }
        Ok(Statement::Loop {
            start: None,
            condition: Some(condition),
            step: None,
            body: Box::new(body),
            tests_first,
            span: keyword.span,
        })
    }

    /// `for (start; condition; step) body` or `for (int item : array) body`
    fn for_loop(&mut self) -> Result<Statement<'s>> {
        let span = self.advance().span;
        self.expect("(")?;
        if self.at_loop_variable(":") {
            let item = self.loop_variable()?;
            return self.each(None, item, span);
        }
        let start = (!self.eat(";"))
            .then(|| self.simple_statement())
            .transpose()?;
        precedent::check_loop_start(start.as_ref(), span, self.notes);
        Ok(Statement::Loop {
            start: start.map(Box::new),
            condition: self.expression_before(";")?,
            step: self.expression_before(")")?,
            body: Box::new(self.statement()?),
            tests_first: true,
            span,
        })
    }

    /// `foreach (int index; int item; array) body`, where the index may be left out.
    fn foreach_loop(&mut self) -> Result<Statement<'s>> {
        let span = self.advance().span;
        self.expect("(")?;
        let first = self.loop_variable()?;
        if self.at_loop_variable(";") || self.at_loop_variable(",") {
            let item = self.loop_variable()?;
            return self.each(Some(first), item, span);
        }
        self.each(None, first, span)
    }

    fn at_loop_variable(&self, separator: &str) -> bool {
        let name = usize::from(self.is_type(0));
        self.peek(name).kind == Kind::Name && self.peek(name + 1).text == separator
    }

    fn loop_variable(&mut self) -> Result<LoopVariable<'s>> {
        let variable = if self.is_type(0) {
            let ty = self.type_name()?;
            LoopVariable::New(self.declaration(ty, false)?)
        } else {
            let name = self.name()?;
            LoopVariable::Existing(name.text, name.span)
        };
        if !self.eat(":") && !self.eat(",") {
            self.expect(";")?;
        }
        Ok(variable)
    }

    fn each(
        &mut self,
        index: Option<LoopVariable<'s>>,
        item: LoopVariable<'s>,
        span: Span,
    ) -> Result<Statement<'s>> {
        let array = self.expression()?;
        precedent::check_loop_array(&array, self.notes);
        self.expect(")")?;
        Ok(Statement::ForEach {
            index,
            item,
            array,
            body: Box::new(self.statement()?),
            span,
        })
    }

    fn jump(&mut self) -> Result<Statement<'s>> {
        let keyword = self.advance();
        if keyword.text == "return" {
            return Ok(Statement::Return(
                self.expression_before(";")?,
                keyword.span,
            ));
        }
        self.expect(";")?;
        Ok(match keyword.text {
            "break" => Statement::Break(keyword.span),
            _ => Statement::Continue(keyword.span),
        })
    }

    /// `const int a = 1, b[];` or an expression and its semicolon.
    fn simple_statement(&mut self) -> Result<Statement<'s>> {
        let (first, second) = (self.peek(0), self.peek(1));
        if second.kind == Kind::Name && !second.starts_line && self.is_at_name() {
            let what = format_args!(
                "the type `{}`, which the node's Outer Code may define,",
                first.text
            );
            let types = ["int", "float", "string", "vector"].into_iter();
            return Err(first.span.lacks(what).suggesting(first.text, types));
        }
        let is_const = self.eat("const");
        let statement = if is_const || self.is_type(0) && self.peek(1).text != "(" {
            let ty = self.type_name()?;
            let mut variables = Vec::new();
            while variables.is_empty() || self.eat(",") {
                let declaration = self.declaration(ty, is_const)?;
                let value = self.eat("=").then(|| self.assignment()).transpose()?;
                variables.push((declaration, value));
            }
            if self.peek(0).text == "(" {
                return Err(self
                    .peek(0)
                    .span
                    .doubts("a bracket after a variable's name"));
            }
            Statement::Declare(variables)
        } else {
            Statement::Expression(self.expression()?)
        };
        self.expect(";")?;
        Ok(statement)
    }

    /// `name` or `name[]`, after its type.
    fn declaration(&mut self, mut ty: Type, is_const: bool) -> Result<Declaration<'s>> {
        if self.peek(0).kind == Kind::Binding {
            return Err(self
                .peek(0)
                .span
                .lacks("declaring an attribute with its type"));
        }
        if self.peek(0).text == "[" {
            return Err(self
                .peek(0)
                .span
                .doubts("`[]` before a variable's name")
                .with_help(format!("an array is declared as `{ty} name[]`")));
        }
        let name = self.name()?;
        if ty == Type::VOID {
            return Err(name.span.rejected("a variable cannot be void"));
        }
        if self.eat("[") {
            ty = ty.array();
            if let Some(size) = self.expression_before("]")? {
                self.notes
                    .warn(size.span, "VEX ignores the size in an array's declaration");
            }
            if self.peek(0).text == "[" {
                return Err(self
                    .peek(0)
                    .span
                    .rejected("an array has only one dimension"));
            }
        }
        Ok(Declaration {
            name: name.text,
            ty,
            is_const,
            span: name.span,
        })
    }

    fn parameter(&mut self, ty: Type, is_const: bool) -> Result<Declaration<'s>> {
        precedent::check_parameter(self.peek(0), self.notes);
        let declaration = self.declaration(ty, is_const)?;
        if self.peek(0).text == "=" {
            return Err(self.peek(0).span.doubts("a default for a parameter"));
        }
        Ok(declaration)
    }

    fn at_function(&self) -> bool {
        let name = if self.peek(1).text == "[" { 3 } else { 1 };
        self.peek(0).text == "function"
            || self.is_type(0)
                && self.peek(name).kind == Kind::Name
                && self.peek(name + 1).text == "("
    }

    /// `function int[] name(const int a, b; export float c[]) { body }`
    fn function(&mut self) -> Result<Statement<'s>> {
        let has_keyword = self.eat("function");
        let result = self.type_with_brackets()?;
        let name = self.name()?;
        if result.is_array && !has_keyword {
            let message = "in a wrangle, a function that returns an array needs `function` first";
            return Err(name.span.rejected(message));
        }
        self.expect("(")?;
        if self.peek(0).text == "void" && self.peek(1).text == ")" {
            self.advance();
        }
        let mut parameters = Vec::new();
        while !self.eat(")") {
            if !parameters.is_empty() && !self.eat(";") && !self.eat(",") {
                return Err(self.unexpected("`;` or `)`"));
            }
            if !parameters.is_empty() && self.eat(")") {
                break;
            }
            let is_const = !self.eat("export") && self.eat("const");
            let ty = self.type_name()?;
            parameters.push(self.parameter(ty, is_const)?);
            while self.peek(0).text == "," {
                if self.is_type(1) || matches!(self.peek(1).text, "const" | "export") {
                    self.notes.unknown(
                        self.peek(0).span,
                        "a comma, not a semicolon, before a parameter's type",
                    );
                    break;
                }
                self.advance();
                parameters.push(self.parameter(ty, is_const)?);
            }
        }
        if self.peek(0).text == ";" {
            return Err(name.span.doubts("a function without a body"));
        }
        Ok(Statement::Function(Function {
            name: name.text,
            result,
            parameters,
            body: self.block()?,
            span: name.span,
        }))
    }
}
