//! What a Python file imports, as far as can be seen without running it.

/// Each module that an import could mean, with the packages that hold it. `from a import b` gives
/// `a` and `a.b`. A relative one keeps its leading dots.
pub fn modules_named(text: &str) -> Vec<String> {
    let mut modules = Vec::new();
    for statement in text.split(['\n', '\r', ';', ':']) {
        let statement = statement.split('#').next().unwrap_or_default().trim();
        if let Some(list) = statement.strip_prefix("import ") {
            for name in names_in(list) {
                add_with_packages(name, &mut modules);
            }
        } else if let Some(rest) = statement.strip_prefix("from ")
            && let Some((package, list)) = rest.split_once(" import")
            && is_dotted_name(package.trim())
        {
            let package = package.trim();
            add_with_packages(package, &mut modules);
            let dot = if package.ends_with('.') { "" } else { "." };
            modules.extend(names_in(list).map(|name| format!("{package}{dot}{name}")));
        }
    }
    modules
}

pub fn imports_turtle(text: &str) -> bool {
    modules_named(text).iter().any(|module| module == "turtle")
}

/// The `a` and `b` of `(a as x, b)`.
fn names_in(list: &str) -> impl Iterator<Item = &str> {
    list.split([',', '(', ')'])
        .filter_map(|entry| entry.split_whitespace().next())
        .filter(|name| is_dotted_name(name) && !name.starts_with('.'))
}

/// Dots may lead, but no part after them is empty, so no path made from it can leave its folder.
fn is_dotted_name(text: &str) -> bool {
    const LONGEST: usize = 200;
    let has_only_name_characters = text
        .chars()
        .all(|c| c.is_alphanumeric() || "._".contains(c));
    let has_an_empty_part = text.trim_start_matches('.').contains("..");
    (1..=LONGEST).contains(&text.len()) && has_only_name_characters && !has_an_empty_part
}

fn add_with_packages(name: &str, modules: &mut Vec<String>) {
    for (end, _) in name.match_indices('.') {
        if name[..end].contains(|c| c != '.') {
            modules.push(name[..end].to_owned());
        }
    }
    modules.push(name.to_owned());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_import_is_seen() {
        let text = "import os, art.star as s  # import no\ntry: from pen import(red, blue as b)\n\
                    from . import sun; from .sky import *\nprint('import')\nimport a..b, ../c";
        assert_eq!(
            modules_named(text).join(" "),
            "os art art.star pen pen.red pen.blue . .sun .sky"
        );
    }

    #[test]
    fn the_turtle_is_found_among_other_imports() {
        assert!(imports_turtle("import random, turtle as t"));
        assert!(imports_turtle("from turtle import*"));
        assert!(!imports_turtle("# import turtle\nimport turtles"));
    }
}
