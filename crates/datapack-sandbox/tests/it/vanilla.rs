//! Lint against the game's own data packs: whole, broken and upgraded.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use datapack_sandbox::{Diagnostic, Sandbox, Version};
use dps_game::random::{Random, Xoroshiro};
use dps_game::{DataSet, Profile, Registry};
use dps_source::files::{Files, MemoryFiles};
use dps_source::json::{Dialect, Document};
use dps_upgrade::Plan;
use serde_json::{Value, json};
use tempfile::TempDir;

/// How many files of each kind are broken in each way, in each release.
const FILES_PER_KIND: usize = 6;

/// Keys that have no default wherever the game's own files have them. A loot table and a number provider need no
/// `type`, and those count among the misses.
const REQUIRED: &str = "Name action asset_id criteria description effect element_type elements entries exhaustion \
    fallback feature generator height ingredient key max_ticks pattern placement predicate_type preset \
    processor_type projection result rolls salt settings spacing step temperature translation_key trigger type wants";

/// Keys whose ids need not name anything, or name what only the client has.
const FREE_IDS: &str = "alias angry angry_texture asset_id baby_asset_id background dimension effects \
    fossil_structures from id location overlay_structures palette_id random_name random_sequence start_jigsaw_name \
    structure tame tame_texture target texture to wild wild_texture";

/// The game's data pack of one release, without its experiments.
struct Vanilla {
    profile: &'static Profile,
    folder: TempDir,
}

impl Vanilla {
    fn all() -> impl Iterator<Item = Self> {
        DataSet::ALL.iter().map(|data| Self::of(data.releases().last().unwrap(), &[]))
    }

    /// Only the named folders of `data/minecraft`, if there are any.
    fn of(release: &str, folders: &[&str]) -> Self {
        let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/samples/vanilla-full");
        let vanilla = Self::empty(Profile::by_id(release).unwrap());
        let mut tar = Command::new("tar");
        tar.arg("--exclude=datapacks").arg("-xf").arg(samples.join(format!("{release}.tar.xz")));
        assert!(tar.current_dir(&vanilla.folder).status().unwrap().success());
        for entry in fs::read_dir(vanilla.data()).unwrap().map(|entry| entry.unwrap()) {
            if !folders.is_empty() && !folders.iter().any(|folder| entry.file_name() == *folder) {
                fs::remove_dir_all(entry.path()).unwrap();
            }
        }
        vanilla
    }

    fn empty(profile: &'static Profile) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let format = [profile.pack_format().major, profile.pack_format().minor];
        let pack = match format[0] {
            ..82 => json!({"description": "", "pack_format": format[0]}),
            _ => json!({"description": "", "min_format": format, "max_format": format}),
        };
        fs::write(folder.path().join("pack.mcmeta"), json!({"pack": pack}).to_string()).unwrap();
        Self { profile, folder }
    }

    fn data(&self) -> PathBuf {
        self.folder.path().join("data/minecraft")
    }

    fn sandbox(&self) -> Sandbox {
        Sandbox::builder().version(self.profile.id()).pack(self.folder.path()).build().unwrap()
    }

    fn lint(&self) -> Vec<Diagnostic> {
        self.sandbox().lint_with_notes()
    }

    /// The paths of the files, without `.json`, by their folders.
    fn files(&self) -> BTreeMap<String, BTreeSet<String>> {
        let (mut files, mut pending) = (BTreeMap::<_, BTreeSet<_>>::new(), vec![self.data()]);
        while let Some(path) = pending.pop() {
            if path.is_dir() {
                pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            } else if let Some(name) =
                path.strip_prefix(self.data()).unwrap().to_str().unwrap().strip_suffix(".json")
            {
                let slash =
                    name.match_indices('/').nth(usize::from(name.starts_with("worldgen/"))).unwrap().0;
                files.entry(name[..slash].to_owned()).or_default().insert(name[slash + 1..].to_owned());
            }
        }
        files
    }
}

#[test]
#[ignore = "needs the files in ../shared"]
fn shared_vanilla_packs_lint_clean_and_have_the_embedded_ids() {
    for vanilla in Vanilla::all() {
        let profile = vanilla.profile;
        let problems = vanilla.lint();
        assert!(problems.is_empty(), "{profile}: {:#?}", &problems[..problems.len().min(5)]);

        let files = vanilla.files();
        let paths =
            |ids: &dps_game::IdList| ids.iter().map(|id| id.path().to_owned()).collect::<BTreeSet<_>>();
        let listed = [Registry::ConfiguredFeature, Registry::PlacedFeature, Registry::TemplatePool]
            .map(|registry| (profile.registry_name(registry), paths(profile.registry(registry))));
        let unlisted =
            profile.unlisted_world_folders().map(|name| (name, paths(&profile.unlisted_registry(name))));
        for (folder, embedded) in unlisted.chain(listed) {
            assert_eq!(embedded, files[folder], "{folder} of {profile}");
        }
    }
}

#[test]
#[ignore = "needs the files in ../shared"]
fn shared_vanilla_packs_upgrade_to_clean_ones_that_roll_the_same_loot() {
    // What only the author can upgrade: recipes whose code became data, and tables whose maps now keep their item.
    for (from, to, left) in [
        ("1.21.4", "26.2", ["crafting_special_", "crafting_decorated_pot"]),
        ("26.2", "26.3", ["exploration_map"; 2]),
    ] {
        let old = Vanilla::of(from, &["advancement", "loot_table", "recipe"]);
        let (disk, files) = (Files::default(), MemoryFiles::new());
        let plan = Plan::new(&disk, old.folder.path(), None, Version::find(to).unwrap()).unwrap();
        plan.preview(&disk, &files).unwrap();
        let upgraded = Sandbox::builder().files(files).version(to).pack(old.folder.path()).build().unwrap();

        let noted = plan.notes.iter().map(|note| (note.file.clone(), note.message.clone()));
        let problems = upgraded.lint().into_iter().map(|it| (it.file.unwrap().into(), it.message));
        for (file, message) in noted.chain(problems) {
            let text = fs::read_to_string(&file).unwrap();
            assert!(left.iter().any(|kind| text.contains(kind)), "{}: {message}", file.display());
        }

        let new =
            Vanilla::of(to, &["loot_table", "predicate", "context_int_provider", "context_float_provider"]);
        let (before, official) = (old.sandbox(), new.sandbox());
        let tables = old.files().remove("loot_table").unwrap();
        let (mut compared, mut changed) = (0, Vec::new());
        for table in &tables {
            let text = fs::read_to_string(old.data().join(format!("loot_table/{table}.json"))).unwrap();
            let context = serde_json::from_str::<Value>(&text).unwrap()["type"].as_str().unwrap().to_owned();
            let roll = |sandbox: &Sandbox| rolls(sandbox, table, &context);
            let (expected, theirs) = (roll(&before), roll(&official));
            // A table that the game changed, or whose items or tags it changed, rolls otherwise in its own pack too.
            if expected.is_some() && expected == theirs {
                compared += 1;
                changed.extend((roll(&upgraded) != expected).then_some(table));
            }
        }
        assert!(changed.is_empty(), "{from} to {to}: {changed:?}");
        assert!(compared * 20 > tables.len() * 19, "{from} to {to}: {compared} of {}", tables.len());
    }
}

/// The items and counts from a few seeds, or `None` if the table cannot be rolled.
fn rolls(sandbox: &Sandbox, table: &str, context: &str) -> Option<Vec<(i64, String, i32)>> {
    let (mut sandbox, mut all) = (sandbox.fork(), Vec::new());
    // A block or an entity is really there, since its table asks about it.
    let (setup, source) = match table.split_once('/') {
        Some(("blocks", block)) => (format!("setblock 0 0 0 {block}"), "mine 0 0 0 mainhand"),
        Some(("entities", kind)) if !kind.contains('/') => {
            (format!("summon {kind} 0 0 0"), "kill @n[type=!player]")
        }
        _ => {
            for seed in (1..=8).map(|seed| seed * 0x9e37_79b9) {
                let items = sandbox.generate_loot(table, context, Some("Steve"), seed).ok()?;
                all.extend(items.iter().map(|item| (seed, item.id().to_string(), item.count())));
            }
            return Some(all);
        }
    };
    sandbox.run_command(&setup).ok()?;
    for tool in [
        "shears",
        "diamond_pickaxe[enchantments={silk_touch:1}]",
        "diamond_pickaxe[enchantments={fortune:3,looting:3}]",
    ] {
        sandbox.run_command(&format!("item replace entity Steve weapon with {tool}")).ok()?;
        for _ in 0..3 {
            sandbox
                .run_command(&format!("execute as Steve positioned 0 0 0 run loot spawn 0 99 0 {source}"))
                .ok()?;
        }
    }
    for (position, drop) in (0..).zip(sandbox.entities("@e[type=item]").ok()?) {
        let item = &drop.nbt.to_json()["Item"];
        all.push((position, item["id"].to_string(), item["count"].as_i64().unwrap().try_into().unwrap()));
    }
    Some(all)
}

#[derive(Clone, Copy, Debug)]
enum Damage {
    DropKey,
    ChangeType,
    MisspellId,
}

impl Damage {
    /// Breaks one place in a file, and gives the pointer to what is then wrong.
    fn apply(self, file: &mut Value, random: &mut Xoroshiro) -> Option<String> {
        let mut places = Vec::new();
        self.find_places(file, "", "", &mut places);
        let pointer = pick(places, random)?;
        let value = file.pointer_mut(&pointer)?;
        match (self, &*value) {
            (Self::ChangeType, Value::String(_) | Value::Object(_)) => *value = json!([[7]]),
            (Self::ChangeType, _) => *value = json!("seven"),
            (Self::MisspellId, _) => *value = json!(format!("{}q", value.as_str()?)),
            (Self::DropKey, _) => {
                let (parent, key) = pointer.rsplit_once('/')?;
                file.pointer_mut(parent)?.as_object_mut()?.remove(key);
                return Some(parent.to_owned());
            }
        }
        Some(pointer)
    }

    fn find_places(self, value: &Value, pointer: &str, key: &str, places: &mut Vec<String>) {
        let is_among = |keys: &str| keys.split_whitespace().any(|known| known == key);
        let text = value.as_str().unwrap_or_default();
        let is_place = match self {
            Self::DropKey => is_among(REQUIRED) && pointer.ends_with(key),
            Self::ChangeType => !pointer.is_empty(),
            Self::MisspellId => text.trim_start_matches('#').starts_with("minecraft:") && !is_among(FREE_IDS),
        };
        places.extend(is_place.then(|| pointer.to_owned()));
        for (index, element) in value.as_array().into_iter().flatten().enumerate() {
            self.find_places(element, &format!("{pointer}/{index}"), key, places);
        }
        for (key, member) in value.as_object().into_iter().flatten() {
            self.find_places(member, &format!("{pointer}/{}", key.replace('/', "~1")), key, places);
        }
    }
}

fn pick<T>(mut choices: Vec<T>, random: &mut Xoroshiro) -> Option<T> {
    (!choices.is_empty()).then(|| choices.swap_remove(random.next_int_below(choices.len() as i32) as usize))
}

#[test]
#[ignore = "needs the files in ../shared"]
fn shared_lint_places_the_faults_of_broken_vanilla_files() {
    let random = &mut Xoroshiro::new(16);
    let (mut total, mut missed) = (0, Vec::new());
    for vanilla in Vanilla::all() {
        let files = vanilla.files();
        for damage in [Damage::DropKey, Damage::ChangeType, Damage::MisspellId] {
            let (pack, mut broken) = (Vanilla::empty(vanilla.profile), BTreeMap::new());
            for (folder, names) in files.iter().flat_map(|kind| [kind; FILES_PER_KIND]) {
                let name = format!("{folder}/{}.json", pick(names.iter().collect(), random).unwrap());
                let mut file =
                    serde_json::from_slice(&fs::read(vanilla.data().join(&name)).unwrap()).unwrap();
                let Some(pointer) = damage.apply(&mut file, random) else { continue };
                // Each value is then on a line of its own.
                let document = Document::new(format!("{file:#}"), Dialect::STANDARD);
                let line = document.place_of(&dps_source::json::Path::from_pointer(&pointer)).unwrap().line;
                let length = format!("{:#}", file.pointer(&pointer).unwrap()).lines().count() as u32;
                fs::create_dir_all(pack.data().join(&name).parent().unwrap()).unwrap();
                fs::write(pack.data().join(&name), document.text()).unwrap();
                broken.insert(name, (pointer, line..line + length));
            }
            let problems = pack.lint();
            total += broken.len();
            for (name, (pointer, lines)) in broken {
                let is_placed = |problem: &Diagnostic| {
                    problem.file.as_ref().is_some_and(|file| file.ends_with(&name))
                        && problem.line.is_some_and(|line| lines.contains(&line))
                };
                if !problems.iter().any(is_placed) {
                    missed.push(format!("{} {damage:?} {name} {pointer}", vanilla.profile));
                }
            }
        }
    }
    let summary = format!("{}\nmissed {} of {total}", missed.join("\n"), missed.len());
    println!("{summary}");
    assert!(total > 3000 && missed.len() * 50 <= total, "lint must place 98% of the faults");
}
