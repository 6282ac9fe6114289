//! No output replaces an input, another output or an unrelated file.

use crate::project::Project;

const PACKAGE: &str = r#"{"name": "mine", "version": "1.0.0"}"#;
const MANIFEST: &str = "{packs: ['.'], steps: [{load: true}], assertions: [{world: {gameTime: 0}}]}";
const RUN: &str = "run -p . --load --event-file events.txt --screenshot-width 64 --screenshot-height 64";

fn project() -> Project {
    Project::pack().file("a.dps.json", MANIFEST).file("events.txt", "player Steve tick")
}

#[test]
fn each_output_replaces_its_own_format_and_nothing_else() {
    let of_run = [
        "--report-file ",
        "--coverage-file ",
        "--trace-file ",
        "--event-trace-file ",
        "--outputs-file ",
        "--snapshot-file ",
        "--snapshot-diff-file ",
        "--screenshot-file ",
        "--record ",
        "--profile=",
    ];
    let others = [
        "check a.dps.json --report-file ",
        "check a.dps.json --coverage-file ",
        "schema -o ",
        "diff before.json after.json -o ",
        "diff before.json after.json --json -o ",
        "diff --script a.dps.json -o ",
        "benchmark --scale 1 -o ",
        "version 26.1 26.2 -o ",
        "version 26.1 26.2 --json -o ",
        "serve --ready-file ",
    ];
    let tables = ["version", "commands", "resources", "resources -p .", "resources --registry-group effects"];
    let tables = tables.map(|table| ["", " --json", " --docs"].map(|form| format!("{table}{form} -o ")));
    let of_run = of_run.map(|flag| format!("{RUN} -c seed {flag}"));
    for command in of_run.into_iter().chain(others.map(String::from)).chain(tables.concat()) {
        let project = project().file("before.json", "{n: 1}").file("after.json", "{n: 2}");
        let project = project.file("mine.gif", PACKAGE).file("out.gif", "");
        assert!(project.dps(&format!("{command}mine.gif"), 2).contains("it exists and is not"), "{command}");
        assert_eq!(project.read("mine.gif"), PACKAGE);
        project.dps(&format!("{command}out.gif"), 0);
        project.dps(&format!("{command}out.gif"), 0);
    }
}

#[test]
fn a_refusal_comes_before_the_run() {
    let project = project().file("out/kept.txt", "");
    for (file, cause) in [("a.dps.json", "is not a report"), ("out", "directory"), ("a.dps.json/x", "cannot")]
    {
        let printed = project.dps(&format!("{RUN} --snapshot-file s.json --report-file {file}"), 2);
        assert!(printed.contains(cause), "{printed}");
        assert!(!project.path().join("s.json").exists());
    }
}

#[test]
fn no_output_replaces_what_the_run_reads() {
    let project = project().function("empty", "").file("world.json", "{extends: 's.json'}");
    project.dps("run --snapshot-file s.json", 0);
    for arguments in [
        "run --world world.json --snapshot-file s.json",
        "run --assert {snapshot:{equalsFile:'s.json'}} --snapshot-file data/../s.json",
        "run --assert {snapshot:{equalsFile:'new.json'}} --snapshot-file new.json",
        "run -p . --trace-file data/demo/function/empty.mcfunction",
        "check a.dps.json --trace-file data/demo/function/empty.mcfunction",
        "check a.dps.json --report-file a.dps.json",
        "diff s.json s.json -o s.json",
    ] {
        assert!(project.dps(arguments, 2).contains("this run reads it"), "{arguments}");
    }
}

#[test]
fn two_outputs_cannot_share_a_file() {
    let project = project().file("b.dps.json", "{packs: ['.'], steps: [{trace: 'out/x'}]}");
    project.dps("check b.dps.json b.dps.json", 0);
    for arguments in ["run --trace-file new/x --outputs-file ./new/x", "check b.dps.json --trace-file out/x"]
    {
        assert!(project.dps(arguments, 2).contains("two outputs"), "{arguments}");
    }
}

#[test]
fn a_manifest_does_not_write_the_golden_file_of_its_run() {
    let project = project()
        .file("record.json", "{packs: ['.'], steps: [{snapshot: 'golden.json'}]}")
        .file("compare.json", "{packs: ['.'], assertions: [{snapshot: {equalsFile: 'golden.json'}}]}")
        .file(
            "both.json",
            "{include: ['record.json'], assertions: [{snapshot: {equalsFile: 'golden.json'}}]}",
        );
    project.dps("check record.json", 0);
    project.dps("check compare.json", 0);
    for inputs in ["both.json", "record.json compare.json", "compare.json record.json"] {
        assert!(project.dps(&format!("check {inputs}"), 2).contains("this run reads it"), "{inputs}");
    }
}

#[cfg(unix)]
#[test]
fn a_manifest_writes_only_inside_its_project() {
    let (project, outside) = (project().file("tests/dps.toml", ""), Project::empty());
    let link =
        |to: &str, name| std::os::unix::fs::symlink(outside.path().join(to), project.path().join(name));
    link("", "tests/folder").and_then(|()| link("s.json", "tests/file")).expect("links");
    let absolute = outside.path().join("s.json").display().to_string();
    for path in ["../s.json", "new/../../s.json", "folder/s.json", "file", &absolute] {
        project.write("tests/m.json", &format!("{{packs: ['..'], steps: [{{snapshot: '{path}'}}]}}"));
        assert!(project.dps("check tests/m.json", 2).contains("only inside its project"), "{path}");
    }
    assert!(!outside.path().join("s.json").exists());
    // Without settings, the working directory is part of the project.
    project.write("other/m.json", "{packs: ['..'], steps: [{snapshot: '../s.json'}]}");
    project.dps("check other/m.json", 0);
    assert!(project.read("s.json").contains("gameTime"));
}

#[cfg(unix)]
#[test]
fn links_and_streams_stay_what_they_are() {
    let project = project().file("package.json", PACKAGE);
    let link = |to, name| std::os::unix::fs::symlink(to, project.path().join(name));
    link("package.json", "to_mine").and_then(|()| link("out/s.json", "to_new")).expect("links");
    project.dps("run --snapshot-file to_mine", 2);
    project.dps("run --snapshot-file to_new", 0);
    assert!(project.path().join("to_new").is_symlink() && project.read("out/s.json").contains("gameTime"));

    let log = std::fs::File::create(project.path().join("log")).expect("a file");
    let mut command = project.command("run -c seed --trace-file /dev/stdout --outputs-file /dev/stdout");
    assert!(command.stdout(log).status().expect("dps starts").success());
    let log = project.read("log");
    assert!(
        log.starts_with("[0] data") && log.contains(r#""root":"seed""#) && log.contains("\nOK "),
        "{log}"
    );
}

#[test]
fn the_repl_keeps_a_file_that_is_no_snapshot() {
    let project = project().file("package.json", PACKAGE);
    let command = snapbox::cmd::Command::from_std(project.command("repl -p ."));
    let output = command.stdin("snapshot package.json\n").output().expect("dps starts");
    assert!(String::from_utf8_lossy(&output.stdout).contains("is not a snapshot"));
    assert_eq!(project.read("package.json"), PACKAGE);
}
