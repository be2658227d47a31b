//! Reading the crate's source just far enough to see what each file refers to.

use std::collections::BTreeMap;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use walkdir::WalkDir;

/// A path's names, from the crate's root: `["subjects", "grades", "sql"]`.
pub type Names = Vec<String>;

#[derive(Default)]
pub struct SourceFile {
    pub module: Names,
    pub is_folder: bool,
    /// Every path in the file, as written, less those in an inline `mod tests`.
    pub paths: Vec<Names>,
    /// The text of every string literal, likewise.
    pub strings: Vec<String>,
    /// The path for which each imported name stands.
    imports: BTreeMap<String, Names>,
}

impl SourceFile {
    pub fn name(&self) -> String {
        self.module.join("/")
    }

    pub fn is_test(&self) -> bool {
        self.module.iter().any(|name| name == "tests")
    }

    fn scan(&mut self, stream: TokenStream) {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        let mut rest = tokens.as_slice();
        while !rest.is_empty() {
            rest = self.scan_next(rest);
        }
    }

    /// Takes in the item, path or token at the start, and returns what follows it.
    fn scan_next<'a>(&mut self, tokens: &'a [TokenTree]) -> &'a [TokenTree] {
        use TokenTree::{Group, Ident, Literal, Punct};
        match tokens {
            [Ident(keyword), Ident(name), _body, rest @ ..]
                if keyword == "mod" && name == "tests" =>
            {
                rest
            }
            // A doc comment is an attribute, and its words are not code.
            [Group(attribute), rest @ ..] if attribute.to_string().starts_with("[doc") => rest,
            [Ident(keyword), rest @ ..] if keyword == "use" => {
                let is_end =
                    |token: &TokenTree| matches!(token, Punct(mark) if mark.as_char() == ';');
                let (tree, rest) = rest.split_at(rest.iter().position(is_end).unwrap_or(0));
                self.scan_use(Vec::new(), tree);
                rest
            }
            [Ident(_), ..] => {
                let (path, rest) = leading_path(tokens);
                if path.len() > 1 {
                    self.paths.push(path);
                }
                rest
            }
            [Group(group), rest @ ..] => {
                self.scan(group.stream());
                rest
            }
            [Literal(literal), rest @ ..] => {
                self.strings.push(literal.to_string());
                rest
            }
            _ => &tokens[1..],
        }
    }

    fn scan_use(&mut self, mut path: Names, tree: &[TokenTree]) {
        let (names, rest) = leading_path(tree);
        if names.is_empty() {
            return;
        }
        if names != ["self"] || path.is_empty() {
            path.extend(names);
        }
        if let Some(TokenTree::Group(braces)) = rest.last()
            && braces.delimiter() == Delimiter::Brace
        {
            let inner: Vec<TokenTree> = braces.stream().into_iter().collect();
            for branch in inner.split(|token| token.to_string() == ",") {
                self.scan_use(path.clone(), branch);
            }
            return;
        }
        let name = match rest {
            [TokenTree::Ident(_as), alias] => alias.to_string(),
            _ => path[path.len() - 1].clone(),
        };
        self.imports.insert(name, path.clone());
        self.paths.push(path);
    }
}

/// The `a::b::c` with which the tokens start, and what follows it.
fn leading_path(mut tokens: &[TokenTree]) -> (Names, &[TokenTree]) {
    let mut names = Vec::new();
    while let [TokenTree::Ident(name), rest @ ..] = tokens {
        names.push(name.to_string());
        match rest {
            [one, two, after @ ..] if one.to_string() == ":" && two.to_string() == ":" => {
                tokens = after
            }
            _ => return (names, rest),
        }
    }
    (names, tokens)
}

/// Every file, by its module.
pub struct SourceTree(BTreeMap<Names, SourceFile>);

impl SourceTree {
    pub fn of_this_crate() -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let mut files = Vec::new();
        for entry in WalkDir::new(&root) {
            let path = entry.unwrap().into_path();
            if path.extension().is_some_and(|ending| ending == "rs") {
                let name = path.strip_prefix(&root).unwrap().to_str().unwrap();
                files.push((
                    name.replace('\\', "/"),
                    std::fs::read_to_string(&path).unwrap(),
                ));
            }
        }
        Self::of(&files)
    }

    /// Takes each file's path below `src` and its text.
    pub fn of(files: &[(impl AsRef<str>, impl AsRef<str>)]) -> Self {
        let mut tree = BTreeMap::new();
        for (path, text) in files {
            let stem = path.as_ref().trim_end_matches(".rs");
            let mut module: Names = stem.split('/').map(String::from).collect();
            let is_folder = module.pop_if(|name| name == "mod").is_some();
            let mut file = SourceFile {
                module: module.clone(),
                is_folder,
                ..SourceFile::default()
            };
            file.scan(text.as_ref().parse().unwrap());
            tree.insert(module, file);
        }
        Self(tree)
    }

    pub fn files(&self) -> impl Iterator<Item = &SourceFile> {
        self.0.values()
    }

    pub fn is_folder(&self, module: &[String]) -> bool {
        self.0.get(module).is_some_and(|file| file.is_folder)
    }

    /// The modules of ours that define what a file refers to.
    pub fn used_by(&self, file: &SourceFile) -> Vec<Names> {
        let mut used: Vec<Names> = file
            .paths
            .iter()
            .map(|path| self.resolve(file.module.clone(), path))
            .collect();
        used.retain(|module| *module != file.module);
        used
    }

    /// Follows a path from a module, through any imports and re-exports, as far as it names
    /// modules of ours.
    fn resolve(&self, mut module: Names, path: &[String]) -> Names {
        let Some((first, rest)) = path.split_first() else {
            return module;
        };
        let child = [module.as_slice(), &path[..1]].concat();
        if first == "crate" {
            module.clear();
        } else if first == "super" {
            module.pop();
        } else if self.0.contains_key(&child) {
            module = child;
        } else if let Some(import) = self.import_in(&module, first) {
            return self.resolve(module, &[import, rest].concat());
        } else if first != "self" {
            return module;
        }
        self.resolve(module, rest)
    }

    fn import_in(&self, module: &[String], name: &str) -> Option<&[String]> {
        let import = self.0.get(module)?.imports.get(name)?;
        // `use edit::edit;` leads out of the crate, not back to itself.
        if import[0] == name {
            return None;
        }
        Some(import)
    }
}
