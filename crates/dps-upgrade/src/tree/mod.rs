//! Values as they were written, in JSON or SNBT, so that printing one gives back its text.
//!
//! The decoders of the other crates keep no layout and refuse a macro's holes. This tree keeps both, and lays out what
//! is added to it like what is already there.

mod print;
mod read;
mod string;

use dps_nbt::{Compound, List, Tag};

pub(crate) use self::read::{Parsed, read, read_options, read_whole};

/// Stands for a value that a command reads or copies, and so does not spell out. No macro can have this hole.
const UNSEEN: &str = "$(?)";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    Json,
    Snbt,
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) content: Content,
    /// Where it starts in its file, unless it was made here or read from a string.
    pub(crate) offset: Option<usize>,
    /// Whether it is what an NBT path leads to.
    pub(crate) is_target: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    /// A string with its quotes, a number, a word or a hole.
    Scalar(String),
    List(Group),
    Map(Group),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Group {
    pub(crate) items: Vec<Item>,
    /// Such as `[I;`, where it is not the usual bracket.
    open: Option<String>,
    /// `None` for one that was made here.
    layout: Option<Box<Layout>>,
}

/// The spaces and comments of a group that belong to none of its items.
#[derive(Clone, Debug, Default)]
struct Layout {
    /// That of the line on which it opened.
    indent: String,
    /// What usually comes before the first item, and before each of the others, if there were such.
    first: Option<String>,
    gap: Option<String>,
    /// All between the last item and the closing bracket.
    end: String,
    /// Whether it is the `[key=value]` of an item or a selector.
    is_options: bool,
}

/// An element of a list, whose key is empty, or a member of a map.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub(crate) key: String,
    pub(crate) value: Node,
    /// How an NBT path picks this element.
    pub(crate) index: Option<Index>,
    spelling: Option<Box<Spelling>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Index {
    /// By what is between the brackets, such as `-1` or nothing.
    Written(String),
    /// By its members.
    Filter,
}

#[derive(Clone, Debug, Default)]
struct Spelling {
    /// What comes before it, if that is not the usual.
    lead: Option<String>,
    /// With any quotes.
    key: String,
    /// All between the key and the value.
    colon: String,
    /// All between the value and the next comma.
    trail: String,
    /// Whether `|` joins it to the item before, in place of a comma.
    is_alternative: bool,
}

impl Item {
    pub(crate) fn new(key: &str, value: Node) -> Self {
        Self { key: key.to_owned(), value, index: None, spelling: None }
    }

    pub(crate) fn at(self, index: Option<Index>) -> Self {
        Self { index, ..self }
    }

    /// Whether it has this key, with or without `minecraft:`.
    pub(crate) fn is(&self, key: &str) -> bool {
        path_of(&self.key) == path_of(key)
    }

    /// What joins an option to its value: `=`, `=!`, `~` or nothing.
    pub(crate) fn operator(&self) -> String {
        self.spelling.as_ref().map_or("=", |it| &it.colon).split_whitespace().collect()
    }

    /// The same, to be laid out like the items of another group. Its comments go with it.
    pub(crate) fn moved(mut self) -> Self {
        if let Some(spelling) = &mut self.spelling {
            spelling.lead.take_if(|lead| lead.trim().is_empty());
        }
        self
    }
}

impl From<Content> for Node {
    fn from(content: Content) -> Self {
        Self { content, offset: None, is_target: false }
    }
}

impl Node {
    /// A number or a word, or a string that has its quotes.
    pub(crate) fn scalar(text: impl ToString) -> Self {
        Content::Scalar(text.to_string()).into()
    }

    pub(crate) fn string(text: &str) -> Self {
        Self::scalar(string::quote(text, '"'))
    }

    pub(crate) fn unseen() -> Self {
        Self::scalar(UNSEEN)
    }

    pub(crate) fn list(elements: impl IntoIterator<Item = Self>) -> Self {
        let items = elements.into_iter().map(|element| Item::new("", element)).collect();
        Content::List(Group { items, ..Group::default() }).into()
    }

    pub(crate) fn map<'a>(members: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        let items = members.into_iter().map(|(key, value)| Item::new(key, value)).collect();
        Content::Map(Group { items, ..Group::default() }).into()
    }

    /// A map whose `type` is one of the game's ids.
    pub(crate) fn typed<'a>(kind: &str, members: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        Self::map([("type", Self::string(&format!("minecraft:{kind}")))].into_iter().chain(members))
    }

    pub(crate) fn is_map(&self) -> bool {
        matches!(self.content, Content::Map(_))
    }

    pub(crate) fn is_list(&self) -> bool {
        matches!(self.content, Content::List(_))
    }

    /// A scalar as it is written.
    pub(crate) fn raw(&self) -> Option<&str> {
        match &self.content {
            Content::Scalar(raw) => Some(raw),
            _ => None,
        }
    }

    pub(crate) fn is_quoted(&self) -> bool {
        self.raw().is_some_and(|raw| raw.starts_with(['"', '\'']))
    }

    /// Whether a macro or a command's source decides even what kind of value it is.
    pub(crate) fn is_hole(&self) -> bool {
        !self.is_quoted() && self.raw().is_some_and(|raw| raw.contains("$("))
    }

    pub(crate) fn is_unseen(&self) -> bool {
        self.raw() == Some(UNSEEN)
    }

    /// A scalar without its quotes and escapes.
    pub(crate) fn text(&self) -> Option<String> {
        self.raw().map(string::unquote)
    }

    /// The id that a key holds, without `minecraft:`.
    pub(crate) fn id_at(&self, key: &str) -> Option<String> {
        self.get(key)?.text().map(|id| path_of(&id).to_owned())
    }

    /// A number without its suffix, or 1 or 0 for a boolean.
    pub(crate) fn number(&self) -> Option<f64> {
        match self.raw()? {
            "true" => Some(1.0),
            "false" => Some(0.0),
            raw => without_suffix(raw).parse().ok().filter(|number: &f64| number.is_finite()),
        }
    }

    /// Makes it a string, with the quotes that it had.
    pub(crate) fn set_text(&mut self, text: &str) {
        let quote = if self.raw().is_some_and(|raw| raw.starts_with('\'')) { '\'' } else { '"' };
        self.content = Content::Scalar(string::quote(text, quote));
    }

    /// Makes a list an array of ints.
    pub(crate) fn make_int_array(&mut self) {
        if let Content::List(group) = &mut self.content {
            group.open = Some("[I;".to_owned());
        }
    }

    /// The members of a map or the elements of a list.
    pub(crate) fn items(&self) -> &[Item] {
        match &self.content {
            Content::Scalar(_) => &[],
            Content::List(group) | Content::Map(group) => &group.items,
        }
    }

    pub(crate) fn items_mut(&mut self) -> &mut [Item] {
        self.group().map_or(&mut [], |items| items)
    }

    /// The items, to add or remove some.
    pub(crate) fn group(&mut self) -> Option<&mut Vec<Item>> {
        match &mut self.content {
            Content::Scalar(_) => None,
            Content::List(group) | Content::Map(group) => Some(&mut group.items),
        }
    }

    pub(crate) fn position(&self, key: &str) -> Option<usize> {
        self.items().iter().rposition(|item| item.is(key))
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.position(key).is_some()
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        Some(&self.items()[self.position(key)?].value)
    }

    pub(crate) fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let position = self.position(key)?;
        Some(&mut self.items_mut()[position].value)
    }

    pub(crate) fn take(&mut self, key: &str) -> Option<Self> {
        let position = self.position(key)?;
        Some(self.group()?.remove(position).value)
    }

    /// Adds a member to a map that lacks its key.
    pub(crate) fn add(&mut self, key: &str, value: Self) {
        self.add_at(self.items().len(), key, value);
    }

    pub(crate) fn add_at(&mut self, position: usize, key: &str, value: Self) {
        let is_new = self.is_map() && !self.has(key);
        if let Some(items) = self.group().filter(|_| is_new) {
            items.insert(position.min(items.len()), Item::new(key, value));
        }
    }

    /// Removes the members of a map whose values are lists of nothing.
    pub(crate) fn drop_empty_lists(&mut self) {
        if let Content::Map(group) = &mut self.content {
            group.items.retain(|member| !(member.value.is_list() && member.value.items().is_empty()));
        }
    }

    /// Puts another value in its place.
    pub(crate) fn replace(&mut self, new: Self) {
        self.content = new.content;
        self.is_target |= new.is_target;
    }

    /// Puts a value that holds it in its place. A path then leads to the whole if the command spells the value out.
    pub(crate) fn wrap(&mut self, around: impl FnOnce(Self) -> Self) {
        let mut inner = std::mem::replace(self, Self::unseen());
        let (offset, is_target) = (inner.offset, inner.is_target && !inner.is_unseen());
        inner.is_target &= !is_target;
        *self = Self { offset, is_target, ..around(inner) };
    }

    /// Replaces a list of one element with that element, and says whether it was one.
    pub(crate) fn unwrap_lone(&mut self) -> bool {
        let is_lone = self.is_list() && self.items().len() == 1 && !self.items()[0].value.is_hole();
        let lone = self.group().filter(|_| is_lone).and_then(Vec::pop);
        lone.map(|item| self.replace(item.value)).is_some()
    }

    /// Whether it or any value inside passes a test.
    pub(crate) fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.items().iter().any(|item| item.value.any(test))
    }

    pub(crate) fn holds_target(&self) -> bool {
        self.any(&|node| node.is_target)
    }

    /// Spells every key and scalar so that `syntax` reads what JSON's lenient parser or the older SNBT did.
    pub(crate) fn respell(&mut self, syntax: Syntax) {
        let is_literal = self.is_hole() || self.number().is_some() || matches!(self.raw(), Some("" | "null"));
        match &mut self.content {
            Content::Scalar(raw) if is_literal && syntax == Syntax::Json => *raw = string::json_literal(raw),
            Content::Scalar(_) if is_literal => {}
            Content::Scalar(raw) => *raw = string::respell(raw, syntax),
            Content::List(group) | Content::Map(group) => {
                group.open.take_if(|_| syntax == Syntax::Json);
                for item in &mut group.items {
                    item.value.respell(syntax);
                    let is_keyed = |it: &&mut Box<Spelling>| !it.colon.is_empty();
                    if let Some(spelling) = item.spelling.as_mut().filter(is_keyed)
                        && (syntax == Syntax::Json || !string::is_bare_key(&spelling.key))
                    {
                        spelling.key = string::respell(&spelling.key, syntax);
                    }
                }
            }
        }
    }

    /// Enough of it for the schemas to choose by.
    pub(crate) fn outline(&self) -> Tag {
        let kind = |node: &Self| match &node.content {
            Content::Map(_) => Compound::default().into(),
            Content::List(_) => Tag::List(List::default()),
            _ if node.number().is_some() => Tag::Int(0),
            Content::Scalar(raw) => string::unquote(raw).as_str().into(),
        };
        let items = self.items().iter();
        match self.content {
            Content::Scalar(_) => kind(self),
            Content::List(_) => Tag::List(items.map(|item| kind(&item.value)).collect()),
            Content::Map(_) => items.map(|item| (&*item.key, kind(&item.value))).collect::<Compound>().into(),
        }
    }
}

/// An id without `minecraft:`.
pub(crate) fn path_of(id: &str) -> &str {
    id.strip_prefix("minecraft:").unwrap_or(id)
}

/// A number of SNBT, or a hole in place of one, without the letter that gives its type.
pub(crate) fn without_suffix(number: &str) -> &str {
    number.strip_suffix(|letter| "bslfdBSLFD".contains(letter)).unwrap_or(number)
}

/// A key as an NBT path or SNBT has it.
pub(crate) fn spell_key(key: &str) -> String {
    if string::is_bare_key(key) && !key.contains('.') { key.to_owned() } else { string::quote(key, '"') }
}
