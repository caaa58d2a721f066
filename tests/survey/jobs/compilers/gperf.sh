# packages: gperf
cut -d ' ' -f 1 words.txt | sort -u | head -n 100 | checked gperf
