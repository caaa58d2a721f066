# packages: emacs-nox
checked emacs -Q --batch words.txt --eval '(progn (sort-lines nil (point-min) (point-max))
  (garbage-collect) (write-region nil nil "sorted.txt") (princ (shell-command-to-string "cksum sorted.txt")))'
