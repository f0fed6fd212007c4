//! Accepting connections, and closing those that have gone quiet.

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
use hyper_util::service::TowerToHyperService;

use crate::limits;

/// Serves `app` until the process is ended. Ending it at any moment loses nothing.
pub fn serve(app: Router, listener: TcpListener) -> io::Result<()> {
    // If the system refuses, the server still works, for fewer players.
    let _ = rlimit::increase_nofile_limit(limits::OPEN_FILES);
    accept(app, listener, limits::LONGEST_SILENCE)
}

/// `axum::serve` would wait for ever for a request, and a phone that leaves the network never
/// hangs up, so in time there would be no files left to open.
fn accept(app: Router, listener: TcpListener, longest_silence: Duration) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(longest_silence);
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    runtime.enable_all().max_blocking_threads(limits::working_threads()).build()?.block_on(async {
        let mut listener = tokio::net::TcpListener::from_std(listener)?;
        loop {
            let (connection, peer) = Listener::accept(&mut listener).await;
            // Events are small, and must not wait for more to send with them.
            let _ = connection.set_nodelay(true);
            let app = TowerToHyperService::new(app.clone());
            let service = service_fn(move |mut request: Request<_>| {
                request.extensions_mut().insert(ConnectInfo(peer));
                app.call(request)
            });
            tokio::spawn(http.serve_connection(TokioIo::new(connection), service));
        }
    })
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
    std::thread::spawn(move || accept(app, listener, silence));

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
