//! A Python text as statements, without its comments and docstrings.

const TAB_WIDTH: usize = 8;
const DOCSTRING_MARKS: [&str; 2] = ["\"\"\"", "'''"];

pub struct Statement<'a> {
    pub line: usize,
    pub indent: usize,
    pub text: &'a str,
}

/// A statement that follows a colon on its line counts as indented.
pub fn statements(text: &str) -> Vec<Statement<'_>> {
    let mut statements = Vec::new();
    let mut open_docstring = None;
    for (line, whole) in (1..).zip(text.lines()) {
        let code = outside_docstring(whole, &mut open_docstring);
        let mut rest = split_outside_strings(code, '#').0.trim();
        let mut indent = indent_of(whole);
        if rest.starts_with("for ") || rest.starts_with("def ") {
            let (heading, body) = split_outside_strings(rest, ':');
            let text = &rest[..rest.len().min(heading.len() + 1)];
            statements.push(Statement { line, indent, text });
            rest = body;
            // Deeper than any line below it could be.
            indent = usize::MAX;
        }
        while !rest.trim().is_empty() {
            let (first, others) = split_outside_strings(rest, ';');
            let text = first.trim();
            statements.push(Statement { line, indent, text });
            rest = others;
        }
    }
    statements
}

fn indent_of(line: &str) -> usize {
    let spaces = line.chars().take_while(|c| c.is_whitespace());
    spaces.map(|c| if c == '\t' { TAB_WIDTH } else { 1 }).sum()
}

/// What is left of a line after any string of three quotes that it starts or is within.
fn outside_docstring<'a>(line: &'a str, open: &mut Option<&'static str>) -> &'a str {
    let mut rest = line.trim_start();
    if open.is_none() {
        *open = DOCSTRING_MARKS
            .into_iter()
            .find(|mark| rest.starts_with(mark));
        rest = &rest[open.map_or(0, str::len)..];
    }
    let Some(mark) = *open else {
        return rest;
    };
    let Some((_, after)) = rest.split_once(mark) else {
        return "";
    };
    *open = None;
    after
}

/// What comes before and after the first `mark` that is in no string or parentheses.
pub fn split_outside_strings(text: &str, mark: char) -> (&str, &str) {
    let mut quote = None;
    let mut depth = 0;
    for (offset, character) in text.char_indices() {
        match (quote, character) {
            (Some(open), _) if character == open => quote = None,
            (Some(_), _) => {}
            (None, '"' | '\'') => quote = Some(character),
            (None, '(') => depth += 1,
            (None, ')') => depth -= 1,
            _ if character == mark && depth == 0 => return (&text[..offset], &text[offset + 1..]),
            _ => {}
        }
    }
    (text, "")
}

/// `t.forward(100)`.
pub struct Call<'a> {
    /// Empty if there is none.
    pub receiver: &'a str,
    pub name: &'a str,
    pub inputs: Vec<&'a str>,
}

impl<'a> Call<'a> {
    pub fn of(text: &'a str) -> Option<Self> {
        let (path, mut rest) = text.strip_suffix(')')?.split_once('(')?;
        let path = path.trim();
        let (receiver, name) = path.rsplit_once('.').unwrap_or(("", path));
        if !is_identifier(name) || !(receiver.is_empty() || is_identifier(receiver)) {
            return None;
        }
        let mut inputs = Vec::new();
        while !rest.trim().is_empty() {
            let (input, others) = split_outside_strings(rest, ',');
            inputs.push(input.trim());
            rest = others;
        }
        Some(Self {
            receiver,
            name,
            inputs,
        })
    }

    /// Whether its inputs are only numbers, strings and names, and so can do nothing themselves.
    pub fn has_idle_inputs(&self) -> bool {
        let mut inputs = self.inputs.iter();
        inputs.all(|input| string(input).is_some() || !input.contains(['(', ')']))
    }
}

pub fn is_identifier(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// What a plain string holds.
pub fn string(text: &str) -> Option<&str> {
    let quote = text.chars().next().filter(|first| "\"'".contains(*first))?;
    let inside = text[1..].strip_suffix(quote)?;
    (!inside.contains([quote, '\\'])).then_some(inside)
}
