//! Parses declarations and types.

use super::ast::*;
use super::cursor::{Parsed, Parser};
use super::lexer::Token;
use crate::diagnostic::Diagnostic;
use crate::script::events::Change;
use crate::script::limits::MAX_MEMBERS;
use crate::script::program::Scope;

impl Parser<'_> {
    pub fn file(&mut self) -> Vec<Item> {
        let mut items = self.items(false);
        while self.peek() != Token::End {
            let span = self.advance();
            self.report(span, Diagnostic::error("this `}` closes nothing"));
            items.extend(self.items(false));
        }
        items
    }

    fn items(&mut self, in_object: bool) -> Vec<Item> {
        let mut items = Vec::new();
        while !matches!(self.peek(), Token::End | Token::CloseCurly) {
            let (from, doc) = (self.at, self.doc());
            if self.eat(Token::Semicolon) {
                continue;
            }
            match self.item(in_object) {
                Ok(kind) => items.push(Item { doc, kind }),
                Err(_) => {
                    items.extend(
                        self.broken_name(from)
                            .map(|name| Item { doc, kind: ItemKind::Broken(name) }),
                    );
                    self.recover(from);
                }
            }
        }
        items
    }

    /// The name that a broken declaration or `var` statement was to declare.
    pub fn broken_name(&mut self, from: usize) -> Option<Name> {
        let failed_at = std::mem::replace(&mut self.at, from);
        let mut is_declaration = false;
        while [
            "var",
            "const",
            "fn",
            "script",
            "object",
            "enum",
            "struct",
            "temp",
            "profile",
            "persistent",
            "status",
            "let",
        ]
        .contains(&self.text())
            && matches!(self.ahead(1).token, Token::Name | Token::Var)
        {
            self.advance();
            is_declaration = true;
        }
        let name = is_declaration.then(|| Name { text: self.text().to_owned(), span: self.span() });
        self.at = failed_at;
        name
    }

    fn item(&mut self, in_object: bool) -> Parsed<ItemKind> {
        let start = self.span();
        let persistent = self.eat_keyword("persistent");
        let status = self.eat_keyword("status");
        let persistent = persistent || self.eat_keyword("persistent");
        let item = if self.eat_keyword("object") {
            ItemKind::Object(self.object(persistent, status)?)
        } else if status {
            return Err(self.unexpected("`object`"));
        } else if self.eat_keyword("script") {
            ItemKind::Function(Function { is_script: true, persistent, ..self.function(start)? })
        } else if self.eat_keyword("on") {
            ItemKind::Handler(self.handler(start, persistent)?)
        } else if persistent {
            return Err(self.unexpected("`object`, `script` or `on`"));
        } else if self.eat(Token::Fn) {
            ItemKind::Function(self.function(start)?)
        } else {
            let item = self.data_item(in_object)?;
            self.end_of_statement()?;
            item
        };
        let is_top_level_only = match &item {
            ItemKind::Var(scope, _) => *scope != Scope::Game,
            kind => matches!(
                kind,
                ItemKind::Object(_) | ItemKind::Enum { .. } | ItemKind::Struct { .. }
            ),
        };
        if in_object && is_top_level_only {
            let error = Diagnostic::error(format!(
                "`{}` cannot be used inside an object",
                self.text_of(start)
            ));
            return Err(self.report(start, error.help("move this to the top level of a file")));
        }
        Ok(item)
    }

    fn data_item(&mut self, in_object: bool) -> Parsed<ItemKind> {
        let mut scopes = [("temp", Scope::Temp), ("profile", Scope::Profile)].into_iter();
        let scope = scopes.find(|(word, _)| self.eat_keyword(word)).map(|(_, scope)| scope);
        if scope.is_some() || self.peek() == Token::Var {
            self.expect(Token::Var, "`var`")?;
            return Ok(ItemKind::Var(scope.unwrap_or(Scope::Game), self.variable()?));
        }
        if self.eat(Token::Const) {
            return Ok(ItemKind::Const(self.constant()?));
        }
        if self.eat(Token::Enum) {
            let name = self.name("the enum's name")?;
            self.expect(Token::OpenCurly, "`{`")?;
            let members = self.members(Token::CloseCurly, Self::member)?;
            return Ok(ItemKind::Enum { name, members });
        }
        if self.eat(Token::Struct) {
            let name = self.name("the struct's name")?;
            self.expect(Token::OpenCurly, "`{`")?;
            return Ok(ItemKind::Struct {
                name,
                fields: self.members(Token::CloseCurly, Self::typed_variable)?,
            });
        }
        if in_object && self.ahead(1).token == Token::Equals {
            let field = self.name("a field's name")?;
            self.advance();
            return Ok(ItemKind::Default { field, value: self.expression()? });
        }
        Err(self.unexpected(if in_object {
            "a member (`var`, `const`, `fn`, `script` or `on`)"
        } else {
            "a declaration (`var`, `const`, `fn`, `script`, `on`, `object`, `enum` or `struct`)"
        }))
    }

    fn members<T>(&mut self, close: Token, member: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let (start, members) = (self.span(), self.list(close, member)?);
        if members.len() > MAX_MEMBERS {
            return Err(self.report(
                start,
                Diagnostic::error(format!("this list is too long: the most is {MAX_MEMBERS}")),
            ));
        }
        Ok(members)
    }

    fn member(&mut self) -> Parsed<Name> {
        let name = self.name("a member's name")?;
        if !matches!(self.peek(), Token::Equals | Token::OpenRound) {
            return Ok(name);
        }
        let error = Diagnostic::error("an enum's member is only a name");
        let help = "members count from 0, and can index a table: `const PRICES = [5, 20]` and `PRICES[item]`";
        Err(self.report(self.span(), error.help(help)))
    }

    fn object(&mut self, persistent: bool, status: bool) -> Parsed<Object> {
        let name = self.name("the object's name")?;
        let parent = self
            .eat(Token::Colon)
            .then(|| self.name("the name of the object to extend"))
            .transpose()?;
        let open = self.expect(Token::OpenCurly, "`{`")?;
        let items = self.nested(false, |parser| Ok(parser.items(true)))?;
        self.close_curly(open);
        Ok(Object { name, parent, persistent, status, items })
    }

    /// A name with a type, a value or both.
    pub fn variable(&mut self) -> Parsed<Variable> {
        if self.text() == "mut" && self.ahead(1).token == Token::Name {
            self.report(
                self.span(),
                Diagnostic::error("`mut` is not needed: every `var` can change"),
            );
            self.advance();
        }
        let name = self.name("a name")?;
        let ty = self.eat(Token::Colon).then(|| self.ty()).transpose()?;
        let value = self.eat(Token::Equals).then(|| self.expression()).transpose()?;
        if ty.is_none() && value.is_none() {
            return Err(self.unexpected("`=` and a value, or `:` and a type"));
        }
        Ok(Variable { name, ty, value })
    }

    pub fn constant(&mut self) -> Parsed<Variable> {
        let constant = self.variable()?;
        if constant.value.is_none() {
            Err(self.unexpected("`=` and the constant's value"))
        } else {
            Ok(constant)
        }
    }

    /// A parameter or a struct's field, whose type may be left to its default.
    fn typed_variable(&mut self) -> Parsed<Variable> {
        if self.peek() == Token::SelfRef {
            let error = Diagnostic::error("`self` is not written as a parameter")
                .help("every method has it already");
            return Err(self.report(self.span(), error));
        }
        if self.peek() == Token::Name
            && !matches!(self.ahead(1).token, Token::Colon | Token::Equals)
        {
            self.advance();
            return Err(self.unexpected("`:` and a type"));
        }
        self.variable()
    }

    fn function(&mut self, start: crate::script::Span) -> Parsed<Function> {
        let name = self.name("the function's name")?;
        self.expect(Token::OpenRound, "`(`")?;
        let params = self.members(Token::CloseRound, Self::typed_variable)?;
        let result = self.eat(Token::Arrow).then(|| self.ty()).transpose()?;
        let head = self.since(start);
        Ok(Function {
            name,
            is_script: false,
            persistent: false,
            params,
            result,
            head,
            body: self.block()?,
        })
    }

    fn handler(&mut self, start: crate::script::Span, persistent: bool) -> Parsed<Handler> {
        let name = self.name("an event's name")?;
        let (mut params, mut watched) = (Vec::new(), None);
        if self.eat(Token::OpenRound) {
            if Change::named(&name.text).is_some() {
                watched = Some(self.nested(true, Self::expression)?);
                self.expect(Token::CloseRound, "`)`")?;
            } else {
                params = self.members(Token::CloseRound, Self::typed_variable)?;
            }
        }
        let head = self.since(start);
        let function = Function {
            name,
            is_script: false,
            persistent,
            params,
            result: None,
            head,
            body: self.block()?,
        };
        Ok(Handler { function, watched })
    }

    pub fn ty(&mut self) -> Parsed<TypeExpr> {
        let start = self.span();
        let is_applied = self.ahead(1).token == Token::OpenRound && !self.ahead(1).starts_line;
        let kind = if self.eat(Token::OpenSquare) {
            self.nested(true, |parser| {
                let item = Box::new(parser.ty()?);
                let len = parser.eat(Token::Semicolon).then(|| parser.expression()).transpose()?;
                parser.expect(Token::CloseSquare, "`;` and a length, or `]`")?;
                Ok(match len {
                    Some(len) => TypeKind::Array(item, Box::new(len)),
                    None => TypeKind::Slice(item),
                })
            })?
        } else if is_applied && ["fn", "script"].contains(&self.text()) {
            let is_script = self.text() == "script";
            self.at += 2;
            let params = self.list(Token::CloseRound, Self::ty)?;
            let result = self
                .eat(Token::Arrow)
                .then(|| self.nested(self.in_brackets, Self::ty))
                .transpose()?;
            TypeKind::Function { is_script, params, result: result.map(Box::new) }
        } else if is_applied && self.text() == "kind" {
            self.at += 2;
            let name = self.name("a kind of object")?;
            self.expect(Token::CloseRound, "`)`")?;
            TypeKind::Kind(name)
        } else {
            TypeKind::Named(self.name("a type")?.text)
        };
        Ok(TypeExpr { kind, span: self.since(start) })
    }
}
