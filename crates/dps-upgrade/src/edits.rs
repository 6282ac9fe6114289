//! Makes the edits that the table of changes describes.

use dps_schema::{Edit, Form, Keys};

use crate::context::{Context, Usage};
use crate::tree::{Index, Item, Node, Syntax, path_of, without_suffix};

pub(crate) fn apply(context: &mut Context, edit: &Edit, node: &mut Node) {
    match *edit {
        Edit::Word { key: None, old, new } => replace_word(node, old, new),
        _ if !node.is_map() => {}
        Edit::Word { key: Some(key), old, new } => {
            node.get_mut(key).into_iter().for_each(|it| replace_word(it, old, new))
        }
        Edit::Remove(key) => drop(node.take(key)),
        Edit::Add { ref keys, value } if context.is_whole() => {
            let Some((key, outer)) = keys.split_last() else { return };
            let default = Node::scalar(value);
            let is_key = !default.is_quoted() && default.number().is_none();
            let Some(value) = (if is_key { node.get(value).cloned() } else { Some(default) }) else { return };
            let owner = outer.iter().try_fold(node, |node, key| node.get_mut(key));
            if let Some(owner) = owner {
                owner.add(key, value);
            }
        }
        Edit::Leave { key, advice } if node.has(key) => {
            context.leave(format_args!("`{key}` is gone; {advice}"))
        }
        Edit::Add { .. } | Edit::Leave { .. } => {}
        Edit::Inline(key) => inline(node, key),
        Edit::Move { ref from, ref to, form } => match (&from[..], &to[..]) {
            ([from], [to]) => move_one(context, node, from, to, form),
            ([from], _) => scatter(context, node, from[0], to),
            _ => gather(context, node, from, &to[0], form),
        },
    }
}

fn replace_word(node: &mut Node, old: &str, new: &str) {
    let (old, new) = (Node::scalar(old), Node::scalar(new));
    match (old.number(), node.text(), old.text(), new.text()) {
        (Some(number), ..) if node.number() == Some(number) => node.replace(new),
        (None, Some(text), Some(old), Some(new)) if path_of(&text) == old => {
            node.set_text(&text.replace(&old, &new));
        }
        _ => {}
    }
}

fn inline(node: &mut Node, key: &str) {
    let Some(position) = node.position(key) else { return };
    let Some(items) = node.group() else { return };
    if items.len() == 1 {
        let inner = items.remove(0).value;
        node.replace(inner);
    } else if items[position].value.is_map() {
        let members = items[position].value.group().map(std::mem::take).unwrap_or_default();
        items.splice(position..=position, members.into_iter().map(Item::moved));
    }
}

fn move_one(context: &mut Context, node: &mut Node, from: &Keys, to: &Keys, form: Option<Form>) {
    if let ([key], [same, inner @ ..]) = (&from[..], &to[..])
        && key == same
    {
        let members = node.items_mut().iter_mut().filter(|item| item.is(key));
        return members.for_each(|item| deepen(context, &mut item.value, key, inner, form));
    }
    // A path with a filter can have a key twice.
    while let Some((position, mut item)) = take(node, from) {
        form.into_iter().for_each(|form| reform(context, &mut item.value, form));
        put(node, position, to, item);
    }
}

/// Moves a value further in under its own key, unless it seems to be there already.
fn deepen(context: &mut Context, value: &mut Node, key: &str, inner: &[&str], form: Option<Form>) {
    if value.is_map() || (value.is_list() && inner == ["[]"]) {
        return;
    }
    form.into_iter().for_each(|form| reform(context, value, form));
    if !inner.is_empty() {
        if value.is_unseen() && !context.is_test() {
            context.leave(format_args!(
                "the value is now inside `{key}`, which must exist before it is written to"
            ));
        }
        value.wrap(|value| nest(inner, value));
    }
}

/// Sends each element of a list to a place of its own.
fn scatter(context: &mut Context, node: &mut Node, key: &str, to: &[Keys]) {
    while let Some(position) = node.items().iter().rposition(|item| item.is(key) && !item.value.is_map()) {
        let list = &node.items()[position].value;
        let places = (list.items().iter().enumerate()).map(|(position, element)| match &element.index {
            None => Some(position),
            Some(Index::Written(index)) => match index.parse::<isize>().ok()? {
                index @ 0.. => Some(index.unsigned_abs()),
                index => to.len().checked_add_signed(index),
            },
            Some(Index::Filter) => None,
        });
        // In a test, an element of a shorter list stands for any element.
        let is_vague = context.is_test() && !list.holds_target() && list.items().len() != to.len();
        let is_known = list.is_list() && !list.is_target && !is_vague;
        let Some(places) = places.collect::<Option<Vec<_>>>().filter(|_| is_known) else {
            let places: Vec<_> = to.iter().map(|keys| format!("`{}`", keys.join("."))).collect();
            return context.leave(format_args!("the list `{key}` became {}", places.join(", ")));
        };
        let Some(mut list) = node.group().map(|items| items.remove(position).value) else { return };
        let has_stacks = !list.holds_target() && list.items().iter().any(|it| it.value.is_map());
        if has_stacks && context.setting.usage == Usage::Merge {
            let new = to[0][0];
            context.leave(format_args!(
                "merging `{key}` replaced its items, but merging `{new}` keeps what is not given"
            ));
        }
        let elements = list.group().map(std::mem::take).unwrap_or_default().into_iter().map(|it| it.value);
        for (element, keys) in elements.zip(places).filter_map(|(it, place)| Some((it, to.get(place)?))) {
            if !element.is_map() || !element.items().is_empty() || element.is_target {
                put(node, position, keys, Item::new("", element));
            }
        }
    }
}

/// Makes one list of several values.
fn gather(context: &mut Context, node: &mut Node, from: &[Keys], to: &Keys, form: Option<Form>) {
    let find = |keys: &Keys| keys.iter().try_fold(&*node, |node, key| node.get(key));
    let found: Vec<_> = from.iter().filter_map(find).collect();
    let is_path = matches!(found[..], [only] if only.is_target);
    if found.len() < from.len() && !is_path {
        // A leash may be held by an entity, and then has no position.
        let is_whole_unseen = node.get(from[0][0]).is_some_and(Node::is_hole) && from[0][0] != "Leash";
        if !found.is_empty() || is_whole_unseen {
            let keys: Vec<_> = from.iter().map(|keys| format!("`{}`", keys.join("."))).collect();
            context.leave(format_args!("{} became the list `{}`", keys.join(", "), to.join(".")));
        }
        return;
    }
    let (mut list, mut first) = (Node::list([]), usize::MAX);
    for (index, keys) in from.iter().enumerate() {
        let Some((position, item)) = take(node, keys) else { continue };
        first = first.min(position);
        let index = is_path.then(|| Index::Written(index.to_string()));
        list.group()
            .into_iter()
            .for_each(|items| items.push(Item::new("", item.value.clone()).at(index.clone())));
    }
    form.into_iter().for_each(|form| reform(context, &mut list, form));
    put(node, first, to, Item::new("", list));
}

/// Takes a value out, with any map that this leaves empty, and says where its outermost key stood.
pub(crate) fn take(node: &mut Node, keys: &[&str]) -> Option<(usize, Item)> {
    let (key, inner) = keys.split_first()?;
    let position = node.position(key)?;
    let items = node.group()?;
    if inner.is_empty() {
        return Some((position, items.remove(position)));
    }
    let (_, item) = take(&mut items[position].value, inner)?;
    if items[position].value.items().is_empty() && !items[position].value.is_target {
        items.remove(position);
    }
    Some((position, Item::new("", item.value)))
}

/// Puts a value in, at `position` if its outermost key is new. One that the author has already written there stays.
pub(crate) fn put(node: &mut Node, position: usize, keys: &[&str], mut item: Item) {
    let Some((key, inner)) = keys.split_first() else { return };
    let is_on_path = item.value.holds_target();
    match node.get_mut(key) {
        Some(map) if map.is_map() && !inner.is_empty() => return put(map, usize::MAX, inner, item),
        Some(list) if list.is_list() && item.value.is_list() && list.items().is_empty() => {
            return list.replace(item.value);
        }
        Some(other) if !is_on_path && !other.holds_target() => return,
        _ => {}
    }
    (item.key, item.value) = ((*key).to_owned(), nest(inner, item.value));
    if let Some(items) = node.group() {
        items.insert(position.min(items.len()), item);
    }
}

fn nest(keys: &[&str], value: Node) -> Node {
    keys.iter()
        .rfold(value, |inner, &key| if key == "[]" { Node::list([inner]) } else { Node::map([(key, inner)]) })
}

fn reform(context: &Context, value: &mut Node, form: Form) {
    let is_snbt = context.setting.syntax == Syntax::Snbt;
    let suffix = match (form, value.text()) {
        (Form::Ints, _) if is_snbt => return value.make_int_array(),
        (Form::Tag, Some(name)) if !name.starts_with('#') && !value.is_hole() => {
            return value.set_text(&format!("#{name}"));
        }
        (Form::Int, _) => "",
        (Form::Float, _) if is_snbt => "f",
        (Form::Double, _) if is_snbt => "d",
        _ => return,
    };
    let Some(text) = value.text() else { return };
    let digits = without_suffix(&text);
    // A hole without a suffix may bring its own.
    if digits.parse::<f64>().is_ok() || (digits.ends_with(')') && (digits != text || value.is_quoted())) {
        value.replace(Node::scalar(format!("{digits}{suffix}")));
    }
}
