//! Where NBT parts from a path or a pattern.

use dps_nbt::{Compound, Key, NbtPath, Node, Tag};

/// The largest value that is printed, in bytes.
const MAX_PRINTED: u64 = 1 << 20;

/// The place in some data that decides a path or a pattern.
#[derive(Debug)]
pub(crate) struct Nearest {
    /// Keys and indexes alone.
    pub(super) steps: Vec<Node>,
    pub(super) value: Option<Tag>,
    /// Where there is no value, the key beside it that is spelt almost alike.
    lookalike: Option<String>,
}

impl Nearest {
    /// The value at the last place that `path` reaches, or the first one in which a filter differs.
    pub(crate) fn on_path(root: &Compound, path: &NbtPath) -> Self {
        let mut nearest = Self::root(root);
        for node in path.nodes() {
            let pattern = match node {
                Node::RootMatching(pattern) => Some(pattern),
                Node::Key(_) | Node::Index(_) => {
                    nearest.step(node.clone());
                    None
                }
                Node::KeyMatching(key, pattern) => {
                    nearest.step(Node::Key(key.clone()));
                    Some(pattern)
                }
                Node::AllElements | Node::ElementsMatching(_) => break,
            };
            let is_last = path.nodes().last().is_some_and(|last| std::ptr::eq(last, node));
            if let Some(pattern) = pattern.filter(|pattern| is_last || !nearest.matches(pattern)) {
                nearest.descend(pattern);
                break;
            }
            if nearest.value.is_none() {
                break;
            }
        }
        nearest
    }

    /// The first value that differs from `pattern`, or if none does, the first that it asks about.
    pub(super) fn in_pattern(root: &Compound, pattern: &Compound) -> Self {
        let mut nearest = Self::root(root);
        nearest.descend(pattern);
        nearest
    }

    fn root(root: &Compound) -> Self {
        Self { steps: Vec::new(), value: Some(Tag::Compound(root.clone())), lookalike: None }
    }

    fn matches(&self, pattern: &Compound) -> bool {
        self.value.as_ref().and_then(Tag::as_compound).is_some_and(|compound| compound.matches(pattern))
    }

    fn step(&mut self, step: Node) {
        let Some(parent) = self.value.take() else { return };
        self.value = child(&parent, &step);
        if let (None, Node::Key(key), Some(parent)) = (&self.value, &step, parent.as_compound()) {
            self.lookalike = dps_nbt::closest(key, parent.keys()).map(str::to_owned);
        }
        self.steps.push(step);
    }

    fn descend(&mut self, mut pattern: &Compound) {
        while let Some(Tag::Compound(compound)) = &self.value {
            let differs =
                |(key, wanted): &(&Key, &Tag)| !compound.get_key(key).is_some_and(|it| it.matches(wanted));
            let Some((key, wanted)) = pattern.iter().find(differs).or(pattern.iter().next()) else { return };
            self.step(Node::Key(key.clone()));
            let Some(inner) = wanted.as_compound() else { return };
            pattern = inner;
        }
    }

    /// Such as `Health is 94.0f`.
    pub(crate) fn text(&self) -> String {
        let place = if self.steps.is_empty() { "the data".to_owned() } else { spell(&self.steps) };
        match (&self.value, &self.lookalike) {
            (Some(value), _) => format!("{place} is {}", printed(value)),
            (None, Some(key)) => format!("nothing at {place}, but there is a key `{key}`"),
            (None, None) => format!("nothing at {place}"),
        }
    }
}

pub(super) fn printed(value: &Tag) -> String {
    if value.measure().size > MAX_PRINTED { "too large to show".to_owned() } else { value.to_string() }
}

/// What lies under a key or at an index.
pub(super) fn child(parent: &Tag, step: &Node) -> Option<Tag> {
    match step {
        Node::Key(key) => parent.as_compound()?.get_key(key).cloned(),
        &Node::Index(index) => {
            let from_end = || parent.element_count()?.checked_sub(index.unsigned_abs() as usize);
            parent.element(usize::try_from(index).ok().or_else(from_end)?)
        }
        _ => None,
    }
}

/// A path as authors write it, with quotes around any key that is more than a word.
pub(crate) fn spell(nodes: &[Node]) -> String {
    let key = |key: &Key| match !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || c == '_') {
        true => format!(".{key}"),
        false => format!(".{}", Tag::String((**key).into())),
    };
    let steps = nodes.iter().map(|node| match node {
        Node::Key(name) => key(name),
        Node::KeyMatching(name, pattern) => format!("{}{pattern}", key(name)),
        Node::RootMatching(pattern) => pattern.to_string(),
        Node::Index(index) => format!("[{index}]"),
        Node::AllElements => "[]".to_owned(),
        Node::ElementsMatching(pattern) => format!("[{pattern}]"),
    });
    steps.collect::<String>().trim_start_matches('.').to_owned()
}
