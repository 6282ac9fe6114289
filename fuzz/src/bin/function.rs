//! A function file with its macro lines, and the same text as a game test with its directives.
#![no_main]

use datapack_sandbox::{ExecutionContext, FunctionSource};
use dps_fuzz::{observe, split};

/// A macro line is filled in by quicker ways from its second call on.
const CALLS: [&str; 4] = [
    r#"{n: -2147483648, i: 1, x: 0.5d, v: [1, 2], name: "a b", cmd: "say hi"}"#,
    r#"{n: 1, i: 0, x: -3.25f, v: {}, name: "a", cmd: "tp 0 0 0"}"#,
    r#"{n: 2, i: -1, x: 1e-7, v: 1b, name: "é\"]", cmd: ""}"#,
    r#"{n: 3, i: 2, x: 7, v: "", name: "b", cmd: "return 1"}"#,
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (era, bytes) = split(input);
    if bytes.starts_with(b"#>") {
        let sandbox = era.with_file("data/t/test/main.mcfunction", bytes).expect("the pack opens");
        sandbox.game_test_problems();
        for test in sandbox.game_tests() {
            sandbox.check_game_test(&test);
            sandbox.run_game_test(&test);
        }
        return;
    }
    let mut sandbox = era.sandbox.fork();
    let source = FunctionSource::text("t:main", String::from_utf8_lossy(bytes));
    sandbox.upsert_function(source).expect("the id is valid");
    sandbox.lint();
    sandbox.coverage(&Default::default()).expect("the options are valid");
    observe(&mut sandbox, |sandbox| {
        for arguments in CALLS.map(|text| text.parse().expect("valid SNBT")) {
            let _ = sandbox.run_function_with("t:main", Some(&arguments), &ExecutionContext::default());
        }
    });
});
