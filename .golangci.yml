version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nilerr, revive, unconvert, unparam, usestdlibvars]
  settings:
    errcheck:
      exclude-functions: [os.RemoveAll]
    staticcheck:
      dot-import-whitelist: [github.com/mmcloughlin/avo/build, github.com/mmcloughlin/avo/operand]
  exclusions:
    rules:
      - {linters: [errcheck], source: 'defer file\.Close\(\)'} # of a file that was only read
      - {linters: [revive], text: dot-imports, source: mmcloughlin/avo} # avo is meant to read like assembly
formatters:
  enable: [gofmt]
