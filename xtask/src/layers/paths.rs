//! Collects the paths that one item of Rust names, outside its tests and doc comments.

use proc_macro2::{Spacing, TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, Ident, ImplItem, Item, UseTree};

/// A path as it is written. That of a glob ends in `*`.
#[derive(Clone, Default)]
pub(super) struct Mention {
    pub(super) segments: Vec<String>,
    pub(super) line: usize,
    /// The name that it brings into scope, if it is part of a `use`.
    pub(super) binding: Option<String>,
}

impl Mention {
    fn then(mut self, ident: &Ident) -> Self {
        self.segments.push(ident.to_string());
        self.line = ident.span().start().line;
        self
    }
}

pub(super) fn mentions(item: &Item) -> Vec<Mention> {
    let mut collector = Collector(Vec::new());
    collector.visit_item(item);
    collector.0
}

/// The attributes of an item, and the name that it declares.
pub(super) fn header(item: &Item) -> (&[Attribute], Option<&Ident>) {
    match item {
        Item::Const(item) => (&item.attrs, Some(&item.ident)),
        Item::Enum(item) => (&item.attrs, Some(&item.ident)),
        Item::Fn(item) => (&item.attrs, Some(&item.sig.ident)),
        Item::Impl(item) => (&item.attrs, None),
        Item::Macro(item) => (&item.attrs, item.ident.as_ref()),
        Item::Mod(item) => (&item.attrs, Some(&item.ident)),
        Item::Static(item) => (&item.attrs, Some(&item.ident)),
        Item::Struct(item) => (&item.attrs, Some(&item.ident)),
        Item::Trait(item) => (&item.attrs, Some(&item.ident)),
        Item::Type(item) => (&item.attrs, Some(&item.ident)),
        Item::Use(item) => (&item.attrs, None),
        _ => (&[], None),
    }
}

pub(super) fn is_for_tests(attributes: &[Attribute]) -> bool {
    let conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    conditions
        .filter_map(|cfg| cfg.parse_args::<Ident>().ok())
        .any(|name| name == "test" || name == "doctest")
}

struct Collector(Vec<Mention>);

impl Collector {
    fn use_tree(&mut self, mut prefix: Mention, tree: &UseTree) {
        let mut bind = |name: &Ident, binding: &Ident| {
            let path = if name == "self" { prefix.clone() } else { prefix.clone().then(name) };
            let binding =
                if binding == "self" { path.segments.last().cloned() } else { Some(binding.to_string()) };
            self.0.push(Mention { binding, ..path });
        };
        match tree {
            UseTree::Name(name) => bind(&name.ident, &name.ident),
            UseTree::Rename(name) => bind(&name.ident, &name.rename),
            UseTree::Path(path) => self.use_tree(prefix.then(&path.ident), &path.tree),
            UseTree::Group(group) => group.items.iter().for_each(|tree| self.use_tree(prefix.clone(), tree)),
            UseTree::Glob(_) => {
                prefix.segments.push("*".to_owned());
                self.0.push(prefix);
            }
        }
    }

    /// A macro's tokens follow no grammar, so any run of names joined by `::` counts as a path.
    fn tokens(&mut self, prefix: &Mention, tokens: TokenStream) {
        let (mut path, mut is_open) = (prefix.clone(), true);
        for token in tokens {
            let continues = std::mem::take(&mut is_open);
            match token {
                TokenTree::Ident(ident) if continues => path = path.then(&ident),
                TokenTree::Ident(ident) => {
                    self.0.push(std::mem::replace(&mut path, prefix.clone().then(&ident)))
                }
                TokenTree::Punct(mark) if mark.as_char() == ':' => {
                    is_open = continues || mark.spacing() == Spacing::Joint;
                }
                TokenTree::Group(group) if continues => self.tokens(&path, group.stream()),
                TokenTree::Group(group) => self.tokens(&Mention::default(), group.stream()),
                TokenTree::Punct(_) | TokenTree::Literal(_) => {}
            }
        }
        self.0.push(path);
    }
}

impl Visit<'_> for Collector {
    fn visit_item(&mut self, item: &Item) {
        match item {
            _ if is_for_tests(header(item).0) => {}
            Item::Use(item) => self.use_tree(Mention::default(), &item.tree),
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_impl_item(&mut self, item: &ImplItem) {
        if !matches!(item, ImplItem::Fn(function) if is_for_tests(&function.attrs)) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(path.segments.iter().fold(Mention::default(), |path, segment| path.then(&segment.ident)));
        visit::visit_path(self, path);
    }

    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        self.tokens(&Mention::default(), tokens.clone());
    }

    /// `pub(in path)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}
