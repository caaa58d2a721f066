# packages: gprolog
checked gprolog --init-goal 'findall(P, permutation([a,b,c,d,e], P), All), write(All), nl, halt'
