//! How warnings are counted, shown, denied and allowed.

use snapbox::{assert_data_eq, str};

use crate::project::Project;

#[test]
fn warnings_are_counted_shown_denied_and_allowed() {
    let project = Project::pack()
        .function("slip", "scoreboard players add #x absent 1")
        .test("a", "function demo:slip\nfunction demo:slip")
        .test("b", "function demo:slip");
    assert_data_eq!(
        project.dps("test", 0),
        str![[r#"
running 2 tests on 26.2
  PASS demo:a
  PASS demo:b

warning[unknown-objective]: unknown objective `absent`
 --> data/demo/function/slip.mcfunction:1:27
  |
1 | scoreboard players add #x absent 1
  |                           ^^^^^^
  |
  = help: create it first: `scoreboard objectives add absent dummy`
  = note: this happened 3 times

1 warning (1 unknown-objective)
ok: 2 tests passed

"#]]
    );
    assert_data_eq!(
        project.dps("test -q --deny-warnings", 1),
        str![[r#"
running 2 tests on 26.2

warning[unknown-objective]: unknown objective `absent`
 --> data/demo/function/slip.mcfunction:1:27
  |
1 | scoreboard players add #x absent 1
  |                           ^^^^^^
  |
  = help: create it first: `scoreboard objectives add absent dummy`
  = note: this happened 3 times

1 warning (1 unknown-objective), which are denied
FAILED: 2 tests passed

"#]]
    );
    assert!(project.dps("test --show-warnings", 0).contains("unknown objective `absent`"));
    project.dps("test --deny-warnings --allow unknown-objective:demo:*", 0);
    project.dps("test --deny-warnings --allow *", 0);
    project.dps("test --deny-warnings --allow unknown-objective:other:* --allow syntax", 1);
}

#[test]
fn only_the_first_few_are_shown_in_full() {
    let slips: String = (0..7).map(|index| format!("scoreboard players add #x absent{index} 1\n")).collect();
    let printed = Project::pack().function("load", &slips).test("a", "succeed").dps("test", 0);
    assert_eq!(printed.matches("warning[unknown-objective]").count(), 5);
    assert!(printed.contains("7 warnings (7 unknown-objective); --show-warnings prints all"), "{printed}");
}
