//! A block state, as models and the built-in shapes look at it.

/// A block and the value of each of its properties.
#[derive(Debug)]
pub(crate) struct BlockDescription<'a> {
    /// The id without `minecraft:`.
    pub name: &'a str,
    pub properties: Vec<(&'a str, &'a str)>,
}

impl<'a> BlockDescription<'a> {
    pub(crate) fn get(&self, property: &str) -> Option<&'a str> {
        self.properties.iter().find(|(name, _)| *name == property).map(|(_, value)| *value)
    }

    pub(crate) fn is(&self, property: &str) -> bool {
        self.get(property) == Some("true")
    }

    pub(crate) fn number(&self, property: &str) -> Option<u8> {
        self.get(property)?.parse().ok()
    }
}
