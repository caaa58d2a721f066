# packages: nix-bin
checked nix-instantiate --store dummy:// --eval --strict --expr '
  with builtins; let records = fromJSON (readFile ./records.json);
  in mapAttrs (team: length) (groupBy (record: record.team) records)'
