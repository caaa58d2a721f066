# packages: m4
checked m4 <<'END'
define(`down', `ifelse($1, 0, , `$1 down(decr($1))')')down(500) esyscmd(`wc -l words.txt')
END
