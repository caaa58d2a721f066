# packages: gettext
checked xgettext --omit-header --extract-all primes.c
sed -i 's/^msgstr ""/msgstr "%ld nombres\\n"/' messages.po
checked msgfmt messages.po
cksum messages.mo
