pre-commit:
  jobs:
    - name: lint and format
      glob: "*.{ts,js,cjs,json,md}"
      run: node_modules/.bin/biome check --write --error-on-warnings --no-errors-on-unmatched {staged_files}
      stage_fixed: true

pre-push:
  jobs:
    - name: doc-sync
      run: npm run --silent doc-sync
