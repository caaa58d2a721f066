# packages: zsh
checked zsh -fc 'zmodload zsh/mathfunc; words=($(<words.txt)); print ${#${(u)words}} $((sqrt(2))) tree/**/*(.)
cksum =(sort words.txt) | cut -d " " -f 1'
