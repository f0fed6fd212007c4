//! The signals that ask the server to stop.

use std::io;

/// Listens from now on for Ctrl+C, a service manager's request, and the terminal's closing.
#[cfg(unix)]
pub fn requested() -> io::Result<impl Future<Output = ()>> {
    use std::io::IsTerminal;

    use tokio::signal::unix::{SignalKind, signal};

    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    // Listening for a hang-up would undo `nohup`, which leaves neither of these on a terminal.
    let has_terminal = io::stdout().is_terminal() || io::stderr().is_terminal();
    let mut hangup = has_terminal.then(|| signal(SignalKind::hangup())).transpose()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
            Some(()) = async { hangup.as_mut()?.recv().await } => {}
        }
    })
}

#[cfg(windows)]
pub fn requested() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_c, ctrl_close, ctrl_shutdown};

    let mut interrupt = ctrl_c()?;
    let mut close = ctrl_close()?;
    let mut shutdown = ctrl_shutdown()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = close.recv() => {}
            _ = shutdown.recv() => {}
        }
    })
}
