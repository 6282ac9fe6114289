mod game_tests;
mod init;
mod json_problems;
#[cfg(unix)]
mod limits;
mod lint;
mod manual;
mod profile;
mod project;
mod recording;
mod repl;
mod reports;
mod run_tests;
mod scripting;
mod stored_results;
mod users_files;
mod verdicts;
mod watch;
