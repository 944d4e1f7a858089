" Tally is laid out as Rust is. Rust's rules misplace a `where` while it is typed, and after anything but a function.
if exists('b:did_indent')
  finish
endif
runtime! indent/rust.vim
setlocal indentexpr=s:Indent() indentkeys+=0=where

function! s:Indent() abort
  if getline(v:lnum) !~# '^\s*\(where\>\|{\s*$\)'
    return GetRustIndent(v:lnum)
  endif
  call cursor(v:lnum, 1)
  let Quoted = {-> synIDattr(synID(line('.'), col('.'), 0), 'name') =~# 'String\|Character\|Comment'}
  let block = searchpair('{', '', '}', 'bnW', Quoted)
  return block ? indent(block) + shiftwidth() : 0
endfunction
