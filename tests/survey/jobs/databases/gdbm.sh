# packages: gdbmtool
{ awk 'NR <= 300 { print "store", $1, $2 }' words.txt && echo count; } | checked gdbmtool --newdb words.db
