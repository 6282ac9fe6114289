//! A row of item slots, as chests, inventories and equipment have.

use dps_model::Registries;
use dps_model::decode::Decode;
use dps_model::item::ItemStack;
use dps_nbt::{List, Tag};
use triomphe::Arc;

static NOTHING: ItemStack = ItemStack::EMPTY;

/// Item stacks by slot. Its owner knows how many slots there are; an empty one allocates nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Container(Option<Arc<Vec<ItemStack>>>);

impl Container {
    /// The stacks up to the last slot that holds something.
    #[inline]
    pub fn as_slice(&self) -> &[ItemStack] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }

    /// Whether every slot is empty.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// The stack in a slot, which may be empty.
    #[inline]
    pub fn get(&self, slot: usize) -> &ItemStack {
        self.as_slice().get(slot).unwrap_or(&NOTHING)
    }

    /// The slots that hold something.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (usize, &ItemStack)> + Clone {
        self.as_slice().iter().enumerate().filter(|(_, stack)| !stack.is_empty())
    }

    /// Replaces the stack in a slot.
    pub fn set(&mut self, slot: u8, stack: ItemStack) {
        let slot = usize::from(slot);
        let stacks = Arc::make_mut(self.0.get_or_insert_default());
        if stacks.len() <= slot {
            stacks.resize(slot + 1, ItemStack::EMPTY);
        }
        stacks[slot] = if stack.is_empty() { ItemStack::EMPTY } else { stack };
        while stacks.pop_if(|last| last.is_empty()).is_some() {}
        if stacks.is_empty() {
            self.0 = None;
        }
    }

    /// Replaces the stacks in `slots` for which `change` gives a new one.
    pub fn update(
        &mut self,
        slots: impl IntoIterator<Item = u8>,
        mut change: impl FnMut(&ItemStack) -> Option<ItemStack>,
    ) {
        for slot in slots {
            if let Some(stack) = change(self.get(slot.into())) {
                self.set(slot, stack);
            }
        }
    }

    /// Moves as much of `stack` as fits onto the stacks of its kind in `slots`.
    pub fn top_up(&mut self, slots: impl IntoIterator<Item = u8>, stack: &mut ItemStack) {
        for slot in slots {
            let held = self.get(slot.into());
            if !stack.is_empty() && !held.is_empty() && held.stacks_with(stack) {
                self.transfer(slot, stack);
            }
        }
    }

    /// Moves as much of `stack` as fits into the empty ones of `slots`.
    pub fn fill_empty(&mut self, slots: impl IntoIterator<Item = u8>, stack: &mut ItemStack) {
        for slot in slots {
            if !stack.is_empty() && self.get(slot.into()).is_empty() {
                self.transfer(slot, stack);
            }
        }
    }

    fn transfer(&mut self, slot: u8, stack: &mut ItemStack) {
        let held = self.get(slot.into()).count();
        let moved = (stack.max_stack_size() - held).min(stack.count());
        if moved > 0 {
            self.set(slot, stack.clone().with_count(held + moved));
            stack.set_count(stack.count() - moved);
        }
    }

    /// A list of stacks, each with its `Slot`, which counts from `first`.
    pub(crate) fn save_slotted(&self, first: usize) -> List {
        self.iter().map(|(slot, stack)| slotted_item(stack, slot + first)).collect()
    }

    /// Replaces everything with a list of stacks whose `Slot` is among `slots`.
    ///
    /// What can be read is kept even if the rest gives an error.
    pub(crate) fn load_slotted(
        &mut self,
        list: Option<&Tag>,
        slots: std::ops::Range<usize>,
        registries: &Registries,
    ) -> Result<(), String> {
        *self = Self::default();
        each_element(list, |_, element| {
            let slot = element.as_compound().and_then(|item| item.get("Slot")?.as_i32()).unwrap_or(0) as u8;
            if !slots.contains(&usize::from(slot)) {
                return Err(format!("there is no slot {slot}"));
            }
            self.set(slot - slots.start as u8, read_item(element, registries)?);
            Ok(())
        })
    }

    /// Replaces one slot with a saved stack, or empties it.
    pub(crate) fn load_one(
        &mut self,
        slot: u8,
        item: Option<&Tag>,
        registries: &Registries,
    ) -> Result<(), String> {
        let stack = item.map_or(Ok(ItemStack::EMPTY), |item| read_item(item, registries));
        self.set(slot, stack.clone().unwrap_or(ItemStack::EMPTY));
        stack.map(drop)
    }
}

/// Visits every element of a list, and returns the first error.
pub(crate) fn each_element(
    list: Option<&Tag>,
    mut visit: impl FnMut(usize, &Tag) -> Result<(), String>,
) -> Result<(), String> {
    let Some(list) = list else { return Ok(()) };
    let elements = list.as_list().ok_or("expected a list")?.iter().enumerate();
    elements.map(|(index, element)| visit(index, element)).fold(Ok(()), Result::and)
}

/// A saved stack. An empty compound is the empty stack.
pub(crate) fn read_item(tag: &Tag, registries: &Registries) -> Result<ItemStack, String> {
    match tag.as_compound() {
        Some(nbt) if nbt.is_empty() => Ok(ItemStack::EMPTY),
        Some(nbt) => match ItemStack::load(nbt, registries) {
            // Loading is lenient and silent, so the strict decoder supplies the reason.
            stack if stack.is_empty() => {
                ItemStack::from_tag(tag, registries).map_err(|error| error.to_string())
            }
            stack => Ok(stack),
        },
        None => Err("expected an item".to_owned()),
    }
}

/// A stack as it is saved, unless it is empty.
pub(crate) fn item_tag(stack: &ItemStack) -> Option<Tag> {
    (!stack.is_empty()).then(|| stack.save().into())
}

pub(crate) fn slotted_item(stack: &ItemStack, slot: usize) -> Tag {
    stack.save_with(Some(slot as i8)).into()
}
