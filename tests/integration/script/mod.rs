mod analysis;
mod flows;
mod samples;
mod scenes;
mod scenes3d;
mod source;
mod tools;
