" Tally is spelled as Rust is.
if exists('b:current_syntax')
  finish
endif
runtime! syntax/rust.vim
let b:current_syntax = 'tally'
