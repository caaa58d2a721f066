# Meson links with --no-undefined and --as-needed by itself.
project('record', 'c', 'cpp')
main = executable('main', 'main.cc', link_with: shared_library('record', 'record.c'))
test('first', main)
test('second', main)
test('with-flags', main, args: 'flags')
