mod client;
mod files;
mod play;
mod requests;
mod storage;
