packages:
  - packages/*/*
  - scripts

# No dependency needs its install script, and lefthook's would write git hooks unasked.
ignoreScripts: true

ignoredOptionalDependencies:
  # The SDK is here for its types and its tests. Its own copy of Claude Code is 200 MB.
  - "@anthropic-ai/claude-agent-sdk-*"
  # pi-tui uses this native library only to recognise Shift+Tab on Windows.
  - koffi

# The manual's examples import it. As a devDependency of the root, npm would download it for each install from git.
publicHoistPattern:
  - "@openai/agents"
