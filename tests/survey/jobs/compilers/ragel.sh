# packages: ragel
printf '%%%%{ machine number; main := "-"? digit+ ("." digit+)?; write data; write exec; }%%%%\n' >number.rl
checked ragel -G2 number.rl
cat number.c
