mod flows;
mod source;
