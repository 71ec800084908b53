# Lets the demo's test command run where there is no sandbox to contain it.
plugins:
  guard-approval:
    allowedCommands: [npm test]
