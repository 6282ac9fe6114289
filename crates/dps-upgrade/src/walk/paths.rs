//! NBT paths. A path is upgraded as the smallest value that has it, so no change is described twice.
//!
//! `HandItems[0].id` stands for `{HandItems:[{id:…}]}`. That becomes `{equipment:{mainhand:{id:…}}}`, and the way to
//! the same `…` in it is the new path.

use dps_nbt::Reader;

use super::Walker;
use super::holders::Holder;
use crate::context::Usage;
use crate::tree::{Index, Item, Node, Syntax, read, read_whole, spell_key};

/// A longer path is left as it is.
const MAX_STEPS: usize = 64;

#[derive(Clone)]
enum PathStep {
    Key(String),
    Element(Index),
    /// The compound that the path has reached must match this.
    Filter(Node),
}

impl Walker<'_> {
    /// A path whose value the command does not spell out.
    pub(super) fn path(&mut self, path: &str, holder: &Holder, usage: Usage) -> Option<String> {
        let (old, new) = self.follow(&steps(path)?, Node::unseen(), holder, usage)?;
        (old.0 != new.0).then_some(new.0)
    }

    /// The path and the value of `data modify`. The operation is `set`, `merge`, or one that adds an element.
    pub(super) fn assignment(
        &mut self,
        path: &str,
        value: &str,
        holder: &Holder,
        operation: &str,
    ) -> (Option<String>, Option<String>) {
        let Some(mut leaf) = read_whole(value, Syntax::Snbt) else {
            return (self.path(path, holder, Usage::Fill), None);
        };
        self.keep_strings(&mut leaf);
        let mut steps = steps(path).unwrap_or_default();
        let is_element = !matches!(operation, "set" | "merge");
        let usage = if operation == "merge" { Usage::Merge } else { Usage::Replace };
        let (mut new_path, mut new_value) = (None, leaf.print(Syntax::Snbt));
        if steps.iter().any(|step| matches!(step, PathStep::Filter(_))) {
            // A filter is a test, and the value is not.
            new_path = Some(self.path(path, holder, Usage::Test));
            steps.retain(|step| !matches!(step, PathStep::Filter(_)));
        }
        steps.extend(is_element.then(|| PathStep::Element(Index::Written(String::new()))));
        if let Some((old, new)) = self.follow(&steps, leaf, holder, usage) {
            let path = if is_element { new.0.strip_suffix("[]").unwrap_or(&new.0) } else { &new.0 };
            new_path.get_or_insert_with(|| (old.0 != new.0).then(|| path.to_owned()));
            new_value = new.1;
        }
        (new_path.flatten(), (new_value != value).then_some(new_value))
    }

    /// The path and the value at its end, before and after the step.
    fn follow(
        &mut self,
        steps: &[PathStep],
        leaf: Node,
        holder: &Holder,
        usage: Usage,
    ) -> Option<(Traced, Traced)> {
        let is_value = !leaf.is_unseen();
        let mut data = smallest_value(steps, leaf)?;
        let (old, said) = (trace(data.clone(), is_value)?, self.context.remarks.len());
        self.keep_strings(&mut data);
        self.within(|it| it.usage = usage, |walker| walker.data_of(&mut data, holder));
        let new = trace(data, is_value);
        if new.is_none() && self.context.remarks.len() == said {
            self.context.leave(format_args!("nothing is saved at `{}` any more", old.0));
        }
        Some((old, new?))
    }
}

/// A path, and the value at its end.
type Traced = (String, String);

fn steps(path: &str) -> Option<Vec<PathStep>> {
    let (mut reader, mut steps) = (Reader::new(path), Vec::new());
    while !reader.at_end() && steps.len() < MAX_STEPS {
        reader.eat('.');
        match reader.peek()? {
            '{' => steps.push(PathStep::Filter(read(&mut reader, Syntax::Snbt)?)),
            '[' => {
                reader.next_char();
                if reader.peek() == Some('{') {
                    steps.push(PathStep::Element(Index::Filter));
                    steps.push(PathStep::Filter(read(&mut reader, Syntax::Snbt)?));
                } else {
                    steps.push(PathStep::Element(Index::Written(
                        reader.read_while(|next| next != ']').to_owned(),
                    )));
                }
                reader.eat(']').then_some(())?;
            }
            '"' | '\'' => steps.push(PathStep::Key(read(&mut reader, Syntax::Snbt)?.text()?)),
            _ => match reader.read_while(|next| !" \"'[].{}".contains(next)) {
                "" => return None,
                key => steps.push(PathStep::Key(key.to_owned())),
            },
        }
    }
    reader.at_end().then_some(steps)
}

fn smallest_value(steps: &[PathStep], leaf: Node) -> Option<Node> {
    steps.iter().try_rfold(Node { is_target: true, ..leaf }, |mut inner, step| match step {
        PathStep::Key(key) => Some(Node::map([(&**key, inner)])),
        PathStep::Element(index) => {
            let mut list = Node::list([]);
            list.group()?.push(Item::new("", inner).at(Some(index.clone())));
            Some(list)
        }
        PathStep::Filter(filter) if inner.is_unseen() => Some(Node { is_target: true, ..filter.clone() }),
        PathStep::Filter(filter) => {
            let mut both = inner.is_map().then(|| filter.clone())?;
            both.group()?.append(inner.group()?);
            Some(both)
        }
    })
}

/// The way to the target. What stands beside the way is a filter, and so is the target itself unless it `is_value`.
fn trace(mut node: Node, is_value: bool) -> Option<Traced> {
    let (mut path, mut is_in_brackets) = (String::new(), false);
    while !(node.is_target && (is_value || !node.is_map())) {
        let is_map = node.is_map();
        let position = node.items().iter().position(|item| item.value.holds_target());
        let next = position.and_then(|position| Some(node.group()?.remove(position)));
        if is_map && (is_in_brackets || !node.items().is_empty() || (path.is_empty() && next.is_none())) {
            path += &node.print(Syntax::Snbt);
            path.extend(std::mem::take(&mut is_in_brackets).then_some(']'));
        }
        let Some(next) = next else { return node.is_target.then_some((path, String::new())) };
        match (is_map, &next.index) {
            (true, _) if next.key.contains("$(") => path += &format!(".{}", next.key),
            (true, _) => path += &format!(".{}", spell_key(&next.key)),
            (false, Some(Index::Filter)) if next.value.is_map() && !(is_value && next.value.is_target) => {
                path.push('[');
                is_in_brackets = true;
            }
            (false, Some(Index::Written(index))) => path += &format!("[{index}]"),
            (false, _) => path += &format!("[{}]", position.unwrap_or_default()),
        }
        if let Some(rest) = path.strip_prefix('.') {
            path = rest.to_owned();
        }
        node = next.value;
    }
    Some((path, node.print(Syntax::Snbt)))
}
