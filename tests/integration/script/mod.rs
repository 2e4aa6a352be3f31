mod analysis;
mod flows;
mod samples;
mod scenes;
mod source;
mod tools;
