plugins:
  ./fixtures.js: true
