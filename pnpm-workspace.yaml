packages:
  - packages/*/*
  - scripts

# No dependency needs its install script, and lefthook's would write git hooks unasked.
ignoreScripts: true
