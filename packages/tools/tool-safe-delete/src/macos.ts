import { type Backend, failedAttempt } from './backend.ts'

const SCRIPT = `
ObjC.import('Foundation')
function run(argv) {
  const trashed = $()
  const error = $()
  const item = $.NSURL.fileURLWithPath(argv[0])
  if (!$.NSFileManager.defaultManager.trashItemAtURLResultingItemURLError(item, trashed, error)) {
    throw new Error(ObjC.unwrap(error.localizedDescription))
  }
  return ObjC.unwrap(trashed.path)
}`

/** `NSFileManager` fails on a volume that has no trash, where the Finder would offer to delete. */
export const macos: Backend = async (path, run) => {
  const exit = await run(['/usr/bin/osascript', '-l', 'JavaScript', '-e', SCRIPT, path])
  return exit.status === 'done'
    ? { status: 'moved', location: exit.text || 'the Trash' }
    : failedAttempt('osascript', exit)
}
