//! A Python program, with the modules beside it that it imports.
//!
//! The program never sees its own folder, which may hold the gradebook. These files are read here,
//! and it is given copies.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::base::error::Result;
use crate::base::limits::Limit;
use crate::base::paths::is_standard_input;
use crate::files::{Reading, Source};
use crate::subjects::shapes::formats::{self, python_imports};

const MODULES: Limit = Limit::count("modules beside a Python program", 200);

pub struct PythonProgram {
    pub(super) main: PythonFile,
    /// By their paths from the program's folder, with `/` between the parts.
    pub(super) modules: BTreeMap<String, PythonFile>,
}

pub(super) struct PythonFile {
    pub path: PathBuf,
    /// For messages.
    pub name: String,
    pub text: String,
}

impl PythonFile {
    fn of(source: &Source, text: String) -> Self {
        Self {
            path: source.path().to_owned(),
            name: source.name().to_owned(),
            text,
        }
    }
}

impl PythonProgram {
    /// `text` is the source's.
    pub fn gather(source: &Source, text: String, reading: &Reading) -> Result<Self> {
        let mut wanted = python_imports::modules_named(&text);
        let mut program = Self {
            main: PythonFile::of(source, text),
            modules: BTreeMap::new(),
        };
        if is_standard_input(source.path()) {
            return Ok(program);
        }

        let folder = source.path().parent().unwrap_or(Path::new(""));
        while let Some(module) = wanted.pop() {
            for place in places_of(&module) {
                if program.modules.contains_key(&place) || !is_a_plain_file(folder, &place) {
                    continue;
                }
                let companion = source.open_companion(&folder.join(&place), reading)?;
                let text = formats::text_of(&companion)?;
                for named in python_imports::modules_named(&text) {
                    wanted.push(as_seen_from(&place, &named));
                }
                program
                    .modules
                    .insert(place, PythonFile::of(&companion, text));
                MODULES
                    .check(program.modules.len())
                    .map_err(|error| error.in_file(source.name()))?;
            }
        }
        Ok(program)
    }

    pub fn name(&self) -> &str {
        &self.main.name
    }

    pub fn text(&self) -> &str {
        &self.main.text
    }

    pub fn uses_turtle(&self) -> bool {
        let mut files = self.modules.values().chain([&self.main]);
        files.any(|file| python_imports::imports_turtle(&file.text))
    }

    /// The other files that it imports.
    pub fn module_paths(&self) -> impl Iterator<Item = &Path> {
        let paths = self.modules.values().map(|file| file.path.as_path());
        paths.filter(|path| *path != self.main.path)
    }

    /// The name of its copy. No module can have it, so nothing imports the program by accident.
    pub(super) const MAIN_COPY: &str = "main program.py";

    pub(super) fn copy_into(&self, folder: &Path) -> Result<()> {
        fs::write(folder.join(Self::MAIN_COPY), &self.main.text)?;
        for (place, file) in &self.modules {
            let path = folder.join(place);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, without_coding_line(&file.text))?;
        }
        Ok(())
    }

    pub(super) fn file_copied_as(&self, place: &str) -> &PythonFile {
        self.modules.get(place).unwrap_or(&self.main)
    }
}

/// The files that could hold `shapes.star`. Python's own turtle comes before any of a pupil's.
fn places_of(module: &str) -> Vec<String> {
    if module.starts_with('.') || module == "turtle" {
        return Vec::new();
    }
    let path = module.replace('.', "/");
    vec![format!("{path}.py"), format!("{path}/__init__.py")]
}

/// Makes a relative import such as `.star` a whole name.
fn as_seen_from(place: &str, module: &str) -> String {
    let name = module.trim_start_matches('.');
    let levels_up = module.len() - name.len();
    if levels_up == 0 {
        return module.to_owned();
    }
    let mut parts: Vec<&str> = place.split('/').collect();
    parts.truncate(parts.len().saturating_sub(levels_up));
    parts.push(name);
    parts.join(".")
}

/// A link could lead out of the program's folder.
fn is_a_plain_file(folder: &Path, place: &str) -> bool {
    let mut path = folder.to_owned();
    for part in place.split('/') {
        path.push(part);
        if path.is_symlink() {
            return false;
        }
    }
    path.is_file()
}

/// A copy is UTF-8, whatever encoding the comment at the top of the original names.
fn without_coding_line(text: &str) -> String {
    let mut copy = String::new();
    for (index, line) in text.split_inclusive('\n').enumerate() {
        let names_an_encoding = index < 2 && line.starts_with('#') && line.contains("coding");
        copy += if names_an_encoding { "\n" } else { line };
    }
    copy
}
