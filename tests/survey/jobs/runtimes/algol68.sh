# packages: algol68g
echo 'BEGIN LONG LONG INT f := 1; FOR i TO 40 DO f *:= i OD; print((f, newline)) END' >factorial.a68
checked a68g factorial.a68
