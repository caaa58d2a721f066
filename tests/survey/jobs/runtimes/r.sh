# packages: r-base-core
export R_HOME=/usr/lib/R R_DEFAULT_PACKAGES=utils,stats
checked /usr/lib/R/bin/exec/R --vanilla --no-echo <<'END'
scores <- read.csv("table.csv")
print(aggregate(score ~ team, scores, mean))
print(round(coef(lm(score ~ id, scores)), 4))
END
