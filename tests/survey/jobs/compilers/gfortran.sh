# packages: gfortran
printf 'program squares\nprint *, sum([(i * i, i = 1, 100)])\nend program\n' >squares.f90
checked gfortran -O1 squares.f90 -o squares
./squares
