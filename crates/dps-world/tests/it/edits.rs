//! Generated edits that reach every part of the state. Their values are few, so that they collide.

use dps_game::math::{BlockPos, Vec3};
use dps_game::random::Random;
use dps_game::{GameruleId, GameruleValue, Id};
use dps_model::Color;
use dps_model::score::{Criterion, DisplaySlot};
use dps_model::text::Text;
use dps_nbt::{Dialect, NbtPath, Reader, compound, snbt};
use dps_world::{BlockBox, BossBar, Callback, ChunkPos, DimensionId, EntityId, StorageEdit, World};
use proptest::prelude::*;
use uuid::Uuid;

use crate::support::block;

const WORDS: [&str; 4] = ["b", "a", "#c/d~", "Alex"];
const BLOCKS: [&str; 5] = ["air", "stone", "chest", "barrel", "air"];
const PATHS: [&str; 11] =
    ["a", "b", "a.b", "a.c.d", "a[0]", "a[-1]", "a[-1].b", "a[]", "a[{b:1}].c", "a{b:1}.c", "a[0][-1]"];
const VALUES: [&str; 9] = ["1", "1b", "2.0", "{}", "{b:1}", "[]", "[1,2,3]", "[{b:1},{b:2}]", "[I;1,2]"];

/// The part to edit, the edit, and a supply of choices.
#[derive(Clone, Debug)]
pub(crate) struct Edit(u8, u8, [u8; 8]);

pub(crate) fn edit() -> impl Strategy<Value = Edit> {
    (0..7_u8, any::<u8>(), any::<[u8; 8]>()).prop_map(|(part, verb, choices)| Edit(part, verb, choices))
}

impl Edit {
    fn pick<T: Copy>(&self, choice: usize, options: &[T]) -> T {
        options[usize::from(self.2[choice]) % options.len()]
    }

    fn id(&self) -> Id {
        Id::minecraft(self.pick(0, &["a", "b/c"]))
    }

    fn dimension(&self) -> DimensionId {
        self.pick(7, &[DimensionId::OVERWORLD, DimensionId::OVERWORLD, DimensionId::NETHER, DimensionId::END])
    }

    /// Around a corner where sections meet.
    fn pos(&self, first_choice: usize) -> BlockPos {
        let [x, y, z] = [0, 1, 2].map(|axis| self.pick(first_choice + axis, &[-2, -1, 0, 1]));
        BlockPos::new(x, y + 16, z)
    }

    fn entity(&self, world: &World, choice: usize) -> Option<EntityId> {
        let ids: Vec<_> = world.entity_ids().keys().copied().collect();
        (!ids.is_empty()).then(|| self.pick(choice, &ids))
    }

    pub(crate) fn apply(&self, world: &mut World) {
        match self.0 {
            0 => self.scoreboard(world),
            1 | 2 => self.storage(world),
            3 => self.entities(world),
            4 => self.blocks(world),
            5 => self.teams(world),
            _ => self.level(world),
        }
    }

    fn scoreboard(&self, world: &mut World) {
        let objective = world.names_mut().intern(self.pick(0, &WORDS[..2]));
        let word = world.names_mut().intern(self.pick(1, &WORDS));
        let of_entity = self.entity(world, 2).and_then(|id| world.entity_holder(id));
        let holder = of_entity.filter(|_| self.pick(3, &[true, false])).unwrap_or(word);
        let value = self.pick(4, &[0, 1, 2]);
        match self.1 % 10 {
            0 => _ = world.remove_objective(objective),
            1 => _ = world.reset_score(objective, holder),
            2 => world.reset_scores(holder),
            3 => world.set_displayed_objective(
                self.pick(5, &[DisplaySlot::List, DisplaySlot::Sidebar]),
                Some(objective),
            ),
            4 => _ = world.objective_mut(objective).map(|objective| objective.display_auto_update ^= true),
            _ => {
                world.add_objective(objective, Criterion::Dummy);
                match world.score_mut_fast(objective, holder) {
                    Some(score) => *score = value,
                    None => _ = world.set_score(objective, holder, value),
                }
            }
        }
    }

    fn storage(&self, world: &mut World) {
        let storage = world.names_mut().intern(&Id::minecraft("a"));
        let path = NbtPath::read(&mut Reader::new(self.pick(1, &PATHS)), Dialect::Modern)
            .expect("the path is valid");
        let value = snbt::parse(self.pick(2, &VALUES), Dialect::Modern).expect("the value is valid");
        match self.1 % 12 {
            0..3 => _ = path.set(world.storage_mut_at(storage, &path, StorageEdit::Set), value),
            3..6 => _ = path.append(world.storage_mut_at(storage, &path, StorageEdit::Append), value),
            6..9 => _ = path.remove(world.storage_mut_at(storage, &path, StorageEdit::Remove)),
            9 => _ = path.insert(world.storage_mut_at(storage, &path, StorageEdit::Insert), 0, &[value]),
            10 if self.1 % 24 == 10 => {
                _ = path.insert(world.storage_mut_at(storage, &path, StorageEdit::Prepend), 0, &[value])
            }
            10 => _ = path.merge(world.storage_mut_at(storage, &path, StorageEdit::Set), &[value]),
            _ => _ = path.set(world.storage_mut(storage), value),
        }
    }

    fn entities(&self, world: &mut World) {
        let tag = world.names_mut().intern(self.pick(1, &WORDS));
        let pos = self.pos(2).center() * 3.0;
        match (self.1 % 10, self.entity(world, 0).zip(self.entity(world, 1))) {
            (0, Some((id, _))) => _ = world.despawn(id),
            (1, Some((id, _))) => _ = world.add_tag(id, tag),
            (2, Some((id, _))) => _ = world.remove_tag(id, tag),
            (3, Some((id, _))) => _ = world.edit_entity(id, |entity| entity.tags.insert(tag)),
            (4, Some((id, _))) => {
                world.edit_entity(id, |entity| (entity.dimension, entity.pos) = (self.dimension(), pos));
            }
            (5, Some((rider, vehicle))) => _ = world.mount(rider, vehicle),
            (6, _) => _ = world.add_player(self.pick(5, &["Alex", "Steve"])),
            _ => self.summon(world, pos),
        }
        world.forget_removed();
    }

    fn summon(&self, world: &mut World, pos: Vec3) {
        let kind = world.profile().entity_types().get(self.pick(5, &["pig", "marker", "giant"]));
        let nbt = compound! {"UUID" => Uuid::from_u128(self.pick(6, &[1, 2, 3, 4, 5]))};
        _ = world.summon(kind.expect("the type exists"), self.dimension(), pos, Some(&nbt));
    }

    fn blocks(&self, world: &mut World) {
        let (dimension, pos, state) = (self.dimension(), self.pos(0), block(self.pick(6, &BLOCKS)));
        let area = BlockBox::new(pos, self.pos(3));
        match self.1 % 5 {
            0 => _ = world.fill(dimension, area, state),
            1 => {
                let region = world.copy_region(DimensionId::OVERWORLD, area);
                world.paste_region(dimension, self.pos(1), &region, |_, _| true);
            }
            2 => {
                let (registries, nbt) =
                    (world.registries().clone(), compound! {"CustomName" => self.pick(3, &WORDS)});
                world
                    .block_entity_mut(dimension, pos)
                    .map(|block_entity| block_entity.load(&nbt, &registries));
            }
            _ => _ = world.set_block(dimension, pos, state),
        }
    }

    fn teams(&self, world: &mut World) {
        let (team, holder) = (self.pick(0, &WORDS[..3]), world.names_mut().intern(self.pick(1, &WORDS)));
        match self.1 % 7 {
            0 => _ = world.remove_team(team),
            1 => _ = world.leave_team(holder),
            2 => {
                _ = world.team_mut(team).map(|team| team.options.color = Some(Some(self.pick(2, Color::ALL))))
            }
            _ => {
                world.add_team(team);
                world.join_team(team, holder);
            }
        }
    }

    fn level(&self, world: &mut World) {
        let (id, due_tick) = (self.id(), world.game_time() + self.pick(1, &[1, 2]));
        let callback = self.pick(2, &[Callback::Function as fn(Id) -> Callback, Callback::Tag])(id.clone());
        match self.1 % 11 {
            0 => {
                world.advance_time();
                while world.take_due_callback().is_some() {}
            }
            1 | 2 => _ = world.schedule_mut().add(callback, due_tick),
            3 => _ = world.schedule_mut().clear(&callback),
            4 => {
                let bar =
                    world.boss_bars_mut().get_or_insert_with(&id, || BossBar::new(Text::literal("bar")));
                bar.players.insert(self.pick(3, &WORDS).into());
            }
            5 => _ = world.boss_bars_mut().remove(&id),
            6 => world
                .set_gamerule(GameruleId::KEEP_INVENTORY, GameruleValue::Bool(self.pick(1, &[true, false]))),
            7 => _ = world.random_sequence(&id).next_long(),
            8 => {
                _ = world.set_chunk_forced(
                    self.dimension(),
                    ChunkPos::containing(self.pos(1)),
                    self.pick(4, &[true, false]),
                )
            }
            9 => world.set_biome(self.dimension(), self.pos(1), &id),
            _ => {
                world.border_mut(self.dimension()).resize(self.pick(1, &[10.0, 20.0]), self.pick(2, &[0, 3]))
            }
        }
    }
}
