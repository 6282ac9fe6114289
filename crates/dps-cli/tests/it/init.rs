//! `dps init`, `dps completions` and `dps --version`.

use datapack_sandbox::Version;
use snapbox::{assert_data_eq, str};

use crate::project::Project;

#[test]
fn a_new_pack_passes_and_is_never_overwritten() {
    let project = Project::empty();
    assert_data_eq!(
        project.dps("init", 0),
        str![[r#"
created pack.mcmeta
created dps.toml
created data/minecraft/tags/function/load.json
created data/demo/function/load.mcfunction
created data/demo/function/reward.mcfunction
created data/demo/test/reward.mcfunction

Run its test on [..] with: dps test

"#]]
    );
    assert_data_eq!(
        project.dps("test --coverage", 0),
        str![[r#"
running 1 test on [..]
  PASS demo:reward

coverage       functions  lines      %  conditions  missed lines
demo                 2/2    3/5  60.0%         1/1
  demo:reward        1/1    2/4  50.0%         1/1  4-5
total                2/2    3/5  60.0%         1/1

ok: 1 test passed

"#]]
    );
    project.write("pack.mcmeta", "mine");
    assert_data_eq!(
        project.dps("init", 2),
        str![[r#"
error[INPUT_FORMAT]: this file exists, so nothing was written; choose another folder
--> pack.mcmeta

"#]]
    );
    assert_eq!(project.read("pack.mcmeta"), "mine");
}

#[test]
fn a_new_pack_is_sound_in_every_version() {
    let project = Project::empty();
    for version in Version::all() {
        project.dps(&format!("init {version} --version {version} --namespace my_pack"), 0);
        project.dps(&format!("test {version} --version {version} --deny-warnings"), 0);
    }
}

#[test]
fn a_namespace_must_be_valid() {
    for namespace in ["Big", "a/b", "..", "a:b", "minecraft"] {
        Project::empty().dps(&format!("init --namespace {namespace}"), 2);
    }
}

#[test]
fn completions_know_the_flags_and_the_program_knows_its_version() {
    let project = Project::empty();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(project.dps(&format!("completions {shell}"), 0).contains("junit"), "{shell}");
    }
    assert_eq!(project.dps("--version", 0), format!("dps {}\n", env!("CARGO_PKG_VERSION")));
}
