//! Starting and ending other programs.

use std::process::Command;

/// On Windows, a program for the terminal would open one of its own if Petri's window started it.
pub(crate) fn hide_console(command: &mut Command) {
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        if !std::io::IsTerminal::is_terminal(&std::io::stderr()) {
            std::os::windows::process::CommandExt::creation_flags(command, CREATE_NO_WINDOW);
        }
    }
    #[cfg(not(windows))]
    let _ = command;
}

/// Makes the program the leader of a group, which every program that it starts joins.
#[cfg(feature = "game")]
pub(crate) fn lead_a_group(command: &mut Command) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(not(unix))]
    let _ = command;
}

/// Ends such a leader and its whole group at once.
#[cfg(feature = "game")]
pub(crate) fn end_group(leader: u32) {
    #[cfg(unix)]
    if let Some(group) = rustix::process::Pid::from_raw(leader as i32) {
        let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
    }
    #[cfg(not(unix))]
    {
        let mut command = Command::new("taskkill");
        hide_console(command.args(["/F", "/T", "/PID", &leader.to_string()]));
        let _ = command.output();
    }
}
