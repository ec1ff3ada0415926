//! Passes a command line to the game that is running, for `--reuse-window`.
//!
//! The game listens on a Unix socket, which Windows has too, in a folder that only its user can enter. Whoever holds
//! the lock beside the socket owns it. The system frees the lock when a game ends, so a socket whose lock is free is
//! stale. A request is one line of JSON, and the answer is one byte.

use std::collections::VecDeque;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Write};
#[cfg(unix)]
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

use sha2::{Digest, Sha256};
#[cfg(windows)]
use uds_windows::{UnixListener, UnixStream};

use super::launch::Request;
use crate::user_folders::UserFolders;

/// A game that is silent for this long is taken to be frozen.
const LONGEST_WAIT: Duration = Duration::from_secs(10);
/// The owner of the lock may be just starting, or just quitting.
const TRY_AGAIN_AFTER: Duration = Duration::from_millis(50);
/// A sender writes its whole request at once.
const TIME_FOR_A_REQUEST: Duration = Duration::from_secs(2);
const MOST_REQUEST_BYTES: u64 = 16 << 20;
const TAKEN: u8 = b'\n';

/// Where a game can be reached.
#[derive(Clone)]
pub struct Address {
    folder: PathBuf,
}

/// What became of a request.
pub enum Handover {
    /// A running game has it.
    Taken,
    /// None has. The game that now starts is to listen with this.
    NotTaken(Option<Listener>),
}

/// The socket, and the lock that makes it this game's.
struct Socket {
    listener: UnixListener,
    _lock: File,
}

impl Address {
    /// The address of this user's games on this desktop, with the same stored files.
    ///
    /// # Errors
    /// If there is no folder for it.
    pub fn usual() -> io::Result<Self> {
        let folders = UserFolders::usual().ok_or_else(|| io::Error::other("there is no home folder"))?;
        let displays = ["WAYLAND_DISPLAY", "DISPLAY"].map(std::env::var_os);
        let hash = Sha256::digest(format!("{:?}", (&folders.data, displays)));
        // A socket's path may have only about a hundred bytes.
        let short_hash = u32::from_le_bytes([hash[0], hash[1], hash[2], hash[3]]);
        Ok(Self::inside(folders.runtime.join(format!("petri-{short_hash:08x}"))))
    }

    /// An address in this folder, which is made when it is needed.
    pub fn inside(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// Gives the request to the running game. If there is none it takes the socket at once, so that of several
    /// launches at the same time only one opens a window.
    ///
    /// # Errors
    /// If the folder cannot be used, or the game does not answer.
    pub fn hand_over(self, request: &Request) -> io::Result<Handover> {
        let line = serde_json::to_string(request)? + "\n";
        let began = Instant::now();
        loop {
            let lock = self.open_lock()?;
            match lock.try_lock() {
                Ok(()) => {
                    let socket = Some(self.bind(lock)?);
                    return Ok(Handover::NotTaken(Some(Listener { address: self, socket })));
                }
                Err(TryLockError::Error(error)) => return Err(error),
                Err(TryLockError::WouldBlock) if self.send(&line).is_ok() => return Ok(Handover::Taken),
                Err(TryLockError::WouldBlock) if began.elapsed() >= LONGEST_WAIT => {
                    return Err(io::Error::new(io::ErrorKind::TimedOut, "it does not answer"));
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(TRY_AGAIN_AFTER),
            }
        }
    }

    fn send(&self, line: &str) -> io::Result<()> {
        let mut stream = UnixStream::connect(self.socket_path())?;
        stream.set_write_timeout(Some(LONGEST_WAIT))?;
        stream.set_read_timeout(Some(LONGEST_WAIT))?;
        stream.write_all(line.as_bytes())?;
        stream.read_exact(&mut [0])
    }

    fn socket_path(&self) -> PathBuf {
        self.folder.join("socket")
    }

    /// On Windows the folder is private because it is in the user's profile.
    fn open_lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.folder)?;
        // This fails if the folder is someone else's.
        #[cfg(unix)]
        fs::set_permissions(&self.folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        File::options().write(true).create(true).truncate(false).open(self.folder.join("lock"))
    }

    fn bind(&self, lock: File) -> io::Result<Socket> {
        // If a stale socket cannot be removed, binding says so.
        let _ = fs::remove_file(self.socket_path());
        Ok(Socket { listener: UnixListener::bind(self.socket_path())?, _lock: lock })
    }

    /// Blocks until no other game has the socket.
    fn wait_for_socket(&self) -> io::Result<Socket> {
        let lock = self.open_lock()?;
        lock.lock()?;
        self.bind(lock)
    }
}

/// An address at which a game is about to listen.
pub struct Listener {
    address: Address,
    socket: Option<Socket>,
}

impl From<Address> for Listener {
    fn from(address: Address) -> Self {
        Self { address, socket: None }
    }
}

type Requests = Mutex<VecDeque<Request>>;

/// The requests that have arrived. Once this is dropped, no more are accepted.
pub struct Inbox(Arc<Requests>);

impl Inbox {
    /// The oldest request.
    pub fn take(&self) -> Option<Request> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).pop_front()
    }
}

impl Listener {
    /// Listens on a thread, and calls `wake` after each request. While another game has the address, it waits for
    /// that one to end.
    pub fn start(self, wake: impl Fn() + Send + 'static) -> Inbox {
        let requests = Arc::default();
        let inbox = Arc::downgrade(&requests);
        // If it cannot listen the game plays on, and a later launch says why it opens a window of its own.
        std::thread::spawn(move || self.listen(&inbox, wake));
        Inbox(requests)
    }

    fn listen(self, inbox: &Weak<Requests>, wake: impl Fn()) -> io::Result<()> {
        let socket = match self.socket {
            Some(socket) => socket,
            None => self.address.wait_for_socket()?,
        };
        loop {
            let (mut stream, _) = socket.listener.accept()?;
            let request = receive(&mut stream);
            let Some(requests) = inbox.upgrade() else { return Ok(()) };
            // A sender that has given up opens the patterns itself.
            if let Ok(request) = request
                && stream.write_all(&[TAKEN]).is_ok()
            {
                requests.lock().unwrap_or_else(PoisonError::into_inner).push_back(request);
                wake();
            }
        }
    }
}

fn receive(stream: &mut UnixStream) -> io::Result<Request> {
    stream.set_read_timeout(Some(TIME_FOR_A_REQUEST))?;
    let mut line = String::new();
    BufReader::new(stream.take(MOST_REQUEST_BYTES)).read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{self, Receiver};

    use super::*;
    use crate::cli::launch::tests::request;
    use crate::format::Progress;

    fn offer(address: &Address, name: &str) -> Handover {
        address.clone().hand_over(&request(&address.folder, &[name])).unwrap()
    }

    /// The inbox of a launch that finds no game, and its calls to wake.
    fn first_game(address: &Address) -> (Inbox, Receiver<()>) {
        let Handover::NotTaken(Some(listener)) = offer(address, "block") else { panic!("a game answered") };
        let (wake, wakes) = mpsc::channel();
        (listener.start(move || _ = wake.send(())), wakes)
    }

    fn assert_reaches(address: &Address, (inbox, wakes): &(Inbox, Receiver<()>)) {
        assert!(matches!(offer(address, "acorn"), Handover::Taken));
        wakes.recv().unwrap();
        let launch = inbox.take().unwrap().read(Progress::default());
        assert_eq!(launch.patterns[0].pattern.grid.population(), 7);
        assert!(inbox.take().is_none());
    }

    #[test]
    fn a_stale_socket_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let address = Address::inside(folder.path().join("petri"));
        drop(address.wait_for_socket().unwrap());
        assert!(address.socket_path().symlink_metadata().is_ok());
        assert_reaches(&address, &first_game(&address));
    }

    #[test]
    fn nonsense_is_not_taken_and_does_not_stop_the_listening() {
        let folder = tempfile::tempdir().unwrap();
        let address = Address::inside(folder.path().join("petri"));
        let game = first_game(&address);
        assert!(address.send("{\"folder\": 7}\n").is_err());
        assert_reaches(&address, &game);
    }

    #[test]
    fn a_game_that_is_quitting_takes_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let address = Address::inside(folder.path().join("petri"));
        drop(first_game(&address));
        assert_reaches(&address, &first_game(&address));
    }

    #[test]
    #[cfg(unix)]
    fn only_the_user_can_enter_the_folder() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let address = Address::inside(folder.path().join("petri"));
        fs::create_dir(&address.folder).unwrap();
        fs::set_permissions(&address.folder, PermissionsExt::from_mode(0o777)).unwrap();
        let _game = first_game(&address);
        assert_eq!(address.folder.metadata().unwrap().permissions().mode() & 0o777, 0o700);
    }
}
