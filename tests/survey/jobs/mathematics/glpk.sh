# packages: glpk-utils
echo 'var x >= 0, integer; var y >= 0, integer; maximize z: 3 * x + 2 * y; c: 7 * x + 4 * y <= 61; end;' >model
checked glpsol --math model --output solution >/dev/null
cat solution
