# Meson links with --no-undefined and --as-needed by itself.
project('record', 'c', 'cpp')
executable('main', 'main.cc', link_with: shared_library('record', 'record.c'))
