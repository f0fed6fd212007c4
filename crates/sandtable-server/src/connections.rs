//! Accepting connections, closing those that have gone quiet, and stopping cleanly.

use std::io;
use std::net::TcpListener;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use axum::serve::Listener;
use hyper::Request;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use sandtable_core::Problem;
use tokio::runtime::Runtime;
use tokio_util::sync::CancellationToken;

use crate::{Server, limits, notices, signals};

/// The moments in a server's life that its caller may act on.
pub enum Phase {
    /// From now on a signal stops it cleanly.
    Ready,
    Stopping,
}

/// Serves `server` until the process is asked to stop, and then closes it. Searches and lab runs are
/// not waited for: they end with the process, and the next start takes them up again.
pub fn serve<E: From<Problem>>(
    server: Server,
    listener: TcpListener,
    mut tell: impl FnMut(Phase) -> Result<(), E>,
) -> Result<(), E> {
    let failed = |why| Problem::new(format!("cannot serve: {why}"));
    // If the system refuses, the server still works, for fewer players.
    let _ = rlimit::increase_nofile_limit(limits::OPEN_FILES);
    let runtime = runtime().map_err(failed)?;
    let announcing = server.clone();
    let announce = move || notices::announce_until_stopped(&announcing);
    std::thread::Builder::new().spawn(announce).map_err(failed)?;
    let stopping = &server.games.stopping;
    let served = runtime.block_on(async {
        let requested = signals::requested().map_err(failed)?;
        tell(Phase::Ready)?;
        let stop = async {
            requested.await;
            let told = tell(Phase::Stopping);
            stopping.cancel();
            told
        };
        let accepting = accept(&server.router, listener, limits::IDLE_TIMEOUT, stopping);
        tokio::try_join!(stop, async { accepting.await.map_err(|why| E::from(failed(why))) })
    });
    let closed = server.close();
    runtime.shutdown_background();
    served?;
    Ok(closed?)
}

fn runtime() -> io::Result<Runtime> {
    let mut builder = tokio::runtime::Builder::new_multi_thread();
    builder.enable_all().max_blocking_threads(limits::working_threads()).build()
}

/// `axum::serve` would wait for ever for a request, and a phone that leaves the network never
/// hangs up, so in time there would be no files left to open.
async fn accept(
    app: &Router,
    listener: TcpListener,
    idle_timeout: Duration,
    stopping: &CancellationToken,
) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let mut listener = tokio::net::TcpListener::from_std(listener)?;
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(idle_timeout);
    let open = GracefulShutdown::new();
    loop {
        let (connection, peer) = tokio::select! {
            accepted = Listener::accept(&mut listener) => accepted,
            () = stopping.cancelled() => break,
        };
        // Events are small, and must not wait for more to send with them.
        let _ = connection.set_nodelay(true);
        let app = TowerToHyperService::new(app.clone());
        let service = service_fn(move |mut request: Request<_>| {
            request.extensions_mut().insert(ConnectInfo(peer));
            app.call(request)
        });
        tokio::spawn(open.watch(http.serve_connection(TokioIo::new(connection), service)));
    }
    drop(listener);
    let _ = tokio::time::timeout(limits::SHUTDOWN_GRACE, open.shutdown()).await;
    Ok(())
}

#[test]
fn a_quiet_connection_is_closed_but_a_slow_reply_is_not_cut_short() {
    use std::io::{Read, Write};

    let silence = Duration::from_millis(300);
    let slowly = async move || {
        tokio::time::sleep(2 * silence).await;
        "at last"
    };
    let app = Router::new().route("/", axum::routing::get(slowly));
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || {
        runtime()?.block_on(accept(&app, listener, silence, &CancellationToken::default()))
    });

    let all_until_closed = |request: &str| {
        let (mut stream, mut reply) =
            (std::net::TcpStream::connect(address).unwrap(), String::new());
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut reply).expect("the server hangs up");
        reply
    };
    assert_eq!(all_until_closed(""), "");
    assert_eq!(all_until_closed("GET / HTTP/1.1\r\n"), "");
    assert!(all_until_closed("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n").ends_with("at last"));
}
