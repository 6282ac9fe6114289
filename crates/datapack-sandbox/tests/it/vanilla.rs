//! Lint against the game's own data packs, whole and broken.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use datapack_sandbox::{Diagnostic, Sandbox};
use dps_game::random::{Random, Xoroshiro};
use dps_game::{DataSet, Profile, Registry};
use dps_source::json::{Dialect, Document};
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
        let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/samples/vanilla-full");
        DataSet::ALL.iter().map(move |data| {
            let release = data.releases().last().unwrap();
            let vanilla = Self::empty(Profile::by_id(release).unwrap());
            let mut tar = Command::new("tar");
            tar.arg("--exclude=datapacks").arg("-xf").arg(samples.join(format!("{release}.tar.xz")));
            assert!(tar.current_dir(&vanilla.folder).status().unwrap().success());
            vanilla
        })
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

    fn lint(&self) -> Vec<Diagnostic> {
        Sandbox::builder()
            .version(self.profile.id())
            .pack(self.folder.path())
            .build()
            .unwrap()
            .lint_with_notes()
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
