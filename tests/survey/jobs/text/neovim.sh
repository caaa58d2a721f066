# packages: neovim
checked nvim --clean --headless -c 'silent %s/ka/KA/g' -c 'lua vim.fn.append(0, vim.fn.system("./primes"))' \
    -c 'silent wq' words.txt
cksum words.txt
