# packages: tcl8.6
cat >count.tcl <<'END'
foreach word [read [open words.txt]] { incr count($word) }
puts "[array size count] [zlib crc32 [lsort [array names count]]] [exec wc -l words.txt]"
after 10 {set done 1}
vwait done
END
checked tclsh8.6 count.tcl
