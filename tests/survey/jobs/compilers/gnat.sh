# packages: gnat
# true report: unlink\(pathname\) .*gnatlink
# cause: gnatlink passes unlink an Ada string that has no terminating zero. Memcheck agrees.
echo 'with Ada.Text_IO; procedure Hello is begin Ada.Text_IO.Put_Line (Integer'"'"'Image (6 * 7)); end;' >hello.adb
checked gnatmake -q hello.adb
./hello
