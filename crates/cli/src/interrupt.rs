//! Ctrl-C.

/// The exit code that shells use for a program ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

/// From now on, Ctrl-C or a request to terminate first kills a solution under test and removes half-written files.
/// This starts a thread, so it is called only when there is something to clean up.
pub(crate) fn clean_up_first() {
    // This fails only if a handler is set already.
    _ = ctrlc::set_handler(|| {
        landbridge_judge::stop_solutions();
        landbridge_formats::output::remove_staged_files();
        crate::terminal::clear_bar();
        std::process::exit(INTERRUPTED);
    });
}
