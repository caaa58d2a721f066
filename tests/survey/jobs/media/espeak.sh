# packages: espeak-ng
checked espeak-ng -q -x 'The kernel reads every byte.'
