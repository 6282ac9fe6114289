//! Works out which top-level modules of a crate name which others.
//!
//! An item that the crate's root defines counts like a module, since a cycle can pass through it. A name that the root
//! only imports or re-exports stands for the module that it comes from. A method call names no module, so it is not seen.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use syn::{Item, Type};

use super::paths::{self, Mention};

/// One place where a top-level module or item names another.
#[derive(Clone)]
pub(super) struct Import {
    pub(super) from: String,
    pub(super) to: String,
    pub(super) path: String,
    pub(super) file: PathBuf,
    pub(super) line: usize,
}

/// The top-level modules of a crate, and its imports.
#[derive(Default)]
pub(super) struct Imports {
    pub(super) modules: BTreeSet<String>,
    pub(super) imports: Vec<Import>,
}

/// Reads the crate whose root is the file `root`.
pub(super) fn of_crate(root: &Path, read: &dyn Fn(&Path) -> Result<String>) -> Result<Imports> {
    let mut walker = Walker { read, found: Imports::default(), aliases: BTreeMap::new() };
    walker.file(root, &[], root.parent().unwrap_or(root))?;
    let Walker { found: Imports { modules, mut imports }, aliases, .. } = walker;
    for name in imports.iter_mut().flat_map(|import| [&mut import.from, &mut import.to]) {
        // An alias may stand for another. The bound ends `use name::name`.
        for _ in 0..aliases.len() {
            let Some(origin) = aliases.get(name).filter(|_| !modules.contains(name)) else { break };
            name.clone_from(origin);
        }
    }
    Ok(Imports { modules, imports })
}

struct Walker<'a> {
    read: &'a dyn Fn(&Path) -> Result<String>,
    found: Imports,
    /// The names in the root that are defined elsewhere, each with the first name of its path.
    aliases: BTreeMap<String, String>,
}

impl Walker<'_> {
    /// `folder` holds the files of the module's children.
    fn file(&mut self, file: &Path, module: &[String], folder: &Path) -> Result<()> {
        let syntax = syn::parse_file(&(self.read)(file)?);
        let syntax = syntax.with_context(|| format!("cannot parse {}", file.display()))?;
        self.items(&syntax.items, file, module, folder)
    }

    fn items(&mut self, items: &[Item], file: &Path, module: &[String], folder: &Path) -> Result<()> {
        for item in items.iter().filter(|item| !paths::is_for_tests(paths::header(item).0)) {
            let Item::Mod(child) = item else {
                self.item(item, file, module)?;
                continue;
            };
            let name = child.ident.to_string();
            let folder = folder.join(name.trim_start_matches("r#"));
            let module = [module, &[name]].concat();
            self.found.modules.insert(module[0].clone());
            let beside = folder.with_extension("rs");
            match &child.content {
                Some((_, items)) => self.items(items, file, &module, &folder)?,
                None if (self.read)(&beside).is_ok() => self.file(&beside, &module, &folder)?,
                None => self.file(&folder.join("mod.rs"), &module, &folder)?,
            }
        }
        Ok(())
    }

    fn item(&mut self, item: &Item, file: &Path, module: &[String]) -> Result<()> {
        let from = module.first().cloned().or_else(|| owner(item));
        let (attributes, name) = paths::header(item);
        if attributes.iter().any(|attribute| attribute.path().is_ident("macro_export")) {
            self.aliases.extend(name.map(ToString::to_string).zip(from.clone()));
        }
        for Mention { segments, line, binding } in paths::mentions(item) {
            let Some(to) = name_in_root(&segments, module.len()).cloned() else { continue };
            let is_root_import = module.is_empty() && matches!(item, Item::Use(_));
            let is_own_glob = is_root_import && self.found.modules.contains(&to) && binding.is_none();
            ensure!(
                to != "*" && !is_own_glob,
                "{}:{line}: a glob in or of the crate's root hides what is imported; list the names",
                file.display()
            );
            if is_root_import {
                self.aliases.extend(binding.map(|binding| (binding, to)));
            } else if let Some(from) = from.clone() {
                self.found.imports.push(Import {
                    from,
                    to,
                    path: segments.join("::"),
                    file: file.into(),
                    line,
                });
            }
        }
        Ok(())
    }
}

/// The name under which an item of the root counts. An `impl` counts with its type.
fn owner(item: &Item) -> Option<String> {
    match item {
        Item::Impl(block) => match &*block.self_ty {
            Type::Path(of) => of.path.segments.last().map(|segment| segment.ident.to_string()),
            _ => None,
        },
        _ => paths::header(item).1.map(ToString::to_string),
    }
}

/// The name that a path looks up in the crate's root, if any, when written in a module `depth` levels down.
fn name_in_root(segments: &[String], depth: usize) -> Option<&String> {
    match segments {
        [first, rest @ ..] if first == "crate" => rest.first(),
        [first, rest @ ..] if first == "self" => name_in_root(rest, depth),
        [first, rest @ ..] if first == "super" => name_in_root(rest, depth.checked_sub(1)?),
        _ => segments.first().filter(|_| depth == 0),
    }
}
