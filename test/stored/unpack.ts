import { join } from 'node:path'
import { WorkspaceStore } from '@belay/session'
import version1 from './version-1.json' with { type: 'json' }

/** Writes a stored workspace into a project, and its store into the state folder. */
export function unpack(project, stored = version1) {
  const { folder } = new WorkspaceStore(process.env.BELAY_HOME, project.root)
  for (const [root, files] of [
    [project.root, stored.workspace],
    [folder, stored.state],
  ]) {
    for (const [path, content] of Object.entries(files)) {
      project.write({ [join(root, path)]: content.base64 ? Buffer.from(content.base64, 'base64') : content })
    }
  }
}
