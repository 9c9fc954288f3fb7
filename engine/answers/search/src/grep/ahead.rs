//! Does jobs on the other cores while the caller uses the results of earlier ones.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};
use std::sync::{Arc, LazyLock, Mutex};
use std::thread::{self, JoinHandle};

use gyrfalcon_store::{Error, Result};

pub(super) static CORES: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

/// It takes the number of its thread, which is below [`CORES`].
type Job = Box<dyn FnOnce(usize) + Send>;

/// Its threads end when it is dropped: a host may unload the library at any time after.
pub(super) struct WorkAhead<T> {
    sender: Option<Sender<Job>>,
    queue: Arc<Mutex<Receiver<Job>>>,
    results: VecDeque<Receiver<Result<T>>>,
    helpers: Vec<JoinHandle<()>>,
}

impl<T: Send + 'static> WorkAhead<T> {
    pub fn new() -> Self {
        let (sender, queue) = channel();
        Self { sender: Some(sender), queue: Arc::new(queue.into()), results: VecDeque::new(), helpers: Vec::new() }
    }

    /// The jobs whose results have not been taken.
    pub fn pending(&self) -> usize {
        self.results.len()
    }

    /// A single job is left to the caller's thread.
    pub fn push(&mut self, job: impl FnOnce(usize) -> Result<T> + Send + 'static) {
        let (done, result): (SyncSender<_>, _) = sync_channel(1);
        self.results.push_back(result);
        if let Some(sender) = &self.sender {
            _ = sender.send(Box::new(move |thread| _ = done.send(job(thread))));
        }
        if self.helpers.len() + 1 < self.pending().min(*CORES) {
            let queue = self.queue.clone();
            let number = self.helpers.len() + 1;
            let next = move || queue.lock().ok()?.recv().ok();
            let work = move || std::iter::from_fn(next).for_each(|job| job(number));
            self.helpers.extend(thread::Builder::new().spawn(work).ok());
        }
    }

    /// The result of the oldest job. Rather than wait for it, the caller does jobs too.
    pub fn pop(&mut self) -> Result<Option<T>> {
        let Some(oldest) = self.results.pop_front() else { return Ok(None) };
        let result = loop {
            if let Ok(result) = oldest.try_recv() {
                break Ok(result);
            }
            match self.queue.try_lock().ok().and_then(|queue| queue.try_recv().ok()) {
                Some(job) => job(0),
                None => break oldest.recv(),
            }
        };
        result.map_err(|_| Error::refused("a fault in gyrfalcon stopped this search. Please report it"))?.map(Some)
    }
}

impl<T> Drop for WorkAhead<T> {
    fn drop(&mut self) {
        self.sender = None;
        if let Ok(queue) = self.queue.lock() {
            queue.try_iter().for_each(drop);
        }
        self.helpers.drain(..).for_each(|helper| _ = helper.join());
    }
}
