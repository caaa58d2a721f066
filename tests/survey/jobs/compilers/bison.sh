# packages: bison
printf '%%token N\n%%left "+"\n%%left "*"\n%%%%\ne: e "+" e | e "*" e | "(" e ")" | N;\n' >sums.y
checked bison sums.y
cat sums.tab.c
