# packages: sq
checked sq key generate --userid '<kalo@example.org>' --export key.pgp
checked sq sign --signer-key key.pgp --output signed.pgp words.txt
checked sq verify --signer-cert key.pgp signed.pgp 2>/dev/null | cksum
