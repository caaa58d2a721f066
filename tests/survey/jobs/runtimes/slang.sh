# packages: slsh
checked slsh -e 'variable l = fgetslines(fopen("words.txt", "r")); message(l[array_sort(l)][0]);'
