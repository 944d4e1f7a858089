" Tally is laid out as Rust is.
runtime! indent/rust.vim
