# packages: neko
echo 'var i = 0, s = ""; while (i < 3000) { s = s + i; i += 1 } $print($ssize(s));' >digits.neko
checked nekoc digits.neko
checked neko digits.n
