//! A function file with its macro lines, and the same text as a game test with its directives.
#![no_main]

use datapack_sandbox::{ExecutionContext, FunctionSource};
use dps_fuzz::{observe, split};

const ARGUMENTS: &str = r#"{n: -2147483648, i: 1, x: 0.5d, v: [1, 2], name: "a b", cmd: "say hi"}"#;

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
    let arguments = ARGUMENTS.parse().expect("valid SNBT");
    observe(&mut sandbox, |sandbox| {
        let _ = sandbox.run_function_with("t:main", Some(&arguments), &ExecutionContext::default());
    });
});
