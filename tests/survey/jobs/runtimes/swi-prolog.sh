# packages: swi-prolog-core
checked swipl -q -g 'numlist(1, 7, L), findall(P, permutation(L, P), All), length(All, N), print(N),
    thread_create(msort(All, _), Thread), thread_join(Thread)' -t halt
